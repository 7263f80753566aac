"""Learned play for a goal: each option scores a sum of weights, and the highest is taken. It sees no dice."""

from typing import Final

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.choosing.autopilot import either, weigh
from muster.engine.choosing.guide import Guide
from muster.engine.choosing.situation import ALWAYS, FEATURES, SHORT, STANDINGS, VALUES, Situation
from muster.engine.choosing.weights import ONE, Weight
from muster.engine.sheet import choices
from muster.engine.sheet.choices import Choice, bit
from muster.engine.sheet.rolls import Bound
from muster.engine.soldier import Soldier

# A set of options is a mask in 64 bits.
MOST_OPTIONS: Final = 63
LEAVE: Final = 0b10


class Feature:
    """One feature's weights for one kind of choice: a row for each standing and value, made on first use."""

    def __init__(self, kind: i64, feature: i64) -> None:
        self.feature = feature
        self.doubt: i64 = ONE * (1 if feature == ALWAYS else 4 if kind == choices.REENLIST else 6)
        # Reenlisting can make or end a goal, where other choices only lean on it.
        self.caution: i64 = ONE * (3 if kind == choices.REENLIST and feature != ALWAYS else 10)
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
        self.features = [Feature(kind, feature) for feature in FEATURES[kind]]
        autopilot: i64 = ONE * 3 // 100
        steering: i64 = ONE // 2 if kind == choices.REENLIST else ONE // 10
        self.advice = [
            Weight(start, 2 * ONE, 10 * ONE) for start in (0, autopilot, steering, steering + autopilot)
        ]
        # Where the weights were never seen to help, the steering and the autopilot choose.
        self.trusted = True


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
    """With `leaves`, its start is to leave the army as soon as staying cannot help the goals."""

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
        return self.steering.narrow(soldier, choice, offered)

    def score(self, soldier: Soldier, choice: Choice, offered: i64) -> i64:
        """Score each candidate on offer, and return the top score."""
        policy = self.policies[choice.kind]
        steered = self.steered(soldier, choice, offered)
        first_row = self.situation.standing * VALUES
        for feature in policy.features:
            feature.turn_to(first_row + self.situation.value(soldier, feature.feature), choice.size)
        top: i64 = -facts.UNBOUNDED
        for option in range(choice.size):
            if offered & bit(option):
                candidate = self.candidates[option]
                by_steering = either(steered & bit(option) != 0, 2, 0)
                by_autopilot = either(weigh(soldier, choice.kind, option) > 0, 1, 0)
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
