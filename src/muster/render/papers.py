"""What PDF and HTML print, in order. Each paper begins a new page."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from math import ceil
from typing import NamedTuple, TypeVar

from msgspec import Struct, structs

from muster.errors import printable
from muster.model.campaign import Campaign
from muster.model.life import Life
from muster.model.member import Member
from muster.render.character_sheet import MarineSheet, SoldierSheet, sheet_of, title_of
from muster.render.job import Job, Layout
from muster.render.roster import Chapter, Roster
from muster.render.views import diary_for, members_of, rosters_for, sheet_for, subjects_of

Item = TypeVar("Item")

# A PDF is set a few papers at a time, so no one paper may be long. 60 cards fill pages of ten or of twelve.
MOST_CARDS = 60
MOST_POSTS = 205
MOST_LETTERS = 40_000
# About how much fills a page.
PAGE_CARDS = 10
PAGE_POSTS = 35
PAGE_LETTERS = 4000
PAGE_YEARS = 28
PAGE_DICE = 160


class Cards(Struct, tag="cards", tag_field="kind"):
    sheets: list[SoldierSheet | MarineSheet]
    footer: str = "Cut along the dashed lines"
    kind = "cards"


class HistoryPaper(Struct, tag="history", tag_field="kind"):
    """A campaign's missing, its diary and its fallen, or the diary alone."""

    name: str
    footer: str
    chapters: list[Chapter]
    kind = "history"


Paper = Roster | HistoryPaper | Cards | SoldierSheet | MarineSheet


class Planned(NamedTuple):
    """A paper that is made only when it is reached, since thousands may follow. `pages` is an estimate."""

    pages: float
    make: Callable[[], Paper]


class Papers:
    def __init__(self, job: Job) -> None:
        self.layout = layout = job.layout
        subjects = list(subjects_of(job))
        self.records = 0
        if layout.diary and isinstance(subjects[0], Campaign):
            diary = diary_for(subjects[0], layout)
            self.plan, self.title = plan_history(diary.title, "", [diary]), diary.title
            return
        groups = [subject for subject in subjects if isinstance(subject, Campaign | list)]
        others = [subject for subject in subjects if not isinstance(subject, Campaign | list)]
        members = [member for group in groups for member in members_of(group)]
        rosters = [roster for group in groups for roster in rosters_for(group, layout)]
        carded = members + others if layout.cards else []
        in_full = (members if layout.sheets or layout.log else []) + ([] if layout.cards else others)
        self.plan = [
            *(planned for roster in rosters for planned in plan_roster(roster)),
            *(plan_cards(people) for people in runs(carded, MOST_CARDS)),
            *(plan_sheet(person, layout) for person in in_full),
        ]
        self.records = len(in_full)
        self.title = "Service records"
        if len(groups) == 1 and isinstance(groups[0], Campaign):
            self.title = printable(groups[0].name)
        elif len(subjects) == 1:
            self.title = rosters[0].name if rosters else title_of(others[0])

    def __iter__(self) -> Iterator[Paper]:
        for done, planned in enumerate(self.plan):
            self.layout.between_parts(done, len(self.plan))
            yield planned.make()


def runs(items: Sequence[Item], most: int) -> list[list[Item]]:
    return [list(items[start : start + most]) for start in range(0, len(items), most)]


def plan_sheet(person: Member, layout: Layout) -> Planned:
    pages = 1.0
    if isinstance(person, Life):
        pages = max(pages, (person.character.years + len(person.orders) / 2) / PAGE_YEARS)
        pages += ceil(len(person.dice) / PAGE_DICE) if layout.log else 0
    return Planned(pages, lambda: sheet_for(person, layout))


def plan_cards(people: list[Member]) -> Planned:
    return Planned(
        len(people) / PAGE_CARDS, lambda: Cards([sheet_of(copy(person), story=False) for person in people])
    )


def plan_roster(roster: Roster) -> list[Planned]:
    """The unit's history gets pages of its own, and who fought together is told once, at the end."""
    empty = Chapter("", [])
    plain = structs.replace(roster, missing=empty, shared=empty, diary=empty, fallen=empty)
    papers = [structs.replace(plain, posts=run) for run in runs(roster.posts, MOST_POSTS) or [[]]]
    papers[-1].shared = roster.shared
    history = plan_history(
        roster.campaign or roster.name, roster.footer, [roster.missing, roster.diary, roster.fallen]
    )
    return [ready(paper, len(paper.posts) / PAGE_POSTS) for paper in papers] + history


def plan_history(name: str, footer: str, whole: list[Chapter]) -> list[Planned]:
    papers: list[HistoryPaper] = []
    letters: list[int] = []
    for chapter in whole:
        for entry in chapter.entries:
            if not papers or letters[-1] > MOST_LETTERS:
                papers.append(HistoryPaper(name, footer, []))
                letters.append(0)
            chapters = papers[-1].chapters
            if not chapters or chapters[-1].title != chapter.title:
                chapters.append(Chapter(chapter.title, []))
            chapters[-1].entries.append(entry)
            letters[-1] += sum(
                map(len, [entry.heading, *entry.paragraphs, *(text for _, text in entry.table)])
            )
    return [ready(paper, count / PAGE_LETTERS) for paper, count in zip(papers, letters, strict=True)]


def ready(paper: Paper, pages: float) -> Planned:
    return Planned(ceil(pages), lambda: paper)
