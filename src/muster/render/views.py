"""Which rosters and sheets a job prints, for the formats that read from top to bottom."""

from collections.abc import Iterator
from copy import copy
from typing import TYPE_CHECKING

from muster.errors import MusterError
from muster.model.member import Member
from muster.model.unit import Unit
from muster.render.character_sheet import MarineSheet, SoldierSheet, sheet_of
from muster.render.job import MOST_IN_MEMORY, Job, Layout

if TYPE_CHECKING:
    from muster.render.roster import Roster


# What prints as one: a unit, a list that is shown as a roster, or a person.
Printable = Unit | list[Member] | Member


def subjects_of(job: Job) -> Iterator[Printable]:
    """Under the `roster` layout, everyone who is not in one of the units makes one list, at the end."""
    loose: list[Member] = []
    for item in job.items():
        if isinstance(item, Unit) or not job.layout.roster:
            yield item
        elif len(loose) < MOST_IN_MEMORY:
            loose.append(item)
        else:
            raise MusterError(f"A roster lists {MOST_IN_MEMORY:,} people at most.", "roster")
    if loose:
        yield loose


def members_of(group: Unit | list[Member]) -> list[Member]:
    return group.members if isinstance(group, Unit) else group


def roster_for(group: Unit | list[Member], layout: Layout) -> "Roster":
    from muster.render.roster import roster_of

    return roster_of(group, secrets=bool(layout.secrets), diary=not layout.roster)


def sheet_for(person: Member, layout: Layout) -> SoldierSheet | MarineSheet:
    # A life keeps its log once that is worded. The copy lets a long print forget each in turn.
    return sheet_of(copy(person), log=layout.log, secrets=bool(layout.secrets))


def views_of(job: Job) -> "Iterator[SoldierSheet | MarineSheet | Roster]":
    layout = job.layout
    for subject in subjects_of(job):
        if isinstance(subject, Unit | list):
            yield roster_for(subject, layout)
            if layout.sheets or layout.log:
                yield from (sheet_for(member, layout) for member in members_of(subject))
        else:
            yield sheet_for(subject, layout)
