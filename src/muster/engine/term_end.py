"""The end of a term: ageing, reenlistment and transfers."""

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.career import END_OF_TERM, Career
from muster.engine.choices import bit
from muster.engine.enlistment import join


def end_term(life: Career) -> None:
    life.stage = END_OF_TERM
    life.terms += 1
    life.promoted = False
    if life.branch is life.tables.grenadiers:
        life.add(facts.GRENADIER_TERMS, 1)
    if life.tables.options.ageing:
        grow_old(life)
    if reenlist(life):
        seek_transfer(life)
    else:
        life.status = facts.VETERAN


def grow_old(life: Career) -> None:
    """Ruling: ageing never kills, since the floor of 1 holds."""
    for band in life.tables.term_end.ageing:
        if life.age >= band.age:
            for throw, loss in band.losses:
                if not life.throw(throw):
                    life.gain(loss)
            return


def reenlist(life: Career) -> bool:
    if life.terms >= facts.MOST_TERMS:
        return False
    term_end = life.tables.term_end
    margin = life.margin(term_end.reenlistment)
    if margin < 0:
        life.note("milestone", "Refused reenlistment")
        return False
    if margin + term_end.reenlistment.target >= term_end.mandatory:
        life.note("milestone", "Ordered to reenlist")
        return True
    if life.terms >= life.tables.options.max_terms:
        life.note("milestone", "Retired at the term limit")
        return False
    life.note("roll", "May reenlist")
    return life.ask(choices.REENLIST, choices.BOTH) == choices.YES


def seek_transfer(life: Career) -> None:
    """The options are `stay` and then the branches, so a branch's option is its index plus one."""
    guards = life.tables.guards
    branches: i64 = life.offers
    if life.commando and life.level(facts.GRENADIER_TERMS):
        branches |= bit(guards.index)
    branches &= ~bit(life.branch.index)
    while branches:
        option = life.ask(choices.TRANSFER, bit(choices.STAY) | branches << 1)
        if option == choices.STAY:
            break
        branch = life.tables.branches[option - 1]
        if branch is not guards or life.throw(guards.selection):
            join(life, branch)
            break
        if life.logging:
            life.note("milestone", f"Refused by the {guards.name}")
        branches &= ~bit(guards.index)
    if not life.tables.options.lasting_offers:
        life.offers = 0
