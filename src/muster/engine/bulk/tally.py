"""The bulk loop: lives many lives, and counts what became of them."""

from typing import Final

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.bulk.distance import meets_all
from muster.engine.career import Career
from muster.engine.rules.life import live
from muster.engine.sheet.rolls import Bound
from muster.engine.soldier import Soldier

UNSPLIT: Final = 0
BY_BRANCH: Final = 1
BY_PATH: Final = 2


class Count:
    """Adding to an attribute is native arithmetic; adding to a list's item makes a new object."""

    def __init__(self) -> None:
        self.count: i64 = 0


class Histogram:
    def __init__(self) -> None:
        self.bins: list[Count] = []

    def add(self, value: i64) -> None:
        while value >= len(self.bins):
            self.bins.append(Count())
        self.bins[value].count += 1

    def counts(self) -> dict[int, int]:
        return {value: held.count for value, held in enumerate(self.bins) if held.count}


class Tally:
    """Deaths and branches count all who served. Ranks and all below count those who served and lived."""

    def __init__(self, slots: int) -> None:
        self.hits: i64 = 0
        self.years: i64 = 0
        self.status = Histogram()
        self.deaths = Histogram()
        self.branches = Histogram()
        self.ranks = Histogram()
        self.terms = Histogram()
        self.levels = [Histogram() for _ in range(slots)]
        self.cash: dict[int, Count] = {}

    def add(self, soldier: Soldier, hit: bool) -> None:
        self.hits += 1 if hit else 0
        self.years += soldier.years
        self.status.add(soldier.status)
        if soldier.status == facts.CIVILIAN:
            return
        self.branches.add(soldier.branch.index)
        if soldier.status == facts.DEAD:
            self.deaths.add(soldier.last_assignment)
            return
        self.ranks.add(soldier.fact(facts.RANK))
        self.terms.add(soldier.terms)
        self.levels[facts.SOC].add(soldier.level(facts.SOC))
        slot = soldier.latest
        while slot is not None:
            self.levels[slot.index].add(slot.level)
            slot = slot.earlier
        same_cash = self.cash.get(soldier.cash)
        if same_cash is None:
            same_cash = self.cash[soldier.cash] = Count()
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
        ]
        named.extend(enumerate(self.levels))
        for what, histogram in named:
            for value, count in histogram.counts().items():
                counts[what, value] = count
        for value, held in self.cash.items():
            counts["cash", value] = held.count
        return counts


def tally_lives(career: Career, conditions: list[Bound], first: i64, count: i64, split: i64) -> list[Tally]:
    """One tally, or one for each path, or one for each first branch and a last for those with none."""
    groups = len(career.tables.branches) + 1 if split == BY_BRANCH else 3 if split == BY_PATH else 1
    tallies = [Tally(len(career.slots)) for _ in range(groups)]
    for person in range(first, first + count):
        live(career, person, 0)
        group = career.first_branch if split == BY_BRANCH else career.path if split == BY_PATH else 0
        tallies[group].add(career, meets_all(career, conditions))
    return tallies
