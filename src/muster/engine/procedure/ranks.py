"""Joining a branch, and moving on its ladder of ranks."""

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.career import Career
from muster.engine.tables import Branch
from muster.model.events import Code


def join(career: Career, branch: Branch) -> None:
    career.branch = branch
    career.serve_with(branch)
    career.add(branch.served, 1)
    career.note("joined", branch.name)
    if career.grade < branch.ladder.bottom:
        # Ruling: a ladder may begin above E1.
        give_rank(career, branch.ladder.bottom, "promoted")


def below_the_top(career: Career) -> bool:
    ladder = career.branch.ladder
    return career.grade < (ladder.top_officer if career.is_officer() else ladder.top_enlisted)


def promote(career: Career) -> None:
    career.promoted = True
    give_rank(career, career.grade + 1, "promoted")


def commission(career: Career) -> None:
    # Ruling: the new officer has not yet been promoted this term.
    career.promoted = False
    give_rank(career, facts.OFFICER + 1, "commissioned")


def give_rank(career: Career, grade: i64, code: Code) -> None:
    career.grade = grade
    rank = career.branch.ladder.rank(grade)
    career.note(code, rank.title, grade % facts.OFFICER)
    # Ruling: the bonus comes from the ladder then served in, and is kept.
    if rank.soc:
        career.change(facts.SOC, rank.soc)


def demote(career: Career) -> None:
    given_up = career.branch.ladder.rank(career.grade)
    career.grade -= 1
    career.note("demoted", career.branch.ladder.rank(career.grade).title, career.grade % facts.OFFICER)
    if given_up.soc:
        career.change(facts.SOC, -given_up.soc)


def reduce_to_the_ranks(career: Career) -> None:
    """SOC bonuses are kept."""
    career.grade = career.branch.ladder.bottom
    career.commissioned = career.chooses = False
    career.note("demoted", career.branch.ladder.rank(career.grade).title, career.grade)
