"""The lines of a roster."""

from collections import Counter

from msgspec import Struct

from muster.records.life import Conditions, Life
from muster.records.people import Member
from muster.records.unit import Unit, Vacancy
from muster.text.quoting import printable
from muster.views import marine, soldier
from muster.views.people import insignia_of
from muster.views.sections import Track
from muster.views.sheet import Stat, title_of
from muster.views.standing import bias_of, flags_of
from muster.views.words import medals_of

LEADERS_SKILLS = ("Leader", "Tactics")
JUNIOR_GRADES = (None, "E1", "E2", "E3", "E4")
# A line fills up to this many skills, after all those that the post needs.
SKILLS_SHOWN = 4
# A person's own sheet has the whole of a longer note.
NOTE_LETTERS = 300


class RosterLine(Struct, kw_only=True):
    """A line of a roster. A vacant post has no `id`, and its `name` says so.

    Attributes:
        post: The post's key. In a list that is no unit it is empty, and `role` is the person's branch.
        flags: Such as "Acting", "Missing" or "Player".
        abilities: A soldier's skills, those that matter to the post first, or a Marine's attributes.
        stats: For a Marine, the attributes one by one.
        element: The sub-unit that this post leads, if any.
        reports: How many posts report to this one.
        last: Whether it is the last of those that report to its leader.
    """

    post: str = ""
    role: str = ""
    id: str = ""
    name: str
    title: str
    callsign: str = ""
    rank: str = ""
    insignia: str = ""
    flags: list[str] = []
    upp: str = ""
    age: int | None = None
    abilities: str = ""
    medals: str = ""
    stats: list[Stat] = []
    hits: list[Track] = []
    notes: str = ""
    depth: int = 0
    element: str = ""
    reports: int = 0
    last: bool = False


def posts_of(unit: Unit, secrets: bool) -> list[RosterLine]:
    seats, wants = unit.seats(), unit.wants_of()
    leads = {element.leader: printable(element.designation) for element in unit.organisation}
    reports = Counter(seat.reports_to for seat in seats)
    last = {seat.reports_to: seat for seat in seats}
    depths: dict[str | None, int] = {None: -1}
    posts = []
    for seat in seats:
        key = seat.post or ""
        post = (
            RosterLine(name="Vacant", title="Vacant") if isinstance(seat, Vacancy) else post_of(seat, secrets)
        )
        if isinstance(seat, Life):
            needed = skills_wanted(seat, wants[key], unit.conditions.get(wants[key]))
            post.abilities = skills_for(seat, needed, key in leads, SKILLS_SHOWN)
        post.post, post.role = printable(key), printable(seat.role or "")
        post.depth = depths[key] = depths[seat.reports_to] + 1
        post.element, post.reports = leads.get(key, ""), reports[key]
        post.last = last[seat.reports_to] is seat
        posts.append(post)
    return posts


def listed_post(person: Member, secrets: bool, every_skill: bool) -> RosterLine:
    """A line for someone in a list, where there are no posts."""
    post = post_of(person, secrets)
    post.flags += bias_of(person)
    post.role = "Marine"
    if isinstance(person, Life):
        character, search = person.character, person.search
        needed = skills_wanted(person, search.want, search.conditions) if search else []
        post.abilities = skills_for(
            person, needed, False, len(character.skills) if every_skill else SKILLS_SHOWN
        )
        post.role = printable(character.branch_name or "Civilian")
        if character.status == "dead":
            post.flags.insert(0, "Dead")
    return post


def post_of(person: Member, secrets: bool) -> RosterLine:
    details = person.details
    post = RosterLine(
        id=person.id,
        name=printable(person.name),
        title=title_of(person),
        callsign=printable(details.callsign) if details else "",
        insignia=insignia_of(person),
        flags=flags_of(person),
        notes=printable(clipped(details.notes)) if details and secrets else "",
    )
    if isinstance(person, Life):
        character = person.character
        post.rank, post.upp, post.age = printable(character.rank or ""), character.upp, character.age
        post.medals = medals_of(character)
        post.hits = soldier.hits_of(soldier.stats_of(character)).tracks
    else:
        post.rank, post.stats = printable(person.rank), marine.stats_of(person)
        post.abilities = ", ".join(map(str, post.stats))
    return post


def clipped(notes: str) -> str:
    line = " ".join(notes.split())
    return line if len(line) <= NOTE_LETTERS else f"{line[:NOTE_LETTERS]}…"


def skills_wanted(life: Life, want: str, conditions: Conditions | None) -> list[str]:
    """Those of the soldier's skills that a want names. An older save has only the want's text."""
    if conditions is None:
        return [name for name in life.character.skills if name.casefold() in want.casefold()]
    facts = {each.fact for condition in conditions for each in condition}
    return [name for name in life.character.skills if f"skill:{name}" in facts]


def skills_for(life: Life, needed: list[str], leads: bool, shown: int) -> str:
    """Those that are needed, then a leader's, then Gun Combat, and then the best of the rest."""
    skills = life.character.skills
    leading = LEADERS_SKILLS if leads or life.character.grade not in JUNIOR_GRADES else ()
    first = [name for name in dict.fromkeys([*needed, *leading, "Gun Combat"]) if name in skills]
    rest = sorted((name for name in skills if name not in first), key=lambda name: -skills[name])
    return printable(
        ", ".join(f"{name}-{skills[name]}" for name in first + rest[: max(shown - len(first), 0)])
    )
