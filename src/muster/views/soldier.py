"""A soldier's sheet."""

from muster.records.character import CHARACTERISTICS, MEDALS, RIBBONS, Character, levels_in
from muster.records.life import Life
from muster.text.english import plural
from muster.text.quoting import printable
from muster.views.sections import (
    Award,
    AwardList,
    Section,
    Skill,
    Skills,
    Track,
    Tracks,
    fact_section,
    facts_from,
)
from muster.views.sheet import SoldierSheet, Stat, dotted, kit_of, shared_parts
from muster.views.standing import bias_of, caveats_of, fate_of, post_in_words
from muster.views.timeline import Timeline, timeline_of
from muster.views.words import all_with_times, background, land_in_words, rights_in_words, with_times

IN_FULL = ("Strength", "Dexterity", "Endurance", "Intelligence", "Education", "Social Standing")
# The sheet leaves these general, so one with no specialty gets a space to write it in.
GENERAL_SKILLS = ("Gun Combat", "Heavy Weapons", "Blade", "Vehicle")


def soldier_sheet(life: Life, story: bool, log: bool, secrets: bool) -> SoldierSheet:
    character = life.character
    summary = summary_of(life)
    career = timeline_of(life, log) if story else Timeline([], {})
    unranked = "Recruit" if character.status == "unfinished" else character.status.capitalize()
    absent = ["Dead"] if character.status == "dead" else fate_of(life)
    stats, sections = stats_of(character), sections_of(life)
    return SoldierSheet(
        **shared_parts(life, character.rank or "", story, secrets),
        caption=dotted(character.rank or unranked, character.grade),
        insignia=insignia_of(character),
        upp=character.upp,
        summary=summary,
        brief=[post_in_words(life), *summary[:2], *absent] if life.post else [*summary, *bias_of(life)],
        caveats=caveats_of(life),
        stats_title="Characteristics",
        stats=stats,
        sections=sections,
        card=facts_from({"Skills": ", ".join(map(str, skills_of(life))), "Kit": kit_of(life)}),
        hits=hits_of(stats),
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


def insignia_of(character: Character) -> str:
    return f"{'guards' if character.branch == 'guards' else 'line'}-{(character.grade or 'E0').strip()}"


def summary_of(life: Life) -> list[str]:
    character = life.character
    veteran = character.status == "veteran"
    summary = [f"Age {character.age}"]
    if character.branch_name:
        whole = veteran and character.terms
        served = plural(character.terms, "term") if whole else plural(character.years, "year")
        summary += [printable(character.branch_name), served]
    if veteran or character.cash:
        summary.append(f"Cr{character.cash:,}")
    status = "Career in progress" if character.status == "unfinished" else character.status.capitalize()
    return summary + (fate_of(life) or ([] if veteran else [status]))


def stats_of(character: Character) -> list[Stat]:
    return [Stat(*parts) for parts in zip(CHARACTERISTICS, IN_FULL, levels_in(character.upp), strict=True)]


def hits_of(stats: list[Stat]) -> Tracks:
    """Wounds come off the three physical characteristics."""
    return Tracks("Mark off in play", [Track(stat.short, stat.value or 0) for stat in stats[:3]])


def skills_of(life: Life) -> list[Skill]:
    specialties = life.details.specialties if life.details else {}
    skills = []
    for name, level in sorted(life.character.skills.items()):
        specialty = printable(specialties.get(name, ""))
        skills.append(Skill(printable(name), level, specialty, name in GENERAL_SKILLS and not specialty))
    return skills


def awards_of(character: Character) -> list[Award]:
    awards = []
    for key in (*reversed(MEDALS), "wounds", *reversed(RIBBONS)):
        if count := getattr(character.awards, key):
            title = printable(character.award_titles.get(key, key))
            awards.append(
                Award(title if key == "wounds" else with_times(title, count), f"{key}-{count}", key in MEDALS)
            )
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
    awards = awards_of(character)
    goods = {
        "Cash": f"Cr{character.cash:,}" if character.cash else "",
        "Pension": f"Cr{character.pension:,} a year" if character.pension else "",
        "Income": f"Cr{character.estate.income:,} a year" if character.estate.income else "",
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
