"""A Marine, as handed out and saved."""

from typing import Literal

from muster.records.events import Event
from muster.records.life import Person, Tally

ATTRIBUTES = ("strength", "dexterity", "charisma", "intelligence", "willpower", "build")
RankColumn = Literal["enlisted", "nco", "officer"]


class Marine(Person, kw_only=True, tag="marine"):
    """`dice` are the one or two rank d10s. `seniority` counts from 1 for the lowest rank."""

    rank: str
    column: RankColumn
    seniority: Tally
    attributes: dict[str, Tally]
    dice: list[int]
    log: list[Event]

    def __repr__(self) -> str:
        return f"<Marine {self.name!r}: {self.rank}>"
