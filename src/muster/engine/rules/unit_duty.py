"""A year with a unit."""

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.career import Career
from muster.engine.rules.enlistment import below_the_top, promote
from muster.engine.sheet import choices
from muster.engine.sheet.choices import bit
from muster.engine.sheet.rolls import AUTO, Throw
from muster.engine.sheet.tables import Assignment


def serve_in_unit(career: Career, duty: i64) -> None:
    """Roll a unit assignment on the host's table and resolve it: survival, decoration, promotion, skills."""
    assignment = career.roll_on(career.host.units)
    career.last_assignment = assignment.index
    career.note("combat" if assignment.combat else "posting", assignment.name)
    if assignment.combat:
        career.add(facts.COMBAT_RIBBONS, 1)
        if duty == choices.COMMAND and career.is_officer():
            career.add(facts.COMMAND_RIBBONS, 1)
    if survive(career, assignment.survival):
        win_medal(career, assignment.decoration)
        if may_seek_promotion(career, assignment.promotion) and career.throw(assignment.promotion):
            promote(career)
        if career.throw(assignment.skills):
            learn_skill(career, assignment, duty)


def survive(career: Career, survival: Throw) -> bool:
    if survival.target == AUTO:
        return True
    margin = career.margin(survival)
    if margin > 0:
        career.note("roll", "Unhurt")
    elif margin == 0:
        # Ruling: "the exact number" counts the DM.
        wound(career, "Wounded")
    elif career.tables.options.discharge:
        career.status = facts.VETERAN
        wound(career, "Wounded and discharged")
    else:
        career.status = facts.DEAD
        career.note("death", "Killed")
    return margin >= 0


def wound(career: Career, outcome: str) -> None:
    wounds = career.add(facts.WOUNDS, 1)
    if career.logging:
        career.note("wound", f"{outcome}: {career.tables.service.wound_badge(wounds)}")


def win_medal(career: Career, decoration: Throw) -> None:
    service = career.tables.service
    margin = career.margin(decoration)
    if margin >= service.dsm_margin:
        career.medal = facts.DSM
        if margin >= service.vsm_margin:
            career.medal = facts.CS if margin >= service.cs_margin else facts.VSM
        career.add(career.medal, 1)
        career.add(facts.MEDALS, 1)
        career.note("medal", career.tables.names[career.medal])


def may_seek_promotion(career: Career, promotion: Throw) -> bool:
    if not below_the_top(career):
        return False
    if career.is_officer():
        return not (promotion.bracketed or career.promoted)
    if career.grade >= career.tables.service.senior_nco:
        # Ruling: any promotion this term counts, at whatever grade.
        return not (promotion.bracketed and career.promoted)
    return True


def learn_skill(career: Career, assignment: Assignment, duty: i64) -> None:
    offered = bit(choices.ARMY_LIFE_TABLE) | bit(choices.MOS_TABLE)
    if not career.is_officer():
        if career.grade >= career.tables.service.nco:
            offered |= bit(choices.NCO_TABLE)
    elif duty != choices.SPECIAL:
        offered |= bit(choices.COMMAND_TABLE + duty)
    if assignment.aboard:
        offered |= bit(choices.SHIP_LIFE_TABLE)
    career.gain(career.roll_on(career.skill_table(career.ask(choices.SKILL_TABLE, offered))))
