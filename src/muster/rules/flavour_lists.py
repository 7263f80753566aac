"""Checking the sections that details are drawn from, and putting each value in its one written form."""

import re
from collections.abc import Iterable

from muster.errors import quoted
from muster.rules.entry import Entry
from muster.rules.rulebook import Rules
from muster.rules.tags import known_tags
from muster.spelling import fold, suggestion

PLACE, ACTION = "{place}", "{action}"


TOP_TECH_LEVEL = 99


MOST_ITEMS = 5000
MOST_LISTS = 500
LONGEST_LINE = 200
LONGEST_CALLSIGN = 24
LONGEST_HALF_OF_A_NAME = 27
LAST_YEAR = 100_000
BLANK = re.compile(r"\{[^}]*\}?")


def keyed_by(entry: Entry, keys: Iterable[str], complaint: str) -> dict[str, Entry]:
    """A table that may have any of these keys, however they are typed."""
    exact = sorted(keys)
    by_fold = {fold(key): key for key in exact}
    entry.rekeyed(
        lambda key: key if key in exact else by_fold.get(fold(key)),
        lambda key: f"{complaint} {suggestion(key, exact)}",
    )
    return {key: entry[key] for key in entry.contents()}


def check_setting(entry: Entry, rules: Rules) -> None:
    entry.table("name", "present_year", "details", "actions")
    entry["name"].text()
    entry["present_year"].number(-LAST_YEAR, LAST_YEAR)
    entry["details"].flag()
    kinds = keyed_by(entry["actions"], [*rules.document["assignments"], "any"], "no such assignment.")
    if not kinds:
        entry["actions"].complain("this needs names and places for at least one assignment, or for any.")
    for kind in kinds.values():
        kind.table("names", "places")
        if not all([kind["names"].texts(MOST_ITEMS), kind["places"].texts(MOST_ITEMS)]):
            kind.complain("this needs at least one name and one place.")


def check_names(entry: Entry, rules: Rules) -> None:
    peoples = entry.named(MOST_LISTS)
    if not peoples:
        entry.complain("this needs at least one people, as in [names.settlers].")
    for people in peoples.values():
        people.table("she", "he", "any", "family")
        given = [
            people.get(key, []).texts(MOST_ITEMS, LONGEST_HALF_OF_A_NAME) for key in ("she", "he", "any")
        ]
        if not people["family"].texts(MOST_ITEMS, LONGEST_HALF_OF_A_NAME) or not any(given):
            people.complain("a people needs a family name, and a given name under she, he or any.")


def check_lines(entry: Entry, rules: Rules, longest: int = LONGEST_LINE) -> None:
    complaint = "a list's key is a fact about a person, and this is not one."
    for lines in keyed_by(entry, known_tags(rules), complaint).values():
        for line in lines.items(MOST_ITEMS):
            for blank in BLANK.findall(line.text(longest)):
                if blank not in (PLACE, ACTION):
                    line.complain(f"found {quoted(blank)}, but a line's blanks are {PLACE} and {ACTION}.")


def check_looks(entry: Entry, rules: Rules) -> None:
    entry.table("builds", "features")
    for half in ("builds", "features"):
        check_lines(entry.get(half, {}), rules, LONGEST_LINE // 2)


def check_callsigns(entry: Entry, rules: Rules) -> None:
    check_lines(entry, rules, LONGEST_CALLSIGN)


def check_specialties(entry: Entry, rules: Rules) -> None:
    for things in keyed_by(entry, rules.skills, "no such skill.").values():
        check_things(things, rules)


def check_kit(entry: Entry, rules: Rules) -> None:
    entry.table("armour", "sidearms", "posts", "tools", "marines")
    check_things(entry.get("armour", {}), rules)
    check_things(entry.get("sidearms", {}), rules)
    posts = entry.get("posts", {}).named(MOST_LISTS, as_slugs=False)
    tools = keyed_by(entry.get("tools", {}), [*rules.skills, "officer", "any"], "no such skill.")
    marines = entry.get("marines", {}).named(MOST_LISTS, as_slugs=False)
    for items in [*posts.values(), *tools.values(), *marines.values()]:
        items.texts(20)


def check_things(entry: Entry, rules: Rules) -> None:
    branches = {key: key for key in rules.document["branches"]}
    for thing in entry.named(MOST_LISTS, as_slugs=False).values():
        given = thing.table("tech_level", "until", "branches").contents()
        first = thing["tech_level"].number(0, TOP_TECH_LEVEL) if "tech_level" in given else 0
        if "until" in given:
            thing["until"].number(first, TOP_TECH_LEVEL)
        for branch in thing["branches"].items(MOST_LISTS) if "branches" in given else []:
            branch.pick(branches, "branch")
