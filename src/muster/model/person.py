"""What everyone has in common: an id, details, a side, a place in a unit, and the effects beside their life."""

from _blake2 import blake2b
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Final, Literal, Self

import msgspec
from msgspec import Meta, field, structs

from muster.model.diary import Effect, EffectCode, Fate, State, state_after
from muster.model.record import CalendarYear, Data, Deferred, FrozenData, Number, Record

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
        skill_points: All the points that a Marine has for skills, and None for a soldier.
        skills: How those were dealt at first, in percent. `profile` gives the skills as they are now.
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
    skills: dict[str, Number] = {}
    setting: str = ""
    present: CalendarYear | None = None
    actions: list[Action] = []
    sources: dict[str, Source] = {}
    given: list[str] = []
    redraws: Number = 0
    wordings: dict[str, Number] = {}


Origin = Literal["rolled", "to order", "steered", "played", "played with own dice", "stat line"]
Leaving = Literal[Fate, "mustered out", "transferred", "posted away", "replaced"]
# Saves since 0.2.0 give `incidents` in these words. They are worked out from effects.
IncidentKind = Literal[
    "kill", "spare", "wound", "missing", "away", "return", "discharge", "promote", "demote", "reduce",
    "commission",
]  # fmt: skip
INCIDENTS: dict[EffectCode, IncidentKind] = {
    "killed": "kill", "spared": "spare", "wounded": "wound", "missing": "missing", "away": "away",
    "returned": "return", "discharged": "discharge", "promoted": "promote", "demoted": "demote",
    "reduced": "reduce", "commissioned": "commission",
}  # fmt: skip
# The most people in a body whose members all know one another.
COMPANY: Final = 160


class Incident(FrozenData, frozen=True, gc=False):
    """One of a person's effects that changed their fate or their rank, or wounded them, in short.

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


class Person(Record, kw_only=True):
    """A life, a Marine or an outsider.

    Attributes:
        id: Derived from the person as first made. It never changes.
        origin: How the dice and choices were arrived at.
        details: Pronouns, looks, kit and notes, or None for a bare sheet.
        post: For a member of a unit, the post held. `role` is its title.
        reports_to: The post that this one reports to, or None for a commander.
        acting: Whether their grade is too low for the post.
        player: Whether a player runs them, so that the dice never kill, move or discharge them.
        side: In a campaign, the name of their side. Ours has none.
        irregular: Whether they go without their army rank and medals.
        effects: What befell them that no order can hold, oldest first: hurts, absences, kit and the like.
        fate: What those effects have made of them: anyone may be missing or away, and someone who is not
            a serving soldier may be killed or discharged.
        incidents: Those effects that bear on their fate, their wounds or a Marine's rank, in short.
        left: For a former member of a unit, why and when they left. They keep their last post and role.
    """

    _id: Annotated[str, Meta(pattern=r"^[0-9a-f]{12}$", max_length=12)] = field(name="id")
    origin: Origin
    post: str | None = None
    role: str | None = None
    reports_to: str | None = None
    acting: bool = False
    player: bool = False
    side: str = ""
    irregular: bool = False
    effects: tuple[Effect, ...] = ()
    fate: Fate | None = None
    incidents: list[Incident] = []
    left: Departure | None = None
    _details: Details | None = field(name="details", default=None)

    id = Deferred[str]()
    details = Deferred[Details | None]()

    def __copy__(self) -> Self:
        """Details are drawn once, since a second drawing would avoid the lines of the first."""
        return structs.replace(self, _details=self.details)

    def complete(self) -> Self:
        """Make every deferred field now, as copying, comparing and writing do, and return this record."""
        self._id, self._details = self.id, self.details
        return self

    def to_dict(self) -> dict[str, Any]:
        return Record.to_dict(self.complete())

    def replace(self, **changes: object) -> Self:
        fields = self.complete().__struct_fields__
        return Record.replace(
            self, **{f"_{name}" if f"_{name}" in fields else name: new for name, new in changes.items()}
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return structs.astuple(self.complete()) == structs.astuple(other.complete())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce__(self) -> str | tuple[Any, ...]:
        return Record.__reduce__(self.complete())

    @property
    def state(self) -> State:
        """What their effects add up to."""
        return state_after(self.effects)

    def with_effects(self, effects: Iterable[Effect]) -> Self:
        """Return a copy that has these effects and no others, with the fate and incidents that follow."""
        effects = tuple(effects)
        incidents = [
            Incident(INCIDENTS[each.code], each.why)
            for each in effects
            if each.code in INCIDENTS and each.order is None
        ]
        return self.replace(effects=effects, fate=state_after(effects).fate, incidents=incidents)

    def with_each_effect(self, change: Callable[[Effect], Effect]) -> Self:
        """Return a copy in which each effect is what `change` makes of it. It must leave their fate alone."""
        return self.replace(effects=tuple(map(change, self.effects)))

    def without_diary(self) -> Self:
        """Return a copy whose effects point into no diary."""
        return self.with_each_effect(lambda effect: effect.replace(entry=None))

    def alone(self) -> Self:
        """Return a copy that belongs to no unit."""
        return self.replace(post=None, role=None, reports_to=None, acting=False, left=None)


def id_from(*parts: object) -> str:
    return blake2b(msgspec.json.encode(parts), digest_size=6).hexdigest()
