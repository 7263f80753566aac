"""Enlistment, branch selection, and the ranks that go with joining and promotion."""

from typing import Final

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.career import Career
from muster.engine.sheet import choices
from muster.engine.sheet.choices import bit
from muster.engine.sheet.tables import Branch

TURNED_AWAY: Final = "Turned away by the army"


def enlist(career: Career) -> None:
    if not career.commissioned:
        if career.throw(career.tables.enlistment):
            career.note("milestone", "Enlisted")
        elif career.tables.options.draft:
            career.note("milestone", "Drafted")
        else:
            career.status = facts.CIVILIAN
            career.note("milestone", TURNED_AWAY)
            return
    untried = career.tables.choices[choices.BRANCH].all
    while untried:
        branch = career.tables.branches[career.ask(choices.BRANCH, untried)]
        if career.choice_of_branch or career.margin(branch.selection, career.branch_dm, "honors") >= 0:
            career.first_branch = branch.index
            career.grade = 1
            join(career, branch)
            if career.commissioned:
                give_rank(career, facts.OFFICER + 1)
            return
        career.note("roll", "Refused")
        untried &= ~bit(branch.index)
    # Only house rules can leave a recruit with no automatic branch.
    career.status = facts.CIVILIAN
    career.tell("milestone", "Refused by every branch")


def join(career: Career, branch: Branch) -> None:
    career.branch = branch
    career.serve_with(branch)
    career.add(branch.served, 1)
    if career.logging:
        career.note("milestone", f"Joined {branch.name}")
    if career.grade < branch.ladder.bottom:
        # Ruling: the Guards have no E1.
        give_rank(career, branch.ladder.bottom)


def below_the_top(career: Career) -> bool:
    ladder = career.branch.ladder
    return career.grade < (ladder.top_officer if career.is_officer() else ladder.top_enlisted)


def promote(career: Career) -> None:
    career.promoted = True
    give_rank(career, career.grade + 1)


def give_rank(career: Career, grade: i64) -> None:
    career.grade = grade
    rank = career.branch.ladder.rank(grade)
    career.note("promotion", rank.title)
    # Ruling: the bonus comes from the ladder then served in, and is kept.
    if rank.soc:
        career.change(facts.SOC, rank.soc)
