"""What is true of a person, in the words that the lists of looks, manners, motives and hooks are kept under."""

import re
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from muster.engine.log import events_with
from muster.model.character import CHARACTERISTICS, COMMON_AWARDS, Character, levels_in
from muster.model.events import Code, Event
from muster.model.life import Life
from muster.model.marine import Marine
from muster.model.member import is_officer
from muster.model.person import Person
from muster.rules.career_sheet import Sheets
from muster.rules.sheet_words import words_of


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
    "dropped_out": "dropped out",
    "ejected": "ejected",
    "cheated": "cheated",
    "refused_reenlistment": "refused reenlistment",
    "must_reenlist": "ordered to reenlist",
    "demoted": "demoted",
    "table": "played",
}
# Each of these gives "refused by" and whoever refused.
REFUSALS = ("refused_by_college", "refused_by_academy", "refused_by_guards")
TELLING_EVENTS = frozenset({*FROM_EVENTS, *REFUSALS})
# fmt: off
OTHER_FACTS = (
    "any", "veteran", "serving", "dead", "civilian", "marine", "served", "combat", "no combat", "combat command",
    "wounded", "often wounded", "decorated", "pension", "estate", "rich", "poor", "in the ranks",
    "living", "in the Corps",
)
# fmt: on
RICH = 50_000
# The blanks that a line may have.
PLACE, ACTION = "{place}", "{action}"
# Ends a line that a setting may leave out.
COMIC = " #comic"
CLAIM = re.compile(r"(not )?(.*?)(?: ([0-9]{1,4})( or more| or less)?)?")
# What a sentence of a biography may claim, beside an event's code and whatever its topic's own sentences claim.
# fmt: off
COMMON_CLAIMS = (
    *CHARACTERISTICS, "logged", "unfinished", "still serving", "missing", "by choice", "unscathed", "terms",
    "actions", "count", "running", "in combat", "first action", "after an action", "took a risk",
)
# The same for its blanks.
COMMON_BLANKS = (
    "name", "they", "them", "their", "who", "they_were", "they_are", "they_have", "who_was", "who_is", "who_has",
    "service", "branch", "title", "rank", "post", "count", "often", "years", "age", "nth", "place", "where",
    "action", "first_place", "first_action",
)
# fmt: on


# A claim's name for each event whose code is named after one sheet's school.
CODES: dict[str, Code] = {
    "graduated_yearly": "graduated_academy",
    "graduated_one_throw": "graduated_college",
    "refused_by_yearly": "refused_by_academy",
    "refused_by_one_throw": "refused_by_college",
    "passed_course": "rotc",
}


class Claim(NamedTuple):
    """That a fact is so, or that it is a number from `low` to `high`. It may be denied."""

    fact: str
    is_denied: bool = False
    low: int | None = None
    high: int | None = None

    def holds(self, value: object) -> bool:
        if self.low is None and self.high is None:
            return bool(value) != self.is_denied
        if not isinstance(value, int):
            return False
        return ((self.low or 0) <= value and (self.high is None or value <= self.high)) != self.is_denied


def claims_in(key: str) -> tuple[Claim, ...]:
    """Those of a list's key, as in "count 3 or more, not still serving"."""
    claims = []
    for part in key.split(",") if key != "any" else []:
        found = CLAIM.fullmatch(" ".join(part.split()))
        assert found
        number = int(found[3]) if found[3] else None
        low, high = None if found[4] == " or less" else number, None if found[4] == " or more" else number
        claims.append(Claim(CODES.get(found[2], found[2]), bool(found[1]), low, high))
    return tuple(claims)


def known_tags(rules: Sheets) -> set[str]:
    """Every key that a list may have under these rules."""
    bands = [*UPP_BANDS, AGE_BANDS, *GRADE_BANDS.values(), *MARINE_BANDS.values()]
    words = rules.words
    return {
        *OTHER_FACTS,
        *[f"refused by {school.in_text}" for school in rules.tables.schools],
        *[key for key in rules.document["awards"] if key not in COMMON_AWARDS],
        # The built-in lists' keys stay valid when house rules rename what they are for.
        *[special["name"] for special in rules.printed.get("specials", {}).values()],
        *[
            f"refused by {rules.printed[key].get('in_text')}"
            for key in rules.printed.get("sheet", {}).get("schools", [])
        ],
        *[
            f"refused by the {branch['name']}"
            for sheet in (rules.document, rules.printed)
            for branch in sheet.get("branches", {}).values()
            if branch.get("elite")
        ],
        *FROM_EVENTS.values(),
        *[band.fact for each in bands for band in each],
        *rules.document["branches"],
        *rules.skills,
        *[f"{skill}-2" for skill in rules.skills],
        *[f"owns {thing}" for thing in rules.possessions],
        *[name for name, group in zip(words.names, words.groups, strict=True) if group == "school"],
    }


def tags_of(person: Person, rules: Sheets, leeway: int = 0) -> list[str]:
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
    facts += dict.fromkeys([event_fact(event, rules) for event in events_with(person, TELLING_EVENTS)])
    if (undone := f"refused by the {character.branch_name}") in facts:
        facts.remove(undone)
    if character.estate.acres_granted:
        facts.append("estate")
    if character.years:
        facts += service_facts(character, leeway)
        # Nobody knows but the referee whether a year played at the table saw fighting.
        if character.years > 1 and not character.award_titles and "played" not in facts:
            facts.append("no combat")
    return facts


def event_fact(event: Event, rules: Sheets) -> str:
    if event.code not in REFUSALS:
        return FROM_EVENTS[event.code]
    if event.code == "refused_by_guards":
        return f"refused by the {event.what}"
    words = words_of(rules)
    school = words.one_throw_school if event.code == "refused_by_college" else words.yearly_school
    return f"refused by {event.what or school}"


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
    if awards["combat_ribbons"]:
        facts.append("combat")
    if awards["command_ribbons"]:
        facts.append("combat command")
    if awards["wounds"]:
        facts += ["wounded", "often wounded"] if awards["wounds"] >= 3 else ["wounded"]
    if medals := [key for key in character.award_titles if key not in COMMON_AWARDS]:
        facts += ["decorated", *medals]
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
