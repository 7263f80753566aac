"""The file that is written beside another, to take its place once it is whole."""

import os
import signal
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

# The signals that end a process with no exception, and so with no clearing up. Windows has no SIGHUP.
ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]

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
            with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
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
