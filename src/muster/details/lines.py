"""The sections that hold lines to draw: looks, manners, motives, hooks and callsigns."""

import re
from functools import lru_cache

from muster.details.facts import known_facts
from muster.details.lists import read_list
from muster.rulebook.entry import Entry
from muster.rulebook.rules import Rules
from muster.text.matching import fold, suggestion
from muster.text.quoting import quoted

# The lines for each fact.
Lines = dict[str, list[str]]

LONGEST_LINE = 200
LONGEST_CALLSIGN = 24
PLACE, ACTION = "{place}", "{action}"

facts_under = lru_cache(maxsize=1)(known_facts)


def read_lines(entry: Entry, rules: Rules, longest: int = LONGEST_LINE) -> Lines:
    facts = facts_under(rules)
    if not facts.issuperset(entry.contents()):
        by_fold = {fold(fact): fact for fact in sorted(facts)}
        entry.rekeyed(
            lambda key: key if key in facts else by_fold.get(fold(key)),
            lambda key: (
                f"a list is kept under a fact about a person, and this is none. {suggestion(key, sorted(facts))}"
            ),
        )
    lists = {fact: read_list(entry.child(fact), longest) for fact in entry.contents()}
    for fact, lines in lists.items():
        text = "\n".join(lines).replace(PLACE, "").replace(ACTION, "")
        if "{" in text and (blank := re.search(r"\{.*?(\}|$)", text, re.MULTILINE)):
            entry.child(fact).complain(
                f"found {quoted(blank[0])}, but a line's blanks are {PLACE} and {ACTION}."
            )
    return {fact: lines for fact, lines in lists.items() if lines}


def read_looks(entry: Entry, rules: Rules) -> dict[str, Lines]:
    entry.table("builds", "features")
    return {
        part: read_lines(entry.get(f"{part}s", {}), rules, LONGEST_LINE // 2) for part in ("build", "feature")
    }


def read_callsigns(entry: Entry, rules: Rules) -> Lines:
    return read_lines(entry, rules, LONGEST_CALLSIGN)


@lru_cache(maxsize=8)
def lines_of(rules: Rules) -> dict[str, Lines]:
    """The lines for each part of a person's details."""
    return {
        **rules.section("looks", read_looks),
        "manner": rules.section("manners", read_lines),
        "motive": rules.section("motives", read_lines),
        "hook": rules.section("hooks", read_lines),
        "callsign": rules.section("callsigns", read_callsigns),
    }
