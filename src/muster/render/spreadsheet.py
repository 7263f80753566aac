"""CSV that opens right in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from muster.errors import MusterError, printable
from muster.lives.records import Life
from muster.render.view import facts_of, marine_sheet, skills_of, stats_of
from muster.units.records import Member

Line = dict[str, str | int | float | None]


def as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def write_csv(lines: Iterable[Line]) -> Iterator[bytes]:
    """The byte-order mark tells Excel that this is UTF-8."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    header = None
    for line in lines:
        if header is None:
            header = list(line)
            buffer.write("\ufeff")
            writer.writerow(map(as_text, header))
        elif list(line) != header:
            raise MusterError(
                "One CSV file cannot mix lives, Marines and members of units: their columns differ."
            )
        writer.writerow([as_text(cell) if type(cell) is str else cell for cell in line.values()])
        yield buffer.getvalue().encode()
        buffer.seek(0)
        buffer.truncate()


def line_of(person: Member) -> Line:
    """There is no UPP column, because a spreadsheet reads 7777E7 as a number."""
    line: Line = {}
    if person.post:
        line = {key: printable(getattr(person, key) or "") for key in ("post", "role", "reports_to")}
    line["name"] = printable(person.name)
    if not isinstance(person, Life):
        sheet = marine_sheet(person)
        return (
            line
            | {"rank": sheet.rank, "column": person.column}
            | {stat.name.lower(): stat.value for stat in sheet.stats}
        )
    # Only the parts of the view that a row shows, since there may be millions.
    character = person.character
    facts = facts_of(character)
    return {
        **line,
        "rank": printable(character.rank or ""),
        "grade": character.grade,
        "branch": printable(character.branch_name or ""),
        "status": character.status,
        **{stat.short: stat.value for stat in stats_of(character)},
        "age": character.age,
        "terms": character.terms,
        "years": character.years,
        "skills": ", ".join(map(str, skills_of(character))),
        **asdict(character.awards),
        "cash": character.cash,
        "pension": character.pension,
        "possessions": facts.get("Possessions", ""),
        **asdict(character.estate),
        "rights": facts.get("Rights", ""),
        "background": facts.get("Background", ""),
    }
