"""A life's log. The rules write bare facts to it, which become events only if someone reads them."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from muster.engine.sheet.choices import Choice
from muster.engine.sheet.rolls import NONE, Roll
from muster.records.events import Code, Event, Stage
from muster.records.wording import WORDINGS, filled, with_reason

BEFORE_SERVICE: Final = 0
YEAR: Final = 1
END_OF_TERM: Final = 2
AFTER_SERVICE: Final = 3
STAGES: Final[list[Stage]] = ["before service", "year", "end of term", "after service"]
NO_AMOUNT: Final = -(2**60)


@mypyc_attr(acyclic=True)
class Entry:
    """For a choice, `amount` is the option taken."""

    def __init__(self, stage: i64, term: i64, year: i64, code: Code) -> None:
        self.stage = stage
        self.term = term
        self.year = year
        self.code = code
        self.roll: Roll | None = None
        self.choice: Choice | None = None
        self.dms: list[tuple[str, int]] | None = None
        self.target: i64 = NONE
        self.what: str | None = None
        self.amount: i64 = NO_AMOUNT
        self.why: str | None = None

    def add_dm(self, reason: str, amount: i64) -> None:
        if amount:
            if self.dms is None:
                self.dms = []
            self.dms.append((reason, int(amount)))


@mypyc_attr(acyclic=True)
class Log:
    """A life keeps this in place of its events, and calls it for them on first use."""

    def __init__(self, entries: list[Entry], faces: list[int]) -> None:
        self.entries = entries
        self.faces = faces

    def __call__(self, life: object) -> list[Event]:
        events: list[Event] = []
        used: i64 = 0
        for entry in self.entries:
            if entry.choice is not None:
                events.append(choice_event(entry, entry.choice))
            elif entry.roll is not None:
                events.append(event(entry, entry.roll.label, self.faces[used : used + entry.roll.dice]))
                used += entry.roll.dice
            else:
                events.append(event(entry, "", []))
        return events


def event(entry: Entry, label: str, dice: list[int]) -> Event:
    wording = WORDINGS[entry.code]
    amount: int | None = None if entry.amount == NO_AMOUNT else int(entry.amount)
    target: int | None = None if entry.target == NONE else int(entry.target)
    outcome = wording.outcome
    if amount is not None or entry.what is not None:
        outcome = filled(outcome, entry.what, amount)
    if entry.why is not None:
        outcome = with_reason(outcome, entry.why)
    dms = [] if entry.dms is None else entry.dms
    stage = STAGES[entry.stage]
    return Event(
        stage, entry.term, entry.year, label, dice, dms, target, wording.kind, outcome,
        entry.code, entry.what, amount, entry.why,
    )  # fmt: skip


def choice_event(entry: Entry, choice: Choice) -> Event:
    title, option = choice.titles[entry.amount], choice.options[entry.amount]
    stage = STAGES[entry.stage]
    return Event(stage, entry.term, entry.year, choice.label, [], [], None, "choice", title, "chose", option)
