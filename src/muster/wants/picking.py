"""Building a want from lists of choices, as the web app's pickers do."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from muster.engine import facts
from muster.errors import MusterError
from muster.wants.conditions import Condition
from muster.wants.phrases import read_conditions

if TYPE_CHECKING:
    from muster.rulebook.rules import Rules

OTHERS = (
    *("wounds", "no wounds", "combat ribbons"),
    *("STR 9+", "DEX 10+", "END 10+", "INT 10+", "EDU 10+", "SOC 10+", "age <= 30", "terms 5+"),
)


class Picker(NamedTuple):
    """A list to pick from. Each choice is a want."""

    label: str
    choices: list[str]


def pickers(rules: Rules) -> list[Picker]:
    """The pickers, in the words of these rules."""
    words = rules.words
    medals = [rules.document["awards"][key]["title"] for key in ("DSM", "VSM", "CS")]
    return [
        Picker("Status", words.group("status")),
        Picker("Branch", words.group("branch")),
        Picker("Rank", [*words.group("ranks"), *dict.fromkeys(words.titles.values())]),
        Picker("Skill", words.group("skill")),
        Picker("School", words.group("school") + words.group("honors")),
        Picker("Other", ["medals", *medals, *OTHERS]),
    ]


def with_pick(want: str, pick: str, rules: Rules) -> str:
    """A want with a picker's choice added, in place of whatever it said on the same subject."""
    try:
        conditions = read_conditions(want, rules.words)
        picked = [subjects(each) for each in read_conditions(pick, rules.words)]
    except MusterError:
        return f"{want}, {pick}"
    return ", ".join([*(each.text for each in conditions if subjects(each) not in picked), pick])


def subjects(condition: Condition) -> set[int]:
    return {facts.GRADE if span.fact == facts.RANK else span.fact for span in condition.spans}
