"""Enlistment, branch selection, and the ranks that go with joining and promotion."""

from typing import Final

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.career import Career
from muster.engine.choices import bit
from muster.engine.tables import Branch

TURNED_AWAY: Final = "Turned away by the army"


def enlist(life: Career) -> None:
    if not life.commissioned:
        if life.throw(life.tables.enlistment):
            life.note("milestone", "Enlisted")
        elif life.tables.options.draft:
            life.note("milestone", "Drafted")
        else:
            life.status = facts.CIVILIAN
            life.note("milestone", TURNED_AWAY)
            return
    untried = life.tables.choices[choices.BRANCH].all
    while untried:
        branch = life.tables.branches[life.ask(choices.BRANCH, untried)]
        if life.choice_of_branch or life.margin(branch.selection, life.branch_dm, "honors") >= 0:
            life.first_branch = branch.index
            life.grade = 1
            join(life, branch)
            if life.commissioned:
                give_rank(life, facts.OFFICER + 1)
            return
        life.note("roll", "Refused")
        untried &= ~bit(branch.index)
    # Only house rules can leave a recruit with no automatic branch.
    life.status = facts.CIVILIAN
    life.tell("milestone", "Refused by every branch")


def join(life: Career, branch: Branch) -> None:
    life.branch = branch
    life.serve_with(branch)
    life.add(branch.served, 1)
    if life.logging:
        life.note("milestone", f"Joined {branch.name}")
    if life.grade < branch.ladder.bottom:
        # Ruling: the Guards have no E1.
        give_rank(life, branch.ladder.bottom)


def below_the_top(life: Career) -> bool:
    ladder = life.branch.ladder
    return life.grade < (ladder.top_officer if life.is_officer() else ladder.top_enlisted)


def promote(life: Career) -> None:
    life.promoted = True
    give_rank(life, life.grade + 1)


def give_rank(life: Career, grade: i64) -> None:
    life.grade = grade
    rank = life.branch.ladder.rank(grade)
    life.note("promotion", rank.title)
    # Ruling: the bonus comes from the ladder then served in, and is kept.
    if rank.soc:
        life.change(facts.SOC, rank.soc)
