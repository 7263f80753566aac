"""A person's character sheet: the view that every format prints, so that they cannot disagree."""

from typing import TypedDict

from msgspec import Struct

from muster.english import capitalised, plural
from muster.errors import printable
from muster.flavour.kit import specialties_of
from muster.model.character import IN_FULL, RIBBONS, Character, levels_in
from muster.model.life import Life, Outsider
from muster.model.marine import ATTRIBUTES, Marine, best_first, marine_numbers, percentages
from muster.model.member import Member, as_shown, drawn_details, profile, rank_of
from muster.model.person import Details
from muster.model.record import Record
from muster.render.art import insignia_name, ribbon_name
from muster.render.sheet_parts import (
    Award,
    AwardList,
    Blanks,
    Fact,
    Facts,
    Section,
    Skill,
    Skills,
    Track,
    Tracks,
    Weapons,
    all_with_times,
    background,
    bias_of,
    caveats_of,
    fact_section,
    facts_from,
    fate_of,
    land_in_words,
    notices_of,
    post_in_words,
    rights_in_words,
    sentences,
    with_times,
)
from muster.render.timeline import Timeline, TimelineRow, rows_of, timeline_of
from muster.rules.rulebook import rules_in_brief, rules_to_show, stored_rules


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
        in_play: What a Marine's player marks and fills in.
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
    caveats: list[Fact] = []
    stats_title: str
    stats: list[Stat]
    traits: Facts | None
    biography: Facts | None
    sections: list[Section]
    in_play: list[Section] = []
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
    """For choosing a size of type, `lines` is the fewest that its longer column can have. A PDF sets `is_short`."""

    upp: str
    career: Timeline
    lines: int
    is_short: bool = False
    upp_title: str = "UPP"


class MarineSheet(Sheet, kw_only=True, tag="marine"):
    """`working` is the rank roll in one line."""

    working: str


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


def shared_parts(person: Member, story: bool, secrets: bool) -> Shared:
    details = person.details
    notes = details.notes.splitlines() if details and secrets else []
    return Shared(
        name=printable(person.name),
        callsign=printable(details.callsign) if details else "",
        rank=printable(rank_of(person)),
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
    if drawn_details(person) is None or person.irregular or isinstance(person, Outsider):
        return None
    from muster.flavour.biography import biography

    return Facts("Biography", facts_from({"Biography": biography(person)}))


def kit_of(person: Member) -> str:
    return printable(", ".join(person.details.kit)) if person.details else ""


def credits_of(amount: int, how_often: str = "") -> str:
    return f"Cr{amount:,}{how_often}" if amount else ""


def footer(record: Record, secrets: bool, *notes: str) -> str:
    """The seed is a secret, since it would roll the motives and hooks again."""
    seed = [f"seed {record.seed}"] if secrets and record.seed is not None else []
    return printable(capitalised(", ".join([*seed, *notes, *rules_in_brief(record.rules)])))


def soldier_sheet(life: Life, story: bool, log: bool, secrets: bool) -> SoldierSheet:
    # An irregular's service is all ranks and medals, so it is shown only with its throws.
    career = timeline_of(life, log) if story and (log or not life.irregular) else Timeline([], {})
    shared, hits = shared_parts(life, story, secrets), hits_of(life)
    life = as_shown(life)
    character, summary = life.character, summary_of(life)
    unranked = "Recruit" if character.status == "unfinished" else character.status.capitalize()
    absent = ["Dead"] if character.status == "dead" else fate_of(life)
    sections = sections_of(life)
    return SoldierSheet(
        **shared,
        caption=printable(" · ".join(filter(None, [character.rank or unranked, character.grade]))),
        insignia=insignia_name(life),
        upp=character.upp,
        summary=summary,
        brief=[post_in_words(life), *summary[:2], *absent] if life.post else [*summary, *bias_of(life)],
        caveats=caveats_of(life),
        stats_title="Characteristics",
        stats=soldier_stats(character),
        sections=sections,
        card=facts_from({"Skills": ", ".join(map(str, skills_of(life))), "Kit": kit_of(life)}),
        hits=hits,
        career=career,
        lines=lines_in(career, sections),
        throws_title="Every throw",
        throws=career.rows if log else [],
    )


def lines_in(career: Timeline, sections: list[Section]) -> int:
    rows = sum(
        (row.stage == "year" or bool(row.results)) + bool(row.action or row.ribbons) for row in career.rows
    )
    beside = sum(2 + len(section.items() or section.as_facts()) for section in sections)
    return max(rows, beside)


def summary_of(life: Life) -> list[str]:
    character = life.character
    veteran = character.status == "veteran"
    summary = [f"Age {character.age}"] if character.age else []
    if isinstance(life, Outsider):
        parts = [life.career, character.terms and plural(character.terms, "term"), credits_of(character.cash)]
        return summary + [printable(part) for part in parts if part] + fate_of(life)
    if character.branch_name and not life.irregular:
        whole = veteran and character.terms
        served = plural(character.terms, "term") if whole else plural(character.years, "year")
        summary += [printable(character.branch_name), served]
    if veteran or character.cash:
        summary.append(f"Cr{character.cash:,}")
    status = "Career in progress" if character.status == "unfinished" else character.status.capitalize()
    return summary + (fate_of(life) or ([] if veteran else [status]))


def soldier_stats(character: Character) -> list[Stat]:
    return [Stat(*parts) for parts in zip(IN_FULL, IN_FULL.values(), levels_in(character.upp), strict=True)]


def hits_of(person: Member) -> Tracks:
    """A box for each point that is left, in each place that can be hurt."""
    tracks = [Track(place, points.left) for place, points in profile(person).points.items()]
    return Tracks("Hit points" if isinstance(person, Marine) else "Mark off in play", tracks)


def skills_of(life: Life) -> list[Skill]:
    specialties = life.details.specialties if life.details else {}
    # The sheet leaves these general, so one with no specialty gets a space to write it in.
    general = specialties_of(rules_to_show(life.rules)).tables
    skills = []
    for name, level in sorted(life.character.skills.items()):
        specialty = printable(specialties.get(name, ""))
        skills.append(Skill(printable(name), level, specialty, name in general and not specialty))
    return skills


def awards_of(life: Life) -> list[Award]:
    character, awards = life.character, []
    for key in (*reversed(character.awards.medals), "wounds", *reversed(RIBBONS)):
        if count := character.awards[key]:
            title = printable(character.award_titles.get(key, key))
            text = title if key == "wounds" else with_times(title, count)
            awards.append(Award(text, ribbon_name(life, key, count), key in character.awards.medals))
    return awards


def possessions_of(life: Life) -> dict[str, int]:
    """A Gun or a Blade goes by the name of the weapon, if it has one."""
    weapons = life.details.weapons if life.details else {}
    return {
        f"{name} ({weapons[name]})" if weapons.get(name) else name: count
        for name, count in life.character.possessions.items()
    }


def sections_of(life: Life) -> list[Section]:
    character = life.character
    awards = awards_of(life)
    goods = {
        "Cash": credits_of(character.cash),
        "Pension": credits_of(character.pension, " a year"),
        "Income": credits_of(character.estate.income, " a year"),
        "Possessions": all_with_times(possessions_of(life)),
    }
    return [
        Skills("Skills", skills_of(life)),
        *([AwardList("Awards", awards)] if awards else []),
        *fact_section("Kit", {"Kit": kit_of(life)}),
        *fact_section("Background", {"Background": background(character.schools, character.honors)}),
        *fact_section("Money and goods", goods),
        *fact_section(
            "Land and rights", {"Land": land_in_words(character), "Rights": rights_in_words(character)}
        ),
    ]


COLUMNS = {"enlisted": "Enlisted", "nco": "NCO", "officer": "Officer"}
# The drawing for each of the sheet's ranks, lowest first. E2 is one chevron.
INSIGNIA = {
    "private": "E0",
    "private_first_class": "E1",
    "lance_corporal": "E2",
    "corporal": "E3",
    "sergeant": "E4",
    "staff_sergeant": "E5",
    "gunnery_sergeant": "E6",
    "master_sergeant": "E7",
    "sergeant_major": "E9",
    "2nd_lieutenant": "O1",
    "1st_lieutenant": "O2",
    "captain": "O3",
    "major": "O4",
}
SHORT_NAMES = {key: key[:3].upper() for key in ATTRIBUTES}
SKILL_LINES = 12


def marine_sheet(marine: Marine, story: bool, log: bool, secrets: bool) -> MarineSheet:
    from muster.render.fight import fighter

    summary = ["Marine", f"{COLUMNS[marine.column]} column", *fate_of(marine)]
    numbers = marine_numbers(marine)
    kit, now = kit_of(as_shown(marine)), profile(marine)
    skills = [Skill(printable(name), level, percent=True) for name, level in best_first(now.skills).items()]
    weapons = fighter(marine).weapons
    arms = [Fact(printable(each.name), each.notes()) for each in weapons]
    hits = hits_of(marine)
    body = {
        "Mass": f"{numbers.mass} kg",
        "Throws": f"{numbers.throwing_range} m",
        "Load": f"{numbers.load} kg",
    }
    unspent = unspent_in_words(marine)
    in_play: list[Section] = [hits, *([Blanks("Unspent", unspent, SKILL_LINES, "%")] if unspent else [])]
    sections = [
        *([Skills("Skills", skills)] if skills else []),
        *([Weapons("Weapons", arms)] if arms else []),
        *fact_section("Body", body),
        *fact_section("Kit", {"Kit": kit}),
        *fact_section("Money", {"Money": credits_of(now.cash)}),
    ]
    armed = {each.name for each in weapons}
    on_card = {
        "Skills": skills_in_words(marine),
        "Weapons": ", ".join(map(str, weapons)),
        "Kit": ", ".join(with_times(item, count) for item, count in now.items.items() if item not in armed),
    }
    return MarineSheet(
        **shared_parts(marine, story, secrets),
        caption=printable(marine.rank),
        insignia=marine_insignia(marine),
        summary=summary,
        brief=[post_in_words(marine), *fate_of(marine)] if marine.post else summary,
        stats_title="Attributes",
        stats=marine_stats(marine),
        sections=sections,
        card=facts_from(on_card | body),
        hits=hits,
        in_play=in_play,
        throws_title="Rank roll",
        throws=rows_of(marine.log, 0, lines=True) if log else [],
        working=working_of(marine),
    )


def working_of(marine: Marine) -> str:
    """As in "INT + CHA 26, d10s 5+1 and 8+1: Master Sergeant"."""
    throws = [
        "+".join(map(str, [*each.dice, *(dm for _, dm in each.dms)])) for each in marine.log if each.dice
    ]
    total = marine.attributes["intelligence"] + marine.attributes["charisma"]
    rolled = [each.what for each in marine.log if each.code == "marine_rank"]
    dice = f"d10{'s' if len(throws) > 1 else ''} {' and '.join(throws)}"
    return printable(f"INT + CHA {total}, {dice}: {rolled[0] if rolled else marine.rank}")


def unspent_in_words(marine: Marine) -> str:
    return "" if marine.unspent == 0 else f"{marine.unspent or '2d10 x 10'} points to spend"


def skills_in_words(marine: Marine) -> str:
    return printable(", ".join(filter(None, [percentages(profile(marine).skills), unspent_in_words(marine)])))


def hit_points_in_words(marine: Marine) -> str:
    """When whole. All four limbs have the same."""
    points = marine_numbers(marine).hit_points
    return f"Head {points['Head']}, Torso {points['Torso']}, Limbs {points['Left arm']}"


def marine_stats(marine: Marine) -> list[Stat]:
    return [Stat(short, key.capitalize(), marine.attributes.get(key)) for key, short in SHORT_NAMES.items()]


def marine_insignia(marine: Marine) -> str:
    """A rank that house rules add wears the insignia of the sheet's rank below it."""
    ranks = list(INSIGNIA)
    if "marines" in marine.rules:
        ranks = list(stored_rules({"marines": marine.rules["marines"]}).marines.titles)
    reached = [INSIGNIA[rank] for rank in ranks[: marine.seniority] if rank in INSIGNIA]
    return f"marines-{reached[-1] if reached else 'E0'}"


def sheet_of(
    person: Member, *, log: bool = False, secrets: bool = False, story: bool = True
) -> SoldierSheet | MarineSheet:
    """`log` adds every throw, and `secrets` the referee's. Without `story` there is no career or biography."""
    if isinstance(person, Life):
        return soldier_sheet(person, story, log, secrets)
    return marine_sheet(person, story, log, secrets)


def insignia_of(person: Member) -> str:
    return insignia_name(as_shown(person)) if isinstance(person, Life) else marine_insignia(person)
