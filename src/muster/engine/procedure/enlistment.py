"""Enlistment and branch selection."""

from muster.engine import choices, facts
from muster.engine.career import Career
from muster.engine.choices import bit
from muster.engine.procedure.ranks import commission, join


def enlist(career: Career) -> None:
    if not career.commissioned:
        if career.throw(career.tables.enlistment):
            career.note("enlisted")
        elif career.tables.options.draft:
            career.note("drafted")
        else:
            career.status = facts.CIVILIAN
            career.note("turned_away", career.tables.heading.service)
            return
    untried = career.tables.choices[choices.BRANCH].all
    while untried:
        branch = career.tables.branches[career.ask(choices.BRANCH, untried)]
        if career.choice_of_branch or career.margin(branch.selection, career.branch_dm) >= 0:
            career.first_branch = branch.index
            career.grade = 1
            join(career, branch)
            if career.commissioned:
                commission(career)
            return
        career.note("refused_by_branch", branch.name)
        untried &= ~bit(branch.index)
    # A sheet may have no automatic branch.
    career.status = facts.CIVILIAN
    career.tell("refused_by_all")
