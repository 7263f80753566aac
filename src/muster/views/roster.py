"""The view of a unit, or of any list of people, that every format prints."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from muster.records.life import Life
from muster.records.marine import Marine
from muster.records.people import Member, is_officer
from muster.records.unit import Unit
from muster.text.english import plural
from muster.text.quoting import printable
from muster.views import marine
from muster.views.chapters import PARTY, Chapter, diary_of, roll_of, shared_of
from muster.views.posts import RosterLine, listed_post, posts_of
from muster.views.sheet import footer
from muster.views.words import medals_of


class Heads(Struct):
    post: str
    name: str = "Name and rank"
    upp: str = "UPP"
    abilities: str = "Skills and medals"
    hits: str = "Mark off in play"
    stats: list[str] = []


class Roster(Struct, kw_only=True, tag="roster", tag_field="kind"):
    """`marines` is for a roster that has only Marines, and so no UPPs."""

    caption: str
    name: str
    insignia: str
    summary: list[str]
    footer: str
    marines: bool
    heads: Heads
    posts: list[RosterLine]
    missing: Chapter
    shared: Chapter
    diary: Chapter
    fallen: Chapter
    notes_title: str = "Notes"

    @property
    def kind(self) -> str:
        return "roster"


def roster_of(group: Unit | Sequence[Member], *, secrets: bool = False, diary: bool = True) -> Roster:
    """`secrets` adds the referee's notes on each person, and the seed."""
    unit = group if isinstance(group, Unit) else None
    people = list(group.members if isinstance(group, Unit) else group)
    marines = unit.ruleset == "marines" if unit else all(isinstance(person, Marine) for person in people)
    party = len(people) <= PARTY
    posts = posts_of(unit, secrets) if unit else [listed_post(person, secrets, party) for person in people]
    heads = Heads("Post" if unit else "Service")
    if marines:
        heads.upp, heads.abilities, heads.hits = "", "Attributes", ""
        heads.stats = list(marine.SHORT_NAMES.values())
    experience = [f"{unit.experience} troops"] if unit and unit.experience else []
    blank = "marines-E0" if marines else "line-E0"
    return Roster(
        caption="Unit roster" if unit else "Roster",
        name=printable(unit.name) if unit else "The party" if party else "Personnel",
        insignia=next((post.insignia for post in posts if post.insignia), blank),
        summary=summary_of(people, marines) + (campaign_of(unit) if unit else []),
        footer=footer(unit, secrets, *experience) if unit else "",
        marines=marines,
        heads=heads,
        posts=posts,
        missing=roll_of("Missing", unit, "missing"),
        shared=shared_of(people),
        diary=diary_of(unit if diary else None),
        fallen=roll_of("Roll of the fallen", unit, "killed"),
    )


def summary_of(people: list[Member], marines: bool) -> list[str]:
    characters = [person.character for person in people if isinstance(person, Life)]
    officers = sum(map(is_officer, people))
    civilians = sum(character.grade is None for character in characters)
    ranks = [plural(officers, "officer"), f"{len(people) - officers - civilians:,} enlisted"]
    ranks += [plural(civilians, "civilian")] if civilians else []
    noun = ("Marine", None) if marines else ("person", "people") if civilians else ("soldier", None)
    summary = [f"{plural(len(people), *noun)}: {', '.join(ranks)}"]
    if characters:
        age = sum(character.age for character in characters) / len(characters)
        years = sum(character.years for character in characters) / len(characters)
        fought = sum(character.awards.combat_ribbons > 0 for character in characters)
        decorated = sum(bool(medals_of(character)) for character in characters)
        summary += [
            f"Average age {age:.0f}, with {years:.1f} years served",
            f"{fought:,} combat-tried, {decorated:,} decorated",
        ]
    return summary


def losses_of(unit: Unit) -> str:
    left: Counter[str] = Counter(person.left.why for person in unit.former if person.left)
    return ", ".join(f"{left[why]:,} {why}" for why in ("killed", "missing") if left[why])


def campaign_of(unit: Unit) -> list[str]:
    vacant = f"{plural(len(unit.vacancies), 'post')} vacant" if unit.vacancies else ""
    years = f"{plural(unit.years, 'year')} in the field" if unit.years else ""
    return [part for part in (vacant, years, losses_of(unit)) if part]
