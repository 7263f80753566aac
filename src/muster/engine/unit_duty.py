"""A year with a unit."""

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.career import Career
from muster.engine.choices import bit
from muster.engine.enlistment import below_the_top, promote
from muster.engine.rolls import AUTO, Throw
from muster.engine.tables import Assignment


def serve_in_unit(life: Career, duty: i64) -> None:
    """Roll a unit assignment on the host's table and resolve it: survival, decoration, promotion, skills."""
    assignment = life.roll_on(life.host.units)
    life.last_assignment = assignment.index
    life.note("combat" if assignment.combat else "posting", assignment.name)
    if assignment.combat:
        life.add(facts.COMBAT_RIBBONS, 1)
        if duty == choices.COMMAND and life.is_officer():
            life.add(facts.COMMAND_RIBBONS, 1)
    if survive(life, assignment.survival):
        win_medal(life, assignment.decoration)
        if may_seek_promotion(life, assignment.promotion) and life.throw(assignment.promotion):
            promote(life)
        if life.throw(assignment.skills):
            learn_skill(life, assignment, duty)


def survive(life: Career, survival: Throw) -> bool:
    if survival.target == AUTO:
        return True
    margin = life.margin(survival)
    if margin > 0:
        life.note("roll", "Unhurt")
    elif margin == 0:
        # Ruling: "the exact number" counts the DM.
        wound(life, "Wounded")
    elif life.tables.options.discharge:
        life.status = facts.VETERAN
        wound(life, "Wounded and discharged")
    else:
        life.status = facts.DEAD
        life.note("death", "Killed")
    return margin >= 0


def wound(life: Career, outcome: str) -> None:
    wounds = life.add(facts.WOUNDS, 1)
    if life.logging:
        life.note("wound", f"{outcome}: {life.tables.service.wound_badge(wounds)}")


def win_medal(life: Career, decoration: Throw) -> None:
    service = life.tables.service
    margin = life.margin(decoration)
    if margin >= service.dsm_margin:
        life.medal = facts.DSM
        if margin >= service.vsm_margin:
            life.medal = facts.CS if margin >= service.cs_margin else facts.VSM
        life.add(life.medal, 1)
        life.add(facts.MEDALS, 1)
        life.note("medal", life.tables.names[life.medal])


def may_seek_promotion(life: Career, promotion: Throw) -> bool:
    if not below_the_top(life):
        return False
    if life.is_officer():
        return not (promotion.bracketed or life.promoted)
    if life.grade >= life.tables.service.senior_nco:
        # Ruling: any promotion this term counts, at whatever grade.
        return not (promotion.bracketed and life.promoted)
    return True


def learn_skill(life: Career, assignment: Assignment, duty: i64) -> None:
    offered = bit(choices.ARMY_LIFE_TABLE) | bit(choices.MOS_TABLE)
    if not life.is_officer():
        if life.grade >= life.tables.service.nco:
            offered |= bit(choices.NCO_TABLE)
    elif duty != choices.SPECIAL:
        offered |= bit(choices.COMMAND_TABLE + duty)
    if assignment.aboard:
        offered |= bit(choices.SHIP_LIFE_TABLE)
    life.gain(life.roll_on(life.skill_table(life.ask(choices.SKILL_TABLE, offered))))
