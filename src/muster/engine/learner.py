"""A strategy in training. It tries every option at times, and studies the choices of lives that went well.

Among lives that succeed, an option turns up in proportion to how often it was tried, times its chance of
leading to success. So the weights that best explain those lives' choices measure that chance.
"""

from typing import Final

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.career import Career
from muster.engine.choices import Choice, bit
from muster.engine.chooser import Guide
from muster.engine.dice import Stream
from muster.engine.distance import distance
from muster.engine.procedure.whole_life import live
from muster.engine.soldier import Soldier
from muster.engine.strategy import ONE, Policy, Strategy, decay, multiply
from muster.engine.throws import Bound, either

# However poor an option looks, it is tried this often beside the best.
LEAST_SHARE: Final = ONE * 3 // 100


class Foresight:
    """How well the weights told which option a good life would hold, before they had studied that life."""

    def __init__(self) -> None:
        self.lead: i64 = 0
        self.variance: i64 = 0

    def exceeds(self, standard_errors: i64) -> bool:
        return self.lead > 0 and multiply(self.lead, self.lead) > self.variance * standard_errors**2


class Learner(Strategy):
    def __init__(self, goals: list[Bound], steering: Guide, leaves: bool, seed: str) -> None:
        super().__init__(goals, steering, leaves)
        self.stream = Stream(seed, "trying")
        # What the life being lived is worth: 0 for one that is not to be studied, and ONE for a success.
        self.worth: i64 = 0
        self.foresight = [Foresight() for _ in choices.KINDS]

    def narrow(self, soldier: Soldier, choice: Choice, offered: i64) -> i64:
        top = self.score(soldier, choice, offered)
        boldness = self.policies[choice.kind].boldness
        total: i64 = 0
        for option in range(choice.size):
            candidate = self.candidates[option]
            candidate.share = 0
            if offered & bit(option):
                candidate.share = decay((top - candidate.score) * boldness) + LEAST_SHARE
                total += candidate.share
        draw = self.stream.below(total)
        taken: i64 = 0
        while draw >= self.candidates[taken].share:
            draw -= self.candidates[taken].share
            taken += 1
        # A near miss would teach it to leave just short of the goal.
        if self.worth == ONE or (self.worth and choice.kind != choices.REENLIST):
            self.study(choice, taken, total)
        return bit(taken)

    def study(self, choice: Choice, taken: i64, shares: i64) -> None:
        policy = self.policies[choice.kind]
        top = self.estimate(policy, choice)
        self.judge_foresight(choice, taken, shares)
        total: i64 = 0
        for option in range(choice.size):
            candidate = self.candidates[option]
            if candidate.share:
                candidate.expected = candidate.share * decay(top - candidate.estimate)
                total += candidate.expected
        for option in range(choice.size):
            candidate = self.candidates[option]
            if candidate.share:
                expected = candidate.expected * ONE // total
                surprise = multiply(either(option == taken, ONE, 0) - expected, self.worth)
                variance = multiply(multiply(expected, ONE - expected), self.worth)
                candidate.advice.learn(surprise, variance)
                for feature in policy.features:
                    feature.row[option].learn(surprise, variance)

    def estimate(self, policy: Policy, choice: Choice) -> i64:
        """Like `score`, by the weights as they now stand."""
        top: i64 = -facts.UNBOUNDED
        for option in range(choice.size):
            candidate = self.candidates[option]
            if candidate.share:
                candidate.estimate = candidate.advice.estimate
                for feature in policy.features:
                    candidate.estimate += feature.row[option].estimate
                top = max(top, candidate.estimate)
        return top

    def judge_foresight(self, choice: Choice, taken: i64, shares: i64) -> None:
        mean: i64 = 0
        for option in range(choice.size):
            mean += self.candidates[option].share * self.candidates[option].estimate
        mean //= shares
        foresight = self.foresight[choice.kind]
        for option in range(choice.size):
            candidate = self.candidates[option]
            lead = multiply(candidate.estimate - mean, self.worth)
            foresight.variance += lead * lead * candidate.share // shares // ONE
            if option == taken:
                foresight.lead += lead

    def settle(self) -> None:
        for row in self.rows():
            for weight in row:
                weight.settle()


# Work is counted in service years. What comes before and after them costs about as much as this many more.
YEARS_BESIDE_SERVICE: Final = 2


def practise(career: Career, learner: Learner, person: i64, worth: i64) -> i64:
    """Live one life, study it if it has any worth, and return the work done."""
    learner.worth = worth
    learner.stream.start(person, 0)
    live(career, person, 0)
    return career.years + YEARS_BESIDE_SERVICE


def try_lives(career: Career, learner: Learner, conditions: list[Bound], first: i64, work: i64) -> list[int]:
    """How far each life fell from the conditions. A success counts double, since it will be lived again."""
    gaps: list[int] = []
    while work > 0:
        done = practise(career, learner, first + len(gaps), 0)
        gap = distance(career, conditions)
        gaps.append(gap)
        work -= done if gap else 2 * done
    return gaps


def successes(career: Career, conditions: list[Bound], lives: i64, most: i64) -> list[int]:
    """The numbers of the first lives that meet the conditions."""
    found: list[int] = []
    person: i64 = 0
    while person < lives and len(found) < most:
        live(career, person, 0)
        if career.meets_all(conditions):
            found.append(person)
        person += 1
    return found
