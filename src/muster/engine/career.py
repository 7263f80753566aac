"""A soldier whose life is being lived: rolling, asking and logging, for the procedure to call."""

from typing import Final

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.choices import Choice, bit
from muster.engine.chooser import Chooser
from muster.engine.dice import Dice
from muster.engine.log import BEFORE_SERVICE, NO_AMOUNT, YEAR, Instruction, LogEntry
from muster.engine.soldier import Soldier
from muster.engine.tables import Assignment, Special, Tables
from muster.engine.throws import AUTO, NONE, Cell, Column, Gain, Roll, Throw, clamp
from muster.model.events import Code

# The phases of a life, for a search that gives each its own dice.
SCHOOLING: Final = 0
ENLISTMENT: Final = 1
LEAVING: Final = 2
# Each year of service is two phases: the year itself, and the end of any term.
FIRST_YEAR: Final = 3
PHASES: Final = FIRST_YEAR + 2 * facts.MOST_TERMS * facts.TERM_YEARS


class PhaseListener:
    def enter(self, phase: i64) -> None:
        """Called as a phase begins."""


class Career(Soldier):
    def __init__(self, tables: Tables, dice: Dice, chooser: Chooser, upp: list[int]) -> None:
        super().__init__(tables)
        self.dice = dice
        self.chooser = chooser
        self.upp = upp
        self.stage: i64 = BEFORE_SERVICE
        # The referee's orders by year, how many are done, and those that hold for the coming year.
        self.orders: list[Instruction] = []
        self.orders_done: i64 = 0
        self.assigned: Instruction | None = None
        self.spared: Instruction | None = None
        self.listener: PhaseListener | None = None
        self.logging = False
        self.log: list[LogEntry] = []
        # Whether the last entry is a roll whose outcome is still to be named.
        self.open = False

    def follow(self, dice: list[int], choices: list[str], keeping: bool, logging: bool) -> None:
        """Begin every life from now on with these dice and choices."""
        self.dice.follow(dice, len(dice), keeping or logging)
        self.chooser.follow(choices, len(choices), keeping or logging)
        self.logging = logging

    def begin(self, person: i64, attempt: i64) -> None:
        self.clear()
        self.dice.start(person, attempt)
        self.chooser.start(person, attempt)
        self.stage = BEFORE_SERVICE
        self.orders_done = 0
        self.assigned = self.spared = None
        if self.logging:
            self.log = []
            self.open = False

    def enter(self, phase: i64) -> None:
        if self.listener is not None:
            self.listener.enter(phase)

    def table_order(self) -> Instruction | None:
        """The order that has this year played at the table, if there is one."""
        return self.assigned if self.assigned is not None and self.assigned.code == "order_table" else None

    def has_basic_training(self, year: i64) -> bool:
        return year == 1 and self.tables.options.basic_training

    def special_column(self) -> Column[Special]:
        if self.is_officer():
            return self.branch.ladder.officer_specials
        return self.tables.service.enlisted_specials

    def hosts(self) -> i64:
        """The branches that a year on loan may be spent with, as the options of that choice."""
        return self.tables.choices[choices.CROSS_TRAIN].all & ~bit(self.branch.index)

    def may_risk(self, assignment: Assignment) -> bool:
        return self.tables.options.heroics > 0 and assignment.allows_heroics

    def roll(self, roll: Roll, bonus: i64 = 0) -> i64:
        total = self.dice.roll(roll.dice, roll.label) + roll.plus + bonus
        if self.logging:
            return total + self.log_roll(roll, bonus)
        dm = roll.first_dm
        while dm is not None:
            total += self.earned(dm)
            dm = dm.next
        return total

    def roll_dropping_lowest(self, roll: Roll) -> i64:
        """The log keeps every die, and takes the lowest off again as a DM."""
        total = self.dice.roll_listed(roll.dice, roll.label)
        if self.logging:
            self.log_roll(roll, -self.dice.lowest)
        return total - self.dice.lowest

    def roll_on(self, column: Column[Cell], bonus: i64 = 0) -> Cell:
        return column.row(self.roll(column.roll, bonus))

    def margin(self, throw: Throw, bonus: i64 = 0) -> i64:
        """By how much a throw is made: below 0 it has failed."""
        if throw.target == AUTO:
            self.open = False
            return 0
        if throw.target == NONE:
            self.open = False
            return -1
        margin = self.roll(throw.roll, bonus) - throw.target
        if self.logging:
            entry = self.log[-1]
            entry.target = throw.target
            entry.code = "made" if margin >= 0 else "missed"
        return margin

    def throw(self, throw: Throw) -> bool:
        return self.margin(throw) >= 0

    def ask(self, kind: i64, offered: i64) -> i64:
        return self.choose(self.tables.choices[kind], offered)

    def choose(self, choice: Choice, offered: i64) -> i64:
        if offered & (offered - 1) == 0:
            # A choice with one option is not asked.
            return int(offered).bit_length() - 1
        option = self.chooser.choose(self, choice, offered, self.dice.used)
        if self.logging:
            self.write("chose", choice).amount = option
        return option

    def gain(self, gain: Gain) -> None:
        if gain.slot <= facts.SOC:
            self.change(gain.slot, gain.amount)
        elif gain.possession:
            self.add(gain.slot, gain.amount)
            self.note("possession", self.tables.names[gain.slot])
        else:
            self.learn(gain.slot, gain.amount)

    def learn(self, skill: i64, levels: i64) -> None:
        if self.tables.options.skill_cap:
            self.learn_under_cap(skill, levels)
        else:
            self.raise_skill(skill, levels)

    def learn_under_cap(self, skill: i64, levels: i64) -> None:
        kept = clamp(self.room_for_skills(), 0, levels)
        if kept:
            self.raise_skill(skill, kept)
        if kept < levels:
            self.note("skill_lost", self.tables.names[skill], levels - kept)

    def raise_skill(self, skill: i64, levels: i64) -> None:
        level = self.add(skill, levels)
        if level > self.mos and self.grade and self.host.teaches(skill):
            self.mos = level
        if self.logging:
            self.note("skill", self.tables.names[skill], level)

    def change(self, characteristic: i64, amount: i64) -> None:
        before = self.level(characteristic)
        after = clamp(before + amount, 1, 15)
        self.slots[characteristic].level = after
        if self.logging:
            name = self.tables.names[characteristic]
            if after == before:
                self.note("unchanged", name, after)
            else:
                self.note("changed", name, after - before)

    def note(self, code: Code, what: str = "", amount: i64 = NO_AMOUNT) -> None:
        """Name what came of the last roll, or else log a result that needed none."""
        if self.logging:
            self.log_outcome(code, what, amount)

    def tell(self, code: Code, what: str = "") -> None:
        """Log a result that did not come from the last roll."""
        self.open = False
        self.note(code, what)

    def tell_order(self, order: Instruction) -> None:
        if self.logging:
            entry = self.write(order.code, order)
            if order.name:
                entry.what, entry.amount = order.name, order.amount

    def log_outcome(self, code: Code, what: str, amount: i64) -> None:
        entry = self.log[-1] if self.open else self.write(code, None)
        entry.code = code
        entry.amount = amount
        if what:
            entry.what = what
        self.open = False

    def log_roll(self, roll: Roll, bonus: i64) -> i64:
        """Returns the total of the roll's DMs, which the log needs one by one."""
        entry = self.write("rolled", roll)
        entry.bonus = bonus
        entry.first_die = self.dice.used - roll.dice
        self.open = True
        total: i64 = 0
        place: i64 = 0
        dm = roll.first_dm
        while dm is not None:
            amount = self.earned(dm)
            total += amount
            entry.earned |= bit(place) * (amount != 0)
            if dm.each and amount:
                entry.counted = [*(entry.counted or []), int(amount)]
            dm, place = dm.next, place + 1
        return total

    def write(self, code: Code, source: Roll | Choice | Instruction | None) -> LogEntry:
        term = self.terms + 1 if self.stage == YEAR else self.terms
        entry = LogEntry(self.stage, term, self.years, code, source)
        self.log.append(entry)
        self.open = False
        return entry
