"""A folder of saves, each known by a key, so that no request ever names a path."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, takewhile
from pathlib import Path

from msgspec import Struct

from muster.errors import MusterError
from muster.saves.changing import locked
from muster.saves.contents import Contents, bytes_of, digest
from muster.saves.document import Document
from muster.saves.history import history_folder
from muster.saves.layout import json_document
from muster.saves.memory import Memory
from muster.saves.reading import is_jsonl, read_bytes
from muster.saves.writing import write_file
from muster.text.matching import file_stem
from muster.text.quoting import printable, shown_path

SUFFIXES = (".json", ".jsonl")
PLAIN_STEM = re.compile(r"\w[\w ()-]{0,49}")
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


class NoSuchSave(MusterError):
    """No file in the folder has the key."""


class Kept(Struct):
    """A save as it was read. `revision` differs once the file has changed."""

    key: str
    path: Path
    saved: Document
    revision: str


def key_of(file_name: str) -> str:
    """The key by which addresses name a file."""
    return digest(os.fsencode(file_name))[:12]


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

    def path_of(self, key: str) -> Path:
        """The file that has this key.

        Raises:
            NoSuchSave: There is none.
        """
        for file in self.files():
            if key_of(file.name) == key:
                return Path(file.path)
        raise NoSuchSave(
            "That save is not in these barracks. It may have been deleted. "
            "If someone sent you this address, ask them for the Save (JSON) file, and open that in your barracks."
        )

    def open(self, key: str) -> Kept:
        """Read a save.

        Raises:
            MusterError: There is no such save, or it is damaged.
        """
        path = self.path_of(key)
        data = file_bytes(path)
        contents = Contents(data, digest(data))
        return Kept(key, path, self.memory.read(contents, printable(path.name)).saved, contents.digest)

    def keep(self, saved: Document) -> str:
        """Write a new save, and give its key. Keeping one twice makes one file, until that is changed."""
        data = b"".join(json_document(saved, None))
        stem = "party" if isinstance(saved, list) else file_stem(saved.name)
        # The digest stops a later save of the same name from taking a deleted one's key.
        file_name = f"{stem}-{digest(data)[:4]}.json"
        return self.find_copy(data, file_name) or self.add(data, file_name)

    def add_upload(self, data: bytes, file_name: str) -> str:
        """Add a copy of a file from elsewhere, byte for byte, and give its key.

        Raises:
            MusterError: It is not a save, or it is an empty list.
        """
        if not read_bytes(data, printable(file_name)):
            raise MusterError(f"{printable(file_name)} is an empty list.", "file")
        return self.add(data, safe_name(file_name))

    def find_copy(self, data: bytes, file_name: str) -> str | None:
        """The key of a file that `add` made from these very bytes and this name, if it is unchanged."""
        copies = takewhile(Path.is_file, self.paths_like(file_name))
        return next((key_of(path.name) for path in copies if file_bytes(path) == data), None)

    def add(self, data: bytes, file_name: str) -> str:
        """Write a new file under this name or the next free one, and give its key."""
        with self.adding():
            path = self.free_path(file_name)
            write_file(path, [data], replace=False)
        return key_of(path.name)

    def delete(self, key: str) -> str:
        """Move a save among the deleted ones, and give its key there."""
        return self.deleted.take(self.path_of(key))

    def restore(self, key: str) -> str:
        """Bring a deleted save back, and give its key here."""
        return self.take(self.deleted.path_of(key))

    def erase_deleted(self) -> None:
        """Remove the deleted saves for good, with the histories that could bring their contents back."""
        with on_disk("erase the deleted saves"):
            for file in self.deleted.files():
                old_place = self.folder / file.name
                if not old_place.exists():
                    shutil.rmtree(history_folder(old_place), ignore_errors=True)
                os.unlink(file.path)

    def take(self, source: Path) -> str:
        with locked(source), self.adding():
            path = self.free_path(source.name)
            source.rename(path)
        return key_of(path.name)

    @contextmanager
    def adding(self) -> Iterator[None]:
        """One file is added at a time, so that two never choose the same name."""
        with on_disk(f"write in {shown_path(self.folder)}"):
            self.folder.mkdir(parents=True, exist_ok=True)
            with locked(self.folder / "adding"):
                yield

    def free_path(self, file_name: str) -> Path:
        return next(path for path in self.paths_like(file_name) if not os.path.lexists(path))

    def paths_like(self, file_name: str) -> Iterator[Path]:
        first = self.folder / file_name
        yield first
        for number in count(2):
            yield first.with_stem(f"{first.stem}-{number}")


def safe_name(file_name: str) -> str:
    """A save's name from elsewhere, as one that any system takes and that cannot leave the folder."""
    stem, suffix = os.path.splitext(file_name.replace("\\", "/").rpartition("/")[2])
    if not PLAIN_STEM.fullmatch(stem):
        stem = file_stem(stem)
    if WINDOWS_DEVICE.fullmatch(stem.strip()):
        stem += "-save"
    return stem + (".jsonl" if is_jsonl(suffix) else ".json")
