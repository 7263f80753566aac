"""The view of a person that every format prints, so that they cannot disagree.

Every string in it is printable, whatever a save held.
"""

from typing import TypedDict

from msgspec import Struct

from muster.records.base import Record
from muster.records.details import Details
from muster.records.people import Member, drawn_details, rank_of
from muster.text.english import capitalised
from muster.text.quoting import printable
from muster.views.sections import Fact, Facts, Section, Tracks, facts_from
from muster.views.standing import notices_of
from muster.views.timeline import Timeline, TimelineRow
from muster.views.words import sentences


class Stat(Struct):
    short: str
    name: str
    value: int | None

    def __str__(self) -> str:
        return f"{self.short} {self.value or '?'}"


class Sheet(Struct, kw_only=True, tag_field="kind"):
    """What the sheets of a soldier and a Marine share.

    Attributes:
        title: The rank and name.
        caption: What stands over the name: the rank, grade and role.
        summary: The rest of the stat block's first line. `brief` is that for a card.
        notices: The post held, and anything that a reader must not miss, such as a death.
        caveats: How the dice were helped, for a format that prints no `footer`.
        traits: What the person is like. A bare record has none, and no `biography`.
        sections: Skills, awards, goods and the like.
        card: What a card has room for, of those.
        hits: The boxes to mark wounds on.
        notes: The referee's notes, by paragraph.
        throws: The rows that have their throws in words.
    """

    name: str
    callsign: str
    rank: str
    title: str
    caption: str
    insignia: str
    summary: list[str]
    brief: list[str]
    notices: list[Fact]
    caveats: list[Fact]
    stats_title: str
    stats: list[Stat]
    traits: Facts | None
    biography: Facts | None
    sections: list[Section]
    card: list[Fact]
    hits: Tracks
    notes: list[str]
    throws_title: str
    throws: list[TimelineRow]
    footer: str
    notes_title: str = "Notes"

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def portrait(self) -> list[Fact]:
        return [fact for section in (self.traits, self.biography) if section for fact in section.facts]


class SoldierSheet(Sheet, kw_only=True, tag="life"):
    """`lines` is about how many its longer column has, for choosing a size of type."""

    upp: str
    career: Timeline
    lines: int
    upp_title: str = "UPP"


class MarineSheet(Sheet, kw_only=True, tag="marine"):
    """`in_play` is the second column of the full sheet: what the player marks and fills in."""

    in_play: list[Section]


class Shared(TypedDict):
    name: str
    callsign: str
    rank: str
    title: str
    notices: list[Fact]
    traits: Facts | None
    biography: Facts | None
    notes: list[str]
    footer: str


def shared_parts(person: Member, rank: str, story: bool, secrets: bool) -> Shared:
    details = person.details
    notes = details.notes.splitlines() if details and secrets else []
    return Shared(
        name=printable(person.name),
        callsign=printable(details.callsign) if details else "",
        rank=printable(rank),
        title=title_of(person),
        notices=notices_of(person),
        traits=traits_of(details, secrets) if details else None,
        biography=biography_of(person) if story else None,
        notes=[printable(line.strip()) for line in notes if line.strip()],
        footer=footer(person, secrets, person.origin),
    )


def title_of(person: Member) -> str:
    rank = rank_of(person)
    return printable(f"{rank} {person.name}" if rank else person.name)


def traits_of(details: Details, secrets: bool) -> Facts | None:
    # A bare record that was only given a note says nothing of pronouns.
    has_pronouns = details.present is not None or "pronouns" in details.given
    known_as = [f'"{details.callsign}"'] if details.callsign else []
    known_as += [f"({details.pronouns})"] if details.pronouns and has_pronouns else []
    traits = {"In person": " ".join([*known_as, sentences([details.look, details.manner])]).strip()}
    if secrets:
        traits |= {"Motive": details.motive, "Hook": details.hook}
    facts = facts_from(traits)
    return Facts("In person", facts) if facts else None


def biography_of(person: Member) -> Facts | None:
    if drawn_details(person) is None:
        return None
    from muster.details.biography import biography

    return Facts("Biography", facts_from({"Biography": biography(person)}))


def kit_of(person: Member) -> str:
    return printable(", ".join(person.details.kit)) if person.details else ""


def dotted(*parts: str | None) -> str:
    return printable(" · ".join(filter(None, parts)))


def footer(record: Record, secrets: bool, *notes: str) -> str:
    """The seed is a secret, since it would roll the motives and hooks again."""
    seed = [f"seed {record.seed}"] if secrets and record.seed is not None else []
    return printable(capitalised(", ".join([*seed, *notes, *(["house rules"] if record.rules else [])])))
