"""One whole life. Every feature of Muster is this function, fed different dice, choices and orders."""

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.career import ENLISTMENT, FIRST_YEAR, LEAVING, SCHOOLING, Career
from muster.engine.log import AFTER_SERVICE
from muster.engine.procedure.enlistment import enlist
from muster.engine.procedure.mustering_out import claim_social_status, muster_out
from muster.engine.procedure.orders import carry_out_last_orders, carry_out_orders
from muster.engine.procedure.schooling import roll_characteristics, seek_schooling
from muster.engine.procedure.term_end import end_term
from muster.engine.procedure.year import serve_year


def live(career: Career, person: i64, attempt: i64) -> None:
    """`person` and `attempt` pick one of the seed's lives."""
    career.begin(person, attempt)
    roll_characteristics(career)
    career.enter(SCHOOLING)
    seek_schooling(career)
    if career.status == facts.UNFINISHED:
        career.enter(ENLISTMENT)
        enlist(career)
    serve(career)
    if career.status == facts.SERVING:
        return
    if career.status != facts.DEAD:
        career.enter(LEAVING)
        leave(career)
    if career.orders:
        carry_out_last_orders(career)


def serve(career: Career) -> None:
    """Year after year, until the service ends or the soldier is stopped."""
    while career.status == facts.UNFINISHED:
        if career.orders:
            carry_out_orders(career)
            if career.status != facts.UNFINISHED:
                return
        if career.years == career.stop_at:
            career.status = facts.SERVING
            return
        phase = FIRST_YEAR + 2 * career.years
        career.enter(phase)
        serve_year(career)
        if career.status == facts.UNFINISHED and career.tables.ends_term(career.age):
            career.enter(phase + 1)
            end_term(career)


def leave(career: Career) -> None:
    """What follows service, for those who live."""
    career.stage = AFTER_SERVICE
    if career.status == facts.VETERAN and not career.dismissed:
        muster_out(career)
    claim_social_status(career)
