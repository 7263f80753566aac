"""What follows a roster: who fought together, the diary, and the roll of the fallen."""

from msgspec import Struct

from muster.records.unit import Member, Unit

# A party's sheet lists all that its people share. More than this many get only their largest actions.
PARTY = 12
MOST_ACTIONS = 4
MOST_NAMES = 5


class Entry(Struct):
    """`art` names a drawing to set beside it, if it has one."""

    heading: str
    paragraphs: list[str]
    art: str = ""


class Chapter(Struct):
    title: str
    entries: list[Entry]


def shared_of(people: list[Member]) -> Chapter:
    return Chapter("Fought together", [])


def diary_of(unit: Unit | None) -> Chapter:
    return Chapter("Diary", [])


def fallen_of(unit: Unit | None) -> Chapter:
    return Chapter("Roll of the fallen", [])
