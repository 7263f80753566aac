"""The one view of a soldier that every format prints, so that they cannot disagree.

Every string in it is printable, whatever a save held.
"""

from msgspec import Struct, structs

from muster.engine import facts
from muster.records.base import Record
from muster.records.character import Character
from muster.records.life import Life
from muster.records.marine import ATTRIBUTES, Marine
from muster.records.unit import Member
from muster.text.english import plural
from muster.text.quoting import printable
from muster.views.story import Row, rows_of
from muster.wants.vocabulary import LONG_CHARACTERISTICS

CHARACTERISTICS = dict(zip(facts.SLOT_NAMES, map(str.title, LONG_CHARACTERISTICS), strict=False))
# The sheet leaves these general: a specialty is the player's to write in.
GENERAL_SKILLS = ("Gun Combat", "Heavy Weapons", "Blade", "Vehicle")
MEDALS = ("CS", "VSM", "DSM")
COLUMNS = {"enlisted": "Enlisted", "nco": "NCO", "officer": "Officer"}
MARINE_OFFICERS_ABOVE = 9
# How a printed sheet groups the facts.
FACTS_UNDER = {
    "Background": ["Background"],
    "Money and goods": ["Cash", "Pension", "Income", "Possessions"],
    "Land and rights": ["Land", "Rights"],
}


class Stat(Struct):
    short: str
    name: str
    value: int | None


class Skill(Struct):
    name: str
    level: int
    general: bool

    def __str__(self) -> str:
        return f"{self.name}-{self.level}"


class Award(Struct):
    """`art` names its ribbon in `art.py`."""

    key: str
    text: str
    art: str


class Sheet(Struct, kw_only=True):
    """One person. `summary` is the rest of the compact first line, and `brief` is that for a card."""

    kind: str
    name: str
    rank: str
    title: str
    grade: str
    status: str
    upp: str
    age: int | None
    summary: list[str]
    brief: list[str]
    stats: list[Stat]
    skills: list[Skill]
    best_skills: str
    medals: str
    awards: list[Award]
    facts: dict[str, str]
    rows: list[Row]
    insignia: str
    footer: str
    post: str
    role: str


def times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} x{count}"


def counted(things: dict[str, int]) -> str:
    return ", ".join([times(name, count) for name, count in sorted(things.items())])


def footer(record: Record, *notes: str) -> str:
    seed = [] if record.seed is None else [f"seed {record.seed}"]
    text = ", ".join([*seed, *notes, *(["house rules"] if record.rules else [])])
    return printable(text[:1].upper() + text[1:])


def post_of(member: Member) -> str:
    return printable(f"{member.role}, post {member.post}")


def sheet_of(person: Member, story: bool = True, log: bool = False) -> Sheet:
    return life_sheet(person, story, log) if isinstance(person, Life) else marine_sheet(person)


def life_sheet(life: Life, story: bool, log: bool) -> Sheet:
    character = life.character
    skills = skills_of(character)
    wanted = life.search.want if life.search else ""
    # A medic's Medical always shows, and the Gun Combat that everyone has loses any tie.
    best = sorted(
        skills, key=lambda skill: (skill.name not in wanted, -skill.level, skill.name == "Gun Combat")
    )[:3]
    best.sort(key=lambda skill: -skill.level)
    name, rank = printable(life.name), printable(character.rank or "")
    status = "Career in progress" if character.status == "unfinished" else character.status.capitalize()
    summary = summary_of(character, status)
    return Sheet(
        kind="life",
        name=name,
        rank=rank,
        title=f"{rank} {name}".lstrip(),
        grade=character.grade or "",
        status="Recruit" if character.status == "unfinished" else status,
        upp=character.upp,
        age=character.age,
        summary=summary,
        brief=[post_of(life), *summary[:2]] if life.post else summary,
        stats=stats_of(character),
        skills=skills,
        best_skills=", ".join(map(str, best)),
        medals=", ".join([times(key, count) for key in MEDALS if (count := getattr(character.awards, key))]),
        awards=awards_of(character),
        facts=facts_of(character),
        rows=rows_of(life.log, character.age - character.years, log) if story else [],
        insignia=f"{'guards' if character.branch == 'guards' else 'line'}-{(character.grade or 'E0').strip()}",
        footer=footer(life, life.origin),
        post=printable(life.post or ""),
        role=printable(life.role or ""),
    )


def skills_of(character: Character) -> list[Skill]:
    return [
        Skill(printable(name), level, name in GENERAL_SKILLS)
        for name, level in sorted(character.skills.items())
    ]


def stats_of(character: Character) -> list[Stat]:
    return [
        Stat(short, long, None if digit == "?" else int(digit, 16))
        for (short, long), digit in zip(CHARACTERISTICS.items(), character.upp, strict=True)
    ]


def summary_of(character: Character, status: str) -> list[str]:
    summary = [f"Age {character.age}"]
    if character.branch_name:
        whole = character.status == "veteran" and character.terms
        summary += [
            printable(character.branch_name),
            plural(character.terms, "term") if whole else plural(character.years, "year"),
        ]
    if character.status == "veteran" or character.cash:
        summary.append(f"Cr{character.cash:,}")
    return summary if character.status == "veteran" else [*summary, status]


def awards_of(character: Character) -> list[Award]:
    awards = []
    for key in (*MEDALS, "wounds", "command_ribbons", "combat_ribbons"):
        if count := getattr(character.awards, key):
            title = printable(character.award_titles.get(key, key))
            awards.append(Award(key, title if key == "wounds" else times(title, count), f"{key}-{count}"))
    return awards


def facts_of(character: Character) -> dict[str, str]:
    estate = character.estate
    land = [f"{plural(estate.acres_granted, 'acre')} granted"] if estate.acres_granted else []
    land += [f"may buy {plural(estate.acres_may_buy, 'acre')}"] if estate.acres_may_buy else []
    rights = [
        f"Children (up to {estate.children})" if right == "Children" else right for right in character.rights
    ]
    if estate.children and "Children" not in character.rights:
        rights.append(f"Up to {estate.children} children")
    lines = {
        "Background": counted(character.schools) + (f"; {character.honors}" if character.honors else ""),
        "Cash": f"Cr{character.cash:,}" if character.cash else "",
        "Pension": f"Cr{character.pension:,} a year" if character.pension else "",
        "Possessions": counted(character.possessions),
        "Land": "; ".join(land).capitalize(),
        "Income": f"Cr{estate.income:,} a year" if estate.income else "",
        "Rights": "; ".join(rights),
    }
    return {label: printable(text) for label, text in lines.items() if text}


def marine_sheet(marine: Marine) -> Sheet:
    name, rank = printable(marine.name), printable(marine.rank)
    stats = [Stat(key[:3].upper(), key.capitalize(), marine.attributes.get(key)) for key in ATTRIBUTES]
    officer = marine.column == "officer"
    grade = f"O{max(1, marine.seniority - MARINE_OFFICERS_ABOVE)}" if officer else f"E{marine.seniority}"
    summary = ["Marine", f"{COLUMNS[marine.column]} column"]
    return Sheet(
        kind="marine",
        name=name,
        rank=rank,
        title=f"{rank} {name}",
        grade="",
        status="Marine",
        upp="",
        age=None,
        summary=summary,
        brief=[post_of(marine)] if marine.post else summary,
        stats=stats,
        skills=[],
        best_skills="",
        medals="",
        awards=[],
        facts={},
        rows=[structs.replace(row, heading="Rank roll") for row in rows_of(marine.log, 0, lines=True)],
        insignia=f"marines-{grade}",
        footer=footer(marine, marine.origin),
        post=printable(marine.post or ""),
        role=printable(marine.role or ""),
    )


def search_note(lives: int, died: int, turned_away: int, steered: int, found: int = 1) -> str:
    """How many lives a roll took, and whether they were whole."""
    parts = [f"{died:,} died", f"{turned_away:,} {'was' if turned_away == 1 else 'were'} turned away"]
    lost = " and ".join(part.replace("0", "none", part.startswith("0")) for part in parts)
    if lives == 1:
        return "The first recruit: none died or were turned away before this one."
    if not steered:
        return (
            f"It took {lives:,} whole lives: {lost} {'before this one' if found == 1 else 'along the way'}."
        )
    who = "This one was" if found == 1 else f"{steered:,} of {found:,} {'was' if steered == 1 else 'were'}"
    return (
        f"It took {lives:,} lives; of the whole ones, {lost}. "
        f"{who} steered: the closest life was cut and relived, with fair dice."
    )
