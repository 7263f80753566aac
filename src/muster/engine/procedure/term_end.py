"""The end of a term: ageing, reenlistment and transfers."""

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.career import Career
from muster.engine.choices import bit
from muster.engine.log import END_OF_TERM
from muster.engine.procedure.ranks import join


def end_term(career: Career) -> None:
    career.stage = END_OF_TERM
    career.terms += 1
    career.promoted = False
    if career.branch.terms >= 0:
        career.add(career.branch.terms, 1)
    if career.tables.options.ageing:
        grow_old(career)
    if career.terms >= facts.MOST_TERMS:
        career.status = facts.VETERAN
    # After a year at the table the soldier stays, with no throw and no transfer.
    elif career.table_order() is None:
        if reenlist(career):
            seek_transfer(career)
        else:
            career.status = facts.VETERAN
    if not career.tables.options.lasting_offers:
        career.offers = 0


def grow_old(career: Career) -> None:
    """Ruling: ageing never kills, since the floor of 1 holds."""
    for band in career.tables.term_end.ageing:
        if career.age >= band.age:
            for loss in band.losses:
                if not career.throw(loss.throw):
                    career.gain(loss.gain)
            return


def reenlist(career: Career) -> bool:
    term_end = career.tables.term_end
    margin = career.margin(term_end.reenlistment)
    if margin < 0:
        career.note("refused_reenlistment")
        return False
    if margin + term_end.reenlistment.target >= term_end.mandatory:
        career.note("must_reenlist")
        return True
    if career.terms >= career.tables.options.max_terms:
        career.note("term_limit")
        return False
    career.note("may_reenlist")
    return career.ask(choices.REENLIST, choices.BOTH) == choices.YES


def seek_transfer(career: Career) -> None:
    """The options are `stay` and then the branches, so a branch's option is its index plus one."""
    branches: i64 = career.offers
    for elite in career.tables.elite:
        if elite.needs and career.meets_all(elite.needs):
            branches |= bit(elite.index)
    branches &= ~bit(career.branch.index)
    while branches:
        option = career.ask(choices.TRANSFER, bit(choices.STAY) | branches << 1)
        if option == choices.STAY:
            break
        branch = career.tables.branches[option - 1]
        if not branch.elite or career.throw(branch.selection):
            join(career, branch)
            break
        career.note("refused_by_guards", branch.name)
        branches &= ~bit(branch.index)
