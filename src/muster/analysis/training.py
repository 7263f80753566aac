"""A goal, and learning a strategy for it. docs/reference.md describes the method.

Work is counted in service years, never in seconds, and the dice have a seed of their own. So a goal has
one strategy on every machine, and it is kept for as long as the program runs.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

import msgspec

from muster.analysis.probability import Chance, Share, wilson
from muster.arguments import Progress
from muster.engine import choices, facts
from muster.engine.career import Career
from muster.engine.chooser import Chooser, Guide
from muster.engine.dice import Dice
from muster.engine.learner import Learner, practise, try_lives
from muster.engine.question_kinds import KINDS
from muster.engine.strategy import ONE, Strategy
from muster.engine.throws import Bound
from muster.errors import MusterError
from muster.rules.rulebook import Rules
from muster.wants.conditions import Condition
from muster.wants.vocabulary import Span
from muster.wants.want import Want

WHOLE_LIFE = -1


class Goal(NamedTuple):
    """A want, with all else that decides the best way to it. `upp` is empty if it is to be rolled."""

    want: Want
    rules: Rules
    upp: list[int]
    fixed: dict[str, list[str]]
    stop_at: int

    def career(self, seed: str, guide: Guide | None) -> Career:
        career = Career(self.rules.tables, Dice(seed), Chooser(seed, self.fixed, guide), self.upp)
        career.stop_at = self.stop_at
        return career

    @property
    def leaves(self) -> bool:
        """Whether to leave once staying cannot help, until training shows better."""
        return bool(self.want.goals) and self.stop_at == WHOLE_LIFE and "veteran" in statuses_of(self.want)

    def milestones(self) -> list[Bound]:
        """The conditions to watch while serving. A pension is watched as the terms that earn it."""
        return [
            Condition(each.text, [self.before_leaving(span) for span in each.spans]).bound()
            for each in self.want.goals
        ]

    def before_leaving(self, span: Span) -> Span:
        if span.fact != facts.PENSION:
            return span
        table = self.rules.tables.mustering_out
        earning = [
            terms
            for terms in range(facts.MOST_TERMS + 1)
            if span.low <= table.pension_for(terms) <= span.high
        ]
        return Span(facts.TERMS, earning[0], earning[-1]) if earning else span


def stop_year(want: Want, field: str = "want") -> int:
    """The one year that a simulated life stops in, or WHOLE_LIFE."""
    first, last = want.stops()
    if first != last:
        raise MusterError(
            'The odds of a serving soldier need the year to stop in, as in "serving, years = 8".', field
        )
    return first


def statuses_of(want: Want) -> list[str]:
    """The ways that a life may end and meet the want."""
    statuses = {each[facts.STATUS] for each in want.scope.standings}
    return [facts.STATUSES[status] for status in sorted(statuses)]


def chance_of(want: Want, share: Share) -> Chance:
    return Chance(want.counted, share.hits, share.ratio, *wilson(*share), statuses_of(want), want.set_aside)


def while_serving(want: Want) -> str:
    """The want's text for lives that stop still serving, where naming no status cannot mean a veteran."""
    if statuses_of(want) != ["veteran"]:
        return want.text
    return f"{want.text}, serving" if want.text else "serving"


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
            rise = (LAST_BOLDNESS - FIRST_BOLDNESS) * number // (ROUNDS - 1)
            for kind in KINDS:
                # A choice that a life makes once costs little to get wrong, so its options are tried to the end.
                learner.policies[kind.number].boldness = FIRST_BOLDNESS + rise * kind.recurring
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
                each.exceeds(1) or kind.number == choices.REENLIST or not kind.recurring
                for kind, each in zip(KINDS, learner.foresight, strict=True)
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
    key = [goal.rules.house, spans, goal.upp, goal.fixed, goal.stop_at]
    return training_by_key(msgspec.json.encode(key, order="sorted"))


@lru_cache(maxsize=32)
def training_by_key(key: bytes) -> Training:
    return Training()


def learn(goal: Goal, progress: Progress) -> Learned:
    return training_for(goal).finish(goal, progress)
