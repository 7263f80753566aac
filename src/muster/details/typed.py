"""Reading the value of a detail as the user typed it."""

import re

from muster.errors import MusterError
from muster.text.numbers import whole_number
from muster.text.quoting import is_control, quoted

LONGEST_NAME = 60
LONGEST_TEXT = 500
LONGEST_NOTES = 20_000
MOST_KIT = 40
MOST_SKILL_POINTS = 1000


def read_line(text: str, key: str, longest: int) -> str:
    line = " ".join(text.split())
    check_text(line, key, longest)
    return line


def read_notes(text: str) -> str:
    notes = "\n".join(text.expandtabs(4).strip().splitlines())
    check_text(notes.replace("\n", " "), "notes", LONGEST_NOTES)
    return notes


def read_kit(text: str) -> list[str]:
    items = [
        read_line(item, "name of an item", LONGEST_NAME) for item in re.split(r"[,;\n]", text) if item.strip()
    ]
    if len(items) > MOST_KIT:
        raise MusterError(f"The kit may have {MOST_KIT} items at most, not {len(items):,}.", "detail")
    return items


def read_skill_points(text: str) -> int | None:
    points = int(text) if re.fullmatch(r"\s*[0-9]{1,9}\s*", text) else text
    return whole_number(points, 0, MOST_SKILL_POINTS, "The skill points", "detail") if text.strip() else None


def check_text(text: str, key: str, longest: int) -> None:
    if len(text) > longest:
        raise MusterError(f"The {key} may be {longest:,} characters at most, not {len(text):,}.", "detail")
    if control := next(filter(is_control, text), None):
        raise MusterError(f"The {key} cannot hold the control character {quoted(control)}.", "detail")
