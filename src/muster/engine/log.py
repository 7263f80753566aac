"""A life's log: bare facts, which become events or JSON only if someone reads them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from msgspec import json
from mypy_extensions import i64, mypyc_attr

from muster.engine.choices import Choice, bit
from muster.engine.throws import NONE, Roll
from muster.model.events import Code, Event, Kind, SharedList, Stage
from muster.model.life import Life

# The year of an order that is carried out once the life has ended.
AFTER_THE_END: Final = 10**6


class Instruction:
    """`place` is its index in the referee's list.

    `target` is the assignment's or the branch's index, or the fact that is gained; `name` names a gain.
    """

    def __init__(
        self, place: i64, year: i64, code: Code, target: i64, name: str, amount: i64, why: str | None
    ) -> None:
        self.place = place
        self.year = year
        self.code = code
        self.target = target
        self.name = name
        self.amount = amount
        self.why = why


BEFORE_SERVICE: Final = 0
YEAR: Final = 1
END_OF_TERM: Final = 2
AFTER_SERVICE: Final = 3
STAGES: Final[list[Stage]] = ["before service", "year", "end of term", "after service"]
# Gives an event's kind and its outcome in words, from its code, what, amount and why.
Describe = Callable[[Code, str | None, int | None, str | None], tuple[Kind, str]]
NO_AMOUNT: Final = -(2**60)
# The size of a table of what has been worked out before.
PLACES: Final = 4093
# No dice, one or two, by their faces as a number in base 7.
FEW_DICE: Final[list[Any]] = [
    SharedList([face for face in divmod(number, 7) if face]) for number in range(49)
]
NOTHING: Final[Any] = FEW_DICE[0]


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


class Outcome:
    """What came of an entry, in words."""

    def __init__(self, entry: LogEntry, describe: Describe, why: str | None) -> None:
        self.code, self.what, self.number = entry.code, entry.what, entry.amount
        self.amount: int | None = None if entry.amount == NO_AMOUNT else int(entry.amount)
        self.kind, self.text = describe(entry.code, entry.what, self.amount, why)


class Outcomes:
    """The latest under one sheet. Making a key for `lru_cache` would take as long as making the event."""

    def __init__(self, describe: Describe) -> None:
        self.describe = describe
        self.known: list[Outcome | None] = [None] * PLACES

    def of(self, entry: LogEntry, why: str | None) -> Outcome:
        if why is not None:
            return Outcome(entry, self.describe, why)
        code: i64 = id(entry.code)
        what: i64 = id(entry.what)
        place = (code * 3 + what + (entry.amount & 0xFFFFF) * 101) % PLACES
        known = self.known[place]
        if known is None or not (
            known.code is entry.code and known.what is entry.what and known.number == entry.amount
        ):
            known = self.known[place] = Outcome(entry, self.describe, None)
        return known


@mypyc_attr(acyclic=True)
class Log:
    """A life keeps this in place of its events, and calls it for them on first use."""

    def __init__(self, entries: list[LogEntry], faces: list[int], outcomes: Outcomes) -> None:
        self.outcomes = outcomes
        self.entries = entries
        self.faces = faces

    def __call__(self, life: object) -> list[Event]:
        return [self.event(entry) for entry in self.entries]

    def event(self, entry: LogEntry) -> Event:
        source = entry.source
        if isinstance(source, Roll):
            dice = self.dice_from(entry.first_die, source.dice)
            return self.described(entry, source.label, dice, shared_dms(entry, source), None)
        if isinstance(source, Choice):
            return choice_event(entry, source)
        return self.described(entry, "", NOTHING, NOTHING, None if source is None else source.why)

    def dice_from(self, first: i64, count: i64) -> Any:
        return self.faces[first : first + count] if count > 2 else FEW_DICE[self.in_base_7(first, count)]

    def in_base_7(self, first: i64, count: i64) -> i64:
        number: i64 = 0
        for place in range(first, first + count):
            face: i64 = self.faces[place]
            number = number * 7 + face
        return number

    def described(self, entry: LogEntry, label: str, dice: Any, dms: Any, why: str | None) -> Event:
        target: int | None = None if entry.target == NONE else int(entry.target)
        outcome = self.outcomes.of(entry, why)
        return Event(
            STAGES[entry.stage], entry.term, entry.year, label, dice, dms, target, outcome.kind, outcome.text,
            entry.code, entry.what, outcome.amount, why,
        )  # fmt: skip


def events_with(life: Life, codes: frozenset[str]) -> list[Event]:
    """The life's events that have one of these codes. If nobody has read its log yet, the rest are not made."""
    log: object = getattr(life, "_log")  # noqa: B009 - mypyc would check it against the saved type
    if isinstance(log, Log):
        return [log.event(entry) for entry in log.entries if entry.code in codes]
    return [each for each in life.log if each.code in codes]


def shared_dms(entry: LogEntry, roll: Roll) -> Any:
    if entry.bonus or entry.counted is not None:
        return dms_of(entry, roll)
    if not (entry.earned or roll.plus):
        return NOTHING
    dms = roll.logged_dms.get(entry.earned)
    if dms is None:
        dms = roll.logged_dms[entry.earned] = SharedList(dms_of(entry, roll))
    return dms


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


def choice_event(entry: LogEntry, choice: Choice) -> Event:
    title, option = choice.titles[entry.amount], choice.options[entry.amount]
    stage = STAGES[entry.stage]
    return Event(
        stage, entry.term, entry.year, choice.label, NOTHING, NOTHING, None, "choice", title, "chose", option
    )


# An event's keys give its time first, and then its label.
AFTER_THE_TIME: Final = b',"label":'
BEFORE_THE_DICE: Final = b'"dice":['
FEW_DICE_AS_TEXT: Final = [json.encode(dice)[1:-1] for dice in FEW_DICE]
MOST_IN_A_PLACE: Final = 4


class Pattern:
    """The text on either side of the dice, for any entry like this one. `other` has the same place in the table."""

    def __init__(self, entry: LogEntry, text: bytes, other: Pattern | None) -> None:
        self.entry = entry
        self.other = other
        self.count: i64 = 1
        if other is not None:
            self.count += other.count
        dice = text.index(BEFORE_THE_DICE) + len(BEFORE_THE_DICE)
        self.before = text[text.index(AFTER_THE_TIME) : dice]
        self.after = text[text.index(b"]", dice) :]

    def suits(self, entry: LogEntry) -> bool:
        own = self.entry
        return (
            own.source is entry.source
            and own.amount == entry.amount
            and own.target == entry.target
            and own.bonus == entry.bonus
            and own.earned == entry.earned
            and own.code == entry.code
            and own.what == entry.what
            and (own.counted is entry.counted or own.counted == entry.counted)
        )


openings: Final[dict[int, bytes]] = {}
# With a dict, making the keys would take as long as making the events.
patterns: Final[list[Pattern | None]] = [None] * PLACES


def log_json(log: Log) -> bytes:
    """The same bytes as encoding the log's events."""
    parts = [b"["]
    last_time: i64 = -1
    opening = b""
    for entry in log.entries:
        time = (entry.year * 100 + entry.term) * 10 + entry.stage
        if time != last_time:
            opening = opening_of(log, entry, time)
        pattern = pattern_of(log, entry)
        parts.append(opening[1:] if last_time < 0 else opening)
        parts.append(pattern.before)
        if isinstance(entry.source, Roll):
            parts.append(dice_text(log, entry.first_die, entry.source.dice))
        parts.append(pattern.after)
        last_time = time
    parts.append(b"]")
    return b"".join(parts)


def opening_of(log: Log, entry: LogEntry, time: i64) -> bytes:
    """With the comma that comes before it."""
    opening = openings.get(time)
    if opening is None:
        opening = openings[time] = b"," + json.encode(log.event(entry)).partition(AFTER_THE_TIME)[0]
    return opening


def pattern_of(log: Log, entry: LogEntry) -> Pattern:
    place = place_of(entry)
    first = pattern = patterns[place]
    while pattern is not None:
        if pattern.suits(entry):
            return pattern
        pattern = pattern.other
    if first is not None and first.count == MOST_IN_A_PLACE:
        first = None
    new = patterns[place] = Pattern(entry, json.encode(log.event(entry)), first)
    return new


def place_of(entry: LogEntry) -> i64:
    mixed: i64 = id(entry.source) % PLACES
    mixed = mixed * 59 + (entry.amount & 1023)
    mixed = mixed * 61 + (entry.earned & 1023)
    mixed = mixed * 67 + entry.target
    mixed = mixed * 71 + len(entry.code)
    if entry.what:
        mixed = (mixed * 73 + len(entry.what)) * 79 + ord(entry.what[0])
    return mixed % PLACES


def dice_text(log: Log, first: i64, count: i64) -> bytes:
    if count > 2:
        return json.encode(log.dice_from(first, count))[1:-1]
    return FEW_DICE_AS_TEXT[log.in_base_7(first, count)]
