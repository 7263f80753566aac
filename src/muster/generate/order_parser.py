"""Reading a referee's orders, and putting one into words."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, cast, get_args

from msgspec.structs import asdict

from muster.arguments import whole_number
from muster.engine import facts
from muster.engine.log import AFTER_THE_END, Instruction
from muster.errors import MusterError, printable, quoted
from muster.model.events import Code
from muster.model.life import MOST_AMOUNT, Order, OrderKind
from muster.rules.cells import CHARACTERISTIC_SLOTS
from muster.rules.event_wording import gain, with_reason
from muster.rules.rulebook import Rules
from muster.spelling import Meaning, keys_by_name, look_up

Orders = Sequence[Order | Mapping[str, Any]]

MOST_ORDERS = 10_000
MOST_WHY = 500
KEYS = {key: key for key in Order.__struct_fields__}
ORDER_KINDS: dict[str, OrderKind] = {deed: deed for deed in get_args(OrderKind)}
# What the orders that take a `what` call it.
NOUNS = {"assign": "assignment", "transfer": "branch", "gain": "characteristic, skill, award or cash"}
# By the cause that the engine gives.
REFUSALS = {
    "never reached": "the life had ended by then",
    "at the top": "they are at the top of the ladder",
    "at the bottom": "they are at the bottom of the ladder",
    "already an officer": "they are already an officer",
    "already there": "they are already in that branch",
    "no such assignment": "their branch has neither that assignment nor its usual one",
}


class OrderRefused(MusterError):
    """An order that is not allowed. `reason` is the cause alone, without the order's place in its list."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message, "orders")
        self.reason = reason


def order_error(place: int, order: Order, cause: str) -> OrderRefused:
    reason = REFUSALS[cause]
    return OrderRefused(f"Order {place + 1} ({describe_order(order)}) is not allowed: {reason}.", reason)


def describe_order(order: Order) -> str:
    """As in `after year 3, assign raid`."""
    when = {None: "after the end", 0: "on joining"}.get(order.year, f"after year {order.year}")
    what = gain(order.what or "", order.amount or 0) if order.do == "gain" else order.what
    return printable(with_reason(f"{when}, {order.do} {what or ''}".rstrip(), order.why))


def read_orders(orders: Orders, rules: Rules) -> list[Order]:
    """The orders in their one written form."""
    if not isinstance(orders, list | tuple):
        raise MusterError(f"The orders must be a list, not {quoted(orders)}.", "orders")
    if len(orders) > MOST_ORDERS:
        raise MusterError(f"A life takes {MOST_ORDERS:,} orders at most.", "orders")
    read = []
    for place, order in enumerate(orders):
        try:
            read.append(read_order(order, rules))
        except MusterError as error:
            raise OrderRefused(f"Order {place + 1}: {error}", str(error).rstrip(".")) from None
    return read


def read_order(order: object, rules: Rules) -> Order:
    if isinstance(order, Order):
        order = asdict(order)
    if not isinstance(order, Mapping) or "year" not in order or "do" not in order:
        raise MusterError('An order needs a year and what to do, as in {"year": 5, "do": "promote"}.')
    given = {meaning_of(key, KEYS, "key"): value for key, value in order.items()}
    do = meaning_of(given["do"], ORDER_KINDS, "order")
    year, what, amount, why = map(given.get, ("year", "what", "amount", "why"))
    if year is not None:
        whole_number(year, 0, 999, "The year")
    elif do != "gain":
        raise MusterError(f"Once a life has ended, the only order is gain, not {do}.")

    if do in NOUNS:
        if what is None:
            raise MusterError(f'To {do}, give the {NOUNS[do]} as "what".')
        what = meaning_of(what, names_for(do, rules), NOUNS[do])
    elif what is not None:
        raise MusterError(f'To {do} takes no "what".')
    if do == "gain":
        whole_number(amount, -MOST_AMOUNT, MOST_AMOUNT, "The amount")
    elif amount is not None:
        raise MusterError(f'To {do} takes no "amount".')
    if why is not None and (not isinstance(why, str) or len(why) > MOST_WHY):
        raise MusterError(f"A reason is text of up to {MOST_WHY} characters, not {quoted(why)}.")
    return Order(year, do, what, amount, printable(why.strip()) or None if why else None)


def meaning_of(text: object, meanings: Mapping[str, Meaning], what: str) -> Meaning:
    """A stored order is read at each replay, and already has every name as it is written."""
    return meanings[text] if isinstance(text, str) and text in meanings else look_up(text, meanings, what)


def assignment_names(rules: Rules) -> dict[str, str]:
    """By key, in the order of the tables."""
    return {key: kind["name"] for key, kind in rules.document["assignments"].items()}


def gainable(rules: Rules) -> dict[str, int]:
    """The fact that each name of a gain stands for."""
    return rules.skills | CHARACTERISTIC_SLOTS | rules.tables.titles.awards | {"cash": facts.CASH}


@lru_cache(maxsize=24)
def names_for(do: OrderKind, rules: Rules) -> dict[str, str]:
    """Each name that this order's `what` answers to, and its written form."""
    if do == "assign":
        return keys_by_name(assignment_names(rules))
    if do == "transfer":
        return keys_by_name({branch.key: branch.name for branch in rules.tables.branches})
    return {name: name for name in gainable(rules)}


def instructions(orders: list[Order], rules: Rules) -> list[Instruction]:
    """Orders that have been read, as the engine takes them: by year, and within one in list order."""
    return sorted(
        (instruction(place, order, rules) for place, order in enumerate(orders)), key=lambda each: each.year
    )


def instruction(place: int, order: Order, rules: Rules) -> Instruction:
    target, name = 0, order.what or ""
    if order.do == "assign":
        target, name = list(rules.document["assignments"]).index(name), ""
    elif order.do == "transfer":
        target, name = [branch.key for branch in rules.tables.branches].index(name), ""
    elif order.do == "gain":
        target = gainable(rules)[name]
    year = AFTER_THE_END if order.year is None else order.year
    return Instruction(
        place, year, cast(Code, f"order_{order.do}"), target, name, order.amount or 0, order.why
    )
