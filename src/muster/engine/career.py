"""A soldier in the course of a life: rolls dice, asks for choices, and writes the log if there is one."""

from typing import Final

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.chance.dice import Dice
from muster.engine.choosing.chooser import Chooser
from muster.engine.sheet.choices import Choice
from muster.engine.sheet.rolls import AUTO, NONE, Cell, Column, Roll, Throw, clamp
from muster.engine.sheet.tables import Gain, Tables
from muster.engine.soldier import Soldier
from muster.records.events import Event, Kind, Stage

BEFORE_SERVICE: Final = 0
YEAR: Final = 1
END_OF_TERM: Final = 2
AFTER_SERVICE: Final = 3
STAGES: Final[list[Stage]] = ["before service", "year", "end of term", "after service"]


class Career(Soldier):
    def __init__(self, tables: Tables, dice: Dice, chooser: Chooser, upp: list[int]) -> None:
        super().__init__(tables)
        self.dice = dice
        self.chooser = chooser
        self.upp = upp
        self.stage: i64 = BEFORE_SERVICE
        self.logging = False
        self.log: list[Event] = []
        # Whether the last event is a roll whose outcome is still to be named.
        self.open = False

    def follow(self, dice: list[int], choices: list[str], keeping: bool, logging: bool) -> None:
        """Begin every life from now on with these dice and choices."""
        self.dice.follow(dice, len(dice), keeping or logging)
        self.chooser.follow(choices, len(choices), keeping or logging)
        self.logging = logging

    def roll(self, roll: Roll, bonus: i64 = 0, reason: str = "") -> i64:
        total = self.dice.roll(roll.dice, roll.label) + roll.plus + bonus
        if roll.dms:
            total += self.dm(roll.dms)
        if self.logging:
            self.log_roll(roll, bonus, reason)
        return total

    def roll_on(self, column: Column[Cell], bonus: i64 = 0, reason: str = "") -> Cell:
        return column.row(self.roll(column.roll, bonus, reason))

    def margin(self, throw: Throw, bonus: i64 = 0, reason: str = "") -> i64:
        """By how much a throw is made: below 0 it has failed."""
        if throw.target == NONE or throw.target == AUTO:
            self.open = False
            return 0 if throw.target == AUTO else -1
        margin = self.roll(throw.roll, bonus, reason) - throw.target
        if self.logging:
            self.log[-1].target = throw.target
            self.log[-1].outcome = "Made" if margin >= 0 else "Missed"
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
            self.write(choice.label, [], [], "choice", choice.titles[option])
        return option

    def gain(self, gain: Gain) -> None:
        if gain.slot <= facts.SOC:
            self.change(gain.slot, gain.amount)
        elif gain.possession:
            self.add(gain.slot, gain.amount)
            self.note("benefit", self.tables.names[gain.slot])
        else:
            self.learn(gain.slot, gain.amount)

    def learn(self, skill: i64, levels: i64) -> None:
        level = self.add(skill, levels)
        if level > self.mos and self.grade and self.host.teaches(skill):
            self.mos = level
        if self.logging:
            self.note("skill", f"{self.tables.names[skill]}-{level}")

    def change(self, characteristic: i64, amount: i64) -> None:
        before = self.level(characteristic)
        after = clamp(before + amount, 1, 15)
        self.slots[characteristic].level = after
        if self.logging:
            name = self.tables.names[characteristic]
            if after == before:
                self.note("roll", f"{name} stays at {after}")
            else:
                self.note("change", f"{after - before:+} {name}")

    def note(self, kind: Kind, outcome: str) -> None:
        """Name what came of the last roll, or else log a result that needed none."""
        if self.logging:
            if self.open:
                self.log[-1].kind = kind
                self.log[-1].outcome = outcome
                self.open = False
            else:
                self.write("", [], [], kind, outcome)

    def tell(self, kind: Kind, outcome: str) -> None:
        """Log a result that did not come from the last roll."""
        self.open = False
        self.note(kind, outcome)

    def log_roll(self, roll: Roll, bonus: i64, reason: str) -> None:
        dms: list[tuple[str, int]] = []
        if roll.plus:
            dms.append(("", roll.plus))
        for dm in roll.dms:
            if self.earned(dm):
                dms.append((dm.reason, self.earned(dm)))
        if bonus:
            dms.append((reason, bonus))
        self.write(roll.label, self.dice.faces[self.dice.used - roll.dice :], dms, "roll", "")
        self.open = True

    def write(
        self, label: str, dice: list[int], dms: list[tuple[str, int]], kind: Kind, outcome: str
    ) -> None:
        term = self.terms + 1 if self.stage == YEAR else self.terms
        self.log.append(Event(STAGES[self.stage], term, self.years, label, dice, dms, None, kind, outcome))
        self.open = False
