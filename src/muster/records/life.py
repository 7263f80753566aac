"""What Muster hands out. These types are also the save format, and its JSON Schema comes from them."""

from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import Meta, Struct

from muster.records.events import Event, Status
from muster.version import VERSION

FORMAT: Literal[1] = 1

Count = Annotated[int, Meta(ge=0, le=2**62)]
Tally = Annotated[int, Meta(ge=0, le=999)]
Seed = int | str
Origin = Literal["rolled", "to order", "steered", "played", "played with own dice"]


class Data(Struct):
    def to_dict(self) -> dict[str, Any]:
        """Plain dicts and lists, as JSON has them."""
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return plain

    def replace(self, **changes: object) -> Self:
        return msgspec.structs.replace(self, **changes)


class Awards(Struct):
    DSM: Tally
    VSM: Tally
    CS: Tally
    wounds: Tally
    combat_ribbons: Tally
    command_ribbons: Tally


class Estate(Struct):
    children: Count
    acres_may_buy: Count
    acres_granted: Count
    income: Count


class Character(Data):
    """A soldier as the life left them. `branch`, `grade` and `rank` are null for a civilian."""

    status: Status
    upp: Annotated[str, Meta(pattern=r"^[1-9A-F?]{6}$", max_length=6)]
    age: Tally
    branch: str | None
    grade: Annotated[str, Meta(pattern=r"^[EO][1-9][0-9]?$")] | None
    rank: str | None
    terms: Tally
    years: Tally
    skills: dict[str, Count]
    awards: Awards
    cash: Count
    pension: Count
    possessions: dict[str, Count]
    estate: Estate
    branch_name: str | None
    schools: dict[str, Count]
    honors: str | None
    rights: list[str]
    award_titles: dict[str, str]


class Question(Struct):
    """What an unfinished life waits for: a choice among `options`, or `count` dice for a `throw`."""

    kind: str
    options: list[str]
    throw: str | None
    count: Tally


class Search(Struct):
    """How a life was found: `lives` counts this one, and the other two count whole lives before it."""

    want: str
    lives: Count
    died: Count
    turned_away: Count


class Progress(Struct):
    """A played life's settings. `marks` has the numbers of dice and choices at each question answered."""

    own_dice: bool
    goal: str | None
    standing: dict[str, str]
    marks: list[tuple[Count, Count]]


class Record(Data, kw_only=True, tag_field="kind"):
    """`rules` holds the house rules, as what differs from the built-in tables."""

    format: Literal[1]
    version: str = VERSION
    name: str
    seed: Seed | None
    rules: dict[str, Any] = {}


class Person(Record, kw_only=True):
    """`post`, `role` and `reports_to` are for a member of a unit."""

    origin: Origin
    post: str | None = None
    role: str | None = None
    reports_to: str | None = None


class Life(Person, kw_only=True, tag="life"):
    """A Martel career. `upp` and `years` are the starting UPP and the stopping year, if they were given."""

    character: Character
    upp: str | None = None
    years: Tally | None = None
    dice: list[Annotated[int, Meta(ge=1, le=6)]]
    choices: list[str]
    question: Question | None = None
    search: Search | None = None
    play: Progress | None = None
    log: list[Event]

    def __repr__(self) -> str:
        character = self.character
        return f"<Life {self.name!r}: {character.status}, {character.rank or 'no rank'}, {character.upp}>"
