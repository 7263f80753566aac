"""What a soldier and a Marine have in common: an id, details, and a place in a unit."""

from _blake2 import blake2b
from typing import Annotated, Final, Literal, Self

import msgspec
from msgspec import Meta, field

from muster.model.record import Data, Deferred, DeferringRecord, FrozenData

Number = Annotated[int, Meta(ge=0, le=1_000_000)]
CalendarYear = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]

THEY = "they/them"
# For the referee alone: whatever is made for a player leaves these out, and the seed with them.
SECRETS = ("motive", "hook", "notes")


class Action(FrozenData, frozen=True, gc=False):
    """One combat year of a life, by name. A player's year with a unit in combat is one too.

    Attributes:
        year: The year of service, as in the log.
        date: The calendar year.
        kind: The assignment, such as "Raid".
        name: As it reads inside a sentence: "Operation Cold Lantern", or "the Reed War".
        place: As it reads after "at".
    """

    year: Number
    date: CalendarYear
    kind: str
    name: str
    place: str


class Source(FrozenData, frozen=True, array_like=True, gc=False):
    """Where a line was drawn: the fact that its list is for, such as "wounded", and its place in that list."""

    fact: str
    line: Number


class Details(Data, kw_only=True):
    """A person's look, motives and gear. Text that they do not have is empty.

    Attributes:
        pronouns: Such as "she/her".
        callsign: A nickname, which only some have.
        look: What one sees.
        manner: How they behave.
        motive: What they are after. A secret of the referee's.
        hook: The start of an adventure. A secret of the referee's.
        specialties: Each general skill's specialty, as in `{"Gun Combat": "Rifle"}`.
        weapons: What a mustering-out Gun or Blade is, as in `{"Gun": "Revolver"}`.
        kit: What a serving soldier or a Marine carries.
        notes: The referee's own, and secret.
        skill_points: The points that a Marine has to spend, and None for a soldier.
        setting: The name of the setting whose history this life shares.
        present: The calendar year that the record has reached. None if nothing was ever drawn,
            as when a bare record is given only a note.
        actions: The combat years, in order.
        sources: Where each drawn line came from, so that one which a campaign makes untrue is drawn again.
        given: The details that the user set, which nothing changes for them.
        redraws: How many times the user has drawn a detail again, so that each time gives something new.
        wordings: For a topic of the biography, the place of the sentence that keeps it unlike its neighbours'.
    """

    pronouns: str = THEY
    callsign: str = ""
    look: str = ""
    manner: str = ""
    motive: str = ""
    hook: str = ""
    specialties: dict[str, str] = {}
    weapons: dict[str, str] = {}
    kit: list[str] = []
    notes: str = ""
    skill_points: Number | None = None
    setting: str = ""
    present: CalendarYear | None = None
    actions: list[Action] = []
    sources: dict[str, Source] = {}
    given: list[str] = []
    redraws: Number = 0
    wordings: dict[str, Number] = {}


Origin = Literal["rolled", "to order", "steered", "played", "played with own dice"]
Fate = Literal["killed", "missing", "discharged"]
Leaving = Literal[Fate, "mustered out", "transferred", "posted away", "replaced"]
IncidentKind = Literal[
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

    do: IncidentKind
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
