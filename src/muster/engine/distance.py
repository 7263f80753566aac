"""How far a life is from a want. 0 meets it; the rest only has to rank one life against another."""

from typing import Final

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.soldier import Soldier
from muster.engine.throws import Bound, clamp

STEP: Final = 12


def distance(soldier: Soldier, conditions: list[Bound]) -> i64:
    total: i64 = 0
    for condition in conditions:
        if not soldier.meets(condition):
            total += least_gap(soldier, condition)
    return total


def meets_all(soldier: Soldier, conditions: list[Bound]) -> bool:
    for condition in conditions:  # noqa: SIM110 - a loop compiles to far quicker code
        if not soldier.meets(condition):
            return False
    return True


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
        in_guards = goal > facts.GUARDS_TITLE
        ladders = (
            0
            if in_guards == (value > facts.GUARDS_TITLE)
            else STEP * (steps_to_guards(soldier) if in_guards else 3)
        )
        return ladders + grades_apart(soldier.grade, goal % facts.GUARDS_TITLE)
    if fact == facts.BRANCH:
        return STEP * steps_to(soldier, goal)
    if fact == facts.STATUS:
        return STEP + STEP // 2
    if fact == facts.AGE or fact == facts.YEARS:
        return apart * (STEP // facts.TERM_YEARS)
    if fact == facts.CASH or fact == facts.PENSION:
        return 1 + 8 * STEP * apart // max(goal, value)
    guards = soldier.tables.guards
    if fact == guards.served and value == 0:
        return STEP * steps_to_guards(soldier)
    return STEP * apart


def grades_apart(grade: i64, goal: i64) -> i64:
    if (grade > facts.OFFICER) == (goal > facts.OFFICER):
        return STEP * abs(goal - grade)
    # A commission cannot be given back.
    return STEP * (goal - facts.OFFICER + 1 if goal > facts.OFFICER else goal + 4)


def steps_to(soldier: Soldier, branch: i64) -> i64:
    if branch == soldier.tables.guards.index:
        return steps_to_guards(soldier)
    if branch == soldier.tables.grenadiers.index:
        return 2 if soldier.commando else 4
    return 4


def steps_to_guards(soldier: Soldier) -> i64:
    if soldier.level(facts.GRENADIER_TERMS):
        return 3
    if soldier.level(soldier.tables.grenadiers.served):
        return 5
    return 6 if soldier.commando else 8
