"""A row for each person. There may be millions, so a row reads only the character, and no view is made."""

from collections.abc import Iterator
from functools import lru_cache

from muster.errors import MusterError
from muster.formats.format import FileType, Format, Job
from muster.records.life import Life
from muster.records.marine import ATTRIBUTES, Marine
from muster.records.unit import Member
from muster.text.csv_lines import header, row, text_cell
from muster.views.words import background_of, counted, rights_of

POST_COLUMNS = ("post", "role", "reports_to")
# There is no UPP column, because a spreadsheet reads 7777E7 as a number.
LIFE_COLUMNS = (
    *("name", "rank", "grade", "branch", "status", "STR", "DEX", "END", "INT", "EDU", "SOC"),
    *("age", "terms", "years", "skills", "DSM", "VSM", "CS", "wounds", "combat_ribbons", "command_ribbons"),
    *("cash", "pension", "possessions", "children", "acres_may_buy", "acres_granted", "income"),
    *("rights", "background", "origin", "missed"),
)
MARINE_COLUMNS = ("name", "rank", "column", *ATTRIBUTES, "origin")
LAST_POST_COLUMNS = ("standing",)
UPP_CELLS = str.maketrans({f"{value:X}": f"{value}," for value in range(16)} | {"?": ","})


@lru_cache(maxsize=1024)
def repeated(*texts: str | None) -> str:
    """Cells that many rows share."""
    return row(texts)


def life_row(life: Life) -> str:
    character = life.character
    awards, estate = character.awards, character.estate
    skills = ", ".join([f"{name}-{level}" for name, level in character.skills.items()])
    missed = ", ".join(life.search.missed) if life.search else ""
    status = "dead" if life.fate == "killed" else character.status
    return (
        f"{text_cell(life.name)},{repeated(character.rank, character.grade, character.branch_name, status)},"
        f"{character.upp.translate(UPP_CELLS)}{character.age},{character.terms},{character.years},"
        f"{text_cell(skills)},{awards.DSM},{awards.VSM},{awards.CS},{awards.wounds},"
        f"{awards.combat_ribbons},{awards.command_ribbons},{character.cash},{character.pension},"
        f"{text_cell(counted(character.possessions))},"
        f"{estate.children},{estate.acres_may_buy},{estate.acres_granted},{estate.income},"
        f"{text_cell(rights_of(character))},{text_cell(background_of(character))},"
        f"{repeated(life.origin, missed)}"
    )


def marine_row(marine: Marine) -> str:
    return row(
        [marine.name, marine.rank, marine.column, *map(marine.attributes.get, ATTRIBUTES), marine.origin]
    )


def in_post(member: Member, cells: str) -> str:
    from muster.views.standing import flags_of

    standing = [member.left.why] if member.left else flags_of(member)
    post = row([member.post, member.role, member.reports_to])
    return f"{post},{cells},{text_cell(', '.join(standing).lower())}"


def columns_of(person: Member) -> tuple[str, ...]:
    own = LIFE_COLUMNS if isinstance(person, Life) else MARINE_COLUMNS
    return (*POST_COLUMNS, *own, *LAST_POST_COLUMNS) if person.post else own


def write(job: Job) -> Iterator[bytes]:
    first = None
    for person in job.people():
        columns = columns_of(person)
        if first is None:
            first = columns
            yield header(columns)
        elif columns != first:
            raise MusterError(
                "One CSV file cannot mix lives, Marines and members of units: their columns differ."
            )
        cells = life_row(person) if isinstance(person, Life) else marine_row(person)
        yield f"{in_post(person, cells) if person.post else cells}\r\n".encode()


FORMAT = Format(name="csv", label="Spreadsheet (CSV)", write=write, file=FileType(".csv", "text/csv"))
