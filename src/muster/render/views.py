"""Which rosters and sheets a job prints, for the formats that read from top to bottom."""

from collections.abc import Iterator
from copy import copy
from typing import TYPE_CHECKING

from muster.errors import MusterError
from muster.model.campaign import Campaign
from muster.model.member import Member
from muster.render.character_sheet import MarineSheet, SoldierSheet, sheet_of
from muster.render.job import MOST_IN_MEMORY, Job, Layout

if TYPE_CHECKING:
    from muster.render.roster import Chapter, Roster


# What prints as one: a campaign, a list that is shown as a roster, or a person.
Printable = Campaign | list[Member] | Member


def subjects_of(job: Job) -> Iterator[Printable]:
    """Under the `roster` layout, everyone who is not in one of the campaigns makes one list, at the end."""
    loose: list[Member] = []
    for item in job.items():
        if isinstance(item, Campaign) or not job.layout.roster:
            yield item
        elif len(loose) < MOST_IN_MEMORY:
            loose.append(item)
        else:
            raise MusterError(f"A roster lists {MOST_IN_MEMORY:,} people at most.", "roster")
    if loose:
        yield loose


def members_of(group: Campaign | list[Member]) -> list[Member]:
    return group.active() if isinstance(group, Campaign) else group


def rosters_for(group: Campaign | list[Member], layout: Layout) -> "list[Roster]":
    from muster.render.roster import fight_rosters, roster_of, rosters_of

    secrets = bool(layout.secrets)
    if layout.fight:
        return fight_rosters(group, secrets)
    if isinstance(group, Campaign):
        return rosters_of(group, secrets=secrets, diary=not layout.roster)
    return [roster_of(group, secrets=secrets)]


def diary_for(campaign: Campaign, layout: Layout) -> "Chapter":
    from muster.render.roster import diary_of

    return diary_of(campaign, layout.last, numbered=bool(layout.secrets))


def sheet_for(person: Member, layout: Layout) -> SoldierSheet | MarineSheet:
    # A life keeps its log once that is worded. The copy lets a long print forget each in turn.
    return sheet_of(copy(person), log=layout.log, secrets=bool(layout.secrets))


def views_of(job: Job) -> "Iterator[SoldierSheet | MarineSheet | Roster | Chapter]":
    layout = job.layout
    for subject in subjects_of(job):
        if isinstance(subject, Campaign) and layout.diary:
            yield diary_for(subject, layout)
        elif isinstance(subject, Campaign | list):
            yield from rosters_for(subject, layout)
            if layout.sheets or layout.log:
                yield from (sheet_for(member, layout) for member in members_of(subject))
        else:
            yield sheet_for(subject, layout)
