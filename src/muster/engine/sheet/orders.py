"""A referee's order, with its names looked up in the tables."""

from typing import Final

from mypy_extensions import i64

from muster.records.events import Code

# The year of an order that is carried out once the life has ended.
AFTER_THE_END: Final = 10**6


class Instruction:
    """`place` is its index in the referee's list.

    `target` is the assignment's or the branch's index, or the fact that is gained; `name` names a gain.
    """

    def __init__(
        self, place: i64, year: i64, code: Code, target: i64, name: str, amount: i64, why: str | None
    ) -> None:
        self.place = place
        self.year = year
        self.code = code
        self.target = target
        self.name = name
        self.amount = amount
        self.why = why
