"""Standard output and standard error, which may be a terminal, a pipe, a full disk or closed."""

import errno
import io
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO

import click

from muster.arguments import Progress
from muster.errors import MusterError
from muster.render.terminal import Screen
from muster.version import VERSION


class PipeClosed(click.exceptions.Exit):
    """The reader has had enough, as `head` does. That is no failure, so the exit code is 0."""


def prepare_streams() -> None:
    # Python gives None for a closed stream. Notes can be lost, but results must fail to be written.
    sys.stdin = sys.stdin or null_stream(os.O_RDONLY, "r")
    sys.stdout = sys.stdout or null_stream(os.O_RDONLY, "w")
    sys.stderr = sys.stderr or null_stream(os.O_WRONLY, "w")
    # What goes to a file or a pipe is UTF-8. A console shows what it can.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    if sys.platform == "win32":
        import colorama

        # A classic console prints colour codes as text until it is told to obey them.
        colorama.just_fix_windows_console()


def null_stream(flags: int, mode: str) -> TextIO:
    return io.TextIOWrapper(io.FileIO(os.open(os.devnull, flags), mode), encoding="utf-8")


def terminal_width(stream: TextIO) -> int:
    """0 for anything but a terminal. On Windows NUL claims to be one, but has no size."""
    try:
        return (os.get_terminal_size(stream.fileno()).columns or 80) if stream.isatty() else 0
    except (OSError, ValueError):
        return 0


def screen_of(stream: TextIO) -> Screen:
    width = terminal_width(stream)
    if not width:
        return Screen()
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Screen(colour, width, "utf" in stream.encoding.lower())


def say(text: str = "", end: str = "\n") -> None:
    """Print a result."""
    write_out([(text + end).encode(errors="replace")])


def write_out(chunks: Iterable[bytes]) -> None:
    try:
        if terminal_width(sys.stdout):
            for chunk in chunks:
                click.echo(chunk.decode("utf-8-sig"), nl=False)
        else:
            sys.stdout.flush()
            sys.stdout.buffer.writelines(chunks)
            sys.stdout.buffer.flush()
    except OSError as error:
        silence(sys.stdout)
        # Windows reports a closed pipe as EINVAL.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            raise PipeClosed from None
        raise MusterError(f"Cannot write the output: {cause_of(error)}.") from None


def cause_of(error: OSError) -> str:
    return "standard output is closed" if error.errno == errno.EBADF else error.strerror or str(error)


def say_aside(message: str) -> None:
    """Print to standard error. If that fails there is nowhere to say so, and the work goes on."""
    try:
        click.echo(message, err=True)
    except OSError:
        silence(sys.stderr)


def note(message: str) -> None:
    say_aside(screen_of(sys.stderr).paint(message, "dim"))


def silence(stream: TextIO) -> None:
    """Python would try to flush a failed stream again on its way out, and print a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


# Work that ends sooner than this shows no progress.
PATIENCE = 0.7


@contextmanager
def progress_bar(what: str) -> Iterator[Progress]:
    """Gives a function to call with the work done and its total. A pipe gets a line every few seconds."""
    next_at = time.monotonic() + PATIENCE
    show: Progress | None = None

    def start() -> Progress:
        if not terminal_width(sys.stderr):
            return lambda done, total: note(f"{what}: {done:,} of {total:,}")
        from rich.console import Console
        from rich.progress import Progress

        # Refreshed from here, since a thread of its own would be forked into the workers.
        bar = stack.enter_context(
            Progress(console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False)
        )
        task = bar.add_task(what)
        return lambda done, total: bar.update(task, completed=done, total=total, refresh=True)

    def update(done: int, total: int) -> None:
        nonlocal next_at, show
        if done == total:
            stack.close()
            show = None
            next_at = time.monotonic() + PATIENCE
        elif time.monotonic() >= next_at:
            show = show or start()
            show(done, total)
            next_at = time.monotonic() + (0.1 if terminal_width(sys.stderr) else 5)

    with ExitStack() as stack:
        yield update


REMEDY = (
    "The engine is running uncompiled, about 60 times slower. Install Python's headers (on Debian and Ubuntu, "
    "python3-dev) or a C compiler, then install Muster again; with uv, `uv sync --reinstall-package muster-rpg`. "
    "This is said only once."
)


def tell_once_if_uncompiled() -> None:
    """Once for each version, and never to someone who asked for it with MUSTER_PURE."""
    engine = sys.modules.get("muster.engine")
    if engine is None or engine.COMPILED or os.environ.get("MUSTER_PURE") == "1":
        return
    from platformdirs import user_cache_path

    told = user_cache_path("muster", appauthor=False) / f"told-uncompiled-{VERSION}"
    if not os.path.exists(told):
        note(REMEDY)
        with suppress(OSError):
            told.parent.mkdir(parents=True, exist_ok=True)
            told.touch()
