"""The numbers that a strategy learns. They are whole, in 65,536ths, so that every machine learns the same."""

from typing import Final

from mypy_extensions import i64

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
