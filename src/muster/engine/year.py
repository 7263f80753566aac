"""A year of service: basic training, or the general assignment and what it leads to."""

from mypy_extensions import i64

from muster.engine import choices
from muster.engine.career import YEAR, Career
from muster.engine.special_duty import serve_special
from muster.engine.unit_duty import serve_in_unit


def serve_year(life: Career) -> None:
    life.stage = YEAR
    life.age += 1
    life.years += 1
    life.medal = 0
    if life.years == 1 and life.tables.options.basic_training:
        life.tell("school", "Basic Training")
        for lesson in life.tables.service.basic_training:
            life.gain(lesson)
        life.gain(life.roll_on(life.branch.mos))
    elif life.aide:
        pick_assignment(life)
    else:
        roll_assignment(life)


def roll_assignment(life: Career) -> None:
    service = life.tables.service
    bucking = life.is_officer() and life.ask(choices.BUCK, choices.BOTH) == choices.YES
    duty: i64 = life.roll_on(life.branch.general, service.buck_dm if bucking else 0, "bucking for command")
    if duty == choices.SPECIAL:
        life.note("roll", "Special duty")
        column = life.branch.ladder.officer_specials if life.is_officer() else service.enlisted_specials
        serve_special(life, life.roll_on(column))
    else:
        serve_on(life, duty)


def pick_assignment(life: Career) -> None:
    """A former aide's privilege. Ruling: it carries over the end of a term."""
    life.aide = False
    ladder = life.branch.ladder
    duty = life.choose(ladder.aide_choice, ladder.aide_choice.all)
    if duty >= choices.SPECIAL:
        serve_special(life, ladder.aide_picks[duty - choices.SPECIAL])
    else:
        serve_on(life, duty)


def serve_on(life: Career, duty: i64) -> None:
    if life.is_officer():
        life.note("duty", "Command" if duty == choices.COMMAND else "Staff")
    else:
        life.note("roll", "Unit duty")
    serve_in_unit(life, duty)
