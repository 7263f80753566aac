"""The view of a unit or a list of people that every format prints: its lines, and the chapters after them."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import msgspec
from msgspec import Struct

from muster.english import capitalised, listed, plural
from muster.errors import printable
from muster.flavour.actions import shared_actions
from muster.model.campaign import OURS, Campaign, Unit, Vacancy
from muster.model.life import Conditions, Life, Outsider
from muster.model.marine import Marine
from muster.model.member import Member, as_shown, is_officer, is_present, plain_role, profile, status_of
from muster.render.art import stored_keys
from muster.render.character_sheet import (
    SHORT_NAMES,
    Stat,
    footer,
    hit_points_in_words,
    hits_of,
    insignia_of,
    marine_stats,
    skills_in_words,
    title_of,
)
from muster.render.sheet_parts import Track, bias_of, flags_of, medals_of, sentences
from muster.render.timeline import action_words
from muster.rules.rulebook import person_words, stored_text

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
        abilities: Their skills: a soldier's that matter to the post first, and a Marine's best first.
        stats: For a Marine, the attributes one by one. `hit_points` are theirs when whole, in words.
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
    hit_points: str = ""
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
            post.abilities = skills_for(as_shown(seat), needed, key in leads, SKILLS_SHOWN)
        post.post, post.role = printable(key), printable(seat.role or "")
        post.depth = depths[key] = depths[seat.reports_to] + 1
        post.element, post.reports = leads.get(key, ""), reports[key]
        post.last = last[seat.reports_to] is seat
        posts.append(post)
    return posts


def listed_post(person: Member, secrets: bool, every_skill: bool) -> RosterLine:
    """A line for someone in a list, where there are no posts."""
    post = post_of(person, secrets)
    post.role = printable(service_of(person) or "Civilian")
    post.flags += bias_of(person)
    if isinstance(person, Life):
        shown, search = as_shown(person), person.search
        needed = skills_wanted(person, search.want, search.conditions) if search else []
        most = len(shown.character.skills) if every_skill else SKILLS_SHOWN
        post.abilities = skills_for(shown, needed, False, most)
        if person.character.status == "dead":
            post.flags.insert(0, "Dead")
    return post


def service_of(person: Member) -> str | None:
    if isinstance(person, Marine):
        return "Marine"
    if isinstance(person, Outsider):
        return person.career
    return (plain_role(person.role) or "Irregular") if person.irregular else person.character.branch_name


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
        character = as_shown(person).character
        post.rank, post.upp, post.age = printable(character.rank or ""), character.upp, character.age or None
        post.medals = medals_of(character)
        post.hits = hits_of(person).tracks
    else:
        post.rank, post.stats = printable(person.rank), marine_stats(person)
        post.abilities, post.hit_points = skills_in_words(person), hit_points_in_words(person)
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


@lru_cache(maxsize=8)
def roster_skills(rules_json: bytes) -> dict[str, list[str]]:
    """The skills that a sheet puts on a roster, for "leaders" and "always"."""
    rules = msgspec.json.decode(rules_json)
    places = {
        name: stored_text(rules, "skills", name, "roster") for name in sorted(stored_keys(rules, "skills"))
    }
    return {place: [name for name in places if places[name] == place] for place in ("leaders", "always")}


def skills_for(life: Life, needed: list[str], leads: bool, shown: int) -> str:
    """Those that are needed, then those that the sheet puts on a roster, and then the best of the rest."""
    skills = life.character.skills
    places = ["leaders"] * (leads or life.character.grade not in JUNIOR_GRADES) + ["always"]
    marked = roster_skills(msgspec.json.encode(life.rules))
    usual = [name for place in places for name in marked[place]]
    first = [name for name in dict.fromkeys([*needed, *usual]) if name in skills]
    rest = sorted((name for name in skills if name not in first), key=lambda name: (-skills[name], name))
    return printable(
        ", ".join(f"{name}-{skills[name]}" for name in first + rest[: max(shown - len(first), 0)])
    )


# A party's sheet lists all that its people share. More than this many get only their largest actions.
PARTY = 12
MOST_ACTIONS = 4
MOST_NAMES = 5


class ChapterEntry(Struct):
    """`art` names a drawing to set beside it, if it has one. A year's `table` follows its paragraphs."""

    heading: str
    paragraphs: list[str]
    art: str = ""
    table: Sequence[tuple[str, str]] = ()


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


def diary_of(campaign: Campaign, last: int | None = None, numbered: bool = False) -> Chapter:
    from muster.campaigns.account import recap

    entries = [
        ChapterEntry(part.heading, part.paragraphs, table=part.table)
        for part in recap(campaign, last, numbered=numbered)
        if part.heading or part.paragraphs
    ]
    return Chapter(printable(campaign.name), entries or [ChapterEntry("", ["The diary is empty."])])


def epitaph(person: Member) -> ChapterEntry:
    from muster.campaigns.account import departure_words

    about = [person.role]
    if isinstance(person, Life):
        character = as_shown(person).character
        about += [f"aged {character.age}" if character.age else "", medals_of(character)]
    text = sentences([", ".join(filter(None, about)), departure_words(person)])
    return ChapterEntry(title_of(person), [printable(text)], insignia_of(person))


class Heads(Struct):
    post: str
    name: str = "Name and rank"
    upp: str = "UPP"
    abilities: str = "Skills and medals"
    hits: str = "Mark off in play"
    stats: list[str] = []


class Roster(Struct, kw_only=True, tag="roster", tag_field="kind"):
    """`marines` is for a roster that has only Marines, and so no UPPs. `campaign` is whose `diary` it has.

    `opens` names the campaign that it begins, for a format that prints no `caption`.
    """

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
    campaign: str = ""
    opens: str = ""
    notes: list[str] = []
    notes_title: str = "Notes"
    kind = "roster"


def rosters_of(campaign: Campaign, *, secrets: bool = False, diary: bool = True) -> list[Roster]:
    """One for each unit, and one for each side's other people, ours first. The last has the diary.

    It shows every side that it is given: a handout is made from the copy `for_players`.
    """
    rosters = [roster for side in campaign.sides() for roster in side_rosters(campaign, side, secrets)]
    if not isinstance(campaign, Unit):
        for roster in rosters:
            roster.caption = roster.caption if roster.name == campaign.name else printable(campaign.name)
        rosters[0].opens = "" if rosters[0].name == campaign.name else printable(campaign.name)
        rosters[0].notes[:0] = map(printable, campaign.notes.splitlines() if secrets else [])
    if campaign.purse:
        rosters[0].summary.append(f"Cr{campaign.purse:,} in the purse")
    if diary and campaign.diary:
        rosters[-1].diary.entries, rosters[-1].campaign = diary_of(campaign).entries, printable(campaign.name)
    return rosters


def side_rosters(campaign: Campaign, side: str, secrets: bool) -> list[Roster]:
    """The dead who were in no unit join the last one's roll of the fallen."""
    rosters = [roster_of(unit, secrets=secrets) for unit in campaign.all_units() if unit.side == side]
    people = [person for person in campaign.people if person.side == side]
    living = [person for person in people if status_of(person) != "dead"]
    if living or (not rosters and (people or not (campaign.people or campaign.all_units()))):
        others = roster_of(living, secrets=secrets)
        others.name = printable(side or ("Also with us" if rosters else campaign.name))
        others.footer = footer(campaign, secrets)
        rosters.append(others)
    if rosters:
        rosters[-1].fallen.entries += [epitaph(person) for person in people if status_of(person) == "dead"]
    standing = "Hidden side" if campaign.is_hidden(side) else "Another side"
    for roster in rosters if side != OURS else []:
        roster.summary.insert(0, standing if roster.name == side else printable(f"{standing}: {side}"))
    return rosters


def fight_rosters(group: Campaign | list[Member], secrets: bool) -> list[Roster]:
    """Those who are present, by side, each with what a fight needs in place of their skills."""
    from muster.campaigns.account import rules_of
    from muster.render.fight import fighter

    if isinstance(group, Campaign):
        people, rules = group.active(), rules_of(group)
        rosters = rosters_of(group, secrets=secrets, diary=False)
    else:
        people, rules, rosters = group, None, []
        sides = sorted({person.side for person in people})
        for side in sides:
            rosters.append(roster_of([person for person in people if person.side == side], secrets=secrets))
            rosters[-1].name = printable(side) or ("Our side" if len(sides) > 1 else "The fight")
    present = {person.id: person for person in people if is_present(person)}
    for roster in rosters:
        roster.posts = [post for post in roster.posts if post.id in present]
        for post in roster.posts:
            person = present[post.id]
            post.role, post.flags = printable(person.role or post.role), flags_of(person, places=False)
            post.abilities = fighter(person, rules).in_words()
            post.stats, post.hit_points, post.medals, post.depth = [], "", "", 0
        roster.marines, roster.heads = False, Heads("Role", abilities="Points, weapons and armour")
        roster.summary = [f"{len(roster.posts):,} present"]
        roster.missing = roster.shared = roster.fallen = Chapter("", [])
    return rosters


def roster_of(group: Unit | Sequence[Member], *, secrets: bool = False) -> Roster:
    """Of one unit's own posts, or of a list. `secrets` adds the referee's notes, and the seed."""
    unit = group if isinstance(group, Unit) else None
    people = list(group.members if isinstance(group, Unit) else group)
    marines = unit.ruleset == "marines" if unit else {*map(type, people)} == {Marine}
    party = len(people) <= PARTY
    posts = posts_of(unit, secrets) if unit else [listed_post(person, secrets, party) for person in people]
    heads = Heads("Post" if unit else "Service")
    if marines:
        heads.abilities, heads.stats = "Attributes, hit points and skills", list(SHORT_NAMES.values())
    experience = [f"{unit.experience} unit"] if unit and unit.experience else []
    blank = "marines-E0" if marines else "line-E0"
    former = unit.former if unit else []
    absent = [person for person in former if person.fate in ("missing", "away")]
    absences = sorted({person.fate or "" for person in absent}, reverse=True)
    return Roster(
        caption="Unit roster" if unit else "Roster",
        name=printable(unit.name) if unit else "The party" if party else "Personnel",
        insignia=next((post.insignia for post in posts if post.insignia), blank),
        summary=summary_of(people, marines) + (campaign_of(unit) if unit else []),
        footer=footer(unit, secrets, *experience) if unit else "",
        marines=marines,
        heads=heads,
        posts=posts,
        missing=Chapter(capitalised(listed(absences, "and")), list(map(epitaph, absent))),
        shared=shared_of(people),
        diary=Chapter("Diary", []),
        fallen=Chapter("Roll of the fallen", [epitaph(each) for each in former if status_of(each) == "dead"]),
        notes=[printable(line) for line in unit.notes.splitlines()] if unit and secrets else [],
    )


def summary_of(people: list[Member], marines: bool) -> list[str]:
    down = sum(profile(person).is_down for person in people if person.effects and is_present(person))
    casualties = [f"{down:,} down"] if down else []
    if not people or any(person.irregular or isinstance(person, Outsider) for person in people):
        return [plural(len(people), "person", "people"), *casualties]
    characters = [as_shown(person).character for person in people if isinstance(person, Life)]
    officers = sum(map(is_officer, people))
    civilians = sum(character.grade is None for character in characters)
    enlisted = len(people) - officers - civilians
    ranks = [plural(officers, "officer")] * bool(officers) + [f"{enlisted:,} enlisted"] * bool(enlisted)
    ranks += [plural(civilians, "civilian")] if civilians else []
    nouns = {person_words(person.rules) for person in people}
    noun = (
        ("Marine", None) if marines else ("person", "people") if civilians or len(nouns) > 1 else min(nouns)
    )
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
    return summary + casualties


def losses_of(unit: Unit) -> str:
    lost = Counter("killed" if status_of(person) == "dead" else person.fate for person in unit.former)
    return ", ".join(f"{lost[why]:,} {why}" for why in ("killed", "missing", "away") if lost[why])


def campaign_of(unit: Unit) -> list[str]:
    vacant = f"{plural(len(unit.vacancies), 'post')} vacant" if unit.vacancies else ""
    years = f"{plural(unit.years, 'year')} in the field" if unit.years else ""
    return [part for part in (vacant, years, losses_of(unit)) if part]
