"""Numbers as a user gives them."""

from muster.errors import MusterError
from muster.text.quoting import quoted

# What a word processor or a printed sheet has for a hyphen: the dashes and the minus signs.
DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212, 0xFE63, 0xFF0D], "-")


def with_plain_minus(text: str) -> str:
    return text if text.isascii() else text.translate(DASHES)


def whole_number(value: object, low: int, high: int, what: str, field: str | None = None) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not low <= value <= high:
        raise MusterError(
            f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(value)}.", field
        )
    return value
