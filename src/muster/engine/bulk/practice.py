"""The loops that train a strategy: live some lives, then live the best of them again to study them."""

from typing import Final

from mypy_extensions import i64

from muster.engine.bulk.distance import distance, meets_all
from muster.engine.career import Career
from muster.engine.choosing.learner import Learner
from muster.engine.rules.life import live
from muster.engine.sheet.rolls import Bound

# Work is counted in service years. What comes before and after them costs about as much as this many more.
YEARS_BESIDE_SERVICE: Final = 2


def practise(career: Career, learner: Learner, person: i64, worth: i64) -> i64:
    """Live one life, study it if it has any worth, and return the work done."""
    learner.worth = worth
    learner.stream.start(person, 0)
    live(career, person, 0)
    return career.years + YEARS_BESIDE_SERVICE


def try_lives(career: Career, learner: Learner, conditions: list[Bound], first: i64, work: i64) -> list[int]:
    """How far each life fell from the conditions. A success counts double, since it will be lived again."""
    gaps: list[int] = []
    while work > 0:
        done = practise(career, learner, first + len(gaps), 0)
        gap = distance(career, conditions)
        gaps.append(gap)
        work -= done if gap else 2 * done
    return gaps


def successes(career: Career, conditions: list[Bound], lives: i64, most: i64) -> list[int]:
    """The numbers of the first lives that meet the conditions."""
    found: list[int] = []
    person: i64 = 0
    while person < lives and len(found) < most:
        live(career, person, 0)
        if meets_all(career, conditions):
            found.append(person)
        person += 1
    return found
