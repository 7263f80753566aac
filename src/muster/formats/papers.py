"""What PDF and HTML print, in order. Each paper begins a new page."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypeVar

from msgspec import Struct, structs

from muster.formats.format import Job
from muster.formats.viewing import members_of, roster_for, sheet_for, subjects_of
from muster.records.unit import Member, Unit
from muster.views.history import Chapter, Entry
from muster.views.people import sheet_of
from muster.views.roster import Roster
from muster.views.sheet import MarineSheet, SoldierSheet, title_of

Item = TypeVar("Item")

# A PDF is set a few papers at a time, so no one paper may be long. 60 cards fill pages of ten or of twelve.
MOST_CARDS = 60
MOST_POSTS = 205
MOST_LETTERS = 40_000
# About how much costs typst as much memory as a page of a service record.
PAGE_CARDS = 10
PAGE_POSTS = 20
PAGE_LETTERS = 4000
PAGE_YEARS = 40
PAGE_THROWS = 120


class Cards(Struct, tag="cards", tag_field="kind"):
    sheets: list[SoldierSheet | MarineSheet]
    footer: str = "Cut along the dashed lines"
    kind = "cards"


class History(Struct, tag="history", tag_field="kind"):
    """A unit's diary and its fallen."""

    name: str
    footer: str
    chapters: list[Chapter]
    kind = "history"


Paper = Roster | History | Cards | SoldierSheet | MarineSheet


class Papers:
    """Sheets and cards are made only as they are reached, since thousands may follow."""

    def __init__(self, job: Job) -> None:
        self.layout = layout = job.layout
        subjects = list(subjects_of(job))
        groups = [subject for subject in subjects if isinstance(subject, Unit | list)]
        others = [subject for subject in subjects if not isinstance(subject, Unit | list)]
        members = [member for group in groups for member in members_of(group)]
        rosters = [roster_for(group, layout) for group in groups]
        self.fronts: list[Paper] = []
        for roster in rosters:
            self.fronts += roster_papers(roster)
            self.fronts += histories(roster)
        self.carded = members + others if layout.cards else []
        self.in_full = (members if layout.sheets or layout.log else []) + ([] if layout.cards else others)
        self.title = "Service records"
        if len(subjects) == 1:
            self.title = rosters[0].name if rosters else title_of(others[0])

    def __iter__(self) -> Iterator[Paper]:
        card_runs = runs(self.carded, MOST_CARDS)
        sheets = (sheet_for(person, self.layout) for person in self.in_full)
        total = len(self.fronts) + len(card_runs) + len(self.in_full)
        for done, paper in enumerate(chain[Paper](self.fronts, map(self.cards, card_runs), sheets)):
            self.layout.between_parts(done, total)
            yield paper

    def cards(self, people: list[Member]) -> Cards:
        return Cards([sheet_of(person, secrets=bool(self.layout.secrets), story=False) for person in people])


def pages_in(paper: Paper) -> float:
    """An estimate."""
    if isinstance(paper, Cards):
        return len(paper.sheets) / PAGE_CARDS
    if isinstance(paper, Roster):
        return 1 + len(paper.posts) / PAGE_POSTS + sum(len(post.notes) for post in paper.posts) / PAGE_LETTERS
    if isinstance(paper, History):
        letters = sum(letters_in(entry) for chapter in paper.chapters for entry in chapter.entries)
        return 1 + letters / PAGE_LETTERS
    years = len(paper.career.rows) if isinstance(paper, SoldierSheet) else 0
    throws = sum(len(row.lines) for row in paper.throws)
    return max(1, years / PAGE_YEARS) + throws / PAGE_THROWS + sum(map(len, paper.notes)) / PAGE_LETTERS


def runs(items: Sequence[Item], most: int) -> list[list[Item]]:
    return [list(items[start : start + most]) for start in range(0, len(items), most)]


def roster_papers(roster: Roster) -> list[Roster]:
    """The diary and the fallen get pages of their own, and who fought together is told once, at the end."""
    empty = Chapter("", [])
    plain = structs.replace(roster, shared=empty, diary=empty, fallen=empty)
    papers = [structs.replace(plain, posts=run) for run in runs(roster.posts, MOST_POSTS)]
    papers[-1].shared = roster.shared
    return papers


def histories(roster: Roster) -> list[History]:
    papers: list[History] = []
    room = 0
    for chapter in (roster.diary, roster.fallen):
        for entry in chapter.entries:
            if room <= 0:
                papers.append(History(roster.name, roster.footer, []))
                room = MOST_LETTERS
            chapters = papers[-1].chapters
            if not chapters or chapters[-1].title != chapter.title:
                chapters.append(Chapter(chapter.title, []))
            chapters[-1].entries.append(entry)
            room -= letters_in(entry)
    return papers


def letters_in(entry: Entry) -> int:
    """A heading takes as much room as two lines of text."""
    return 200 + sum(map(len, entry.paragraphs))
