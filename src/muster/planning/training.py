"""Learning a strategy for a goal. docs/odds.md describes the method.

Work is counted in service years, never in seconds, and the dice have a seed of their own. So a goal has
one strategy on every machine, and it is kept for as long as the program runs.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

import msgspec

from muster.engine.bulk.practice import practise, try_lives
from muster.engine.choosing.guide import Guide
from muster.engine.choosing.learner import Learner
from muster.engine.choosing.strategy import Strategy
from muster.engine.choosing.weights import ONE
from muster.engine.sheet import choices
from muster.planning.goal import Goal
from muster.progress import Progress

ROUNDS = 16
STEPS_A_ROUND = 20
YEARS_A_STEP = 5_000
FIRST_BOLDNESS, LAST_BOLDNESS = 3, 12
# A round with fewer successes than this studies its nearest misses too.
FEWEST_STUDIED = 150
# No player can type this seed, so training never sees a life that will be played or counted.
SEED = "\0training"


class Learned(NamedTuple):
    """A strategy as plain numbers. `matters` says, by kind of choice, whether it clearly bears on the goal."""

    scores: dict[int, list[int]]
    trusted: list[bool]
    matters: list[bool]

    def strategy(self, goal: Goal) -> Strategy:
        strategy = Strategy(goal.milestones(), goal.want.aim() or Guide(), goal.leaves)
        strategy.adopt(self.scores, self.trusted)
        return strategy


class Training:
    """It goes a step at a time, so that it can be stopped and taken up again, by any thread."""

    def __init__(self) -> None:
        self.learned: Learned | None = None
        self.steps: Iterator[None] | None = None
        self.done = 0
        self.lock = Lock()

    def finish(self, goal: Goal, progress: Progress) -> Learned:
        while self.learned is None:
            with self.lock:
                self.step(goal)
            progress(self.done, ROUNDS * STEPS_A_ROUND + 1)
        return self.learned

    def step(self, goal: Goal) -> None:
        if self.learned is not None:
            return
        # Ctrl-C in the middle of a step leaves no steps, so the next caller starts afresh.
        steps, self.steps = self.steps, None
        if steps is None:
            steps, self.done = self.train(goal), 0
        next(steps)
        self.steps, self.done = steps, self.done + 1

    def train(self, goal: Goal) -> Iterator[None]:
        learner = Learner(goal.milestones(), goal.want.aim() or Guide(), goal.leaves, SEED)
        career = goal.career(SEED, learner)
        first = 0
        for number in range(ROUNDS):
            learner.boldness = FIRST_BOLDNESS + (LAST_BOLDNESS - FIRST_BOLDNESS) * number // (ROUNDS - 1)
            gaps: list[int] = []
            for _ in range(STEPS_A_ROUND):
                gaps += try_lives(career, learner, goal.want.bounds, first + len(gaps), YEARS_A_STEP)
                yield
            worths = worths_of(gaps)
            for person, gap in enumerate(gaps, first):
                if gap in worths:
                    practise(career, learner, person, worths[gap])
            learner.settle()
            first += len(gaps)
        self.learned = Learned(
            learner.scores(),
            trusted=[
                each.exceeds(1) or kind == choices.REENLIST for kind, each in enumerate(learner.foresight)
            ],
            matters=[each.exceeds(3) for each in learner.foresight],
        )
        yield


def worths_of(gaps: list[int]) -> dict[int, int]:
    """What a life is worth by its distance from the goal. A miss is worth less, the more lives did as well."""
    lives_at = Counter(gaps)
    shortfall = FEWEST_STUDIED - lives_at[0]
    worths = {0: ONE}
    as_close = lives_at.pop(0, 0)
    for gap in sorted(lives_at):
        as_close += lives_at[gap]
        worth = (ONE - 1) * shortfall * FEWEST_STUDIED // max(as_close, FEWEST_STUDIED) ** 2
        if worth > ONE // 10:
            worths[gap] = worth
    return worths


def training_for(goal: Goal) -> Training:
    spans = [each.spans for each in goal.want.conditions]
    key = [goal.want.rules.house, spans, goal.upp, goal.fixed, goal.stop_at]
    return training_by_key(msgspec.json.encode(key, order="sorted"))


@lru_cache(maxsize=32)
def training_by_key(key: bytes) -> Training:
    return Training()


def learn(goal: Goal, progress: Progress) -> Learned:
    return training_for(goal).finish(goal, progress)
