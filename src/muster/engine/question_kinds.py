"""Each kind of question: its prompt, the autopilot's weights, a want's steering, and what a plan sees of it.

The autopilot plays as a sensible person would, with variety. It has no memory, so it can take over a life at
any point. docs/reference.md lists its weights, on which every statistic depends.
"""

from typing import Final

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.aim import DECISIVE, Aim
from muster.engine.choices import Choice, bit
from muster.engine.dice import Stream
from muster.engine.soldier import Soldier
from muster.engine.throws import clamp, either

# What a plan may see. A DM stands in for the characteristic that earns it, so that a sheet can move the threshold.
ALWAYS: Final = 0
UNMET: Final = 1
STEPS_LEFT: Final = 2
TERMS: Final = 3
STEPS_AND_TERMS: Final = 4
BRANCH: Final = 5
MOS: Final = 6
GRADE: Final = 7
OFFICER: Final = 8
PROMOTED: Final = 9
DANGER: Final = 10
ROOM: Final = 11
ENLISTMENT_DM: Final = 12
SCHOOL_DM: Final = 13
ASSIGNMENT_DM: Final = 14
CASH_DM: Final = 15
SURVIVAL_DM: Final = 16


class Kind:
    """A kind of question. `number` is its constant in `choices`.

    The `prompt` may name the {service}, a school's {course} for a commission, or the {post} just held.
    A player may answer a `recurring` question once and for all. A plan `sees` these features of the soldier,
    beside which conditions are unmet. Every one added is one more way to learn noise.
    """

    def __init__(self, number: i64, prompt: str, sees: list[int], recurring: bool = True) -> None:
        self.number = number
        self.prompt = prompt
        self.sees = [ALWAYS, UNMET, *sees]
        self.recurring = recurring

    def weigh(self, soldier: Soldier, option: i64) -> i64:
        """The autopilot's weight for an option."""
        return 1

    def steer(self, aim: Aim, soldier: Soldier, option: i64) -> i64:
        """How well an option serves a want. Only those that score highest are kept."""
        return 0

    def pick(self, soldier: Soldier, choice: Choice, offered: i64, stream: Stream) -> i64:
        """Draw one of the options on offer, in proportion to their weights."""
        picked: i64 = 0
        total: i64 = 0
        for option in range(choice.size):
            if offered & bit(option):
                weight = self.weigh(soldier, option)
                total += weight
                if total == 0 or stream.below(total) < weight:
                    picked = option
        return picked


# A school is tried only if it admits in this many of the 36 ways.
FAIR_WAYS: Final = 10


class Path(Kind):
    def __init__(self) -> None:
        prompt = "What do you do before {service}?"
        super().__init__(choices.PATH, prompt, [ASSIGNMENT_DM, ENLISTMENT_DM, SCHOOL_DM], recurring=False)

    def weigh(self, soldier: Soldier, option: i64) -> i64:
        if option == soldier.tables.enlist:
            return 12
        admission = soldier.tables.schools[option].admission
        ways = admission.ways(soldier.dm(admission.roll.dms))
        return either(ways >= FAIR_WAYS, ways, 0)

    def steer(self, aim: Aim, soldier: Soldier, option: i64) -> i64:
        if option == soldier.tables.enlist:
            return 2 * DECISIVE if aim.from_the_ranks else 0
        school = soldier.tables.schools[option]
        score = aim.need(soldier, facts.EDU) + aim.need(soldier, facts.HONORS)
        for gain in school.classes:
            score += aim.need(soldier, gain.slot)
        asked = aim.need(soldier, school.slot)
        for honors in school.honors:
            asked += aim.need(soldier, honors.slot) if honors.slot >= 0 else 0
        if school.commission is not None:
            asked += aim.need(soldier, school.commission.slot)
            score += max(aim.commission(), 0)
        elif school.commissions:
            score += aim.commission()
        return score + 2 * DECISIVE * asked


class TryForCommission(Kind):
    def __init__(self) -> None:
        prompt = "Do you try to become an officer, through {course}?"
        super().__init__(choices.COMMISSION, prompt, [ENLISTMENT_DM], recurring=False)

    def weigh(self, soldier: Soldier, option: i64) -> i64:
        return either(option == choices.YES, 4, 1)

    def steer(self, aim: Aim, soldier: Soldier, option: i64) -> i64:
        course = soldier.tables.schools[soldier.path].commission
        if option != choices.YES or course is None:
            return 0
        return aim.commission() + aim.need(soldier, course.slot)


class FirstBranch(Kind):
    def __init__(self) -> None:
        prompt = "Which branch do you apply to?"
        super().__init__(choices.BRANCH, prompt, [OFFICER, ASSIGNMENT_DM, SCHOOL_DM], recurring=False)

    def steer(self, aim: Aim, soldier: Soldier, option: i64) -> i64:
        return aim.score_branch(soldier, soldier.tables.branches[option])


class Buck(Kind):
    def __init__(self) -> None:
        prompt = "Do you push to lead a unit this year?"
        super().__init__(choices.BUCK, prompt, [STEPS_LEFT, BRANCH, PROMOTED, ASSIGNMENT_DM, MOS])

    def weigh(self, soldier: Soldier, option: i64) -> i64:
        return either(option == choices.YES, 1, 2)

    def steer(self, aim: Aim, soldier: Soldier, option: i64) -> i64:
        if option != choices.YES:
            return 0
        # Bucking trades one face of the die from the bottom of the column for one of command.
        special: i64 = 0
        for cell in soldier.branch.ladder.officer_specials.cells:
            special += aim.score_special(soldier, cell)
        return aim.score_duty(soldier, choices.COMMAND) - special


class NextAssignment(Kind):
    def __init__(self) -> None:
        prompt = "As a former {post}, you choose your next assignment. Which?"
        super().__init__(choices.ASSIGNMENT, prompt, [STEPS_LEFT, BRANCH], recurring=False)

    def weigh(self, soldier: Soldier, option: i64) -> i64:
        if option < choices.SPECIAL:
            return 1
        special = soldier.branch.ladder.picks[option - choices.SPECIAL]
        return either(special.offer >= 0 and soldier.level(special.slot) == 0, 6, 1)

    def steer(self, aim: Aim, soldier: Soldier, option: i64) -> i64:
        if option < choices.SPECIAL:
            return aim.score_duty(soldier, option)
        return aim.score_special(soldier, soldier.branch.ladder.picks[option - choices.SPECIAL])


class Heroics(Kind):
    def __init__(self) -> None:
        prompt = "Do you risk your life for a better chance of a medal?"
        super().__init__(choices.HEROICS, prompt, [STEPS_LEFT, TERMS, DANGER, SURVIVAL_DM])

    def weigh(self, soldier: Soldier, option: i64) -> i64:
        return 6 // option if option else 50

    def steer(self, aim: Aim, soldier: Soldier, option: i64) -> i64:
        """For a wanted medal, any risk that makes it likelier to be won alive. The autopilot prefers small ones."""
        if option == 0:
            return 0
        plain = aim.score_risk(soldier, 0)
        gain = aim.score_risk(soldier, option) - plain
        return clamp(gain, -1, 1) if gain else aim.need(soldier, facts.WOUNDS)


class WhichSkillTable(Kind):
    def __init__(self) -> None:
        prompt = "You have earned a skill. Where does it come from?"
        super().__init__(
            choices.SKILL_TABLE, prompt, [STEPS_LEFT, TERMS, BRANCH, MOS, GRADE, SURVIVAL_DM, ROOM]
        )

    def weigh(self, soldier: Soldier, option: i64) -> i64:
        mos_table = soldier.tables.service.mos_table
        if soldier.mos < 2:
            return either(option == mos_table, 1, 0)
        # Those before the MOS table are the ones that are open to all.
        return either(option < mos_table, 2, 3)

    def steer(self, aim: Aim, soldier: Soldier, option: i64) -> i64:
        table = soldier.skill_table(option)
        score = aim.skills_in(soldier, table)
        if soldier.tables.options.skill_cap:
            return DECISIVE * score + aim.room_left_by(soldier, table)
        return score


class CrossTrain(Kind):
    def __init__(self) -> None:
        super().__init__(choices.CROSS_TRAIN, "Which branch do you spend the year with?", [BRANCH, MOS])

    def steer(self, aim: Aim, soldier: Soldier, option: i64) -> i64:
        return aim.score_branch(soldier, soldier.tables.branches[option])


class Transfer(Kind):
    def __init__(self) -> None:
        super().__init__(
            choices.TRANSFER, "Do you move to another branch?", [STEPS_LEFT, TERMS, BRANCH, MOS, OFFICER]
        )

    def weigh(self, soldier: Soldier, option: i64) -> i64:
        own = soldier.branch
        if option == choices.STAY:
            return either(own.elite, 12, 3)
        branch = soldier.tables.branches[option - 1]
        if not branch.elite or branch.index < own.index:
            return 1
        return either(len(branch.needs) > 0, 120, 12)

    def steer(self, aim: Aim, soldier: Soldier, option: i64) -> i64:
        return aim.score_branch(soldier, soldier.tables.branches[option - 1] if option else soldier.branch)


class Reenlist(Kind):
    def __init__(self) -> None:
        prompt = "Do you sign on for another four years?"
        super().__init__(
            choices.REENLIST, prompt, [STEPS_LEFT, TERMS, STEPS_AND_TERMS, BRANCH, GRADE, CASH_DM]
        )

    def weigh(self, soldier: Soldier, option: i64) -> i64:
        will = self.will_to_stay(soldier)
        return either(option == choices.YES, will, 100 - will)

    def will_to_stay(self, soldier: Soldier) -> i64:
        """The chance in 100 of reenlisting."""
        tables = soldier.tables
        if soldier.branch.leads_on:
            return 90
        for elite in tables.elite:
            if elite.index > soldier.branch.index and soldier.offers & bit(elite.index):
                return 90
        pension_terms = tables.mustering_out.pension_terms
        if tables.options.pension and soldier.terms == pension_terms - 1:
            return 85
        return either(soldier.terms < pension_terms, 75, 55)

    def steer(self, aim: Aim, soldier: Soldier, option: i64) -> i64:
        if option != choices.YES:
            return 0
        if soldier.stop_at >= 0:
            return 1
        # A floor comes before a ceiling, since a death or a discharge can end a term half way.
        too_long = False
        for time in aim.times:
            now = soldier.fact(time.fact)
            if now < time.low:
                return 1
            too_long = too_long or now + (1 if time.fact == facts.TERMS else facts.TERM_YEARS) > time.high
        # Leaving a life that is already lost halves the work of finding a low rank.
        if too_long or soldier.grade > aim.highest:
            return -1
        if not soldier.meets_all(aim.goals):
            return 1
        ladder = soldier.branch.ladder
        at_the_top = soldier.grade == ladder.top_enlisted or soldier.grade == ladder.top_officer
        return -1 if soldier.grade == aim.highest and not at_the_top else 0


class MusteringOutRoll(Kind):
    def __init__(self) -> None:
        super().__init__(choices.MUSTER, "You are owed a parting gift. Which?", [STEPS_LEFT, CASH_DM])

    def weigh(self, soldier: Soldier, option: i64) -> i64:
        return either(option == choices.CASH or soldier.cash > 0, 1, 0)

    def steer(self, aim: Aim, soldier: Soldier, option: i64) -> i64:
        if option != choices.CASH:
            return 0
        if soldier.cash < aim.least_cash:
            return 1
        if aim.most_cash < facts.UNBOUNDED:
            return -1
        return -aim.skills_in(soldier, soldier.branch.ladder.benefits)


class RepeatWeapon(Kind):
    def __init__(self) -> None:
        super().__init__(choices.REPEAT_WEAPON, "You already own this weapon. What do you take?", [])

    def weigh(self, soldier: Soldier, option: i64) -> i64:
        return either(option == choices.SKILL, 4, 1)

    def steer(self, aim: Aim, soldier: Soldier, option: i64) -> i64:
        score: i64 = 0
        for gain in soldier.branch.ladder.benefits.cells:
            if gain.skill >= 0:
                score += aim.need(soldier, gain.skill if option == choices.SKILL else gain.slot)
        return score


AS_A_LIFE_MEETS_THEM: Final[list[Kind]] = [
    *(Path(), TryForCommission(), FirstBranch(), Buck(), NextAssignment(), Heroics(), WhichSkillTable()),
    *(CrossTrain(), Transfer(), Reenlist(), MusteringOutRoll(), RepeatWeapon()),
]
# By number, which is a choice's `kind`.
KINDS: Final[list[Kind]] = sorted(AS_A_LIFE_MEETS_THEM, key=lambda kind: kind.number)
