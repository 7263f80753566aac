"""One whole life. Every feature of Muster is this function, fed different dice and choices."""

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.career import AFTER_SERVICE, BEFORE_SERVICE, Career
from muster.engine.enlistment import enlist
from muster.engine.mustering_out import claim_social_status, muster_out
from muster.engine.schooling import roll_characteristics, seek_schooling
from muster.engine.term_end import end_term
from muster.engine.year import serve_year


def live(life: Career, person: i64, attempt: i64) -> None:
    """`person` and `attempt` pick one of the seed's lives."""
    life.clear()
    life.dice.start(person, attempt)
    life.chooser.start(person, attempt)
    life.stage = BEFORE_SERVICE
    if life.logging:
        life.log = []
        life.open = False

    roll_characteristics(life)
    seek_schooling(life)
    if life.status == facts.UNFINISHED:
        enlist(life)
    while life.status == facts.UNFINISHED:
        if life.years == life.stop_at:
            life.status = facts.SERVING
            return
        serve_year(life)
        # Counting from the starting age cuts short a first term begun at 19, 20 or 21.
        if life.status == facts.UNFINISHED and (life.age - life.tables.start_age) % facts.TERM_YEARS == 0:
            end_term(life)
    if life.status != facts.DEAD:
        life.stage = AFTER_SERVICE
        if life.status == facts.VETERAN:
            muster_out(life)
        claim_social_status(life)
