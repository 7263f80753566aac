"""The undo history of a file, and the fingerprints that tell one state of it, and one save, from another."""

import io
import os
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from muster.errors import MusterError, shown_path
from muster.model.campaign import Campaign, Unit
from muster.model.document import MOST_BYTES, Document
from muster.storage.loader import SUFFIXES, FileName, reading, too_large
from muster.storage.writer import sync_folder, write_file


class Contents(NamedTuple):
    """A file that does not exist has no `data`, and an empty `digest`."""

    data: bytes | None
    digest: str

    @staticmethod
    def of(data: bytes | None) -> "Contents":
        return Contents(data, digest(data))


def contents_of(path: FileName) -> Contents:
    return Contents.of(bytes_of(path) if os.path.exists(path) else None)


def bytes_of(path: FileName, source: str | None = None) -> bytes:
    """`source` is what an error calls the file, if not its path."""
    source = source or shown_path(path)
    with reading(source), open(path, "rb") as file:
        if os.fstat(file.fileno()).st_size > MOST_BYTES:
            raise too_large(source)
        return file.read()


def digest(data: bytes | Iterable[bytes] | None) -> str:
    """Of a file's bytes, whole or in parts."""
    if data is None:
        return ""
    fingerprint = sha256()
    for part in [data] if isinstance(data, bytes) else data:
        fingerprint.update(part)
    return fingerprint.hexdigest()


def identity(saved: Document) -> str:
    """What tells a save from another, and outlasts its changes."""
    if isinstance(saved, list):
        return digest(identity(item).encode() for item in saved)
    if not isinstance(saved, Campaign):
        return saved.id
    origin = min((person.id for person in saved.everyone()), default="") if saved.seed is None else saved.seed
    if not isinstance(saved, Unit):
        return digest(msgspec.json.encode(origin))
    raised_as = [origin, saved.size, saved.branch, saved.experience, saved.veterans, saved.rules]
    return digest(msgspec.json.encode(raised_as, order="sorted"))


FOLDER = ".muster"
SUFFIX = ".history"
MOST_STEPS = 100
# Letters may take four bytes each, and a name may have 255.
LONGEST_NAME = 60
# Seconds after which more of the same change counts as a new one.
LONGEST_PAUSE = 120
DAMAGE = (zlib.error, msgspec.DecodeError, IndexError)


class Step(Struct, kw_only=True):
    """One change.

    Attributes:
        before: The file's digest before it, as `after` is after it.
        lines: What rebuilds the file as it was before.
        save: The identity of what the file then held, if that is known.
    """

    label: str
    before: str
    after: str
    save: str = ""
    lines: bytes


def history_folder(path: FileName) -> Path:
    """The folder, beside a file, that holds its lock and its steps."""
    real = Path(os.path.realpath(path))
    name = real.name
    if len(name) > LONGEST_NAME:
        name = f"{name[:LONGEST_NAME]}-{digest(os.fsencode(name))[:6]}"
    return real.parent / FOLDER / (name + SUFFIX)


def step_between(before: Contents, after: list[bytes] | None, label: str, save: str) -> Step:
    """A save has a line for each person, so a line that did not change is stored as its place in `after`."""
    places = {line: place for place, line in enumerate(after or [])}
    lines = [places.get(line, line) for line in io.BytesIO(before.data or b"")]
    return Step(label=label, before=before.digest, after=digest(after), save=save, lines=packed(lines))


def packed(lines: list[int | bytes]) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(lines), level=1)


def unpacked(step: Step) -> list[int | bytes]:
    return msgspec.msgpack.decode(zlib.decompress(step.lines), type=list[int | bytes])


def split_lines(data: bytes | None) -> list[bytes] | None:
    return None if data is None else io.BytesIO(data).readlines()


def before_step(step: Step, after: Contents) -> list[bytes] | None:
    """The file's lines as they were before a step, or None if the step made it.

    Raises:
        MusterError: If the step does not give back the very same bytes.
    """
    if not step.before:
        return None
    kept = split_lines(after.data) or []
    with suppress(*DAMAGE):
        before = [kept[line] if isinstance(line, int) else line for line in unpacked(step)]
        if digest(before) == step.before:
            return before
    raise MusterError("The undo history is damaged, so the last change cannot be taken back.", "file")


class History:
    """The steps of one file, oldest first. Hold the file's lock while you change them.

    Attributes:
        undone: The steps that redo would take, the next one last. Each undoes an undo.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files = sorted(folder.glob("[0-9]" * 9 + ".step"))
        self.undone = sorted(folder.glob("[0-9]" * 9 + ".redo"))

    def __bool__(self) -> bool:
        return bool(self.files or self.undone)

    def next_redo(self) -> Step | None:
        return read_step(self.undone[-1]) if self.undone else None

    def add_redo(self, step: Step) -> None:
        number = int(self.undone[-1].stem) + 1 if self.undone else 1
        self.undone.append(self.folder / f"{number:09}.redo")
        write_file(self.undone[-1], [msgspec.msgpack.encode(step)], replace=True)

    def forget_redos(self) -> None:
        while self.undone:
            self.undone.pop(0).unlink()

    def newest(self) -> Step | None:
        return read_step(self.files[-1]) if self.files else None

    def end(self) -> str | None:
        """The digest of the file that the steps lead to."""
        step = self.newest() or self.next_redo()
        return step.after if step else None

    def last(self, now: str) -> Step | None:
        """The last change that was made, given the digest of the file as it is now.

        Raises:
            MusterError: If that step cannot be read.
        """
        made = self.made(now)
        if not made:
            return None
        step = read_step(made[-1])
        if step is None:
            raise MusterError(f"The undo history in {shown_path(self.folder)} is damaged.", "file")
        return step

    def made(self, now: str) -> list[Path]:
        """A step is stored before its change and removed after its undo, so a crash can leave one too many."""
        step = self.newest()
        return self.files[:-1] if step and step.before == now else self.files

    def trim_to(self, now: str) -> None:
        """Remove the last step if the file is as it was before it."""
        if len(self.made(now)) < len(self.files):
            self.files.pop().unlink()

    def add(self, step: Step) -> None:
        """Store a step, and forget the oldest past the limit."""
        self.trim_to(step.before)
        last = self.newest()
        if last and last.after != step.before and last.save and last.save != step.save:
            # These steps, and the notes in them, are those of another save that had this name.
            self.keep_last(0)
        number = int(self.files[-1].stem) + 1 if self.files else 1
        self.files.append(self.folder / f"{number:09}.step")
        write_file(self.files[-1], [msgspec.msgpack.encode(step)], replace=True)
        self.keep_last(MOST_STEPS)

    def keep_last(self, count: int) -> None:
        while len(self.files) > count:
            self.files.pop(0).unlink()

    def forget_unreachable(self, now: str) -> None:
        """Keep only the steps that undo can take, one after another, from a file whose digest is `now`."""
        self.trim_to(now)
        if not ((redo := self.next_redo()) and redo.after == now):
            self.forget_redos()
        count = 0
        for step in map(read_step, reversed(self.files)):
            if not step or step.after != now:
                break
            count, now = count + 1, step.before
        self.keep_last(count)

    def move_to(self, folder: Path) -> None:
        """Any steps that are there already are set aside, where their own save can still find them."""
        if not self:
            return
        History(folder).set_aside()
        make_folder(folder)
        while self:
            file = (self.undone or self.files).pop()
            file.rename(folder / file.name)
        sync_folder(folder)

    def set_aside(self) -> None:
        self.move_to(self.folder.with_name(os.urandom(6).hex() + SUFFIX))

    def join_last_two(self) -> None:
        """Make them one step, if the second is more of the first and came soon after it."""
        if len(self.files) < 2 or time.time() - self.files[-2].stat().st_mtime > LONGEST_PAUSE:
            return
        first, second = map(read_step, self.files[-2:])
        if not (first and second) or (first.label, first.after) != (second.label, second.before):
            return
        with suppress(*DAMAGE):
            between = unpacked(second)
            lines = [between[line] if isinstance(line, int) else line for line in unpacked(first)]
            joined = msgspec.structs.replace(second, before=first.before, lines=packed(lines))
            # In this order, a crash leaves only the one step too many that `made` allows for.
            write_file(self.files[-1], [msgspec.msgpack.encode(joined)], replace=True)
            self.files.pop(-2).unlink()


def read_step(file: Path) -> Step | None:
    try:
        return msgspec.msgpack.decode(file.read_bytes(), type=Step)
    except (msgspec.DecodeError, UnicodeDecodeError, FileNotFoundError):
        return None


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.parent.mkdir(exist_ok=True)
        # It keeps deleted notes, so it is for the referee alone.
        folder.mkdir(mode=0o700, exist_ok=True)
        sync_folder(folder.parent)


def histories_in(folder: Path) -> list[History]:
    """Those of the files in a folder, and of any that have left it. Another user's cannot be read."""
    return [History(each) for each in (folder / FOLDER).glob("*" + SUFFIX)]


def digest_of_file(path: Path) -> str | None:
    with suppress(MusterError):
        return digest(bytes_of(path)) if path.is_file() else None
    return None


def find_history(path: FileName, now: str) -> History:
    """The history of a file whose digest is `now`, under this name or one that it had before."""
    own = History(history_folder(path))
    if not now or own.end() == now:
        return own
    folder = own.folder.parent.parent
    for history in histories_in(folder):
        # A copy does not take the history of its original.
        if history.end() == now and not any(
            history_folder(file) == history.folder and digest_of_file(file) == now
            for file in folder.iterdir()
        ):
            return history
    return own


def claim_history(path: FileName, now: str) -> History:
    """File a save's history under its present name, and return it. Hold the file's lock."""
    found, own = find_history(path, now), history_folder(path)
    if found.folder != own:
        found.move_to(own)
    elif (end := found.end()) and end != now and is_renamed(end, own.parent.parent):
        found.set_aside()
    return History(own)


def is_renamed(end: str, folder: Path) -> bool:
    """Whether a save in the folder has this digest, and no history under its own name that leads there."""
    saves = (file for file in folder.iterdir() if file.suffix.lower() in SUFFIXES)
    return any(digest_of_file(file) == end and History(history_folder(file)).end() != end for file in saves)
