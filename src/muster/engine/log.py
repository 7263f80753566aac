"""A life's log: bare facts, which become events or JSON only if someone reads them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from msgspec import json
from mypy_extensions import i64, mypyc_attr

from muster.engine.choices import Choice, bit
from muster.engine.throws import NONE, Roll
from muster.model.events import Code, Event, Kind, Stage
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

    def __init__(self, entries: list[LogEntry], faces: list[int], describe: Describe) -> None:
        self.describe = describe
        self.entries = entries
        self.faces = faces

    def __call__(self, life: object) -> list[Event]:
        return [self.event(entry) for entry in self.entries]

    def event(self, entry: LogEntry) -> Event:
        like = pattern_of(self, entry)
        return Event(
            STAGES[entry.stage], entry.term, entry.year, like.label, self.dice_of(entry), like.dms,
            like.target, like.kind, like.outcome, like.code, like.what, like.amount, like.why,
        )  # fmt: skip

    def dice_of(self, entry: LogEntry) -> tuple[int, ...]:
        number = self.dice_number(entry)
        if number >= 0:
            return FEW_DICE[number]
        return tuple(self.faces[entry.first_die : entry.first_die + dice_in(entry)])

    def dice_number(self, entry: LogEntry) -> i64:
        """The place of an entry's dice in FEW_DICE, or -1 if they are too many."""
        count = dice_in(entry)
        if count > 2:
            return -1
        number: i64 = 0
        for place in range(entry.first_die, entry.first_die + count):
            face: i64 = self.faces[place]
            number = number * 7 + face
        return number


def events_with(life: Life, codes: frozenset[str]) -> list[Event]:
    """The life's events that have one of these codes. If nobody has read its log yet, the rest are not made."""
    log: object = getattr(life, "_log")  # noqa: B009 - mypyc would check it against the saved type
    if isinstance(log, Log):
        return [log.event(entry) for entry in log.entries if entry.code in codes]
    return [each for each in life.log if each.code in codes]


def dice_in(entry: LogEntry) -> i64:
    source = entry.source
    if isinstance(source, Roll):
        return source.dice
    return 0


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


# No die, one or two, by their faces as a number in base 7. Tuples never change, so all lives share these.
FEW_DICE: Final = [tuple([face for face in divmod(number, 7) if face]) for number in range(49)]
FEW_DICE_JSON: Final = [json.encode(dice) for dice in FEW_DICE]
# An event's keys give its time first, and then its label.
AFTER_THE_TIME: Final = b',"label":'
BEFORE_THE_DICE: Final = b'"dice":'
PLACES: Final = 8191


@mypyc_attr(acyclic=True)
class Pattern:
    """All of an event but its time and its dice, for any entry like this one."""

    def __init__(self, entry: LogEntry, describe: Describe) -> None:
        self.entry = entry
        source = entry.source
        self.code = entry.code
        self.label = source.label if isinstance(source, (Roll, Choice)) else ""
        self.dms = tuple(dms_of(entry, source) if isinstance(source, Roll) else [])
        self.target: int | None = None if entry.target == NONE else int(entry.target)
        self.why = source.why if isinstance(source, Instruction) else None
        self.what = entry.what
        self.amount: int | None = None
        self.kind: Kind = "choice"
        if isinstance(source, Choice):
            self.outcome, self.what = source.titles[entry.amount], source.options[entry.amount]
        else:
            self.amount = None if entry.amount == NO_AMOUNT else int(entry.amount)
            self.kind, self.outcome = describe(self.code, self.what, self.amount, self.why)
        # The JSON on either side of the dice, once it has been needed.
        self.before = self.after = b""

    def keep_json(self, text: bytes) -> None:
        dice = text.index(BEFORE_THE_DICE) + len(BEFORE_THE_DICE)
        self.before = text[text.index(AFTER_THE_TIME) : dice]
        self.after = text[text.index(b"]", dice) + 1 :]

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
# Two to a place. With a dict, making the keys would take as long as making the events.
patterns: Final[list[Pattern | None]] = [None] * (2 * PLACES)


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
        if len(pattern.after) == 0:
            pattern.keep_json(json.encode(log.event(entry)))
        number = log.dice_number(entry)
        parts.append(opening[1:] if last_time < 0 else opening)
        parts.append(pattern.before)
        parts.append(FEW_DICE_JSON[number] if number >= 0 else json.encode(log.dice_of(entry)))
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
    """A new pattern goes second in its place, and first once it is used again, so rare ones oust only each other."""
    place = 2 * place_of(entry)
    first = patterns[place]
    if first is not None and first.suits(entry):
        return first
    second = patterns[place + 1]
    if second is not None and second.suits(entry):
        patterns[place] = second
        patterns[place + 1] = first
        return second
    new = patterns[place + 1] = Pattern(entry, log.describe)
    return new


def place_of(entry: LogEntry) -> i64:
    mixed: i64 = id(entry.source)
    mixed = mixed % PLACES * 59 + (entry.amount & 1023)
    mixed = mixed * 61 + (entry.earned & 1023)
    mixed = mixed * 67 + entry.target
    mixed = mixed * 71 + len(entry.code) + entry.bonus * 23
    if entry.what:
        mixed = (mixed * 73 + len(entry.what)) * 79 + ord(entry.what[0])
    return mixed % PLACES
