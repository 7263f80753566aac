"""A career, with the dice, choices and orders that it takes to replay it."""

from typing import Annotated, Literal, Self

from msgspec import Meta, field

from muster.model.character import Character
from muster.model.events import Event
from muster.model.person import Person, id_from
from muster.model.record import Data, Deferred, FrozenData, Small, Whole

MOST_AMOUNT = 10**12
# The reason that a campaign gives for the table years of someone who is missing.
MISSING = "missing"

OrderKind = Literal[
    "assign", "table", "spare", "promote", "demote", "reduce", "commission", "transfer", "gain", "kill",
    "discharge", "dismiss",
]  # fmt: skip


class Order(FrozenData, frozen=True, omit_defaults=True, gc=False):
    """One thing that a referee does to a soldier.

    Attributes:
        year: It is carried out once this many years are served; None means after the life has ended.
        do: What is done. docs/reference.md describes each.
        what: For `assign` an assignment, for `transfer` a branch, and for `gain` what is gained.
        amount: For `gain`, how much. It may be negative.
        why: The reason, for the record.
    """

    year: Small | None
    do: OrderKind
    what: str | None = None
    amount: Annotated[int, Meta(ge=-MOST_AMOUNT, le=MOST_AMOUNT)] | None = None
    why: str | None = None


class Question(Data):
    """What an unfinished life waits for.

    Attributes:
        kind: The kind of choice, or "dice".
        options: For a choice, the names of the options on offer.
        throw: For dice, the throw that they are for. `count` is how many it still needs.
    """

    kind: str
    options: list[str]
    throw: str | None
    count: Small


class Range(FrozenData, frozen=True, array_like=True):
    """Holds when a fact about a soldier is from `low` to `high`. With no `high`, it is `low` or more."""

    fact: str
    low: Annotated[int, Meta(ge=-(2**62), le=2**62)]
    high: Annotated[int, Meta(ge=-(2**62), le=2**62)] | None


# A want as data: every condition must hold, and a condition holds when any of its ranges does.
Conditions = tuple[Annotated[tuple[Range, ...], Meta(min_length=1, max_length=200)], ...]


class Search(Data, gc=False):
    """How a life was found.

    Attributes:
        want: The want, as typed.
        lives: The lives tried, with this one. `died` and `turned_away` count whole lives before it.
        conditions: What the want meant, or None if the save does not say.
        years: The year that a serving soldier was stopped in when found.
        missed: For the closest life to a want that none met, the conditions that it failed.
    """

    want: str
    lives: Whole
    died: Whole
    turned_away: Whole
    conditions: Conditions | None = None
    years: Small | None = None
    missed: tuple[str, ...] = ()


class Draw(FrozenData, frozen=True, omit_defaults=True, gc=False):
    """Where a life's dice came from, from die number `start` up to the next draw.

    Attributes:
        person: With `attempt`, picks one of the seed's lives.
        seed: For years added later, their seed. None means the life's own.
        own: Whether a player gave these dice, so that no seed did.
        afresh: Whether die number `start` is that life's first die, as in a stat line's history.
    """

    start: Whole
    person: Whole = 0
    attempt: Whole = 0
    seed: str | None = None
    own: bool = False
    afresh: bool = False


class Settings(FrozenData, frozen=True, omit_defaults=True):
    """How play was set before a move that changed its goal, its stop or its rules. Undo puts this back.

    Attributes:
        dice: With `choices`, how many had been used.
        options: What the rule options that the move switched had been.
        unused: The last dice, which the new rules had no use for.
    """

    dice: Whole
    choices: Whole
    goal: str | None
    years: Small | None
    options: dict[str, str] = {}
    unused: list[Annotated[int, Meta(ge=1, le=6)]] = []


Mark = tuple[Whole, Whole] | Settings


class Play(Data):
    """A played life's settings.

    Attributes:
        standing: The answer that is always given, by kind of choice.
        marks: For undo, one for each move. An answer's is the numbers of dice and choices before it.
        pronouns: Those asked for, if any.
        details: Whether the life gains details when it ends or stops.
    """

    own_dice: bool
    goal: str | None
    standing: dict[str, str]
    marks: list[Mark]
    pronouns: str | None = None
    details: bool = False

    def marks_from(self, start: int) -> list[Mark]:
        """Those of the moves that were made once this many dice had been used."""
        return [
            mark for mark in self.marks if (mark.dice if isinstance(mark, Settings) else mark[0]) >= start
        ]


class Life(Person, kw_only=True, tag="life"):
    """A career. It is what its `dice`, `choices` and `orders` give under its `rules`.

    Attributes:
        character: The soldier as the life left them.
        upp: The starting UPP, if one was given.
        years: The year to stop in, for a soldier who is still serving.
        draws: Where the dice came from, or None if the save does not say.
        question: What the life waits for, or None if it is over.
        search: For a rolled life, how it was found.
        play: For a played life, its settings.
        log: Every throw, choice and order, in turn.
    """

    character: Character
    upp: Annotated[str, Meta(pattern=r"^[1-9A-Fa-f]{6}$", max_length=6)] | None = None
    years: Small | None = None
    dice: list[Annotated[int, Meta(ge=1, le=6)]]
    choices: list[str]
    orders: list[Order] = []
    draws: Annotated[tuple[Draw, ...], Meta(max_length=2000)] | None = None
    question: Question | None = None
    search: Search | None = None
    play: Play | None = None
    _log: list[Event] = field(name="log")

    log = Deferred[list[Event]]()

    def complete(self) -> Self:
        self._log = self.log
        return Person.complete(self)

    def __repr__(self) -> str:
        character = self.character
        return f"<Life {self.name!r}: {character.status}, {character.rank or 'no rank'}, {character.upp}>"


class Outsider(Life, kw_only=True, tag="outsider"):
    """Someone who came in from a stat line as it stood. They have a `character`, but no dice and no log.

    Their rank is any title, and their age is 0 if the line gave none.

    Attributes:
        line: The stat line.
        career: What it called their career, if anything.
    """

    line: str
    career: str = ""


def first_id(life: Life) -> str:
    return id_from(life.seed, life.name, life.upp, life.dice, life.choices)
