"""The YAML properties at the top of a Markdown note, which Obsidian can search and tabulate."""

import re
from collections.abc import Iterable

import msgspec

from muster.errors import MusterError
from muster.formats.format import Job
from muster.records.life import Life
from muster.records.people import Member
from muster.records.unit import Unit
from muster.text.quoting import printable
from muster.views import marine, soldier

Properties = dict[str, str | int | list[str] | None]

# JSON allows these as they are, but YAML only as escapes.
NOT_IN_YAML = re.compile("[\ufeff\ufffe\uffff]")


def front_matter(job: Job) -> str:
    if isinstance(job.saved, Iterable):
        raise MusterError(
            "Front matter describes one note, so it needs one soldier or unit, not a list.", "front_matter"
        )
    saved = next(job.items())
    properties = of_unit(saved) if isinstance(saved, Unit) else of_person(saved)
    lines = [f"{key}: {written(value)}" for key, value in properties.items() if value not in (None, "", [])]
    return "\n".join(["---", *lines, "---", "", ""])


def written(value: object) -> str:
    """JSON is YAML too, and its quotes keep a UPP such as 7777E7 from being read as a number."""
    text = printable(value) if isinstance(value, str) else value
    encoded = NOT_IN_YAML.sub(lambda found: ascii(found[0])[1:-1], msgspec.json.encode(text).decode())
    # Obsidian reads [[...]] as a link even here; a word joiner keeps it as text.
    return re.sub(r"\[(?=\[)", r"[\\u2060", encoded)


def of_unit(unit: Unit) -> Properties:
    return {
        "name": unit.name,
        "size": unit.size,
        "branch": unit.branch,
        "strength": len(unit.members),
        "tags": ["muster/unit"],
    }


def of_person(person: Member) -> Properties:
    details = person.details
    properties: Properties = {
        "name": person.name,
        "aliases": [printable(details.callsign)] if details and details.callsign else None,
        "pronouns": details.pronouns if details else None,
        "role": person.role,
    }
    if not isinstance(person, Life):
        stats: Properties = {stat.name.lower(): stat.value for stat in marine.stats_of(person)}
        return properties | {"rank": person.rank, "status": person.fate} | stats | {"tags": ["muster/marine"]}
    character = person.character
    return properties | {
        "rank": character.rank,
        "grade": character.grade,
        "branch": character.branch_name,
        "status": person.fate or character.status,
        "upp": character.upp,
        "age": character.age,
        "terms": character.terms,
        "cash": character.cash,
        "skills": [str(skill) for skill in soldier.skills_of(person)],
        "tags": ["muster/soldier"],
    }
