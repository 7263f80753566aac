"""Learned play for a goal: each option scores a sum of weights, and the highest is taken. It sees no dice."""

from typing import Final

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine import question_kinds as sees
from muster.engine.choices import Choice, bit
from muster.engine.chooser import Guide
from muster.engine.distance import STEP, least_gap
from muster.engine.question_kinds import KINDS
from muster.engine.soldier import Soldier
from muster.engine.tables import OneThrowSchool
from muster.engine.throws import DM, Bound, Roll, clamp, either

BITS: Final = 16
ONE: Final = 65_536


def multiply(a: i64, b: i64) -> i64:
    return (a * b) >> BITS


def decay(x: i64) -> i64:
    """About e to the power of -x, for x of 0 or more."""
    halvings = multiply(x, 94548)
    if halvings >= BITS * ONE:
        return 0
    # A parabola through the ends and the middle of one halving.
    part = halvings % ONE
    return (ONE - multiply(part, 44012 - multiply(part, 11244))) >> (halvings >> BITS)


class Weight:
    """How much one circumstance favours one option, as the log of a ratio of chances.

    It stays at `start` until the evidence against that passes `doubt`, which is a squared number of
    standard errors. Most choices matter little, so without that a strategy would mostly learn luck.
    """

    def __init__(self, start: i64, doubt: i64, caution: i64) -> None:
        self.start = start
        self.doubt = doubt
        # Counts as evidence for `start`, so that a handful of lives cannot move a weight far.
        self.caution = caution
        # Choices go by `score`. `estimate` moves as lives are studied, and becomes the score between rounds.
        self.score = start
        self.estimate = start
        self.pull: i64 = 0
        self.evidence: i64 = 0

    def learn(self, surprise: i64, variance: i64) -> None:
        """One step of Newton's method. `surprise` is how much more the option was taken than expected."""
        self.pull += surprise + multiply(variance, self.estimate - self.start)
        self.evidence += variance
        shift = self.pull * ONE // (self.evidence + self.caution)
        certainty = multiply(shift, self.pull)
        self.estimate = self.start
        if certainty > self.doubt:
            self.estimate += shift * (certainty - self.doubt) // certainty

    def settle(self) -> None:
        """Old evidence fades, since it came from worse play."""
        self.score = self.estimate
        self.pull -= self.pull // 20
        self.evidence -= self.evidence // 20


# How the goal stands. Each has weights of its own, since little that is true of one holds for another.
SHORT: Final = 0
MET: Final = 1
OUT_OF_REACH: Final = 2
STANDINGS: Final = 3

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
        if feature == sees.ALWAYS:
            return 0
        if feature == sees.UNMET:
            return self.unmet
        if feature == sees.STEPS_LEFT:
            return min(self.steps_left, 15)
        if feature == sees.TERMS:
            return soldier.terms
        if feature == sees.STEPS_AND_TERMS:
            return min(self.steps_left, 7) * 8 + min(soldier.terms, 7)
        if feature == sees.BRANCH:
            return min(soldier.host.index, VALUES - 1)
        if feature == sees.MOS:
            return min(soldier.mos, 2)
        if feature == sees.GRADE:
            return (soldier.grade + 1) // 3
        if feature == sees.OFFICER:
            return either(soldier.is_officer() or soldier.commissioned, 1, 0)
        if feature == sees.PROMOTED:
            return either(soldier.promoted, 1, 0)
        if feature == sees.DANGER:
            assignment = soldier.host.assignments[soldier.last_assignment]
            return 0 if assignment is None else clamp(assignment.survival.target, 0, 12)
        if feature == sees.ROOM:
            return clamp(soldier.room_for_skills(), 0, 8) // 2 if soldier.tables.options.skill_cap else 0
        return clamp(soldier.dm(roll_for(soldier, feature).dms) + VALUES // 2, 0, VALUES - 1)


def roll_for(soldier: Soldier, feature: i64) -> Roll:
    """The roll whose DM a feature is."""
    tables = soldier.tables
    if feature == sees.ENLISTMENT_DM:
        return tables.enlistment.roll
    if feature == sees.SCHOOL_DM:
        for school in tables.schools:
            if isinstance(school, OneThrowSchool):
                return school.success.roll
        return tables.enlistment.roll
    if feature == sees.SURVIVAL_DM:
        return soldier.host.units.cells[0].survival.roll
    if feature == sees.ASSIGNMENT_DM:
        return tables.branches[0].general.roll
    return soldier.branch.ladder.cash.roll


def is_passed(soldier: Soldier, goal: Bound) -> bool:
    """Whether every way to meet this lies behind, in something that service only ever raises."""
    fact = goal.fact
    if fact == facts.RANK:
        passed = soldier.grade > goal.high % facts.LADDER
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


# A set of options is a mask in 64 bits.
MOST_OPTIONS: Final = 63
LEAVE: Final = 0b10
NO_RISK: Final = 0b1


class Feature:
    """One feature's weights for one kind of choice: a row for each standing and value, made on first use."""

    def __init__(self, kind: i64, feature: i64) -> None:
        self.feature = feature
        self.doubt: i64 = ONE * (1 if feature == sees.ALWAYS else 4 if kind == choices.REENLIST else 6)
        # Reenlisting can make or end a goal, where other choices only lean on it.
        self.caution: i64 = ONE * (3 if kind == choices.REENLIST and feature != sees.ALWAYS else 10)
        self.rows: list[list[Weight]] = [[] for _ in range(STANDINGS * VALUES)]
        self.row: list[Weight] = []

    def turn_to(self, place: i64, options: i64) -> None:
        self.row = self.rows[place]
        while len(self.row) < options:
            self.row.append(Weight(0, self.doubt, self.caution))


class Policy:
    """All that is learned about one kind of choice.

    `advice` has a weight for an option that neither the autopilot nor the steering would take, for one that
    the autopilot would, the steering would, and both would. They are where the learning starts.
    """

    def __init__(self, kind: i64) -> None:
        self.features = [Feature(kind, feature) for feature in KINDS[kind].sees]
        autopilot: i64 = ONE * 3 // 100
        steering: i64 = ONE // 2 if kind == choices.REENLIST else ONE // 10
        self.advice = [
            Weight(start, 2 * ONE, 10 * ONE) for start in (0, autopilot, steering, steering + autopilot)
        ]
        # Where the weights were never seen to help, the steering and the autopilot choose.
        self.trusted = True
        # For a learner: how strongly it prefers the options that score best.
        self.boldness: i64 = 1


class Candidate:
    """An option of the choice in hand."""

    def __init__(self, advice: Weight) -> None:
        self.advice = advice
        self.score: i64 = 0
        # For a learner: how likely it is to be tried, and how likely among the lives that go on to succeed.
        self.share: i64 = 0
        self.estimate: i64 = 0
        self.expected: i64 = 0


class Strategy(Guide):
    """With `leaves`, its start is to leave as soon as staying cannot help the goals."""

    def __init__(self, goals: list[Bound], steering: Guide, leaves: bool) -> None:
        self.situation = Situation(goals)
        self.steering = steering
        self.leaves = leaves
        self.policies = [Policy(kind) for kind in range(len(choices.KINDS))]
        self.candidates = [Candidate(self.policies[0].advice[0]) for _ in range(MOST_OPTIONS)]

    def narrow(self, soldier: Soldier, choice: Choice, offered: i64) -> i64:
        if not self.policies[choice.kind].trusted:
            return self.steered(soldier, choice, offered)
        top = self.score(soldier, choice, offered)
        best: i64 = 0
        for option in range(choice.size):
            if offered & bit(option) and self.candidates[option].score == top:
                best |= bit(option)
        return best

    def steered(self, soldier: Soldier, choice: Choice, offered: i64) -> i64:
        self.situation.look(soldier)
        if choice.kind == choices.REENLIST and self.leaves and self.situation.standing != SHORT:
            return LEAVE
        steered = self.steering.narrow(soldier, choice, offered)
        if choice.kind == choices.HEROICS and steered & NO_RISK:
            # The autopilot's risks are for variety, which is no part of a goal.
            return NO_RISK
        return steered

    def score(self, soldier: Soldier, choice: Choice, offered: i64) -> i64:
        """Score each candidate on offer, and return the top score."""
        policy = self.policies[choice.kind]
        steered = self.steered(soldier, choice, offered)
        first_row = self.situation.standing * VALUES
        for feature in policy.features:
            feature.turn_to(first_row + self.situation.value(soldier, feature.feature), choice.size)
        kind = KINDS[choice.kind]
        top: i64 = -facts.UNBOUNDED
        for option in range(choice.size):
            if offered & bit(option):
                candidate = self.candidates[option]
                by_steering = either(steered & bit(option) != 0, 2, 0)
                by_autopilot = either(kind.weigh(soldier, option) > 0, 1, 0)
                candidate.advice = policy.advice[by_steering + by_autopilot]
                candidate.score = candidate.advice.score
                for feature in policy.features:
                    candidate.score += feature.row[option].score
                top = max(top, candidate.score)
        return top

    def rows(self) -> list[list[Weight]]:
        """Every row of weights, in an order that is the same for any strategy."""
        rows: list[list[Weight]] = []
        for policy in self.policies:
            rows.append(policy.advice)
            for feature in policy.features:
                rows.extend(feature.rows)
        return rows

    def scores(self) -> dict[int, list[int]]:
        """The scores by row, as plain numbers that can cross to another process."""
        return {place: [weight.score for weight in row] for place, row in enumerate(self.rows()) if row}

    def adopt(self, scores: dict[int, list[int]], trusted: list[bool]) -> None:
        rows = self.rows()
        for place, row in scores.items():
            rows[place][:] = [Weight(score, 0, ONE) for score in row]
        for kind, policy in enumerate(self.policies):
            policy.trusted = trusted[kind]


class Decision:
    """`offered` and `kept` are masks of options. `dms` are those earned that the strategy can see."""

    def __init__(self, soldier: Soldier, choice: Choice, offered: i64, kept: i64, strategy: Strategy) -> None:
        self.choice = choice
        self.offered = offered
        self.kept = kept
        self.standing = strategy.situation.standing
        self.unmet = strategy.situation.unmet
        self.terms = soldier.terms
        self.mos = soldier.mos
        self.officer = soldier.is_officer() or soldier.commissioned
        self.branch = soldier.host if soldier.grade else None
        self.dms: list[DM] = []
        for feature in KINDS[choice.kind].sees:
            if feature >= sees.ENLISTMENT_DM:
                self.dms += [dm for dm in roll_for(soldier, feature).dms if soldier.earned(dm)]


class Watcher(Guide):
    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self.decisions: list[Decision] = []

    def narrow(self, soldier: Soldier, choice: Choice, offered: i64) -> i64:
        kept = self.strategy.narrow(soldier, choice, offered)
        self.decisions.append(Decision(soldier, choice, offered, kept, self.strategy))
        return kept
