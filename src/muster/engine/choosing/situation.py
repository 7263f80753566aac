"""What a strategy may know when it chooses: a few small numbers, all from the soldier's own sheet."""

from typing import Final

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.bulk.distance import STEP, least_gap
from muster.engine.choosing.autopilot import either
from muster.engine.sheet import choices
from muster.engine.sheet.choices import bit
from muster.engine.sheet.rolls import Bound, Roll, clamp
from muster.engine.soldier import Soldier

# How the goal stands. Each has weights of its own, since little that is true of one holds for another.
SHORT: Final = 0
MET: Final = 1
OUT_OF_REACH: Final = 2
STANDINGS: Final = 3

# The features. A DM stands in for the characteristic that earns it, so that house rules can move the threshold.
ALWAYS: Final = 0
UNMET: Final = 1
STEPS_LEFT: Final = 2
TERMS: Final = 3
STEPS_AND_TERMS: Final = 4
BRANCH: Final = 5
MOS: Final = 6
GRADE: Final = 7
OFFICER: Final = 8
PROMOTED: Final = 9
ENLISTMENT_DM: Final = 10
COLLEGE_DM: Final = 11
ASSIGNMENT_DM: Final = 12
CASH_DM: Final = 13

# The features that bear on each kind of choice. Every one added is one more way to learn noise.
FEATURES: Final = {
    choices.PATH: [ALWAYS, UNMET, ASSIGNMENT_DM, ENLISTMENT_DM, COLLEGE_DM],
    choices.ROTC: [ALWAYS, UNMET, ENLISTMENT_DM],
    choices.BRANCH: [ALWAYS, UNMET, OFFICER, ASSIGNMENT_DM, COLLEGE_DM],
    choices.ASSIGNMENT: [ALWAYS, UNMET, STEPS_LEFT, BRANCH],
    choices.BUCK: [ALWAYS, UNMET, STEPS_LEFT, BRANCH, PROMOTED, ASSIGNMENT_DM, MOS],
    choices.SKILL_TABLE: [ALWAYS, UNMET, STEPS_LEFT, TERMS, BRANCH, MOS, GRADE],
    choices.CROSS_TRAIN: [ALWAYS, UNMET, BRANCH, MOS],
    choices.REENLIST: [ALWAYS, UNMET, STEPS_LEFT, TERMS, STEPS_AND_TERMS, BRANCH, GRADE, CASH_DM],
    choices.TRANSFER: [ALWAYS, UNMET, STEPS_LEFT, TERMS, BRANCH, MOS, OFFICER],
    choices.MUSTER: [ALWAYS, UNMET, STEPS_LEFT, CASH_DM],
    choices.REPEAT_WEAPON: [ALWAYS, UNMET],
}
# A feature's value is below this. Larger ones are read as the largest.
VALUES: Final = 64
# Conditions past this many share their bits of `unmet`.
UNMET_BITS: Final = 6


class Situation:
    """`goals` are the want's conditions, less those on how the life ends."""

    def __init__(self, goals: list[Bound]) -> None:
        self.goals = goals
        self.standing: i64 = SHORT
        self.unmet: i64 = 0
        self.steps_left: i64 = 0

    def look(self, soldier: Soldier) -> None:
        self.standing = MET
        self.unmet = 0
        gap: i64 = 0
        for place in range(i64(len(self.goals))):
            goal = self.goals[place]
            if not soldier.meets(goal):
                gap += least_gap(soldier, goal)
                self.unmet |= bit(place % UNMET_BITS)
                if self.standing != OUT_OF_REACH:
                    self.standing = either(is_passed(soldier, goal), OUT_OF_REACH, SHORT)
        self.steps_left = (gap + STEP - 1) // STEP

    def value(self, soldier: Soldier, feature: i64) -> i64:
        if feature == ALWAYS:
            return 0
        if feature == UNMET:
            return self.unmet
        if feature == STEPS_LEFT:
            return min(self.steps_left, 15)
        if feature == TERMS:
            return soldier.terms
        if feature == STEPS_AND_TERMS:
            return min(self.steps_left, 7) * 8 + min(soldier.terms, 7)
        if feature == BRANCH:
            return min(soldier.host.index, VALUES - 1)
        if feature == MOS:
            return min(soldier.mos, 2)
        if feature == GRADE:
            return (soldier.grade + 1) // 3
        if feature == OFFICER:
            return either(soldier.is_officer() or soldier.commissioned, 1, 0)
        if feature == PROMOTED:
            return either(soldier.promoted, 1, 0)
        return clamp(soldier.dm(roll_for(soldier, feature).dms) + VALUES // 2, 0, VALUES - 1)


def roll_for(soldier: Soldier, feature: i64) -> Roll:
    """The roll whose DM a feature is."""
    tables = soldier.tables
    if feature == ENLISTMENT_DM:
        return tables.enlistment.roll
    if feature == COLLEGE_DM:
        return tables.college.success.roll
    if feature == ASSIGNMENT_DM:
        return tables.branches[0].general.roll
    return soldier.branch.ladder.cash.roll


def is_passed(soldier: Soldier, goal: Bound) -> bool:
    """Whether every way to meet this lies behind, in something that service only ever raises."""
    fact = goal.fact
    if fact == facts.RANK:
        passed = soldier.grade > goal.high % facts.GUARDS_TITLE
    else:
        only_rises = fact > facts.SOC or fact in (
            facts.GRADE,
            facts.TERMS,
            facts.YEARS,
            facts.AGE,
            facts.CASH,
        )
        passed = only_rises and soldier.fact(fact) > goal.high
    return passed and (goal.alternative is None or is_passed(soldier, goal.alternative))
