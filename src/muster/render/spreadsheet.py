"""CSV that opens right in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from muster.errors import MusterError, printable
from muster.lives.records import Life
from muster.render.view import sheet_of
from muster.units.records import Member

Line = dict[str, str | int | float | None]


def as_text(cell: str | float | None) -> str | float | None:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in ("=", "+", "-", "@") else cell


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
    sheet = sheet_of(person, story=False)
    line: Line = (
        {"post": sheet.post, "role": sheet.role, "reports_to": printable(person.reports_to or "")}
        if sheet.post
        else {}
    )
    line |= {"name": sheet.name, "rank": sheet.rank}
    if not isinstance(person, Life):
        return line | {"column": person.column} | {stat.name.lower(): stat.value for stat in sheet.stats}
    character = person.character
    return {
        **line,
        "grade": sheet.grade,
        "branch": printable(character.branch_name or ""),
        "status": character.status,
        **{stat.short: stat.value for stat in sheet.stats},
        "age": character.age,
        "terms": character.terms,
        "years": character.years,
        "skills": ", ".join(map(str, sheet.skills)),
        **asdict(character.awards),
        "cash": character.cash,
        "pension": character.pension,
        "possessions": sheet.facts.get("Possessions", ""),
        **asdict(character.estate),
        "rights": sheet.facts.get("Rights", ""),
        "background": sheet.facts.get("Background", ""),
    }
