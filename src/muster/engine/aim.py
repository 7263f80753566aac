"""What a want needs, and how well a branch, a duty or a table serves it. Each kind of question steers by this."""

from typing import Final

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.choices import bit
from muster.engine.soldier import Soldier
from muster.engine.tables import Branch, Special, Tables
from muster.engine.throws import Bound, Column, Gain, either

# Outweighs any number of useful rows in a skill table.
DECISIVE: Final = 100
SLOT_BITS: Final = 63


class Wanted:
    """The range that a slot should end in. `step` is a need of a wanted branch, which more of it would help to meet."""

    def __init__(self, low: i64, high: i64) -> None:
        self.low = low
        self.high = high
        self.step: Bound | None = None
        self.matters = low > 0 or high < facts.UNBOUNDED


class Aim:
    """`floors` and `ceilings` are by fact. `branches` is a mask of those that the want allows.

    `goals` are the conditions that more years of service may yet meet.
    """

    def __init__(
        self,
        tables: Tables,
        goals: list[Bound],
        floors: dict[int, int],
        ceilings: dict[int, int],
        branches: i64,
    ) -> None:
        slots = range(len(tables.names))
        self.goals = goals
        self.wanted = [Wanted(floors.get(slot, 0), ceilings.get(slot, facts.UNBOUNDED)) for slot in slots]
        self.posts = {
            special: special.every_post() for special in tables.specials if special.posts is not None
        }
        self.branches = branches
        self.elite = branches & tables.choices[choices.BRANCH].all == 0
        self.lowest: i64 = floors[facts.GRADE]
        self.highest: i64 = ceilings[facts.GRADE]
        self.times = [
            Bound(fact, floors.get(fact, 0), ceilings.get(fact, facts.UNBOUNDED), None)
            for fact in (facts.TERMS, facts.YEARS, facts.AGE)
            if fact in floors or fact in ceilings
        ]
        self.least_cash: i64 = floors.get(facts.CASH, 0)
        self.most_cash: i64 = ceilings.get(facts.CASH, facts.UNBOUNDED)
        for_officers = [special.slot for special in tables.branches[0].ladder.officer_specials.cells]
        for_enlisted = [special.slot for special in tables.service.enlisted_specials.cells]
        self.from_the_ranks = any(slot in floors and slot not in for_officers for slot in for_enlisted)
        for elite in tables.elite:
            if (
                (self.elite and branches & bit(elite.index))
                or elite.served in floors
                or (elite.terms >= 0 and elite.terms in floors)
            ):
                self.take_steps_to(elite, tables)
        # A bit for each slot that matters, which is far quicker to test than a list. Slots may share a bit.
        self.mattering: i64 = 0
        for slot in slots:
            self.mattering |= either(self.wanted[slot].matters, bit(slot & SLOT_BITS), 0)
        self.skills = [skill for skill in tables.titles.skills if self.wanted[skill].matters]

    def take_steps_to(self, elite: Branch, tables: Tables) -> None:
        """Want the skills, characteristics and medals that it needs. `heads_for` sees to schools and branches."""
        earned = [*range(facts.MEDALS + 1), *tables.titles.skills, *tables.titles.awards.values()]
        for need in elite.needs:
            way: Bound | None = need
            while way is not None:
                if way.fact in earned and way.low > 0:
                    self.wanted[way.fact].step = need
                    self.wanted[way.fact].matters = True
                way = way.alternative
        if elite.through is not None:
            self.take_steps_to(elite.through, tables)

    def commission(self) -> i64:
        if self.lowest > facts.OFFICER:
            return DECISIVE
        return -DECISIVE if self.highest < facts.OFFICER else 0

    def score_branch(self, soldier: Soldier, branch: Branch) -> i64:
        score = 4 * DECISIVE * self.need(soldier, branch.served)
        if self.branches & bit(branch.index):
            score += 2 * DECISIVE
        is_a_step = branch.elite and (branch.leads_on or not branch.needs)
        if is_a_step and soldier.branch.through is not branch and self.heads_for(soldier, branch):
            score += DECISIVE
        # Any branch that teaches a wanted skill will do: the best alone would make every medic alike.
        taught = self.skills_in(soldier, branch.mos)
        return score + min(taught, 1)

    def heads_for(self, soldier: Soldier, elite: Branch) -> bool:
        """Whether the want needs this elite branch, or one that is reached through it."""
        if (self.elite and self.branches & bit(elite.index)) or self.need(soldier, elite.served) > 0:
            return True
        if elite.terms >= 0 and self.need(soldier, elite.terms) > 0:
            return True
        return any(
            later.through is elite and self.heads_for(soldier, later) for later in soldier.tables.elite
        )

    def score_duty(self, soldier: Soldier, duty: i64) -> i64:
        service = soldier.tables.service
        score: i64 = 0
        for option in range(i64(len(service.skill_tables))):
            if service.tables_on(duty) & bit(option):
                score += self.skills_in(soldier, soldier.skill_table(option))
        score += self.need(soldier, facts.WOUNDS) + self.need(soldier, facts.COMBAT_RIBBONS)
        if duty == choices.COMMAND:
            score += 3 * self.need(soldier, facts.COMMAND_RIBBONS)
        return score + either(soldier.grade < self.lowest and not soldier.promoted, 2, 0)

    def score_special(self, soldier: Soldier, special: Special) -> i64:
        score = DECISIVE * self.need(soldier, special.slot)
        is_new = special.offer >= 0 and soldier.level(special.slot) == 0
        if is_new and self.heads_for(soldier, soldier.tables.branches[special.offer]):
            score += DECISIVE
        if special.posts is not None:
            score += self.need(soldier, facts.SOC)
            for post in self.posts[special]:
                score += DECISIVE * self.need(soldier, post.slot)
                score += either(post.promotes and soldier.grade < self.lowest, 1, 0)
        if self.mattering:
            for lesson in special.lessons:
                score += 3 * self.need(soldier, lesson.gain.slot)
            if special.skills is not None:
                score += self.skills_in(soldier, special.skills)
        return score

    def skills_in(self, soldier: Soldier, column: Column[Gain]) -> i64:
        """How many faces of the die give something wanted, less those that give too much."""
        if not self.mattering:
            return 0
        dm = soldier.dm(column.roll.dms)
        score: i64 = 0
        for face in range(i64(1), i64(7)):
            gain = column.row(face + dm)
            score += self.need(soldier, gain.slot)
            if gain.skill >= 0:
                score += self.need(soldier, gain.skill)
        return score

    def room_left_by(self, soldier: Soldier, column: Column[Gain]) -> i64:
        """While a skill is wanted under the cap: the faces that raise the cap, less those that use it up."""
        if not any(self.need(soldier, skill) > 0 for skill in self.skills):
            return 0
        dm = soldier.dm(column.roll.dms)
        room: i64 = 0
        for face in range(i64(1), i64(7)):
            gain = column.row(face + dm)
            if gain.slot > facts.SOC:
                room -= gain.amount
            elif gain.slot in (facts.INT, facts.EDU):
                room += gain.amount
        return room

    def score_risk(self, soldier: Soldier, risk: i64) -> i64:
        """The ways to live through this year's assignment and win a wanted medal, less those for an unwanted one."""
        assignment = soldier.host.assignments[soldier.last_assignment]
        assert assignment is not None
        survival, decoration = assignment.survival, assignment.decoration
        dm = soldier.dm(decoration.roll.dms) + risk
        score: i64 = 0
        # Each medal takes over from the one below it at its own margin.
        below: i64 = 0
        for medal in soldier.tables.service.medals:
            need = self.need(soldier, medal.slot) + self.need(soldier, facts.MEDALS)
            score += (need - below) * decoration.ways(dm - medal.margin)
            below = need
        return score * survival.ways(soldier.dm(survival.roll.dms) - risk) if score > 0 else score

    def need(self, soldier: Soldier, slot: i64) -> i64:
        """1 if the want needs more of this, -1 if any more would be too much."""
        if not (self.mattering >> (slot & SLOT_BITS)) & 1:
            return 0
        return self.need_of(soldier, slot)

    def need_of(self, soldier: Soldier, slot: i64) -> i64:
        wanted = self.wanted[slot]
        if not wanted.matters:
            return 0
        level = soldier.level(slot)
        if level < wanted.low:
            return 1
        if level >= wanted.high:
            return -1
        return either(wanted.step is not None and not soldier.meets(wanted.step), 1, 0)
