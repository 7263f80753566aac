"""A year of special duty."""

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.career import Career
from muster.engine.choices import bit
from muster.engine.procedure.ranks import below_the_top, commission, promote
from muster.engine.procedure.unit_duty import serve_in_unit
from muster.engine.tables import Post, Special
from muster.engine.throws import Column, Gain, Roll


def serve_special(career: Career, special: Special) -> None:
    career.add(special.slot, 1)
    career.note("school" if special.posts is None else "aide_or_attache", special.name)
    for lesson in special.lessons:
        if career.throw(lesson.throw):
            career.gain(lesson.gain)
    if special.skills is not None:
        career.gain(career.roll_on(special.skills))
    for option in special.skill_tables:
        roll_at_school(career, career.tables.service.skill_tables[option].column)
    if special.posts is not None:
        hold_post(career, career.roll_on(special.posts), special.soc)
    elif special.soc:
        career.change(facts.SOC, special.soc)
    if special.commissions:
        commission(career)
    if special.offer >= 0 and (special.offer_unless is None or not career.meets(special.offer_unless)):
        career.offers |= bit(special.offer)
    if special.hosted:
        cross_train(career)


def roll_at_school(career: Career, column: Column[Gain] | None) -> None:
    """An MOS roll is as ever, but the other tables are rolled without their DMs."""
    if column is None:
        career.gain(career.roll_on(career.branch.mos))
    else:
        career.gain(column.row(career.roll(Roll(column.roll.label, column.roll.dice, 0, []))))


def hold_post(career: Career, post: Post, soc: i64) -> None:
    career.add(post.slot, 1)
    career.note("aide" if post.chooses else "attache", post.name)
    career.change(facts.SOC, soc)
    career.chooses = post.chooses
    if post.promotes and below_the_top(career):
        promote(career)


def cross_train(career: Career) -> None:
    host = career.tables.branches[career.ask(choices.CROSS_TRAIN, career.hosts())]
    career.offers |= bit(host.index)
    career.tell("hosted", host.name)
    # Ruling: the host's tables hold throughout, but rank stays on one's own ladder.
    career.serve_with(host)
    if career.tables.options.cross_training_mos:
        career.gain(career.roll_on(host.mos))
    else:
        serve_in_unit(career, choices.SPECIAL)
    career.serve_with(career.branch)
