"""The sections of the rules that details are drawn from."""

from functools import lru_cache

from muster.rulebook.built_in import built_in
from muster.rulebook.entry import TomlTable
from muster.rulebook.rules import Rules

# The lines under each fact.
Lines = dict[str, list[str]]

PLACE, ACTION = "{place}", "{action}"


def section(rules: Rules, key: str) -> TomlTable:
    """A section as plain values.

    One that house rules change was checked as they were loaded. Checking the built-in ones again, with their
    2,000 lines, would take a tenth of the time of `muster roll`.
    """
    found: TomlTable = (rules.document if key in rules.document else built_in(key))[key]
    return found


@lru_cache(maxsize=8)
def line_lists(rules: Rules) -> dict[str, Lines]:
    """The lines for each part of a person's details. No list is empty."""
    looks = section(rules, "looks")
    parts = {part: looks[f"{part}s"] for part in ("build", "feature")}
    parts |= {part: section(rules, f"{part}s") for part in ("manner", "motive", "hook", "callsign")}
    return {part: {fact: lines for fact, lines in lists.items() if lines} for part, lists in parts.items()}
