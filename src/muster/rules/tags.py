"""What is true of a person, in the words that the lists of looks, manners, motives and hooks are kept under."""

from functools import cache

from msgspec import Struct

from muster.engine.log import events_with
from muster.model.character import Character, levels_in
from muster.model.events import Code
from muster.model.life import Life
from muster.model.marine import Marine
from muster.model.member import is_officer
from muster.model.person import Person
from muster.rules.career_sheet import Sheets


class Band(Struct):
    """A fact that holds while a number is from `low` to `high`."""

    fact: str
    low: int
    high: int


# For STR, DEX, END, INT, EDU and SOC.
UPP_BANDS = (
    (Band("small", 1, 3), Band("middling", 4, 8), Band("big", 9, 15)),
    (Band("clumsy", 1, 5), Band("quick", 11, 15)),
    (Band("frail", 1, 4), Band("tough", 10, 15)),
    (Band("slow", 1, 4), Band("clever", 11, 15)),
    (Band("unschooled", 1, 4), Band("learned", 10, 15)),
    (Band("low status", 1, 2), Band("high status", 10, 15)),
)
AGE_BANDS = (Band("young", 0, 22), Band("older", 42, 999))
GRADE_BANDS = {
    "E": (Band("private", 1, 2), Band("nco", 5, 99)),
    "O": (Band("officer", 1, 99), Band("general", 7, 99)),
}
MARINE_BANDS = {
    "dexterity": (Band("clumsy", 0, 5), Band("quick", 16, 99)),
    "charisma": (Band("abrasive", 0, 5), Band("charming", 16, 99)),
    "intelligence": (Band("slow", 0, 5), Band("clever", 16, 99)),
}
MARINE_SIZES = (Band("small", 0, 8), Band("middling", 8, 14), Band("big", 14, 99))
FROM_EVENTS: dict[Code, str] = {
    "refused_by_academy": "refused by the Academy",
    "dropped_out": "dropped out",
    "ejected": "ejected",
    "cheated": "cheated",
    "refused_reenlistment": "refused reenlistment",
    "must_reenlist": "ordered to reenlist",
    "refused_by_guards": "refused by the Guards",
    "demoted": "demoted",
    "table": "played",
}
TELLING_EVENTS = frozenset(FROM_EVENTS)
# The built-in lists use these schools' names, so they stay valid keys when house rules rename a school.
SCHOOLS = ("Commando School", "Intelligence School", "OCS", "Procurement")
# fmt: off
OTHER_FACTS = (
    "any", "veteran", "serving", "dead", "civilian", "marine", "served", "combat", "no combat", "combat command",
    "wounded", "often wounded", "decorated", "CS", "pension", "estate", "rich", "poor", "in the ranks",
    "living", "in the Corps",
)
# fmt: on
RICH = 50_000
# The blanks that a line may have.
PLACE, ACTION = "{place}", "{action}"
# Ends a line that a setting may leave out.
COMIC = " #comic"


def known_tags(rules: Sheets) -> set[str]:
    """Every key that a list may have under these rules."""
    bands = [*UPP_BANDS, AGE_BANDS, *GRADE_BANDS.values(), *MARINE_BANDS.values()]
    words = rules.words
    return {
        *OTHER_FACTS,
        *SCHOOLS,
        *FROM_EVENTS.values(),
        *[band.fact for each in bands for band in each],
        *rules.document["branches"],
        *rules.skills,
        *[f"{skill}-2" for skill in rules.skills],
        *[f"owns {thing}" for thing in rules.possessions],
        *[name for name, group in zip(words.names, words.groups, strict=True) if group == "school"],
    }


def tags_of(person: Person, leeway: int = 0) -> list[str]:
    """With `leeway`, a number may be that far outside its band: one more point of STR changes nobody's build."""
    if isinstance(person, Marine):
        return marine_facts(person, leeway)
    assert isinstance(person, Life)
    character = person.character
    upp = character.upp
    facts = [character.status, *age_facts(character.age, leeway)]
    if character.status != "dead":
        facts.append("living")
    # In halves, so that there are few enough to remember.
    facts += upp_facts(upp[:3], 0, leeway) + upp_facts(upp[3:], 3, leeway)
    facts += dict.fromkeys([FROM_EVENTS[event.code] for event in events_with(person, TELLING_EVENTS)])
    if character.branch == "guards" and "refused by the Guards" in facts:
        facts.remove("refused by the Guards")
    if character.estate.acres_granted:
        facts.append("estate")
    if character.years:
        facts += service_facts(character, leeway)
        # Nobody knows but the referee whether a year played at the table saw fighting.
        if character.years > 1 and not character.award_titles and "played" not in facts:
            facts.append("no combat")
    return facts


def within(number: int, bands: tuple[Band, ...], leeway: int) -> list[str]:
    return [band.fact for band in bands if band.low - leeway <= number <= band.high + leeway]


@cache
def age_facts(age: int, leeway: int) -> list[str]:
    return within(age, AGE_BANDS, 2 * leeway)


@cache
def upp_facts(digits: str, first: int, leeway: int) -> list[str]:
    levels = enumerate(levels_in(digits), first)
    return [fact for place, level in levels if level for fact in within(level, UPP_BANDS[place], leeway)]


@cache
def grade_facts(grade: str, leeway: int) -> list[str]:
    return within(int(grade[1:]), GRADE_BANDS[grade[0]], leeway)


def service_facts(character: Character, leeway: int) -> list[str]:
    awards, skills = character.awards, character.skills
    facts = ["served", character.branch or "", *grade_facts(character.grade or "E1", leeway)]
    facts += [*skills, *[f"{skill}-2" for skill in skills if skills[skill] >= 2], *character.schools]
    if awards.combat_ribbons:
        facts.append("combat")
    if awards.command_ribbons:
        facts.append("combat command")
    if awards.wounds:
        facts += ["wounded", "often wounded"] if awards.wounds >= 3 else ["wounded"]
    if any(awards.medals.values()):
        facts += ["decorated", "CS"] if awards.get("CS") else ["decorated"]
    if character.status == "serving" and (character.grade or "").startswith("E"):
        facts.append("in the ranks")
    if character.status == "veteran":
        facts += [f"owns {thing}" for thing in character.possessions]
        if character.pension:
            facts.append("pension")
        if character.cash >= RICH:
            facts.append("rich")
        if not (character.cash or character.pension or character.estate.income):
            facts.append("poor")
    return facts


def marine_facts(marine: Marine, leeway: int) -> list[str]:
    attributes = marine.attributes
    facts = ["marine", "in the Corps", "living", "serving", "served"]
    for name, bands in MARINE_BANDS.items():
        facts += within(attributes[name], bands, leeway)
    # A size is told only where Strength and Build agree on it.
    by_strength = within(attributes["strength"], MARINE_SIZES, leeway)
    facts += [size for size in within(attributes["build"], MARINE_SIZES, leeway) if size in by_strength]
    if not is_officer(marine):
        facts.append("in the ranks")
    if marine.column != "enlisted":
        facts.append(marine.column)
    elif marine.seniority <= 2 + leeway:
        facts.append("private")
    return facts
