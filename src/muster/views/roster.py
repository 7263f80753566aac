"""The view of a unit, or of any list of people, that every format prints."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from muster.records.life import Life
from muster.records.marine import Marine
from muster.records.unit import Member, Unit, Vacancy
from muster.text.english import plural
from muster.text.quoting import printable
from muster.views import marine, soldier
from muster.views.history import Chapter, diary_of, fallen_of, shared_of
from muster.views.people import insignia_of
from muster.views.sections import Track
from muster.views.sheet import Stat, footer, title_of
from muster.views.standing import bias_of, flags_of
from muster.views.words import medals_of

LEADERS_SKILLS = ("Leader", "Tactics")
# A roster's line fills up to this many skills, after all those that the post needs.
SKILLS_SHOWN = 4


class Post(Struct, kw_only=True):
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
    posts: list[Post]
    shared: Chapter
    diary: Chapter
    fallen: Chapter
    notes_title: str = "Notes"

    @property
    def kind(self) -> str:
        return "roster"


def roster_of(group: Unit | Sequence[Member], *, secrets: bool = False, diary: bool = True) -> Roster:
    """`secrets` adds the referee's notes on each person."""
    unit = group if isinstance(group, Unit) else None
    people = list(group.members if isinstance(group, Unit) else group)
    marines = unit.branch is None if unit else all(isinstance(person, Marine) for person in people)
    posts = posts_of(unit, secrets) if unit else [listed_post(person, secrets) for person in people]
    heads = Heads("Post" if unit else "Service")
    if marines:
        heads.upp, heads.abilities, heads.hits = "", "Attributes", ""
        heads.stats = list(marine.SHORT_NAMES.values())
    experience = [f"{unit.experience} troops"] if unit and unit.experience else []
    blank = "marines-E0" if marines else "line-E0"
    return Roster(
        caption="Unit roster" if unit else "Roster",
        name=printable(unit.name) if unit else "The party",
        insignia=(unit and posts[0].insignia) or blank,
        summary=summary_of(people, marines) + (years_of(unit) if unit else []),
        footer=footer(unit, *experience) if unit else "",
        marines=marines,
        heads=heads,
        posts=posts,
        shared=shared_of(people),
        diary=diary_of(unit if diary else None),
        fallen=fallen_of(unit),
    )


def posts_of(unit: Unit, secrets: bool) -> list[Post]:
    seats, wants = unit.seats(), unit.wants_of()
    leads = {element.leader: printable(element.designation) for element in unit.organisation}
    reports = Counter(seat.reports_to for seat in seats)
    last = {seat.reports_to: seat for seat in seats}
    depths: dict[str | None, int] = {None: -1}
    posts = []
    for seat in seats:
        key = seat.post or ""
        if isinstance(seat, Vacancy):
            post = Post(name="Vacant", title="Vacant")
        else:
            post = post_of(seat, wants.get(key, ""), key in leads, secrets)
        post.post, post.role = printable(key), printable(seat.role or "")
        post.depth = depths[key] = depths[seat.reports_to] + 1
        post.element, post.reports, post.last = (
            leads.get(key, ""),
            reports[key],
            last[seat.reports_to] is seat,
        )
        posts.append(post)
    return posts


def listed_post(person: Member, secrets: bool) -> Post:
    """A line for someone in a list, where there are no posts."""
    want = person.search.want if isinstance(person, Life) and person.search else ""
    post = post_of(person, want, False, secrets)
    post.flags += bias_of(person)
    post.role = "Marine"
    if isinstance(person, Life):
        post.role = printable(person.character.branch_name or "Civilian")
        if person.character.status == "dead":
            post.flags.insert(0, "Dead")
    return post


def post_of(person: Member, want: str, leads: bool, secrets: bool) -> Post:
    details = person.details
    post = Post(
        id=person.id,
        name=printable(person.name),
        title=title_of(person),
        callsign=printable(details.callsign) if details else "",
        insignia=insignia_of(person),
        flags=flags_of(person),
        notes=printable(" ".join(details.notes.split())) if details and secrets else "",
    )
    if isinstance(person, Life):
        character = person.character
        post.rank, post.upp, post.age = printable(character.rank or ""), character.upp, character.age
        post.abilities, post.medals = skills_for(person, want, leads), medals_of(character)
        post.hits = soldier.hits_of(soldier.stats_of(character)).tracks
    else:
        post.rank, post.stats = printable(person.rank), marine.stats_of(person)
        post.abilities = ", ".join(map(str, post.stats))
    return post


def skills_for(life: Life, want: str, leads: bool) -> str:
    """Those that the post asks for, then a leader's, then Gun Combat, and then the best of the rest."""
    skills = life.character.skills
    needed = [name for name in skills if name.casefold() in want.casefold()]
    if leads or is_officer(life):
        needed += LEADERS_SKILLS
    first = [name for name in dict.fromkeys([*needed, "Gun Combat"]) if name in skills]
    rest = sorted((name for name in skills if name not in first), key=lambda name: -skills[name])
    shown = [*first, *rest][: max(len(first), SKILLS_SHOWN)]
    return printable(", ".join(f"{name}-{skills[name]}" for name in shown))


def is_officer(person: Member) -> bool:
    if isinstance(person, Life):
        return (person.character.grade or "").startswith("O")
    return person.column == "officer"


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


def years_of(unit: Unit) -> list[str]:
    vacant = [f"{plural(len(unit.vacancies), 'post')} vacant"] if unit.vacancies else []
    return vacant + ([f"{plural(unit.years, 'year')} in the field"] if unit.years else [])
