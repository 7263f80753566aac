"""A year of service: basic training, or the general assignment and what it leads to."""

from mypy_extensions import i64

from muster.engine import choices
from muster.engine.career import Career
from muster.engine.log import YEAR
from muster.engine.procedure.special_duty import serve_special
from muster.engine.procedure.unit_duty import serve_in_unit


def serve_year(career: Career) -> None:
    career.stage = YEAR
    career.age += 1
    career.years += 1
    career.medal = 0
    table_order = career.table_order()
    if table_order is not None:
        career.tell("table")
        career.tell_order(table_order)
    elif career.has_basic_training(career.years):
        career.tell("basic_training")
        for lesson in career.tables.service.basic_training:
            career.gain(lesson)
        career.gain(career.roll_on(career.branch.mos))
    elif career.chooses:
        pick_assignment(career)
    else:
        roll_assignment(career)


def roll_assignment(career: Career) -> None:
    service = career.tables.service
    bucking = career.is_officer() and career.ask(choices.BUCK, choices.BOTH) == choices.YES
    duty: i64 = career.roll_on(career.branch.general, service.buck_dm * bucking)
    if duty == choices.SPECIAL:
        career.note("special_duty")
        serve_special(career, career.roll_on(career.special_column()))
    else:
        serve_on(career, duty)


def pick_assignment(career: Career) -> None:
    """The privilege that last year's post gave. Ruling: it carries over the end of a term."""
    career.chooses = False
    ladder = career.branch.ladder
    duty = career.choose(ladder.next_assignment, ladder.next_assignment.all)
    if duty >= choices.SPECIAL:
        serve_special(career, ladder.picks[duty - choices.SPECIAL])
    else:
        serve_on(career, duty)


def serve_on(career: Career, duty: i64) -> None:
    if career.is_officer():
        career.note("command" if duty == choices.COMMAND else "staff")
    else:
        career.note("unit_duty")
    serve_in_unit(career, duty)
