"""How far a life is from a want. 0 meets it; the rest only has to rank one life against another."""

from typing import Final

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.soldier import Soldier
from muster.engine.tables import Branch
from muster.engine.throws import Bound, clamp

STEP: Final = 12


def distance(soldier: Soldier, conditions: list[Bound]) -> i64:
    total: i64 = 0
    for condition in conditions:
        if not soldier.meets(condition):
            total += least_gap(soldier, condition)
    return total


def least_gap(soldier: Soldier, bound: Bound) -> i64:
    own = gap(soldier, bound)
    return own if bound.alternative is None else min(own, least_gap(soldier, bound.alternative))


def gap(soldier: Soldier, bound: Bound) -> i64:
    fact = bound.fact
    value = soldier.fact(fact)
    goal = clamp(value, bound.low, bound.high)
    apart = abs(goal - value)
    if fact == facts.GRADE:
        return grades_apart(value, goal)
    if fact == facts.RANK:
        ladder = goal // facts.LADDER
        steps = 0 if ladder == value // facts.LADDER else steps_to_ladder(soldier, ladder)
        return STEP * steps + grades_apart(soldier.grade, goal % facts.LADDER)
    if fact == facts.BRANCH:
        return STEP * steps_to(soldier, soldier.tables.branches[max(goal, 0)])
    if fact == facts.STATUS:
        return STEP + STEP // 2
    if fact == facts.AGE or fact == facts.YEARS:
        return apart * (STEP // facts.TERM_YEARS)
    if fact == facts.CASH or fact == facts.PENSION:
        return 1 + 8 * STEP * apart // max(goal, value)
    if value == 0:
        for elite in soldier.tables.elite:
            if elite.needs and fact == elite.served:
                return STEP * steps_to(soldier, elite)
    return STEP * apart


def grades_apart(grade: i64, goal: i64) -> i64:
    if (grade > facts.OFFICER) == (goal > facts.OFFICER):
        return STEP * abs(goal - grade)
    # A commission cannot be given back.
    return STEP * (goal - facts.OFFICER + 1 if goal > facts.OFFICER else goal + 4)


def steps_to_ladder(soldier: Soldier, ladder: i64) -> i64:
    if ladder:
        for branch in soldier.tables.branches:
            if branch.ladder is soldier.tables.ladders[ladder]:
                return steps_to(soldier, branch)
    return 3


def steps_to(soldier: Soldier, branch: Branch) -> i64:
    if not branch.needs:
        for opener in branch.openers:
            if soldier.level(opener.slot):
                return 2
        return 4
    if soldier.meets_all(branch.needs):
        return 3
    through = branch.through
    if through is not None:
        return 5 if soldier.level(through.served) else 4 + steps_to(soldier, through)
    steps: i64 = 3
    for need in branch.needs:
        steps += levels_short(soldier, need)
    return steps


def levels_short(soldier: Soldier, need: Bound) -> i64:
    """By the nearest of its alternatives. No one need counts for more than a few steps."""
    value = soldier.fact(need.fact)
    own = min(abs(clamp(value, need.low, need.high) - value), 3)
    return own if need.alternative is None else min(own, levels_short(soldier, need.alternative))
