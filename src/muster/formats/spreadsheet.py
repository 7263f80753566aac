"""CSV that opens right in a spreadsheet."""

from msgspec.structs import asdict

from muster.records.life import Life
from muster.records.unit import Member
from muster.text.csv_lines import Line
from muster.text.quoting import printable
from muster.views.sheet import facts_of, marine_sheet, skills_of, stats_of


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
