"""The exact chances of one roll on the tables."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from muster.engine.sheet.rolls import AUTO, NONE, Cell, Column, Throw
from muster.engine.soldier import Soldier


def cells_of(column: Column[Cell], dm: int) -> Iterator[tuple[Cell, float]]:
    """The cell that each total reads, and the chance of that total."""
    dice = column.roll.dice
    for total, ways in Counter(map(sum, product(range(1, 7), repeat=dice))).items():
        yield column.row(total + column.roll.plus + dm), ways / 6**dice


def made_by(margin: int, throw: Throw, soldier: Soldier, bonus: int = 0) -> float:
    """The chance of making a throw by at least this much."""
    if throw.target in (AUTO, NONE):
        return throw.target == AUTO and margin <= 0
    return throw.ways(soldier.dm(throw.roll.dms) + throw.roll.plus + bonus - margin) / 36
