"""Building a want from lists of choices, as the web app's pickers do."""

from __future__ import annotations

from typing import NamedTuple

from muster.errors import MusterError
from muster.model.character import MEDALS
from muster.spelling import fold
from muster.wants.conditions import Condition
from muster.wants.vocabulary import CareerRules, Vocabulary
from muster.wants.want import read_want

OTHERS = (
    *("wounds", "no wounds", "combat ribbons"),
    *("STR 9+", "DEX 10+", "END 10+", "INT 10+", "EDU 10+", "SOC 10+", "age <= 30", "terms 5+"),
)


class Picker(NamedTuple):
    """A list to pick from. Each choice is a want."""

    label: str
    choices: list[str]


def pickers(rules: CareerRules) -> list[Picker]:
    """The pickers, in the words of these rules."""
    words = rules.words
    roles = words.roles()
    names = {fold(name) for name in roles}
    medals = [rules.tables.titles.awards[key] for key in MEDALS]
    return [
        Picker("Status", words.group("status")),
        Picker("Branch", words.group("branch")),
        Picker("Rank", [*words.group("ranks"), *dict.fromkeys(words.titles.values())]),
        Picker("Role", [name for name, want in roles.items() if fold(want) not in names]),
        Picker("Skill", words.group("skill")),
        Picker("School", words.group("school") + words.group("honors")),
        Picker("Other", ["medals", *medals, *OTHERS]),
    ]


def with_pick(want: str, pick: str, rules: CareerRules) -> str:
    """A want with a picker's choice added, in place of whatever it said on the same subject.

    What was typed is kept as it is, unless the subject has to be taken out of the middle of a phrase.
    """
    words = rules.words
    try:
        whole = read_want(want, words)
        picked = [subjects(each, words) for each in read_want(pick, words).conditions]
    except MusterError:
        return f"{want.strip()}, {pick}"
    kept = [each for each in whole.conditions if subjects(each, words) not in picked]
    if len(kept) == len(whole.conditions):
        return f"{want.strip(' ,')}, {pick}".lstrip(", ")
    return ", ".join([*whole.parts(kept), pick])


def subjects(condition: Condition, words: Vocabulary) -> set[str | int]:
    """A title and a grade are one subject, but each skill is its own."""
    return {"rank" if words.group_of(span.fact) == "rank" else span.fact for span in condition.spans}
