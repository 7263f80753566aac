"""How long work tells its caller how far it has got."""

from collections.abc import Callable

# Hears the work done and its total. It may raise, to stop the work.
Progress = Callable[[int, int], None]


def no_progress(done: int, total: int) -> None:
    """For a caller who does not listen."""
