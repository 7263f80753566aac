"""Changing a file in place, so that no change is ever lost or half made, and each can be undone."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar

from filelock import FileLock, Timeout

from muster.errors import MusterError
from muster.saves.document import MOST_BYTES, Document, each_of, json_document, json_lines
from muster.saves.history import History, before_step, digest, history_folder, step_between
from muster.saves.reading import read_to_change, reading, too_large
from muster.saves.writing import Path, check_target, suffix_of, write_file
from muster.text.quoting import shown_path

# Seconds to wait for another change. Years of a regiment take the longest.
PATIENCE = 120


class Change(Protocol):
    """What a file is to hold, and a line on what was done, which `undo` gives back."""

    @property
    def saved(self) -> Document: ...

    @property
    def label(self) -> str: ...


Made = TypeVar("Made", bound=Change)


@contextmanager
def locked(path: Path, patience: float = PATIENCE) -> Iterator[None]:
    """Keep every other change away from a file, which need not exist yet.

    Args:
        path: The file.
        patience: How many seconds to wait for whoever has it now.

    Raises:
        MusterError: The file is in use for all of that time, or its folder cannot be written to.
    """
    shown, folder = shown_path(path), history_folder(path)
    try:
        folder.parent.mkdir(exist_ok=True)
        # It keeps deleted notes, so it is for the referee alone.
        folder.mkdir(mode=0o700, exist_ok=True)
        with FileLock(folder / "lock", timeout=patience):
            yield
    except Timeout:
        raise MusterError(
            f"{shown} is in use by another Muster. Try again when that is done.", "file"
        ) from None
    except OSError as error:
        raise MusterError(f"Cannot change {shown}: {error.strerror}.", "file") from None


def change(path: Path, make: Callable[[Document], Made]) -> Made:
    """Open a save, change it, and write it back as one step that can be undone.

    Args:
        path: The save.
        make: Given what the file holds, returns what it is to hold. If it raises, nothing is changed.

    Returns:
        What `make` returned.

    Raises:
        MusterError: The file cannot be read or written, or has a key that Muster would lose.
    """
    check_changeable(path)
    with locked(path):
        before = contents(path)
        made = make(read_to_change(before or b"", shown_path(path)))
        if suffix_of(path) == ".jsonl":
            after = b"".join(json_lines(each_of(made.saved)))
        else:
            after = b"".join(json_document(made.saved, None))
        commit(path, before, after, made.label)
    return made


def change_bytes(path: Path, make: Callable[[bytes | None], bytes | None], label: str) -> None:
    """Change, create or delete any file, as one step that can be undone.

    Args:
        path: The file.
        make: Given its bytes, returns the new ones. None stands for no file.
        label: A line on what was done.

    Raises:
        MusterError: The file cannot be read or written.
    """
    with locked(path):
        before = contents(path)
        commit(path, before, make(before), label)


def undo(path: Path, expect: str | None = None) -> str:
    """Take back the last change that `advance`, `edit`, `assign` or the web app made to a file.

    Args:
        path: The file. It gets back the very bytes that it had.
        expect: Undo only if the file still has this digest, as when a page shows what would be undone.

    Returns:
        A line on the change that was taken back.

    Raises:
        MusterError: There is nothing to undo, or something else has changed the file since.
    """
    shown = shown_path(path)
    nothing = MusterError(f"There is nothing to undo in {shown}.", "file")
    if not history_folder(path).is_dir():
        check_changeable(path)
        raise nothing
    with locked(path):
        now, history = contents(path), History(path)
        fingerprint = digest(now)
        step = history.last(fingerprint)
        if step is None:
            raise nothing
        if fingerprint != step.after or expect not in (None, fingerprint):
            raise MusterError(
                f"Something else has changed {shown} since the last change that could be undone. "
                "Undoing would lose that, so the file is left as it is.",
                "file",
            )
        history.trim_to(fingerprint)
        put(path, before_step(step, now))
        history.trim_to(step.before)
    return step.label


def last_change(path: Path) -> str | None:
    """Return a line on what `undo` would take back, or None if it would refuse."""
    try:
        history = History(path)
        fingerprint = digest(contents(path)) if history.files else ""
        step = history.last(fingerprint)
    except (MusterError, OSError):
        return None
    return step.label if step and step.after == fingerprint else None


def check_changeable(path: Path) -> None:
    """Before the lock, so that a mistyped name leaves no folder behind."""
    with reading(shown_path(path)):
        os.stat(path)
    if not os.path.isfile(path):
        raise MusterError(f"Cannot change {shown_path(path)}: it is not an ordinary file.", "file")
    check_target(path, replace=True)


def contents(path: Path) -> bytes | None:
    if not os.path.exists(path):
        return None
    with reading(shown_path(path)), open(path, "rb") as file:
        if os.fstat(file.fileno()).st_size > MOST_BYTES:
            raise too_large(shown_path(path))
        return file.read()


def commit(path: Path, before: bytes | None, after: bytes | None, label: str) -> None:
    if after != before:
        # The step comes first, so that no change is ever made without one.
        History(path).add(step_between(before, after, label))
        put(path, after)


def put(path: Path, data: bytes | None) -> None:
    if data is None:
        os.unlink(path)
    else:
        write_file(path, [data], replace=True)
