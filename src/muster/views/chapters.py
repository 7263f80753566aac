"""What follows a roster: who fought together, the diary, the missing and the roll of the fallen."""

from msgspec import Struct

from muster.details.actions import shared_actions
from muster.records.life import Life
from muster.records.people import Member
from muster.records.person import Leaving
from muster.records.unit import Unit
from muster.text.english import listed
from muster.text.quoting import printable
from muster.views.people import insignia_of
from muster.views.sheet import title_of
from muster.views.timeline import action_words
from muster.views.words import medals_of, sentences

# A party's sheet lists all that its people share. More than this many get only their largest actions.
PARTY = 12
MOST_ACTIONS = 4
MOST_NAMES = 5


class ChapterEntry(Struct):
    """`art` names a drawing to set beside it, if it has one."""

    heading: str
    paragraphs: list[str]
    art: str = ""


class Chapter(Struct):
    title: str
    entries: list[ChapterEntry]


def shared_of(people: list[Member]) -> Chapter:
    actions = shared_actions(people)
    party = len(people) <= PARTY
    if not party:
        largest = sorted(actions, key=lambda action: -len(action.people))[:MOST_ACTIONS]
        actions = sorted(largest, key=lambda action: -action.date)
    entries = []
    for action in actions:
        names = [person.name for person in sorted(action.people, key=lambda person: not person.player)]
        if not party and len(names) > MOST_NAMES + 1:
            names[MOST_NAMES:] = [f"{len(names) - MOST_NAMES:,} others"]
        heading = action_words(action.name, action.place, action.date)
        entries.append(ChapterEntry(heading, [printable(listed(names, "and"))]))
    return Chapter("Fought together", entries)


def diary_of(unit: Unit | None) -> Chapter:
    entries = []
    if unit and unit.diary:
        from muster.campaign.telling import tell

        for telling in map(tell, unit.diary):
            entries.append(
                ChapterEntry(printable(telling.heading), [printable(text) for text in telling.paragraphs])
            )
    return Chapter("Diary", entries)


def roll_of(title: str, unit: Unit | None, why: Leaving) -> Chapter:
    """Those who left the unit in one way."""
    former = unit.former if unit else []
    return Chapter(title, [epitaph(person) for person in former if person.left and person.left.why == why])


def epitaph(person: Member) -> ChapterEntry:
    from muster.campaign.telling import departure_words

    about = [person.role]
    if isinstance(person, Life):
        about += [f"aged {person.character.age}", medals_of(person.character)]
    text = sentences([", ".join(filter(None, about)), departure_words(person)])
    return ChapterEntry(title_of(person), [printable(text)], insignia_of(person))
