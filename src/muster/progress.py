"""How long work tells its caller how far it has got."""

from collections.abc import Callable

from muster.errors import MusterError
from muster.text.quoting import quoted

# Hears the work done and its total. It may raise, to stop the work.
Progress = Callable[[int, int], None]


def no_progress(*counts: int) -> None:
    """For a caller who does not listen."""


def read_progress(given: Callable[..., None] | None, field: str = "progress") -> Callable[..., None]:
    if given and not callable(given):
        raise MusterError(f"{field}= takes a function, such as print, not {quoted(given)}.", field)
    return given or no_progress
