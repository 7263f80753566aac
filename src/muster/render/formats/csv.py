"""A row for each person. There may be millions, so a row reads only the character, and no view is made."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from msgspec.structs import astuple

from muster.errors import MusterError, quoted
from muster.model.character import COMMON_AWARDS, levels_in
from muster.model.life import Life
from muster.model.marine import ATTRIBUTES, Marine, marine_numbers, percentages
from muster.model.member import Member, as_shown, profile, status_of
from muster.render.job import FileType, Format, Job
from muster.render.sheet_parts import (
    Skill,
    all_with_times,
    background,
    flags_in_words,
    flags_of,
    rights_in_words,
)
from muster.render.spreadsheet import header, row, text_cell

POST_COLUMNS = ("post", "role", "reports_to")
# There is no UPP column, because a spreadsheet reads 7777E7 as a number.
LIFE_COLUMNS = (
    *("name", "rank", "grade", "branch", "status", "STR", "DEX", "END", "INT", "EDU", "SOC"),
    *("age", "terms", "years", "skills"),
)
# After a column for each of the sheet's awards.
LAST_LIFE_COLUMNS = (
    *("cash", "pension", "possessions", "children", "acres_may_buy", "acres_granted", "income"),
    *("rights", "background", "origin", "missed"),
)
MARINE_COLUMNS = (
    "name",
    "rank",
    "column",
    *ATTRIBUTES,
    "origin",
    "skills",
    "unspent",
    "head",
    "torso",
    "limb",
)
LAST_POST_COLUMNS = ("standing",)
REMEMBERED = 8192


@lru_cache(REMEMBERED)
def shared_cells(*cells: str | int | None) -> str:
    return row(cells)


@lru_cache(REMEMBERED)
def digit_cells(digits: str) -> str:
    return row(levels_in(digits))


@lru_cache(REMEMBERED)
def skill_words(skill: tuple[str, int]) -> str:
    return str(Skill(*skill))


@lru_cache(REMEMBERED)
def possessions_cell(*things: tuple[str, int]) -> str:
    return text_cell(all_with_times(dict(things)))


@lru_cache(REMEMBERED)
def background_cell(honors: str | None, *schools: tuple[str, int]) -> str:
    return text_cell(background(dict(schools), honors))


def life_row(life: Life, awards: tuple[str, ...]) -> str:
    """Most runs of cells come up again and again, so they are written once and remembered."""
    character = as_shown(life).character
    status = status_of(life)
    missed = ", ".join(life.search.missed) if life.search else ""
    cells = (
        text_cell(life.name),
        shared_cells(character.rank, character.grade, character.branch_name, status),
        digit_cells(character.upp[:3]),
        digit_cells(character.upp[3:]),
        shared_cells(character.age, character.terms, character.years),
        text_cell(", ".join(map(skill_words, character.skills.items()))),
        shared_cells(*map(character.awards.get, awards)),
        shared_cells(character.cash, character.pension),
        possessions_cell(*character.possessions.items()),
        shared_cells(*astuple(character.estate), rights_in_words(character)),
        background_cell(character.honors, *character.schools.items()),
        shared_cells(life.origin, missed),
    )
    return ",".join(cells)


def marine_row(marine: Marine) -> str:
    points = marine_numbers(marine).hit_points
    cells = (
        text_cell(marine.name),
        shared_cells(marine.rank, marine.column),
        *[str(marine.attributes[key]) for key in ATTRIBUTES],
        shared_cells(marine.origin),
        text_cell(percentages(profile(marine).skills if marine.effects else marine.bought)),
        shared_cells(marine.unspent, points["Head"], points["Torso"], points["Left arm"]),
    )
    return ",".join(cells)


def in_post(member: Member, cells: str) -> str:
    standing = [member.left.why] if member.left else flags_of(member)
    post = row([member.post, member.role, member.reports_to])
    return f"{post},{cells},{text_cell(flags_in_words(standing))}"


def awards_among(people: list[Member]) -> tuple[str, ...]:
    """A column for each medal of each sheet. It is empty for someone whose sheet lacks that medal."""
    medals = [medal for each in people if isinstance(each, Life) for medal in each.character.awards.medals]
    return (*dict.fromkeys(medals), *COMMON_AWARDS)


def write(job: Job) -> Iterator[bytes]:
    people = job.people()
    # The columns suit everyone, but a list that is still being rolled or read has only its first to go by.
    known = list(islice(people, 1 if isinstance(job.saved, Iterator) else None))
    if not known:
        return
    awards, has_posts = awards_among(known), any(person.post for person in known)
    are_lives, has_column = isinstance(known[0], Life), frozenset(awards)
    if not job.layout.continues:
        own = (*LIFE_COLUMNS, *awards, *LAST_LIFE_COLUMNS) if are_lives else MARINE_COLUMNS
        yield header((*POST_COLUMNS, *own, *LAST_POST_COLUMNS) if has_posts else own)
    for person in chain(known, people):
        if isinstance(person, Life) != are_lives:
            raise MusterError("One CSV file cannot mix Marines with others: their columns differ.")
        if (person.post and not has_posts) or (
            isinstance(person, Life) and not has_column.issuperset(person.character.awards)
        ):
            raise MusterError(
                f"{quoted(person.name)} has a post or medals that the first in this list has no columns for. "
                "Put them all in one campaign, and write that as CSV."
            )
        cells = life_row(person, awards) if isinstance(person, Life) else marine_row(person)
        yield f"{in_post(person, cells) if has_posts else cells}\r\n".encode()


FORMAT = Format(
    name="csv",
    label="Spreadsheet (CSV)",
    write=write,
    file=FileType(".csv", "text/csv"),
    long_list=20_000,
    has_secrets=False,
)
