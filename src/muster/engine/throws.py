"""Rolls, throws and columns with their DMs, and what a cell of a table gives."""

from __future__ import annotations

from typing import Final, Generic, TypeVar

from mypy_extensions import i64

from muster.engine.facts import TECH_LEVEL

Cell = TypeVar("Cell")

AUTO: Final = -1000
NONE: Final = 1000


class Bound:
    """Holds when a fact is within low..high, or else when its alternative holds."""

    def __init__(self, fact: i64, low: i64, high: i64, alternative: Bound | None) -> None:
        self.fact = fact
        self.low = low
        self.high = high
        self.alternative = alternative


class DM:
    """Adds `amount` when the bound holds, or with `each` that much for each level of the bound's fact."""

    def __init__(self, reason: str, bound: Bound, amount: i64, each: bool) -> None:
        self.reason = reason
        self.bound = bound
        self.amount = amount
        self.each = each
        # Most DMs are one range of one fact, which is kept here to be read quickly.
        self.is_plain = not each and bound.alternative is None
        self.fact, self.low, self.high = bound.fact, bound.low, bound.high
        # The one after it in its roll's list. Following a link costs less than reading a list.
        self.next: DM | None = None


class Roll:
    """`bonus_reason` names the one DM that the procedure itself may add."""

    def __init__(self, label: str, dice: i64, plus: i64, dms: list[DM], bonus_reason: str = "") -> None:
        self.label = label
        self.dice = dice
        self.plus = plus
        self.dms = dms
        self.first_dm: DM | None = None
        for dm in reversed(dms):
            dm.next, self.first_dm = self.first_dm, dm
        self.bonus_reason = bonus_reason
        # The DMs as events list them, by the bits of those that were earned.
        self.logged_dms: dict[int, object] = {}

    def highest(self, tech_level: i64) -> i64:
        """A total that no dice and DMs can pass."""
        total = self.dice * 6 + self.plus
        for dm in self.dms:
            bound = dm.bound
            is_settled = bound.fact == TECH_LEVEL and bound.alternative is None
            if dm.amount > 0 and (not is_settled or bound.low <= tech_level <= bound.high):
                total += dm.amount * (999 if dm.each else 1)
        return total


class Throw:
    """A roll against a target, which may be AUTO or NONE. Only promotions are `bracketed`."""

    def __init__(self, roll: Roll, target: i64, bracketed: bool) -> None:
        self.roll = roll
        self.target = target
        self.bracketed = bracketed

    def ways(self, dm: i64) -> i64:
        """In how many of the 36 ways that 2D fall this throw succeeds."""
        needed = self.target - dm
        if needed <= 2:
            return 36
        if needed > 12:
            return 0
        if needed > 7:
            return (13 - needed) * (14 - needed) // 2
        return 36 - (needed - 2) * (needed - 1) // 2


class Column(Generic[Cell]):
    def __init__(self, roll: Roll, first: i64, cells: list[Cell]) -> None:
        self.roll = roll
        self.first = first
        self.last: i64 = first + len(cells) - 1
        self.cells = cells

    def row(self, total: i64) -> Cell:
        # Ruling: a total past either end reads the nearest filled row.
        return self.cells[clamp(total, self.first, self.last) - self.first]

    def reached(self, tech_level: i64) -> list[Cell]:
        """The rows up to the highest that its roll might read."""
        return self.cells[: clamp(self.roll.highest(tech_level), self.first, self.last) - self.first + 1]


def either(condition: bool, if_so: i64, if_not: i64) -> i64:
    """mypyc makes an object of a plain number in `a if condition else b`, which costs more than a throw."""
    if condition:
        return if_so
    return if_not


def clamp(value: i64, low: i64, high: i64) -> i64:
    if value < low:
        return low
    return high if value > high else value


class Gain:
    """Levels of a skill or characteristic, or a possession. A repeated weapon may teach `skill`, else -1."""

    def __init__(self, slot: i64, amount: i64, possession: bool = False, skill: i64 = -1) -> None:
        self.slot = slot
        self.amount = amount
        self.possession = possession
        self.skill = skill


class Stake:
    """A throw, and what rides on it: a school's skill if it is made, or an ageing loss if it is missed."""

    def __init__(self, throw: Throw, gain: Gain) -> None:
        self.throw = throw
        self.gain = gain
