"""A folder of saves, each known by a key, so that no request ever names a path."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count, takewhile
from pathlib import Path

from msgspec import Struct

from muster.errors import MusterError, printable, shown_path
from muster.model.document import Document
from muster.spelling import file_stem
from muster.storage.history import Contents, bytes_of, digest, identity
from muster.storage.layout import json_document
from muster.storage.loader import SUFFIXES, is_jsonl
from muster.storage.undoable_changes import Memory, change_bytes, erase_stray_histories, locked, move
from muster.storage.writer import sync_folder, write_file

HOUSE_RULES = "house-rules.toml"
# A key has this many digits for the file's name, and then some for the save that it holds.
NAME_DIGITS = 12
PLAIN_STEM = re.compile(r"\w[\w ()-]{0,49}")
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


class NoSuchSave(MusterError):
    """No file in the folder has the key."""

    def __init__(self) -> None:
        super().__init__(
            "That save is not in these barracks. It may have been deleted. "
            "If someone sent you this address, ask them for the Save (JSON) file, and open that in your barracks."
        )


class Kept(Struct):
    """A save as it was read. `revision` differs once the file has changed."""

    key: str
    path: Path
    saved: Document
    revision: str


def name_key(file_name: str) -> str:
    return digest(os.fsencode(file_name))[:NAME_DIGITS]


def key_of(file_name: str, saved: Document | None) -> str:
    """The key by which addresses name a save, so that it never fits another that takes the file's name.

    A damaged file has None for its save.
    """
    return name_key(file_name) + ("0" * 8 if saved is None else identity(saved)[:8])


def check_key(key: str, path: Path, saved: Document | None) -> None:
    if not key_of(path.name, saved).startswith(key):
        raise NoSuchSave


def is_save(file_name: str) -> bool:
    return file_name.lower().endswith(SUFFIXES) and not file_name.startswith(".")


@contextmanager
def on_disk(doing: str) -> Iterator[None]:
    """Turns a failure of the disk into an error that a user can read."""
    try:
        yield
    except OSError as error:
        raise MusterError(f"Cannot {doing}: {error.strerror}.") from None


def file_bytes(path: Path) -> bytes:
    """An error names the file alone, since a visitor's page may show it."""
    return bytes_of(path, printable(path.name))


class Barracks:
    """The saves in one folder. The folder is made when the first one is kept."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.memory = Memory()

    @property
    def deleted(self) -> "Barracks":
        """Where deleted saves wait until they are restored or erased."""
        return Barracks(self.folder / "deleted")

    def files(self) -> list[os.DirEntry[str]]:
        if not self.folder.exists():
            return []
        with on_disk(f"read {shown_path(self.folder)}"), os.scandir(self.folder) as files:
            return [file for file in files if is_save(file.name) and file.is_file()]

    def paths(self) -> list[Path]:
        return [Path(file.path) for file in self.files()]

    def path_of(self, key: str) -> Path:
        """The file that a key names, whatever it holds now.

        Raises:
            NoSuchSave: There is none.
        """
        for file in self.files():
            if name_key(file.name) == key[:NAME_DIGITS]:
                return Path(file.path)
        raise NoSuchSave

    def open(self, key: str) -> Kept:
        """Read a save.

        Raises:
            MusterError: There is no such save, or it is damaged.
        """
        kept = self.read(self.path_of(key))
        check_key(key, kept.path, kept.saved)
        return kept

    def read(self, path: Path) -> Kept:
        contents = Contents.of(file_bytes(path))
        saved = self.memory.read(contents, printable(path.name)).saved
        return Kept(key_of(path.name, saved), path, saved, contents.digest)

    def saved_in(self, path: Path) -> Document | None:
        """None if the file is damaged."""
        with suppress(MusterError):
            return self.read(path).saved
        return None

    def key_at(self, path: Path) -> str:
        return key_of(path.name, self.saved_in(path))

    def keep(self, saved: Document) -> str:
        """Write a new save, and give its key. Keeping one twice makes one file, until that is changed."""
        data = b"".join(json_document(saved))
        stem = "party" if isinstance(saved, list) else file_stem(saved.name)
        file_name = f"{stem}-{digest(data)[:4]}.json"
        with self.adding():
            copies = takewhile(Path.is_file, self.paths_like(file_name))
            path = find_copy(data, copies) or self.write_new(data, file_name)
        return key_of(path.name, saved)

    def add_upload(self, data: bytes, file_name: str) -> tuple[str, bool]:
        """Copy in a file from elsewhere, byte for byte, unless it is here. Give its key, and whether it is new.

        Raises:
            MusterError: It is not a save, or it is an empty list.
        """
        saved = self.memory.read(Contents.of(data), printable(file_name)).saved
        if not saved:
            raise MusterError(f"{printable(file_name)} is an empty list.", "file")
        with self.adding():
            copy = find_copy(data, self.paths())
            path = copy or self.write_new(data, safe_name(file_name))
        return key_of(path.name, saved), copy is None

    def write_new(self, data: bytes, file_name: str) -> Path:
        """Write a file under this name or the next free one. Call it while `adding`."""
        path = next(self.free_paths(file_name))
        write_file(path, [data], replace=False)
        return path

    def delete(self, key: str) -> str:
        """Move a save among the deleted ones, and give its key there."""
        return self.hand_over(key, self.deleted)

    def restore(self, key: str) -> str:
        """Bring a deleted save back, and give its key here."""
        return self.deleted.hand_over(key, self)

    def hand_over(self, key: str, other: "Barracks") -> str:
        source = self.path_of(key)
        with locked(source):
            saved = self.saved_in(source)
            check_key(key, source, saved)
            with other.adding():
                target = next(other.free_paths(source.name))
                move(source, target)
        return key_of(target.name, saved)

    def erase_deleted(self) -> None:
        """Remove the deleted saves for good, with every history that no save here can undo."""
        deleted = self.deleted
        with on_disk("erase the deleted saves"):
            with deleted.adding():
                for path in deleted.paths():
                    path.unlink()
                sync_folder(deleted.folder)
                erase_stray_histories(deleted.folder, [deleted.folder / "adding"])
            with self.adding():
                erase_stray_histories(self.folder, [self.folder / "adding", self.folder / HOUSE_RULES])

    @contextmanager
    def adding(self) -> Iterator[None]:
        """One file is added at a time, so that two never choose the same name."""
        with on_disk(f"write in {shown_path(self.folder)}"):
            if not self.folder.is_dir():
                self.folder.mkdir(parents=True, exist_ok=True)
                sync_folder(self.folder.parent)
            with locked(self.folder / "adding"):
                yield

    def free_paths(self, file_name: str) -> Iterator[Path]:
        return (path for path in self.paths_like(file_name) if not os.path.lexists(path))

    def paths_like(self, file_name: str) -> Iterator[Path]:
        first = self.folder / file_name
        yield first
        for number in count(2):
            yield first.with_stem(f"{first.stem}-{number}")


def find_copy(data: bytes, paths: Iterable[Path]) -> Path | None:
    """The first file that holds these very bytes."""
    for path in paths:
        with suppress(OSError):
            if path.stat().st_size == len(data) and path.read_bytes() == data:
                return path
    return None


def safe_name(file_name: str) -> str:
    """A save's name from elsewhere, as one that any system takes and that cannot leave the folder."""
    stem, suffix = os.path.splitext(file_name.replace("\\", "/").rpartition("/")[2])
    if not PLAIN_STEM.fullmatch(stem):
        stem = file_stem(stem)
    if WINDOWS_DEVICE.fullmatch(stem.strip()):
        stem += "-save"
    return stem + (".jsonl" if is_jsonl(suffix) else ".json")


# Rules that are not in force are set aside under a name like these.
ASIDE_NAME = "house-rules-2.toml"
FAULTY_NAME = "faulty-house-rules.toml"
ANY_NAME = re.compile(r"(faulty-)?house-rules(-[0-9]{1,6}){0,20}\.toml")


def house_path(barracks: Barracks) -> Path:
    return barracks.folder / HOUSE_RULES


def house_bytes(barracks: Barracks) -> bytes | None:
    path = house_path(barracks)
    return file_bytes(path) if path.is_file() else None


def rules_files(barracks: Barracks) -> list[Path]:
    """The house rules in force, and those set aside."""
    return sorted(
        path for path in barracks.folder.glob("*.toml") if ANY_NAME.fullmatch(path.name) and path.is_file()
    )


def set_aside(barracks: Barracks) -> dict[str, Path]:
    """The rules that are kept but not in force, by their digests."""
    return {digest(file_bytes(path)): path for path in rules_files(barracks) if path.name != HOUSE_RULES}


def aside_path(barracks: Barracks, key: str) -> Path:
    path = set_aside(barracks).get(key)
    if path is None:
        raise MusterError("Those house rules are no longer set aside in these barracks.")
    return path


def use_set_aside(barracks: Barracks, key: str) -> None:
    """Put a copy of some rules in force. Those that were in force are set aside in their turn."""

    def replaced(old: Contents) -> bytes:
        if old.data and not find_copy(old.data, set_aside(barracks).values()):
            barracks.write_new(old.data, ASIDE_NAME)
        return toml

    with barracks.adding():
        toml = file_bytes(aside_path(barracks, key))
        change_bytes(house_path(barracks), replaced, "Used house rules that were set aside")


def erase_set_aside(barracks: Barracks, key: str) -> None:
    with on_disk("erase those house rules"):
        aside_path(barracks, key).unlink()
    sync_folder(barracks.folder)


def set_house_rules(barracks: Barracks, toml: bytes | None, revision: str) -> None:
    """Replace the house rules, or with None remove them. Either can be undone.

    Raises:
        MusterError: The file is no longer at `revision`, the digest of what the user was editing.
    """

    def replaced(old: Contents) -> bytes | None:
        if old.digest != revision and old.data != toml:
            raise MusterError(
                "The house rules were changed elsewhere after you opened them. "
                "Copy your text, reload this page, and add your changes again."
            )
        return toml

    with barracks.adding():
        change_bytes(house_path(barracks), replaced, f"{'Saved' if toml else 'Removed'} the house rules")
