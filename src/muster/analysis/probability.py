"""Exact chances of one roll, and the intervals and noise of simulated ones."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import erfc, sqrt
from typing import NamedTuple

from muster.engine.soldier import Soldier
from muster.engine.throws import AUTO, NONE, Cell, Column, Throw
from muster.model.record import Data


def cells_of(column: Column[Cell], dm: int) -> Iterator[tuple[Cell, float]]:
    """The cell that each total reads, and the chance of that total."""
    dice = column.roll.dice
    for total, ways in Counter(map(sum, product(range(1, 7), repeat=dice))).items():
        yield column.row(total + column.roll.plus + dm), ways / 6**dice


def chance_of_margin(margin: int, throw: Throw, soldier: Soldier, bonus: int = 0) -> float:
    """The chance of making a throw by at least this much."""
    if throw.target in (AUTO, NONE):
        return 1.0 if throw.target == AUTO and margin <= 0 else 0.0
    return throw.ways(soldier.dm(throw.roll.dms) + throw.roll.plus + bonus - margin) / 36


Z_95 = 1.959963984540054
# The engine's tally of lives, by what is counted, which is a name or a slot, and its value.
Counts = Counter[tuple[str | int, int]]


class Share(NamedTuple):
    """So many `hits` out of so many `lives`."""

    hits: int
    lives: int

    @property
    def ratio(self) -> float:
        return self.hits / self.lives if self.lives else 0.0


class Mean(NamedTuple):
    """The mean of a number over some lives, and its standard deviation."""

    value: float
    spread: float
    lives: int


class Chance(Data):
    """How often simulated lives met a want.

    Attributes:
        text: What was counted: the want in plain words, without whatever is `set_aside`.
        hits: The lives that met it, and `chance` their share of all.
        low: With `high`, the 95% Wilson interval of that share.
        statuses: How a life may end and still count. A want that names no status means ["veteran"].
        set_aside: What the want also asked for, and no figure can count, such as "the specialty Shotgun".
    """

    text: str
    hits: int
    chance: float
    low: float
    high: float
    statuses: list[str]
    set_aside: list[str]


def wilson(hits: int, lives: int) -> tuple[float, float]:
    """The 95% Wilson score interval."""
    if lives == 0:
        return 0.0, 1.0
    z2 = Z_95 * Z_95
    middle = (hits + z2 / 2) / (lives + z2)
    half = Z_95 * sqrt(hits * (lives - hits) / lives + z2 / 4) / (lives + z2)
    return (0.0 if hits == 0 else middle - half), (1.0 if hits == lives else middle + half)


def shares_differ(a: Share, b: Share, comparisons: int) -> bool:
    if not a.lives or not b.lives:
        return False
    pooled = (a.hits + b.hits) / (a.lives + b.lives)
    error = sqrt(pooled * (1 - pooled) * (1 / a.lives + 1 / b.lives))
    return beyond_noise(a.ratio - b.ratio, error, comparisons)


def means_differ(a: Mean, b: Mean, comparisons: int) -> bool:
    # A handful of lives cannot show their own spread.
    if min(a.lives, b.lives) < 30:
        return False
    return beyond_noise(a.value - b.value, sqrt(a.spread**2 / a.lives + b.spread**2 / b.lives), comparisons)


def beyond_noise(difference: float, error: float, comparisons: int) -> bool:
    """A two-sided test at 5%, shared among all the comparisons so that a long report raises no false alarms."""
    if not error:
        return difference != 0
    return erfc(abs(difference) / error / sqrt(2)) < 0.05 / comparisons
