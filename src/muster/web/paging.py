"""A long list, a page at a time."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct

Thing = TypeVar("Thing")


class Paging(Struct):
    """Which of them are shown, counting from 1, and the addresses of the pages on either side."""

    first: int
    last: int
    total: int
    before: str | None
    after: str | None


def page_of(
    things: list[Thing], number: int, size: int, address: Callable[[int], str]
) -> tuple[list[Thing], Paging]:
    """A number past either end gives the page at that end, since the list may have shrunk."""
    pages = max(1, -(-len(things) // size))
    number = min(max(number, 1), pages)
    start = (number - 1) * size
    shown = things[start : start + size]
    before = address(number - 1) if number > 1 else None
    after = address(number + 1) if number < pages else None
    return shown, Paging(start + 1, start + len(shown), len(things), before, after)
