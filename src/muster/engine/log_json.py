"""A log as JSON, for writing lives in bulk.

Apart from its time and its dice, nearly every event has come up before. So one of each is made and encoded,
and the text around those two is remembered. That takes a third of the time of making and encoding them all.
"""

from __future__ import annotations

from typing import Final

from msgspec import json
from mypy_extensions import i64

from muster.engine.log import Log, LogEntry
from muster.engine.sheet.rolls import Roll

# An event's keys give its time first, and then its label.
AFTER_THE_TIME: Final = b',"label":'
BEFORE_THE_DICE: Final = b'"dice":['
# The text for one die or two, by their faces as a number in base 7.
FEW_DICE: Final = [json.encode([face for face in divmod(number, 7) if face])[1:-1] for number in range(49)]
PLACES: Final = 4093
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
            parts.append(dice_text(log.faces, entry.first_die, entry.source.dice))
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


def dice_text(faces: list[int], first: i64, count: i64) -> bytes:
    if count > 2:
        return json.encode(faces[first : first + count])[1:-1]
    number: i64 = 0
    for place in range(first, first + count):
        face: i64 = faces[place]
        number = number * 7 + face
    return FEW_DICE[number]
