"""Showing on standard error how long work is going."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from muster.cli.streams import note, terminal_width
from muster.progress import Progress

# Work that ends sooner than this shows no progress.
PATIENCE = 0.7


@contextmanager
def progress_bar(what: str) -> Iterator[Progress]:
    """Gives a function to call with the work done and its total. A pipe gets a line every few seconds."""
    next_at = time.monotonic() + PATIENCE
    updates: list[Progress] = []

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
