"""Fitting a template's want to one unit: its branch, its old hands and its experience."""

from typing import NamedTuple

from muster.engine import facts
from muster.errors import MusterError
from muster.rules.organisations import OldHands
from muster.rules.rulebook import Rules
from muster.wants.conditions import Condition
from muster.wants.vocabulary import grade_name
from muster.wants.want import read_conditions


def grades(low: int, high: int) -> str:
    return grade_name(low) if low == high else f"{grade_name(low)}-{grade_name(high)}"


class FittedWant(NamedTuple):
    """A want as it holds in one unit, and whether its post is attached from another branch."""

    text: str
    attached: bool


def full_want(
    template_want: str, branch_key: str, experience: str, veterans: bool, rules: Rules
) -> FittedWant:
    """A template's want with the unit's status and branch added, and its grades and years shifted to suit."""
    conditions = read_conditions(template_want, rules.words)
    branch = next(each for each in rules.tables.branches if each.key == branch_key)
    named = [each for each in conditions if each.only(facts.BRANCH)]
    attached = not all(any(span.low <= branch.index <= span.high for span in each.spans) for each in named)
    old_hands = OldHands() if attached else rules.organisations.elite.get(branch_key, OldHands())
    top = (rules.tables.branches[0] if attached else branch).ladder.top_enlisted
    ranks = {each.text: held_grades(each, rules) for each in conditions if each.only(facts.GRADE, facts.RANK)}
    officer = any(all(low > facts.OFFICER for low, _ in spans) for spans in ranks.values())

    parts = [
        "veteran" if veterans else "serving",
        *([each.text for each in named] if attached else [branch.key]),
    ]
    for condition in conditions:
        if ranks.get(condition.text):
            raised = [
                [grade if grade > facts.OFFICER else min(grade + old_hands.grades, top) for grade in span]
                for span in ranks[condition.text]
            ]
            parts.append(" or ".join(dict.fromkeys(grades(*span) for span in raised)))
        elif condition.only(facts.YEARS) and len(condition.spans) == 1:
            _, low, high = condition.spans[0]
            # Higher grades take longer to earn. An officer need only have had time to join.
            later = max(0, old_hands.years - (low if officer else 1))
            first, last = years(low, high, later, experience, rules)
            # A veteran left at the end of a term, so the range must reach one.
            parts.append(f"years {first}-{last + facts.TERM_YEARS * veterans}")
        elif condition.only(facts.STATUS):
            if condition.spans[0].low != facts.SERVING:
                raise MusterError(
                    "A post cannot ask for a status: a unit is all serving, or all veterans.", "want"
                )
        elif condition not in named:
            parts.append(condition.text)
    return FittedWant(", ".join(parts), attached)


def held_grades(condition: Condition, rules: Rules) -> list[tuple[int, int]]:
    """A title stands for its grade, so that one template serves both ladders."""
    held = [
        [code % facts.LADDER for code in rules.words.titles if span.low <= code <= span.high]
        for span in condition.spans
    ]
    return [(min(each), max(each)) for each in held if each]


def years(low: int, high: int, later: int, experience: str, rules: Rules) -> tuple[int, int]:
    """The first and last of the years of service that a unit of this experience draws on."""
    asked = high if high < facts.MOST_TERMS * facts.TERM_YEARS else low
    # A post goes past the term limit only if it asks to, or if nobody could have joined the branch by then.
    limit = max(rules.tables.options.last_year, asked, later + 3)
    width = min(high, limit) - low
    first, last = (
        low + later + round(width * percent / 100) for percent in rules.organisations.experience[experience]
    )
    return max(low, min(first, limit - 2)), min(last, limit)
