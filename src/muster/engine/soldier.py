"""The state of one life, and the facts that DMs and wants read from it."""

from typing import Final

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.tables import Branch, Tables
from muster.engine.throws import DM, Bound, Column, Gain

# Children, acres that may be bought, acres granted and income.
HOLDINGS: Final = 4
NO_BRANCH: Final[i64] = -1


class Slot:
    """A characteristic, a skill or a count. Changing an attribute is native arithmetic, unlike a list's item."""

    def __init__(self, index: i64) -> None:
        self.index = index
        self.level: i64 = 0
        self.linked = False
        self.earlier: Slot | None = None


class Soldier:
    """One object serves life after life: `clear` is far cheaper than making another."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.slots = [Slot(index) for index in range(len(tables.names))]
        # Some of those by their sort, since reading a list of numbers makes an object of each.
        self.skills = [self.slots[index] for index in tables.titles.skills]
        self.possessions = [self.slots[index] for index in tables.titles.possessions]
        self.schools = [self.slots[index] for index in tables.titles.schools]
        # The slots past the characteristics that have been raised, each linked to the one before.
        self.latest: Slot | None = None
        self.estate = [Slot(holding) for holding in range(HOLDINGS)]
        self.status: i64 = facts.UNFINISHED
        self.age: i64 = 0
        self.years: i64 = 0
        self.terms: i64 = 0
        self.stop_at: i64 = -1
        self.path: i64 = tables.enlist
        # The branches mean nothing while the grade is 0. The host is the one whose tables resolve this year.
        self.grade: i64 = 0
        self.branch = tables.branches[0]
        self.host = tables.branches[0]
        self.first_branch: i64 = -1
        self.mos: i64 = 0
        self.branch_dm: i64 = 0
        self.choice_of_branch = False
        self.commissioned = False
        self.promoted = False
        # Whether the next assignment is the soldier's to choose.
        self.chooses = False
        self.dismissed = False
        self.medal: i64 = 0
        self.offers: i64 = 0
        self.last_assignment: i64 = 0
        self.cash: i64 = 0
        self.pension: i64 = 0

    def clear(self) -> None:
        slot = self.latest
        while slot is not None:
            slot.level = 0
            slot.linked = False
            slot = slot.earlier
        self.latest = None
        for characteristic in range(facts.SOC + 1):
            self.slots[characteristic].level = 0
        for holding in self.estate:
            holding.level = 0
        self.status = facts.UNFINISHED
        self.age = self.tables.start_age
        self.path = self.tables.enlist
        self.first_branch = -1
        self.years = self.terms = self.grade = self.mos = self.branch_dm = 0
        self.medal = self.offers = self.cash = self.pension = 0
        self.choice_of_branch = self.commissioned = self.promoted = self.chooses = False
        self.dismissed = False

    def level(self, index: i64) -> i64:
        return self.slots[index].level

    def add(self, index: i64, amount: i64) -> i64:
        """Change a slot that is not a characteristic, and return its new level."""
        slot = self.slots[index]
        if not slot.linked:
            slot.linked = True
            slot.earlier = self.latest
            self.latest = slot
        slot.level += amount
        return slot.level

    def room_for_skills(self) -> i64:
        """How many more levels the skill cap would allow."""
        room = self.level(facts.INT) + self.level(facts.EDU)
        for skill in self.skills:
            room -= skill.level
        return room

    def serve_with(self, host: Branch) -> None:
        self.host = host
        # Ruling: any skill in the host's MOS column counts, however it was gained.
        self.mos = 0
        for skill in host.mos_skills:
            self.mos = max(self.mos, self.level(skill.slot))

    def skill_table(self, option: i64) -> Column[Gain]:
        table = self.tables.service.skill_tables[option].column
        return self.host.mos if table is None else table

    def is_officer(self) -> bool:
        return self.grade > facts.OFFICER

    def fact(self, fact: i64) -> i64:
        # The facts that most DMs read are kept apart, so that this much can be inlined.
        if fact >= 0:
            return self.slots[fact].level
        if fact == facts.MOS:
            return self.mos
        return self.grade if fact == facts.GRADE else self.rarer_fact(fact)

    def rarer_fact(self, fact: i64) -> i64:
        if fact == facts.TECH_LEVEL:
            return self.tables.options.tech_level
        if fact == facts.MEDAL_THIS_YEAR:
            return self.medal
        if fact == facts.TERMS:
            return self.terms
        if fact == facts.STATUS:
            return self.status
        if fact == facts.BRANCH:
            return self.branch.index if self.grade else NO_BRANCH
        if fact == facts.RANK:
            return self.branch.ladder.rank(self.grade).code if self.grade else self.grade
        if fact == facts.AGE:
            return self.age
        if fact == facts.YEARS:
            return self.years
        return self.cash if fact == facts.CASH else self.pension

    def meets(self, bound: Bound) -> bool:
        if bound.low <= self.fact(bound.fact) <= bound.high:
            return True
        return bound.alternative is not None and self.meets(bound.alternative)

    def meets_all(self, conditions: list[Bound]) -> bool:
        for condition in conditions:  # noqa: SIM110 - a loop compiles to far quicker code
            if not self.meets(condition):
                return False
        return True

    def earned(self, dm: DM) -> i64:
        value = self.fact(dm.fact)
        if dm.is_plain:
            # With no branch here, the processor has no dice to guess.
            return dm.amount * ((dm.low <= value) & (value <= dm.high))
        if dm.each:
            return dm.amount * value
        return dm.amount * self.meets(dm.bound)

    def dm(self, dms: list[DM]) -> i64:
        total: i64 = 0
        for dm in dms:
            total += self.earned(dm)
        return total
