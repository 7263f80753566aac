"""Changing a file in place, so that no change is ever lost or half made, and each can be undone."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from filelock import SoftFileLock, Timeout

from muster.errors import MusterError, shown_path
from muster.model.document import Document
from muster.storage.history import (
    Contents,
    History,
    Step,
    before_step,
    claim_history,
    contents_of,
    digest,
    digest_of_file,
    find_history,
    histories_in,
    history_folder,
    identity,
    make_folder,
    split_lines,
    step_between,
)
from muster.storage.loader import SUFFIXES, FileName, is_jsonl, read_bytes, reading, refuse_to_lose
from muster.storage.writer import check_target, draft_path, lines_for, remove, sync_folder, write_file

# A smaller save is quick to read, and must not push a large one out.
LARGE = 1_000_000
# Seconds to wait for another change. Years of a regiment take the longest.
PATIENCE = 120


class Decoded(NamedTuple):
    """`unknown` has the path of each key that Muster does not know."""

    saved: Document
    unknown: list[str]


class Memory:
    """The last large save, known by the digest of its bytes so that a change made elsewhere is never missed.

    Its records are shared among all who read it, so nobody may change one in place.
    """

    def __init__(self) -> None:
        self.last: dict[tuple[str, bool], Decoded] = {}

    def read(self, contents: Contents, source: str) -> Decoded:
        if known := self.last.get((contents.digest, is_jsonl(source))):
            return known
        data, unknown = contents.data or b"", list[str]()
        if len(data) >= LARGE:
            # Two large saves at once would take twice the room.
            self.last = {}
        read = Decoded(read_bytes(data, source, unknown), unknown)
        self.keep(read, contents.digest, len(data), source)
        return read

    def keep(self, read: Decoded, digest: str, size: int, source: str) -> None:
        if size >= LARGE:
            self.last = {(digest, is_jsonl(source)): read}


class Change(Protocol):
    """What a file is to hold, and a line on what was done, which `undo` gives back."""

    @property
    def saved(self) -> Document: ...

    @property
    def label(self) -> str: ...


class Rewrite(NamedTuple):
    """A change that has nothing more to tell."""

    saved: Document
    label: str


class Stale(MusterError):
    """The file is no longer as it was when a change was asked for."""


Made = TypeVar("Made", bound=Change)


@contextmanager
def locked(path: FileName, patience: float = PATIENCE) -> Iterator[None]:
    """Keep every other change away from a file, which need not exist yet. `patience` is in seconds.

    Raises:
        MusterError: The file is in use for all of that time, or its folder cannot be written to.
    """
    shown, folder = shown_path(path), history_folder(path)
    try:
        make_folder(folder)
        # A marker file works on drives that have no flock, and is cleared if its process has died.
        with SoftFileLock(folder / "in-use", timeout=patience):
            # A change that was killed may have left its draft, notes and all.
            remove(draft_path(os.path.realpath(path), draft_tag(folder)))
            yield
    except Timeout:
        raise MusterError(
            f"{shown} is in use by another Muster. Try again when that is done. "
            f"If none is running, delete {shown_path(folder / 'in-use')}.",
            "file",
        ) from None
    except OSError as error:
        raise MusterError(f"Cannot change {shown}: {error.strerror}.", "file") from None


def draft_tag(history: Path) -> str:
    """Only the holder of a file's lock writes a draft with this tag, so the next holder may delete it."""
    return digest(os.fsencode(history.name))[:12]


def change(
    path: FileName, make: Callable[[Document], Made], expect: str | None = None, memory: Memory | None = None
) -> Made:
    """Open a save, change it, and write it back as one step that can be undone.

    Args:
        path: The save.
        make: Given what the file holds, returns what it is to hold. If it raises, nothing is changed.
        expect: The digest that the file must still have, for a change that depends on what a page showed.
        memory: Where a program that will read the save again keeps it.

    Returns:
        What `make` returned.

    Raises:
        MusterError: The file cannot be read or written, or has a key that Muster would lose.
        Stale: The file's digest is not the one expected.
    """
    check_changeable(path)
    source, memory = shown_path(path), memory or Memory()
    with locked(path):
        before = contents_of(path)
        if expect not in (None, before.digest):
            raise Stale("This save has changed since the page was made. Reload it, and try again.")
        saved, unknown = memory.read(before, source)
        refuse_to_lose(unknown, source)
        made = make(saved)
        after = list(lines_for(path, made.saved))
        step = step_between(before, after, made.label, identity(made.saved))
        commit(path, step, after)
        memory.keep(Decoded(made.saved, []), step.after, sum(map(len, after)), source)
    return made


def change_bytes(
    path: FileName, make: Callable[[Contents], bytes | None], label: str, save: str = ""
) -> None:
    """Change, create or delete any file, as one step that can be undone.

    Args:
        path: The file.
        make: Given its contents, returns the new bytes. None stands for no file.
        label: A line on what was done.
        save: If the new bytes are a save, its identity.

    Raises:
        MusterError: The file cannot be read or written.
    """
    with locked(path):
        before = contents_of(path)
        after = split_lines(make(before))
        commit(path, step_between(before, after, label, save), after)


@contextmanager
def history_of(path: FileName, nothing: MusterError) -> Iterator[tuple[History, Contents]]:
    """Lock a file. One with no history raises `nothing` first, so that no folder is made for its lock."""
    if not history_folder(path).is_dir():
        check_changeable(path)
        if not find_history(path, contents_of(path).digest):
            raise nothing
    with locked(path):
        now = contents_of(path)
        yield claim_history(path, now.digest), now


def undo(path: FileName, expect: str | None = None) -> str:
    """Take back the last change that a command or the web app made to a file.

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
    with history_of(path, nothing) as (history, now):
        step = history.last(now.digest)
        if step is None:
            raise nothing
        if now.digest != step.after or expect not in (None, now.digest):
            raise (MusterError if expect in (None, now.digest) else Stale)(
                f"Something else has changed {shown} since the last change that could be undone. "
                "Undoing would lose that, so the file is left as it is.",
                "file",
            )
        history.trim_to(now.digest)
        before = before_step(step, now)
        history.add_redo(step_between(now, before, step.label, step.save))
        put(path, before)
        history.trim_to(step.before)
    return step.label


def redo(path: FileName, expect: str | None = None) -> str:
    """Make again the last change that `undo` took back. Any other change since then ends the chance.

    Args:
        path: The file. It gets back the very bytes that it had before the undo.
        expect: Redo only if the file still has this digest.

    Returns:
        A line on the change that was made again.

    Raises:
        MusterError: There is nothing to redo, or something else has changed the file since.
    """
    nothing = MusterError(f"There is nothing to redo in {shown_path(path)}.", "file")
    with history_of(path, nothing) as (history, now):
        step = history.next_redo()
        # A crash may leave the step of an undo that was never made, or of a redo that was.
        if step and step.before == now.digest:
            history.undone.pop().unlink()
            step = history.next_redo()
        if expect not in (None, now.digest):
            raise Stale(str(nothing), "file")
        if step is None or now.digest != step.after:
            raise nothing
        after = before_step(step, now)
        history.add(step_between(now, after, step.label, step.save))
        put(path, after)
        history.undone.pop().unlink()
    return step.label


def next_change(path: FileName, now: str) -> str | None:
    """A line on what `redo` would make again in a file whose digest is `now`, or None if it would refuse."""
    try:
        step = find_history(path, now).next_redo()
    except (MusterError, OSError):
        return None
    return step.label if step and step.after == now else None


def last_change(path: FileName, now: str) -> str | None:
    """A line on what `undo` would take back from a file whose digest is `now`, or None if it would refuse."""
    try:
        step = find_history(path, now).last(now)
    except (MusterError, OSError):
        return None
    return step.label if step and step.after == now else None


def join_last_changes(path: FileName) -> None:
    """Have one undo take back the last two changes, if they are of one kind and were made in one sitting."""
    with locked(path):
        History(history_folder(path)).join_last_two()


def move(source: Path, target: Path) -> None:
    """Move a save with its history, to a name that is free. Hold the save's lock."""
    if source.is_symlink():
        # Its history lies beside the file that it points to, which stays where it is.
        source.rename(target)
    else:
        history = claim_history(source, digest_of_file(source) or "")
        History(history_folder(target)).set_aside()
        source.rename(target)
        history.move_to(history_folder(target))
    sync_folder(target.parent)
    sync_folder(source.parent)


def erase_stray_histories(folder: Path, absent: list[Path]) -> None:
    """Erase every step that no file in a folder can undo. `absent` are names in use that may have no file."""
    import shutil

    folder = folder.resolve()
    ends = {history.folder: history.end() for history in histories_in(folder) if history}
    files, wanted = {history_folder(file): file for file in [*folder.iterdir(), *absent]}, set(ends.values())
    changed = [
        file
        for own, file in files.items()
        if own in ends or (file.suffix.lower() in SUFFIXES and digest_of_file(file) in wanted)
    ]
    # All are claimed first, since one's steps may lie under another's name.
    for file in changed:
        with locked(file):
            claim_history(file, digest_of_file(file) or "")
    for file in changed:
        with locked(file):
            History(history_folder(file)).forget_unreachable(digest_of_file(file) or "")
    for history in histories_in(folder):
        if history.folder not in files:
            remove(draft_path(str(folder / "draft"), draft_tag(history.folder)))
            shutil.rmtree(history.folder)


def check_changeable(path: FileName) -> None:
    """Before the lock, so that a mistyped name leaves no folder behind."""
    with reading(shown_path(path)):
        os.stat(path)
    if not os.path.isfile(path):
        raise MusterError(f"Cannot change {shown_path(path)}: it is not an ordinary file.", "file")
    check_target(path, replace=True)


def commit(path: FileName, step: Step, after: list[bytes] | None) -> None:
    if step.after != step.before:
        # The step comes first, so that no change is ever made without one.
        history = claim_history(path, step.before)
        history.forget_redos()
        history.add(step)
        put(path, after)


def put(path: FileName, lines: list[bytes] | None) -> None:
    if lines is None:
        os.unlink(path)
        sync_folder(os.path.dirname(os.path.abspath(path)))
    else:
        write_file(path, lines, replace=True, tag=draft_tag(history_folder(path)))
