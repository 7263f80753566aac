"""A life's log. The rules write bare facts to it, which become events only if someone reads them."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from muster.engine.sheet.choices import Choice, bit
from muster.engine.sheet.orders import Instruction
from muster.engine.sheet.rolls import NONE, Roll
from muster.records.events import Code, Event, Stage
from muster.records.life import Life
from muster.records.wording import WORDINGS, filled, with_reason

BEFORE_SERVICE: Final = 0
YEAR: Final = 1
END_OF_TERM: Final = 2
AFTER_SERVICE: Final = 3
STAGES: Final[list[Stage]] = ["before service", "year", "end of term", "after service"]
NO_AMOUNT: Final = -(2**60)


@mypyc_attr(acyclic=True)
class LogEntry:
    """Comes of a roll, a choice or an order, or else of none. For a choice, `amount` is the option taken."""

    def __init__(
        self, stage: i64, term: i64, year: i64, code: Code, source: Roll | Choice | Instruction | None
    ) -> None:
        self.stage = stage
        self.term = term
        self.year = year
        self.code = code
        self.source = source
        self.what: str | None = None
        self.amount: i64 = NO_AMOUNT
        self.target: i64 = NONE
        self.bonus: i64 = 0
        # For a roll, the place of its first die among the life's.
        self.first_die: i64 = 0
        # A bit for each of the roll's DMs that applied, and the amounts of those that count levels.
        self.earned: i64 = 0
        self.counted: list[int] | None = None


@mypyc_attr(acyclic=True)
class Log:
    """A life keeps this in place of its events, and calls it for them on first use."""

    def __init__(self, entries: list[LogEntry], faces: list[int]) -> None:
        self.entries = entries
        self.faces = faces

    def __call__(self, life: object) -> list[Event]:
        return [self.event(entry) for entry in self.entries]

    def event(self, entry: LogEntry) -> Event:
        source = entry.source
        if isinstance(source, Roll):
            dice = self.faces[entry.first_die : entry.first_die + source.dice]
            return event(entry, source.label, dice, dms_of(entry, source), None)
        if isinstance(source, Choice):
            return choice_event(entry, source)
        return event(entry, "", [], [], None if source is None else source.why)


def events_with(life: Life, codes: frozenset[str]) -> list[Event]:
    """The life's events that have one of these codes. If nobody has read its log yet, the rest are not made."""
    log: object = getattr(life, "_log")  # noqa: B009 - mypyc would check it against the saved type
    if isinstance(log, Log):
        return [log.event(entry) for entry in log.entries if entry.code in codes]
    return [each for each in life.log if each.code in codes]


def dms_of(entry: LogEntry, roll: Roll) -> list[tuple[str, int]]:
    dms: list[tuple[str, int]] = []
    if roll.plus:
        dms.append(("", int(roll.plus)))
    if entry.earned:
        counted = [] if entry.counted is None else entry.counted[::-1]
        for place, dm in enumerate(roll.dms):
            if entry.earned & bit(place):
                dms.append((dm.reason, counted.pop() if dm.each else int(dm.amount)))
    if entry.bonus:
        dms.append((roll.bonus_reason, int(entry.bonus)))
    return dms


def event(entry: LogEntry, label: str, dice: list[int], dms: list[tuple[str, int]], why: str | None) -> Event:
    wording = WORDINGS[entry.code]
    amount: int | None = None if entry.amount == NO_AMOUNT else int(entry.amount)
    target: int | None = None if entry.target == NONE else int(entry.target)
    outcome = wording.outcome
    if amount is not None or entry.what is not None:
        outcome = filled(outcome, entry.what, amount)
    if why is not None:
        outcome = with_reason(outcome, why)
    stage = STAGES[entry.stage]
    return Event(
        stage, entry.term, entry.year, label, dice, dms, target, wording.kind, outcome,
        entry.code, entry.what, amount, why,
    )  # fmt: skip


def choice_event(entry: LogEntry, choice: Choice) -> Event:
    title, option = choice.titles[entry.amount], choice.options[entry.amount]
    stage = STAGES[entry.stage]
    return Event(stage, entry.term, entry.year, choice.label, [], [], None, "choice", title, "chose", option)
