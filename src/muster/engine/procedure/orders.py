"""A referee's orders. The sheet has none: all of this is Muster's own."""

from typing import Final

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.career import Career
from muster.engine.dice import IllegalOrder
from muster.engine.log import AFTER_SERVICE, AFTER_THE_END, Instruction
from muster.engine.procedure.ranks import (
    below_the_top,
    commission,
    demote,
    join,
    promote,
    reduce_to_the_ranks,
)
from muster.engine.throws import clamp

MOST_LEVELS: Final = 999


def carry_out_orders(career: Career) -> None:
    """Those for the years served so far. Last year's assignment and sparing lapse."""
    career.assigned = career.spared = None
    while career.status == facts.UNFINISHED and career.orders_done < len(career.orders):
        order = career.orders[career.orders_done]
        if order.year != career.years:
            return
        career.orders_done += 1
        if order.code == "order_assign" or order.code == "order_table":
            career.assigned = order
        elif order.code == "order_spare":
            career.spared = order
        else:
            career.tell_order(order)
            carry_out(career, order)


def carry_out_last_orders(career: Career) -> None:
    """Those for a life that has ended."""
    career.stage = AFTER_SERVICE
    for order in career.orders[career.orders_done :]:
        require(order, order.year == AFTER_THE_END, "never reached")
        career.tell_order(order)
        gain(career, order.target, order.amount)


def carry_out(career: Career, order: Instruction) -> None:
    if order.code == "order_promote":
        require(order, below_the_top(career), "at the top")
        promote(career)
    elif order.code == "order_demote":
        lowest = facts.OFFICER + 1 if career.is_officer() else career.branch.ladder.bottom
        require(order, career.grade > lowest, "at the bottom")
        demote(career)
    elif order.code == "order_reduce":
        require(order, career.grade > career.branch.ladder.bottom, "at the bottom")
        reduce_to_the_ranks(career)
    elif order.code == "order_commission":
        require(order, not career.is_officer(), "already an officer")
        commission(career)
    elif order.code == "order_transfer":
        require(order, order.target != career.branch.index, "already there")
        join(career, career.tables.branches[order.target])
    elif order.code == "order_gain":
        gain(career, order.target, order.amount)
    elif order.code == "order_kill":
        career.status = facts.DEAD
        career.note("killed")
    else:
        career.status = facts.VETERAN
        career.dismissed = order.code == "order_dismiss"


def require(order: Instruction, allowed: bool, cause: str) -> None:
    if not allowed:
        raise IllegalOrder(order.place, cause)


def gain(career: Career, fact: i64, amount: i64) -> None:
    if fact == facts.CASH:
        career.cash = max(career.cash + amount, 0)
    elif fact <= facts.SOC:
        career.change(fact, amount)
    else:
        before = career.level(fact)
        after = career.add(fact, clamp(before + amount, 0, MOST_LEVELS) - before)
        if any(medal.slot == fact for medal in career.tables.service.medals):
            career.add(facts.MEDALS, after - before)
        elif fact > facts.COMMAND_RIBBONS:
            career.note("skill", career.tables.names[fact], after)
            # MOS 2+ can be lost as well as won.
            career.serve_with(career.branch)
