"""A Marine, as handed out and saved."""

from typing import Literal

from muster.records.base import Small
from muster.records.events import Event
from muster.records.life import Draw
from muster.records.person import Person, id_from

ATTRIBUTES = ("strength", "dexterity", "charisma", "intelligence", "willpower", "build")
RankColumn = Literal["enlisted", "nco", "officer"]


class Marine(Person, kw_only=True, tag="marine"):
    """A Marine and their rank roll.

    Attributes:
        column: The sheet's column that the rank came from.
        seniority: The rank's place, counting from 1 for the lowest.
        attributes: The six attributes, by name.
        dice: The one or two rank d10s.
        given: The attributes that were given, not rolled.
        draw: Where the dice came from, or None if the save does not say.
        log: The steps of the rank roll.
    """

    rank: str
    column: RankColumn
    seniority: Small
    attributes: dict[str, Small]
    dice: list[int]
    given: tuple[str, ...] = ()
    draw: Draw | None = None
    log: list[Event]

    def __post_init__(self) -> None:
        for key in ATTRIBUTES:
            if key not in self.attributes:
                raise ValueError(f"Attributes missing required field {key}")

    def __repr__(self) -> str:
        return f"<Marine {self.name!r}: {self.rank}>"


def first_id(marine: Marine) -> str:
    return id_from(marine.seed, marine.name, [marine.attributes.get(key) for key in ATTRIBUTES], marine.dice)
