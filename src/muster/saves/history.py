"""What it takes to undo the changes to a file: one small compressed step a change, kept outside the file."""

import io
import os
import time
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from muster.errors import MusterError
from muster.saves.contents import Contents, digest
from muster.saves.writing import write_file
from muster.text.quoting import shown_path

FOLDER = ".muster"
MOST_STEPS = 100
# Letters may take four bytes each, and a name may have 255.
LONGEST_NAME = 60
# Seconds after which more of the same change counts as a new one.
LONGEST_PAUSE = 120
DAMAGE = (zlib.error, msgspec.DecodeError, IndexError)


class Step(Struct):
    """One change. `before` and `after` are digests of the file, and `lines` rebuilds it as it was before."""

    label: str
    before: str
    after: str
    lines: bytes


def history_folder(path: str | os.PathLike[str]) -> Path:
    """The folder, beside a file, that holds its lock and its steps."""
    real = Path(os.path.realpath(path))
    name = real.name
    if len(name) > LONGEST_NAME:
        name = f"{name[:LONGEST_NAME]}-{digest(os.fsencode(name))[:6]}"
    return real.parent / FOLDER / f"{name}.history"


def step_between(before: Contents, after: list[bytes] | None, label: str) -> Step:
    """A save has a line for each person, so a line that did not change is stored as its place in `after`."""
    places = {line: place for place, line in enumerate(after or [])}
    lines = [places.get(line, line) for line in io.BytesIO(before.data or b"")]
    return Step(label, before.digest, digest(after), packed(lines))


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
    """The steps of one file, oldest first. Hold the file's lock while you change them."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.folder = history_folder(path)
        self.files = sorted(self.folder.glob("[0-9]" * 9 + ".step"))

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
        step = read_step(self.files[-1]) if self.files else None
        return self.files[:-1] if step and step.before == now else self.files

    def trim_to(self, now: str) -> None:
        """Remove the last step if the file is as it was before it."""
        if len(self.made(now)) < len(self.files):
            self.files.pop().unlink()

    def add(self, step: Step) -> None:
        """Store a step, and forget the oldest past the limit."""
        self.trim_to(step.before)
        number = int(self.files[-1].stem) + 1 if self.files else 1
        self.files.append(self.folder / f"{number:09}.step")
        write_file(self.files[-1], [msgspec.msgpack.encode(step)], replace=True)
        while len(self.files) > MOST_STEPS:
            self.files.pop(0).unlink()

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
            joined = Step(first.label, first.before, second.after, packed(lines))
            # In this order, a crash leaves only the one step too many that `made` allows for.
            write_file(self.files[-1], [msgspec.msgpack.encode(joined)], replace=True)
            self.files.pop(-2).unlink()


def read_step(file: Path) -> Step | None:
    try:
        return msgspec.msgpack.decode(file.read_bytes(), type=Step)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
