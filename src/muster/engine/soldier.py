"""The state of one life, and the facts that DMs and wants read from it."""

from typing import Final

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.rolls import DM, Bound, Column
from muster.engine.tables import Branch, Gain, Tables

CHILDREN: Final = 0
ACRES_MAY_BUY: Final = 1
ACRES_GRANTED: Final = 2
INCOME: Final = 3


class Soldier:
    """One object serves life after life: `clear` is far cheaper than making another."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.levels: list[int] = [0] * len(tables.names)
        # The slots past the characteristics that are above 0, in the order gained.
        self.held: list[int] = [0] * len(tables.names)
        self.held_count: i64 = 0
        self.estate: list[int] = [0, 0, 0, 0]
        self.status: i64 = facts.UNFINISHED
        self.age: i64 = 0
        self.years: i64 = 0
        self.terms: i64 = 0
        self.stop_at: i64 = -1
        self.path: i64 = choices.ENLIST
        # The branches mean nothing while the grade is 0. The host is the one whose tables resolve this year.
        self.grade: i64 = 0
        self.branch = tables.branches[0]
        self.host = tables.branches[0]
        self.first_branch: i64 = -1
        self.mos: i64 = 0
        self.branch_dm: i64 = 0
        self.choice_of_branch = False
        self.commissioned = False
        self.commando = False
        self.promoted = False
        self.aide = False
        self.medal: i64 = 0
        self.offers: i64 = 0
        self.last_assignment: i64 = 0
        self.cash: i64 = 0
        self.pension: i64 = 0

    def clear(self) -> None:
        for place in range(self.held_count):
            self.levels[self.held[place]] = 0
        for holding in range(INCOME + 1):
            self.estate[holding] = 0
        self.status = facts.UNFINISHED
        self.age = self.tables.start_age
        self.path = choices.ENLIST
        self.first_branch = -1
        self.held_count = self.years = self.terms = self.grade = self.mos = self.branch_dm = 0
        self.medal = self.offers = self.cash = self.pension = 0
        self.choice_of_branch = self.commissioned = self.commando = self.promoted = self.aide = False

    def add(self, slot: i64, amount: i64) -> i64:
        """Raise a slot that is not a characteristic, and return its new level."""
        level: i64 = self.levels[slot]
        if level == 0:
            self.held[self.held_count] = slot
            self.held_count += 1
        self.levels[slot] = level + amount
        return level + amount

    def serve_with(self, host: Branch) -> None:
        self.host = host
        # Ruling: any skill in the host's MOS column counts, however it was gained.
        self.mos = 0
        for skill in host.mos_skills:
            self.mos = max(self.mos, self.levels[skill])

    def skill_table(self, option: i64) -> Column[Gain]:
        table = self.tables.service.skill_tables[option]
        return self.host.mos if table is None else table

    def is_officer(self) -> bool:
        return self.grade > facts.OFFICER

    def fact(self, fact: i64) -> i64:
        if fact >= 0:
            return self.levels[fact]
        if fact == facts.MOS:
            return self.mos
        if fact == facts.GRADE:
            return self.grade
        if fact == facts.TECH_LEVEL:
            return self.tables.options.tech_level
        if fact == facts.MEDAL_THIS_YEAR:
            return self.medal
        if fact == facts.TERMS:
            return self.terms
        if fact == facts.STATUS:
            return self.status
        if fact == facts.BRANCH:
            return self.branch.index if self.grade else -1
        if fact == facts.RANK:
            return self.branch.ladder.ranks[self.grade].code if self.grade else 0
        if fact == facts.AGE:
            return self.age
        if fact == facts.YEARS:
            return self.years
        return self.cash if fact == facts.CASH else self.pension

    def meets(self, bound: Bound) -> bool:
        if bound.low <= self.fact(bound.fact) <= bound.high:
            return True
        return bound.alternative is not None and self.meets(bound.alternative)

    def earned(self, dm: DM) -> i64:
        if dm.each:
            return dm.amount * self.fact(dm.bound.fact)
        return dm.amount if self.meets(dm.bound) else 0

    def dm(self, dms: list[DM]) -> i64:
        total: i64 = 0
        for dm in dms:
            total += self.earned(dm)
        return total
