"""Plays as a sensible person would, with variety. docs/rules.md describes it; every statistic depends on it.

It has no memory and no plan, so it can take over a life at any point.
"""

from typing import Final

from mypy_extensions import i64

from muster.engine import choices
from muster.engine.choices import Choice, bit
from muster.engine.dice import Stream
from muster.engine.soldier import Soldier
from muster.engine.throws import Throw

FAIR_WAYS: Final = 10


def either(condition: bool, if_so: i64, if_not: i64) -> i64:
    """mypyc makes an object of a plain number in `a if condition else b`, which costs more than a throw."""
    if condition:
        return if_so
    return if_not


def pick(soldier: Soldier, choice: Choice, offered: i64, stream: Stream) -> i64:
    """Draw one of the options on offer, in proportion to their weights."""
    picked: i64 = 0
    total: i64 = 0
    for option in range(choice.size):
        if offered & bit(option):
            weight = weigh(soldier, choice.kind, option)
            total += weight
            if total == 0 or stream.below(total) < weight:
                picked = option
    return picked


def weigh(soldier: Soldier, kind: i64, option: i64) -> i64:
    tables = soldier.tables
    if kind == choices.SKILL_TABLE:
        if soldier.mos < 2:
            return either(option == tables.service.mos_table, 1, 0)
        # Those before the MOS table are the ones that are open to all.
        return either(option < tables.service.mos_table, 2, 3)
    if kind == choices.BUCK:
        return either(option == choices.YES, 1, 2)
    if kind == choices.REENLIST:
        return will_to_stay(soldier) if option == choices.YES else 100 - will_to_stay(soldier)
    if kind == choices.MUSTER:
        return either(option == choices.CASH or soldier.cash > 0, 1, 0)
    if kind == choices.PATH:
        return 12 if option == tables.enlist else fair_ways(soldier, tables.schools[option].admission)
    if kind == choices.TRANSFER:
        return weigh_transfer(soldier, option)
    if kind == choices.COMMISSION or kind == choices.REPEAT_WEAPON:
        return either(option == 0, 4, 1)
    if kind == choices.HEROICS:
        return 6 // option if option else 50
    if kind == choices.ASSIGNMENT and option >= choices.SPECIAL:
        special = soldier.branch.ladder.picks[option - choices.SPECIAL]
        return either(special.offer >= 0 and soldier.level(special.slot) == 0, 6, 1)
    return 1


def fair_ways(soldier: Soldier, admission: Throw) -> i64:
    ways = admission.ways(soldier.dm(admission.roll.dms))
    return either(ways >= FAIR_WAYS, ways, 0)


def will_to_stay(soldier: Soldier) -> i64:
    """The chance in 100 of reenlisting."""
    tables = soldier.tables
    if soldier.branch.leads_on:
        return 90
    for elite in tables.elite:
        if elite.index > soldier.branch.index and soldier.offers & bit(elite.index):
            return 90
    pension_terms = tables.mustering_out.pension_terms
    if tables.options.pension and soldier.terms == pension_terms - 1:
        return 85
    return either(soldier.terms < pension_terms, 75, 55)


def weigh_transfer(soldier: Soldier, option: i64) -> i64:
    own = soldier.branch
    if option == choices.STAY:
        return either(own.elite, 12, 3)
    branch = soldier.tables.branches[option - 1]
    if not branch.elite or branch.index < own.index:
        return 1
    return either(len(branch.needs) > 0, 120, 12)
