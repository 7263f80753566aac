"""`save`: writing a file whole or not at all."""

import os
import signal
import stat
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import BinaryIO

from muster.errors import MusterError, printable, shown_path
from muster.model.document import Saved, each_of
from muster.storage.layout import json_document, json_lines
from muster.storage.loader import BLOCK, FileName, check_known, decode, is_jsonl

# The signals that end a process with no exception, and so with no clearing up. Windows has no SIGHUP.
ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]

# Tries at a rename, and the seconds between them.
RETRIES, PAUSE = 20, 0.05

open_drafts: set[str] = set()


def draft_path(target: str, tag: str) -> str:
    return os.path.join(os.path.dirname(target), f".muster-{tag}.tmp")


@contextmanager
def draft_for(target: str, tag: str | None) -> Iterator[BinaryIO]:
    """A new file in the target's folder, with its permissions. It is deleted unless it has been renamed."""
    path = draft_path(target, tag or os.urandom(6).hex())
    exists = os.path.exists(target)
    mode = stat.S_IMODE(os.stat(target).st_mode) if exists else 0o666
    with drafts_removed_on_signal():
        open_drafts.add(path)
        try:
            with open(path, "xb", BLOCK, opener=lambda name, flags: os.open(name, flags, mode)) as file:
                if exists:
                    # This puts back what the umask took off. SMB and FAT refuse it, and need none.
                    with suppress(OSError):
                        os.chmod(path, mode)
                yield file
        finally:
            remove(path)


def remove(path: str) -> None:
    with suppress(OSError):
        os.unlink(path)
    open_drafts.discard(path)


@contextmanager
def drafts_removed_on_signal() -> Iterator[None]:
    """A signal that the program handles or ignores is left to it. Only the main thread can take one."""
    is_main = threading.current_thread() is threading.main_thread()
    taken = [number for number in ENDINGS if is_main and signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, remove_drafts_and_end)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def remove_drafts_and_end(number: int, _: object) -> None:
    for path in list(open_drafts):
        remove(path)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


# Suffixes that promise something other than a save: Muster's other formats, and other programs' files.
OTHER_SUFFIXES = (
    ".csv", ".htm", ".html", ".markdown", ".md", ".pdf", ".toml", ".zip",
    ".doc", ".docx", ".gz", ".jpeg", ".jpg", ".ods", ".odt", ".png", ".rtf", ".svg", ".xls", ".xlsx", ".xml",
)  # fmt: skip


def suffix_of(path: FileName) -> str:
    return os.path.splitext(shown_path(path))[1].lower()


def check_target(path: FileName, replace: bool, remedy: str = "Use --force") -> None:
    shown = shown_path(path)
    folder = os.path.dirname(os.fspath(path)) or "."
    if os.path.isdir(path) or not os.path.basename(path):
        raise MusterError(f'Cannot write "{shown}": it names a folder, not a file.', "file")
    if not os.path.isdir(folder):
        raise MusterError(f"Cannot write {shown}: there is no folder {printable(folder)}.", "file")
    if os.path.isfile(path):
        if not replace:
            raise MusterError(f"{shown} already exists. {remedy} to replace it.", "file")
        # Taking a file's name needs only the folder's permission, so the system would not refuse this.
        if not (os.access(path, os.W_OK) and os.stat(path).st_mode & 0o222):
            raise MusterError(f"Cannot write {shown}: it is read-only.", "file")


def write_file(path: FileName, chunks: Iterable[bytes], replace: bool, tag: str | None = None) -> None:
    """The new file takes the old one's place only once it is complete. Its draft's `tag` is random by default."""
    check_target(path, replace)
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe must be written to, never replaced.
            with open(path, "wb") as file:
                file.writelines(chunks)
        else:
            write_beside(os.path.realpath(path), chunks, replace, tag)
    except OSError as error:
        raise MusterError(f"Cannot write {shown_path(path)}: {error.strerror}.", "file") from None


def write_beside(target: str, chunks: Iterable[bytes], replace: bool, tag: str | None) -> None:
    with draft_for(target, tag) as draft:
        draft.writelines(chunks)
        draft.flush()
        os.fsync(draft.fileno())
        # Windows cannot rename an open file.
        draft.close()
        # Something may have taken the name during a long write.
        check_target(target, replace)
        rename(draft.name, target)
    sync_folder(os.path.dirname(target))


def sync_folder(folder: FileName) -> None:
    """A file's new name, or its removal, is on disk only once its folder is."""
    # Windows and some network drives cannot sync a folder, and the change has been made by now.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def rename(draft: str, target: str) -> None:
    """Windows refuses while any other program has the target open, as a virus scanner does for a moment."""
    for _ in range(RETRIES):
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(PAUSE)
    return os.replace(draft, target)


def save(saved: Saved | Iterable[Saved], path: FileName, replace: bool = False) -> None:
    """Write a save, whole or not at all.

    Args:
        saved: A person, a unit, a campaign, or any number of them.
        path: The file. One whose name ends in .jsonl gets a record a line, and any other gets JSON.
        replace: Whether a file that is already there may be replaced.

    Raises:
        MusterError: The file exists and `replace` is false; it is read-only, or holds a key that Muster
            would lose; its suffix is another format's; `saved` is a spent iterator, or has a field of the wrong
            type; or the write fails.
    """
    suffix = suffix_of(path)
    if suffix in OTHER_SUFFIXES:
        raise MusterError(
            f"A save is JSON, so its name cannot end in {suffix}. Save as .json, and export from that.",
            "file",
        )
    check_target(path, replace, "Pass replace=True")
    check_known(path)
    if isinstance(saved, Iterator):
        saved = unspent(saved)
    lines = lines_for(path, saved)
    # Reading a long list back would double its time, so that is done only where an older one is at stake.
    if not is_jsonl(suffix):
        check_opens(b"".join(lines), path)
    elif os.path.exists(path):
        lines = (check_opens(line, path) for line in lines)
    write_file(path, lines, replace)


def check_opens(data: bytes, path: FileName) -> bytes:
    """A program may have put anything into a record's fields."""
    decode(data, f"Cannot save {shown_path(path)}, since it would not open again", [])
    return data


def lines_for(path: FileName, saved: Saved | Iterable[Saved]) -> Iterable[bytes]:
    """A save's lines, laid out as the file's name asks."""
    return json_lines(each_of(saved)) if is_jsonl(shown_path(path)) else json_document(saved)


def unspent(items: Iterator[Saved]) -> Iterator[Saved]:
    first = list(islice(items, 1))
    if not first:
        raise MusterError(
            "There is nothing to save: this iterator is empty. One that has been read stays empty, so keep a list."
        )
    return chain(first, items)
