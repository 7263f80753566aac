"""What a person is like. It sits beside the life: anyone may change it, and verifying ignores it."""

from typing import Annotated

from msgspec import Meta

from muster.records.base import Data, FrozenData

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
