"""Where results go: results to standard output or a file, and notes and progress to standard error."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from muster.cli.streams import note as note
from muster.cli.streams import say as say
from muster.cli.streams import screen_of as screen_of
from muster.cli.streams import terminal_width, write_out
from muster.errors import MusterError
from muster.formats.exporting import FORMATS, Layout, is_binary, rendered
from muster.saves.document import Saved
from muster.saves.writing import check_target, write_file
from muster.text.quoting import printable, quoted
from muster.text.screen import Screen

SUFFIXES = {suffix: name for name, (suffix, _) in FORMATS.items()} | {".htm": "html", ".markdown": "markdown"}
# Work that ends sooner than this shows no progress.
PATIENCE = 0.7


class Output(NamedTuple):
    format: str
    path: str | None
    force: bool

    @classmethod
    def checked(cls, format: str | None, path: str | None, force: bool) -> "Output":
        """Refuses a bad target now, before any long work."""
        if path is None or path == "-":
            return cls(format or "text", None, force)
        check_target(path, force)
        format = format or SUFFIXES.get(os.path.splitext(path)[1].lower())
        if format is None:
            raise MusterError(
                f"Cannot tell the format of {quoted(path)} from its suffix. Add -f with one of {', '.join(FORMATS)}."
            )
        return cls(format, path, force)

    @property
    def screen(self) -> Screen:
        return Screen() if self.path else screen_of(sys.stdout)

    def show(self, saved: Saved | Iterable[Saved], layout: Layout, count: int | None = None) -> None:
        suffix = os.path.splitext(self.path or "")[1].lower()
        if self.format == "foundry" and suffix == ".zip" and not is_binary("foundry", saved):
            assert not isinstance(saved, Iterable)
            saved = [saved]
        if is_binary(self.format, saved):
            if self.path is None and terminal_width(sys.stdout):
                raise MusterError(
                    f"This output is binary, so it cannot go to a terminal. Add -o FILE{FORMATS[self.format][0]}."
                )
            if suffix == ".json" and self.format == "foundry":
                raise MusterError(
                    "Several soldiers for Foundry make a zip, so the file's name should end in .zip."
                )
        self.write(rendered(saved, self.format, layout._replace(screen=self.screen), count))

    def write(self, chunks: Iterable[bytes]) -> None:
        if self.path:
            write_file(self.path, chunks, self.force)
            note(f"Wrote {printable(self.path)}.")
        else:
            write_out(chunks)


@contextmanager
def progress_bar(what: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the work done and its total. A pipe gets a line every few seconds."""
    next_at = time.monotonic() + PATIENCE
    updates: list[Callable[[int, int], None]] = []

    def start() -> Callable[[int, int], None]:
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
        nonlocal next_at
        if done == total:
            stack.close()
            updates.clear()
            next_at = time.monotonic() + PATIENCE
        elif time.monotonic() >= next_at:
            updates[:] = updates or [start()]
            updates[0](done, total)
            next_at = time.monotonic() + (0.1 if terminal_width(sys.stderr) else 5)

    with ExitStack() as stack:
        yield update
