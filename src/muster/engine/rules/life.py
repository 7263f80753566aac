"""One whole life. Every feature of Muster is this function, fed different dice and choices."""

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.career import AFTER_SERVICE, BEFORE_SERVICE, Career
from muster.engine.rules.enlistment import enlist
from muster.engine.rules.mustering_out import claim_social_status, muster_out
from muster.engine.rules.schooling import roll_characteristics, seek_schooling
from muster.engine.rules.term_end import end_term
from muster.engine.rules.year import serve_year


def live(career: Career, person: i64, attempt: i64) -> None:
    """`person` and `attempt` pick one of the seed's lives."""
    career.clear()
    career.dice.start(person, attempt)
    career.chooser.start(person, attempt)
    career.stage = BEFORE_SERVICE
    if career.logging:
        career.log = []
        career.open = False

    roll_characteristics(career)
    seek_schooling(career)
    if career.status == facts.UNFINISHED:
        enlist(career)
    while career.status == facts.UNFINISHED:
        if career.years == career.stop_at:
            career.status = facts.SERVING
            return
        serve_year(career)
        # Counting from the starting age cuts short a first term begun at 19, 20 or 21.
        if (
            career.status == facts.UNFINISHED
            and (career.age - career.tables.start_age) % facts.TERM_YEARS == 0
        ):
            end_term(career)
    if career.status != facts.DEAD:
        career.stage = AFTER_SERVICE
        if career.status == facts.VETERAN:
            muster_out(career)
        claim_social_status(career)
