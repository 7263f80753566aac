"""Checking the arguments that many functions share: numbers, seeds, names, UPPs and progress callbacks."""

import os
import re
from collections.abc import Callable

from muster.errors import MusterError, printable, quoted
from muster.model.record import Seed

# Hears the work done and its total. It may raise, to stop the work.
Progress = Callable[[int, int], None]


def no_progress(*counts: int) -> None:
    """For a caller who does not listen."""


def read_progress(given: Callable[..., None] | None, field: str = "progress") -> Callable[..., None]:
    if given and not callable(given):
        raise MusterError(f"{field}= takes a function, such as print, not {quoted(given)}.", field)
    return given or no_progress


def whole_number(value: object, low: int, high: int, what: str, field: str | None = None) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not low <= value <= high:
        raise MusterError(
            f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(value)}.", field
        )
    return value


MOST_CHARACTERS = 200


def read_text(text: object, what: str) -> str:
    if not isinstance(text, str) or not 0 < len(text.strip()) <= MOST_CHARACTERS:
        raise MusterError(f"A {what} takes 1 to {MOST_CHARACTERS} characters, not {quoted(text)}.", what)
    return printable(text.strip())


def read_name(name: str | None) -> str | None:
    return None if name is None else read_text(name, "name")


def read_seed(seed: Seed | None) -> Seed:
    """Any number or word; 7 and "7" are one seed. With none, a fresh one short enough to type."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) % 10**9
    text = read_text(
        str(seed) if isinstance(seed, int | float) and abs(seed) < 10**MOST_CHARACTERS else seed, "seed"
    )
    # Longer numbers stay text, since JavaScript would round them.
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", text) else text


def read_upp(upp: str | None) -> list[int]:
    """Six digits, as in "7A6894" or "7A6-894", or six numbers, as in "7 10 6 8 9 4"."""
    if upp is None:
        return []
    parts = re.findall(r"[^\s,/\u2013-]+", upp[:100].upper()) if isinstance(upp, str) else []
    levels = parts if len(parts) == 6 else list("".join(parts))
    # "7 10 6 8 9" is five numbers, not the digits 7, 1, 0, 6, 8 and 9.
    is_clear = len(parts) == 6 or len(parts) == 1 or [len(part) for part in parts] == [3, 3]
    if (
        not is_clear
        or len(levels) != 6
        or not all(re.fullmatch("[1-9A-F]|1[0-5]", level) for level in levels)
    ):
        raise MusterError(
            'A UPP is six characters, each 1-9 or A-F, such as "7A6894", '
            f"or six numbers from 1 to 15, not {quoted(upp)}.",
            "upp",
        )
    return [int(level, 10 if len(level) == 2 else 16) for level in levels]
