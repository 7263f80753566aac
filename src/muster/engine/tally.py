"""The bulk loop: lives many lives, and counts what became of them."""

import time
from typing import Final

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.career import Career
from muster.engine.procedure.whole_life import live
from muster.engine.soldier import Soldier
from muster.engine.tables import Tables
from muster.engine.throws import Bound

UNSPLIT: Final = 0
BY_BRANCH: Final = 1
BY_PATH: Final = 2


class Bin:
    """Adding to an attribute is native arithmetic; adding to a list's item makes a new object."""

    def __init__(self) -> None:
        self.count: i64 = 0


class Histogram:
    def __init__(self, of_a_skill: bool = False) -> None:
        self.bins: list[Bin] = []
        self.of_a_skill = of_a_skill

    def add(self, value: i64) -> None:
        while value >= len(self.bins):
            self.bins.append(Bin())
        self.bins[value].count += 1

    def counts(self) -> dict[int, int]:
        return {value: held.count for value, held in enumerate(self.bins) if held.count}


class Tally:
    """Deaths and branches count all who served. Ranks and all below count those who served and lived."""

    def __init__(self, tables: Tables) -> None:
        self.hits: i64 = 0
        self.years: i64 = 0
        self.status = Histogram()
        self.deaths = Histogram()
        self.branches = Histogram()
        self.ranks = Histogram()
        self.terms = Histogram()
        self.levels = [Histogram(slot in tables.titles.skills) for slot in range(len(tables.names))]
        self.skill_levels = Histogram()
        self.cash: dict[int, Bin] = {}

    def add(self, soldier: Soldier, hit: bool) -> None:
        if hit:
            self.hits += 1
        self.years += soldier.years
        self.status.add(soldier.status)
        if soldier.status == facts.CIVILIAN:
            return
        self.branches.add(soldier.branch.index)
        if soldier.status == facts.DEAD:
            self.deaths.add(soldier.last_assignment)
        else:
            self.add_survivor(soldier)

    def add_survivor(self, soldier: Soldier) -> None:
        self.ranks.add(soldier.fact(facts.RANK))
        self.terms.add(soldier.terms)
        for characteristic in range(i64(facts.SOC + 1)):
            self.levels[characteristic].add(soldier.level(characteristic))
        skill_levels: i64 = 0
        slot = soldier.latest
        while slot is not None:
            histogram = self.levels[slot.index]
            histogram.add(slot.level)
            if histogram.of_a_skill:
                skill_levels += slot.level
            slot = slot.earlier
        self.skill_levels.add(skill_levels)
        same_cash = self.cash.get(soldier.cash)
        if same_cash is None:
            same_cash = self.cash[soldier.cash] = Bin()
        same_cash.count += 1

    def counts(self) -> dict[tuple[str | int, int], int]:
        """Plain counts by (what, value), which can cross between processes and be added up."""
        counts: dict[tuple[str | int, int], int] = {("hits", 0): self.hits, ("years", 0): self.years}
        named: list[tuple[str | int, Histogram]] = [
            ("status", self.status),
            ("deaths", self.deaths),
            ("branches", self.branches),
            ("ranks", self.ranks),
            ("terms", self.terms),
            ("skill_levels", self.skill_levels),
        ]
        named.extend(enumerate(self.levels))
        for what, histogram in named:
            for value, count in histogram.counts().items():
                counts[what, value] = count
        for value, held in self.cash.items():
            counts["cash", value] = held.count
        return counts


def tally_lives(career: Career, conditions: list[Bound], first: i64, count: i64) -> Tally:
    return tally_groups(career, conditions, [], first, count, UNSPLIT)[0]


def tally_groups(
    career: Career, conditions: list[Bound], among: list[Bound], first: i64, count: i64, split: i64
) -> list[Tally]:
    """One tally, or one for each path, or one for each first branch and a last for those with none.

    A life that does not meet all of `among` is left out.
    """
    groups = {BY_BRANCH: len(career.tables.branches), BY_PATH: len(career.tables.schools)}.get(split, 0) + 1
    tallies = [Tally(career.tables) for _ in range(groups)]
    for person in range(first, first + count):
        if person & 2047 == 2047:
            # Compiled code never lets other threads run unless it sleeps.
            time.sleep(0)
        live(career, person, 0)
        if career.meets_all(among):
            tallies[group_of(career, split)].add(career, career.meets_all(conditions))
    return tallies


def group_of(soldier: Soldier, split: i64) -> i64:
    if split == UNSPLIT:
        return 0
    return soldier.first_branch if split == BY_BRANCH else soldier.path
