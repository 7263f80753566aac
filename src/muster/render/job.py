"""What a format is, what it is asked to print, and the list of formats."""

import os
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from muster.arguments import Progress, no_progress
from muster.errors import MusterError
from muster.model.campaign import Campaign
from muster.model.document import Saved, each_of, people_in
from muster.model.marine import Marine
from muster.model.member import Member
from muster.model.secrets import for_each, for_players, without_secrets
from muster.render.terminal import Screen
from muster.spelling import one_of

PAPERS = ("a4", "letter")
PACKS = ("classic", "cepheus")
# The most people in a file that is built whole in memory.
MOST_IN_MEMORY = 5000
# The formats that lay a diary out. The others give its entries as data.
IN_PROSE = ("text", "markdown", "html", "pdf")


class Layout(NamedTuple):
    """How to print. `export` describes each choice, and a format ignores those that do not concern it.

    Attributes:
        secrets: None, which prints none, stands for not having been asked. See `Format.shows_secrets`.
        screen: The terminal that text is dressed for.
        continues: Whether others of the same list have been printed already, as a part of their own.
        jobs: How many processes may set a long PDF.
        between_parts: Called between the parts of a long PDF, HTML file or zip, with how many are done
            and how many there are. Raise in it to stop the print.
    """

    log: bool = False
    cards: bool = False
    sheets: bool = False
    paper: str = "a4"
    roster: bool = False
    secrets: bool | None = None
    short: bool = False
    front_matter: bool = False
    pack: str = "classic"
    fight: bool = False
    diary: bool = False
    last: int | None = None
    screen: Screen = Screen()
    continues: bool = False
    jobs: int = 1
    between_parts: Progress = no_progress


class FileType(NamedTuple):
    suffix: str
    media_type: str
    binary: bool = False


class Job(Struct, frozen=True):
    """What to print, and how. `count` is the length of a list that is still being rolled, if that is known."""

    saved: Saved | Iterable[Saved]
    layout: Layout
    count: int | None

    def items(self) -> Iterator[Saved]:
        return each_of(self.saved)

    def people(self) -> Iterator[Member]:
        for item in self.items():
            yield from item.active() if isinstance(item, Campaign) else [item]


def is_several(saved: Saved | Iterable[Saved]) -> bool:
    return isinstance(saved, Iterable | Campaign)


class Format(Struct, frozen=True, kw_only=True):
    """One output format. Its module names it `FORMAT`, and `NAMES` lists the module.

    Attributes:
        label: Its name on a button.
        write: Gives the output, in pieces.
        file: The kind of file that it writes.
        bundle: The kind of file for several people, where `file` holds only one.
        other_suffixes: Further suffixes that mean this format.
        most_people: How many one file may hold, or None for no limit.
        long_list: For a format that can be printed in parts, how many people repay rolling on every core.
        no_marines: Why it refuses Marines, if it does.
        has_secrets: Whether it has any place for notes, motives, hooks and the seed.
        is_save: Whether Muster can open it again.
    """

    name: str
    label: str
    write: Callable[[Job], Iterable[bytes]]
    file: FileType
    bundle: FileType | None = None
    other_suffixes: tuple[str, ...] = ()
    most_people: int | None = None
    long_list: int | None = None
    no_marines: str | None = None
    has_secrets: bool = True
    is_save: bool = False

    @property
    def suffixes(self) -> tuple[str, ...]:
        """Every suffix that its files may have, the usual one first."""
        own = (self.bundle.suffix, self.file.suffix) if self.bundle else (self.file.suffix,)
        return own + self.other_suffixes

    def file_type(self, saved: Saved | Iterable[Saved]) -> FileType:
        return self.bundle if self.bundle and is_several(saved) else self.file

    def accepts(self, saved: Saved | Iterable[Saved]) -> bool:
        """Whether it can print all of these. An iterator is used up."""
        people = (person for item in each_of(saved) for person in people_in(item))
        return not self.no_marines or not any(isinstance(person, Marine) for person in people)

    def shows_secrets(self, asked: bool | None, *, on_screen: bool, from_unit: bool) -> bool:
        """Unless they are asked for, only the referee's screen and the save of a whole record have secrets.

        Args:
            asked: What the user said, if anything.
            on_screen: Whether the output is for the referee to read now, and not a file.
            from_unit: Whether these are members copied out of a unit, and so bound for players.
        """
        if asked is not None:
            return asked
        return not from_unit if self.is_save else on_screen and self.name == "text"

    def check_count(self, people: int) -> None:
        if self.most_people is not None and people > self.most_people:
            raise MusterError(
                f"One {self.name} file holds {self.most_people:,} soldiers at most. "
                "Text, csv and jsonl have no limit.",
                "format",
            )

    def is_long(self, people: int, layout: Layout) -> bool:
        is_one_piece = layout.roster or layout.front_matter
        return self.long_list is not None and people >= self.long_list and not is_one_piece

    def render(
        self, saved: Saved | Iterable[Saved], layout: Layout, count: int | None = None
    ) -> Iterator[bytes]:
        """The output, in pieces. Nothing is read or refused until the first is asked for."""
        if self.is_save and not layout.secrets:
            saved = without_secrets(saved)
        elif not layout.secrets:
            saved = for_each(saved, lambda item: for_players(item) if isinstance(item, Campaign) else item)
        if layout.diary:
            if not isinstance(saved, Campaign):
                raise MusterError("Only a unit or a campaign has a diary.", "campaign")
            if self.name not in (*IN_PROSE, "foundry"):
                from muster.render.diary_text import diary_as_data

                yield from diary_as_data(saved, layout.last, self.name)
                return
        elif self.most_people is not None:
            items = list(islice(each_of(saved), self.most_people + 1))
            self.check_count(sum(len(people_in(item)) for item in items))
            if not self.accepts(items):
                raise MusterError(str(self.no_marines), "format")
            saved = items if isinstance(saved, Iterable) else saved
        yield from self.write(Job(saved, layout, count))


NAMES = ("text", "line", "markdown", "json", "jsonl", "csv", "html", "pdf", "foundry")


def format_named(name: str) -> Format:
    """Only this format's module is imported, so that a command pays for no other."""
    found: Format = import_module(f"muster.render.formats.{one_of(name, NAMES, 'format', 'format')}").FORMAT
    return found


def format_of_file(path: str | os.PathLike[str]) -> Format | None:
    """The format that a file's suffix means. Where several share a suffix, it means the first."""
    suffix = os.path.splitext(path)[1].lower()
    return next((format for format in map(format_named, NAMES) if suffix in format.suffixes), None)
