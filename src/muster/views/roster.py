"""The one view of a unit that every format prints."""

from collections import Counter

from msgspec import Struct

from muster.records.life import Life
from muster.records.marine import Marine
from muster.records.unit import Unit
from muster.text.english import plural
from muster.text.quoting import printable
from muster.views.sheet import MEDALS, Sheet, footer, sheet_of


class Post(Struct):
    """A line of a roster. `element` is the sub-unit that this post leads, if any."""

    sheet: Sheet
    depth: int
    element: str
    reports: int
    last: bool


class Roster(Struct):
    kind: str
    name: str
    summary: list[str]
    footer: str
    marines: bool
    posts: list[Post]


def roster_of(unit: Unit, story: bool = False, log: bool = False) -> Roster:
    leads = {element.leader: printable(element.designation) for element in unit.organisation}
    reports = Counter(member.reports_to for member in unit.members)
    last = {member.reports_to: member for member in unit.members}
    depths: dict[str | None, int] = {None: -1}
    posts = []
    for member in unit.members:
        depth = depths[member.post] = depths[member.reports_to] + 1
        element = leads.get(member.post or "", "")
        posts.append(
            Post(
                sheet_of(member, story, log),
                depth,
                element,
                reports[member.post],
                last[member.reports_to] is member,
            )
        )
    experience = [f"{unit.experience} troops"] if unit.experience else []
    marines = unit.branch is None
    return Roster(
        "unit",
        printable(unit.name),
        summary_of_unit(unit, marines),
        footer(unit, *experience),
        marines,
        posts,
    )


def summary_of_unit(unit: Unit, marines: bool) -> list[str]:
    characters = [member.character for member in unit.members if isinstance(member, Life)]
    officers = sum((character.grade or "").startswith("O") for character in characters)
    officers += sum(isinstance(member, Marine) and member.column == "officer" for member in unit.members)
    strength = len(unit.members)
    summary = [
        f"{plural(strength, 'Marine' if marines else 'soldier')}: "
        f"{plural(officers, 'officer')}, {strength - officers:,} enlisted"
    ]
    if characters:
        age, years = (
            sum(getattr(each, key) for each in characters) / len(characters) for key in ("age", "years")
        )
        fought = sum(each.awards.combat_ribbons > 0 for each in characters)
        decorated = sum(any(getattr(each.awards, key) for key in MEDALS) for each in characters)
        summary += [
            f"Average age {age:.0f}, with {years:.1f} years served",
            f"{fought:,} combat-tried, {decorated:,} decorated",
        ]
    return summary
