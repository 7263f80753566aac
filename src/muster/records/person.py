"""What a soldier and a Marine have in common."""

from _blake2 import blake2b
from typing import Annotated, Final, Literal, Self

import msgspec
from msgspec import Meta, field

from muster.records.base import FrozenData
from muster.records.deferred import Deferred, DeferringRecord
from muster.records.details import CalendarYear, Details, Number

Origin = Literal["rolled", "to order", "steered", "played", "played with own dice"]
Fate = Literal["killed", "missing", "discharged"]
Leaving = Literal[Fate, "mustered out", "transferred", "posted away", "replaced"]
Befell = Literal[
    "kill", "spare", "wound", "missing", "return", "discharge", "promote", "demote", "commission"
]
# The most people in a body whose members all know one another.
COMPANY: Final = 140


class Incident(FrozenData, frozen=True, gc=False):
    """Something that happened in play, and that the person's dice and orders cannot hold.

    Attributes:
        do: What happened.
        why: The referee's reason, if any.
    """

    do: Befell
    why: str = ""


class Departure(FrozenData, frozen=True, gc=False):
    """Why and when someone left a unit.

    Attributes:
        why: How they came to leave.
        year: How many years the unit had lived.
        date: The calendar year, if the unit has a calendar.
        reason: The referee's words, if any.
        action: For someone whom the dice killed, where: a named action, or else the assignment or duty.
    """

    why: Leaving
    year: Number
    date: CalendarYear | None
    reason: str = ""
    action: str = ""


class Person(DeferringRecord, kw_only=True):
    """A life or a Marine.

    Attributes:
        id: Derived from the person as first made. It never changes.
        origin: How the dice and choices were arrived at.
        details: Pronouns, looks, kit and notes, or None for a bare sheet.
        post: For a member of a unit, the post held. `role` is its title.
        reports_to: The post that this one reports to, or None for a commander.
        acting: Whether their grade is too low for the post.
        player: Whether a player runs them, so that the dice never kill, move or discharge them.
        fate: What has become of them beside the life: anyone may be missing, and a veteran or a Marine
            may be killed or discharged.
        incidents: What happened beside the life, in order. A Marine's wounds and changes of rank are here.
        left: For a former member of a unit, why and when they left. They keep their last post and role.
    """

    _id: Annotated[str, Meta(pattern=r"^[0-9a-f]{12}$", max_length=12)] = field(name="id")
    origin: Origin
    post: str | None = None
    role: str | None = None
    reports_to: str | None = None
    acting: bool = False
    player: bool = False
    fate: Fate | None = None
    incidents: list[Incident] = []
    left: Departure | None = None
    _details: Details | None = field(name="details", default=None)

    id = Deferred[str]()
    details = Deferred[Details | None]()

    def complete(self) -> Self:
        self._id, self._details = self.id, self.details
        return self

    def alone(self) -> Self:
        """Return a copy that belongs to no unit."""
        return self.replace(post=None, role=None, reports_to=None, acting=False, left=None)


def id_from(*parts: object) -> str:
    return blake2b(msgspec.json.encode(parts), digest_size=6).hexdigest()
