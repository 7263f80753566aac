"""A year of special duty."""

from muster.engine import choices, facts, tables
from muster.engine.career import Career
from muster.engine.choices import bit
from muster.engine.enlistment import below_the_top, give_rank, promote
from muster.engine.rolls import Column, Roll
from muster.engine.tables import Gain, Special
from muster.engine.unit_duty import serve_in_unit


def serve_special(life: Career, special: Special) -> None:
    life.add(special.slot, 1)
    if special.kind == tables.AIDE_ATTACHE:
        life.note("roll", special.name)
        serve_as_aide_or_attache(life)
        return
    life.note("school", special.name)
    for throw, lesson in special.lessons:
        if life.throw(throw):
            life.gain(lesson)
    if special.kind == tables.SPECIALIST_SCHOOL:
        life.gain(life.roll_on(life.tables.service.specialist_school))
    elif special.kind == tables.CROSS_TRAINING:
        cross_train(life)
    elif special.kind == tables.OCS:
        attend_ocs(life)
    elif special.kind == tables.COMMANDO_SCHOOL:
        life.commando = True
        # Ruling: a Guard gets no offer from the Grenadiers.
        if life.branch is not life.tables.guards:
            life.offers |= bit(life.tables.grenadiers.index)


def cross_train(life: Career) -> None:
    others = life.tables.choices[choices.CROSS_TRAIN].all & ~bit(life.branch.index)
    host = life.tables.branches[life.ask(choices.CROSS_TRAIN, others)]
    life.offers |= bit(host.index)
    life.tell("duty", host.name)
    # Ruling: the host's tables hold throughout, but rank stays on one's own ladder.
    life.serve_with(host)
    if life.tables.options.cross_training_mos:
        life.gain(life.roll_on(host.mos))
    else:
        serve_in_unit(life, choices.SPECIAL)
    life.serve_with(life.branch)


def attend_ocs(life: Career) -> None:
    roll_without_dm(life, life.skill_table(choices.COMMAND_TABLE))
    roll_without_dm(life, life.skill_table(choices.STAFF_TABLE))
    life.gain(life.roll_on(life.branch.mos))
    give_rank(life, facts.OFFICER + 1)
    # Ruling: the new officer has not yet been promoted this term.
    life.promoted = False


def roll_without_dm(life: Career, column: Column[Gain]) -> None:
    life.gain(column.row(life.roll(Roll(column.roll.label, column.roll.dice, 0, []))))


def serve_as_aide_or_attache(life: Career) -> None:
    attache = life.roll_on(life.tables.service.attache)
    slot = facts.ATTACHE if attache else facts.AIDE
    life.add(slot, 1)
    life.note("school", life.tables.names[slot])
    life.change(facts.SOC, life.tables.service.attache_soc)
    if not attache:
        life.aide = True
    elif below_the_top(life):
        promote(life)
