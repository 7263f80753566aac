"""A year of special duty."""

from muster.engine import choices, facts
from muster.engine.career import Career
from muster.engine.choices import bit
from muster.engine.procedure.ranks import below_the_top, commission, promote
from muster.engine.procedure.unit_duty import serve_in_unit
from muster.engine.tables import (
    AIDE_ATTACHE,
    COMMANDO_SCHOOL,
    CROSS_TRAINING,
    OCS,
    SPECIALIST_SCHOOL,
    Special,
)
from muster.engine.throws import Column, Gain, Roll


def serve_special(career: Career, special: Special) -> None:
    career.add(special.slot, 1)
    if special.kind == AIDE_ATTACHE:
        career.note("aide_or_attache", special.name)
        serve_as_aide_or_attache(career)
        return
    career.note("school", special.name)
    for lesson in special.lessons:
        if career.throw(lesson.throw):
            career.gain(lesson.gain)
    if special.kind == SPECIALIST_SCHOOL:
        career.gain(career.roll_on(career.tables.service.specialist_school))
    elif special.kind == CROSS_TRAINING:
        cross_train(career)
    elif special.kind == OCS:
        attend_ocs(career)
    elif special.kind == COMMANDO_SCHOOL:
        career.commando = True
        # Ruling: a Guard gets no offer from the Grenadiers.
        if career.branch is not career.tables.guards:
            career.offers |= bit(career.tables.grenadiers.index)


def cross_train(career: Career) -> None:
    others = career.tables.choices[choices.CROSS_TRAIN].all & ~bit(career.branch.index)
    host = career.tables.branches[career.ask(choices.CROSS_TRAIN, others)]
    career.offers |= bit(host.index)
    career.tell("hosted", host.name)
    # Ruling: the host's tables hold throughout, but rank stays on one's own ladder.
    career.serve_with(host)
    if career.tables.options.cross_training_mos:
        career.gain(career.roll_on(host.mos))
    else:
        serve_in_unit(career, choices.SPECIAL)
    career.serve_with(career.branch)


def attend_ocs(career: Career) -> None:
    roll_without_dm(career, career.skill_table(choices.COMMAND_TABLE))
    roll_without_dm(career, career.skill_table(choices.STAFF_TABLE))
    career.gain(career.roll_on(career.branch.mos))
    commission(career)


def roll_without_dm(career: Career, column: Column[Gain]) -> None:
    career.gain(column.row(career.roll(Roll(column.roll.label, column.roll.dice, 0, []))))


def serve_as_aide_or_attache(career: Career) -> None:
    attache = career.roll_on(career.tables.service.attache)
    career.add(facts.ATTACHE if attache else facts.AIDE, 1)
    career.note("attache" if attache else "aide")
    career.change(facts.SOC, career.tables.service.attache_soc)
    if not attache:
        career.aide = True
    elif below_the_top(career):
        promote(career)
