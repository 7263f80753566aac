"""Checking a number that a user gave."""

from muster.errors import MusterError
from muster.text.quoting import quoted


def whole_number(value: object, low: int, high: int, what: str, field: str | None = None) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not low <= value <= high:
        raise MusterError(
            f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(value)}.", field
        )
    return value
