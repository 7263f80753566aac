"""A row for each person. There may be millions, so a row reads only the character, and no view is made."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import astuple

from muster.errors import MusterError
from muster.model.character import levels_in
from muster.model.life import Life
from muster.model.marine import ATTRIBUTES, Marine, marine_numbers, percentages
from muster.model.member import Member, profile, status_of
from muster.render.job import FileType, Format, Job
from muster.render.sheet_parts import Skill, all_with_times, background, flags_of, rights_in_words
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


def life_row(life: Life) -> str:
    """Most runs of cells come up again and again, so they are written once and remembered."""
    character = life.character
    status = status_of(life)
    missed = ", ".join(life.search.missed) if life.search else ""
    cells = (
        text_cell(life.name),
        shared_cells(character.rank, character.grade, character.branch_name, status),
        digit_cells(character.upp[:3]),
        digit_cells(character.upp[3:]),
        shared_cells(character.age, character.terms, character.years),
        text_cell(", ".join(map(skill_words, character.skills.items()))),
        shared_cells(*character.awards.values()),
        shared_cells(character.cash, character.pension),
        possessions_cell(*character.possessions.items()),
        shared_cells(*astuple(character.estate), rights_in_words(character)),
        background_cell(character.honors, *character.schools.items()),
        shared_cells(life.origin, missed),
    )
    return ",".join(cells)


def marine_row(marine: Marine) -> str:
    points = marine_numbers(marine).hit_points
    return row(
        [
            *(
                marine.name,
                marine.rank,
                marine.column,
                *map(marine.attributes.get, ATTRIBUTES),
                marine.origin,
            ),
            percentages(profile(marine).skills if marine.effects else marine.bought),
            *(marine.unspent, points["Head"], points["Torso"], points["Left arm"]),
        ]
    )


def in_post(member: Member, cells: str) -> str:
    standing = [member.left.why] if member.left else flags_of(member)
    post = row([member.post, member.role, member.reports_to])
    return f"{post},{cells},{text_cell(', '.join(standing).lower())}"


def columns_of(person: Member) -> tuple[str, ...]:
    own = (
        (*LIFE_COLUMNS, *person.character.awards, *LAST_LIFE_COLUMNS)
        if isinstance(person, Life)
        else MARINE_COLUMNS
    )
    return (*POST_COLUMNS, *own, *LAST_POST_COLUMNS) if person.post else own


def write(job: Job) -> Iterator[bytes]:
    first = None
    for person in job.people():
        columns = columns_of(person)
        if first is None:
            first = columns
            if not job.layout.continues:
                yield header(columns)
        elif columns != first:
            raise MusterError(
                "One CSV file cannot mix lives, Marines and members of units, or sheets with other medals: "
                "their columns differ."
            )
        cells = life_row(person) if isinstance(person, Life) else marine_row(person)
        yield f"{in_post(person, cells) if person.post else cells}\r\n".encode()


FORMAT = Format(
    name="csv",
    label="Spreadsheet (CSV)",
    write=write,
    file=FileType(".csv", "text/csv"),
    long_list=20_000,
    has_secrets=False,
)
