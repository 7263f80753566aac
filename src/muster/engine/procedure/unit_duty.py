"""A year with a unit."""

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.career import Career
from muster.engine.dice import IllegalOrder
from muster.engine.procedure.ranks import below_the_top, promote
from muster.engine.tables import Assignment
from muster.engine.throws import AUTO, Throw
from muster.model.events import Code


def serve_in_unit(career: Career, duty: i64) -> None:
    """Take a unit assignment on the host's table and resolve it: survival, decoration, promotion, skills."""
    assignment = take_assignment(career)
    career.last_assignment = assignment.index
    if assignment.combat:
        career.add(facts.COMBAT_RIBBONS, 1)
        if duty == choices.COMMAND and career.is_officer():
            career.add(facts.COMMAND_RIBBONS, 1)
    risk: i64 = 0
    if career.may_risk(assignment):
        risk = career.ask(choices.HEROICS, career.tables.choices[choices.HEROICS].all)
    if survive(career, assignment.survival, risk):
        win_medal(career, assignment.decoration, risk)
        if may_seek_promotion(career, assignment.promotion) and career.throw(assignment.promotion):
            promote(career)
        if career.throw(assignment.skills):
            learn_skill(career, assignment, duty)


def take_assignment(career: Career) -> Assignment:
    """Rolled, unless the referee has named one for the soldier's own branch."""
    order = career.assigned if career.host is career.branch else None
    if order is None:
        assignment = career.roll_on(career.host.units)
    else:
        named = career.branch.assignments[order.target] or career.branch.usual_assignment
        if named is None:
            raise IllegalOrder(order.place, "no such assignment")
        assignment = named
        career.open = False
    career.note("combat" if assignment.combat else "posting", assignment.name)
    if order is not None:
        career.tell_order(order)
    return assignment


def survive(career: Career, survival: Throw, risk: i64) -> bool:
    if survival.target == AUTO:
        return True
    margin = career.margin(survival, -risk)
    if margin > 0:
        career.note("unhurt")
    elif margin == 0:
        # Ruling: "the exact number" counts the DM.
        wound(career, "wounded")
    elif career.spared is not None:
        wound(career, "wounded")
        career.tell_order(career.spared)
        return True
    elif career.tables.options.discharge:
        career.status = facts.VETERAN
        wound(career, "wounded_out")
    else:
        career.status = facts.DEAD
        career.note("killed")
    return margin >= 0


def wound(career: Career, code: Code) -> None:
    wounds = career.add(facts.WOUNDS, 1)
    if career.logging:
        service = career.tables.service
        career.note(code, service.wound_badge(wounds), service.palms(wounds))


def win_medal(career: Career, decoration: Throw, risk: i64) -> None:
    service = career.tables.service
    margin = career.margin(decoration, risk)
    if margin >= service.least_margin:
        won = service.medals[0]
        for medal in service.medals:
            if margin >= medal.margin:
                won = medal
        career.medal = won.standing
        career.add(won.slot, 1)
        career.add(facts.MEDALS, 1)
        career.note("medal", won.key)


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
    service = career.tables.service
    offered = service.tables_for_all
    if career.is_officer():
        offered |= service.tables_for_officers
        if duty != choices.SPECIAL:
            offered |= service.tables_on(duty)
    else:
        offered |= service.tables_for_enlisted
        if career.grade >= service.nco:
            offered |= service.tables_for_ncos
    if assignment.aboard:
        offered |= service.tables_aboard
    career.gain(career.roll_on(career.skill_table(career.ask(choices.SKILL_TABLE, offered))))
