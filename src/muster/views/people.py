"""The sheet of a person of either game."""

from muster.records.life import Life
from muster.records.people import Member
from muster.views import marine, soldier
from muster.views.sheet import MarineSheet, SoldierSheet


def sheet_of(
    person: Member, *, log: bool = False, secrets: bool = False, story: bool = True
) -> SoldierSheet | MarineSheet:
    """`log` adds every throw, and `secrets` the referee's. Without `story` there is no career or biography."""
    if isinstance(person, Life):
        return soldier.soldier_sheet(person, story, log, secrets)
    return marine.marine_sheet(person, story, secrets)


def insignia_of(person: Member) -> str:
    return soldier.insignia_of(person.character) if isinstance(person, Life) else marine.insignia_of(person)
