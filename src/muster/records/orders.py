"""A referee's orders, which are an input to a life as its dice and choices are."""

from typing import Annotated, Literal

from msgspec import Meta

from muster.records.base import FrozenData, Small

MOST_AMOUNT = 10**12
# The reason that a campaign gives for the table years of someone who is missing.
MISSING = "missing"

Deed = Literal[
    "assign", "table", "spare", "promote", "demote", "commission", "transfer", "gain", "kill", "discharge"
]


class Order(FrozenData, frozen=True, omit_defaults=True, gc=False):
    """One thing that a referee does to a soldier.

    Attributes:
        year: It is carried out once this many years are served; None means after the life has ended.
        do: What is done. docs/rules.md describes each.
        what: For `assign` an assignment, for `transfer` a branch, and for `gain` what is gained.
        amount: For `gain`, how much. It may be negative.
        why: The reason, for the record.
    """

    year: Small | None
    do: Deed
    what: str | None = None
    amount: Annotated[int, Meta(ge=-MOST_AMOUNT, le=MOST_AMOUNT)] | None = None
    why: str | None = None
