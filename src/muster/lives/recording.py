"""Living one life in full from its dice, choices and orders, and keeping its record."""

from collections.abc import Sequence

from muster.details.names import Names
from muster.engine.career import Career
from muster.engine.chance.dice import Dice
from muster.engine.choosing.chooser import Chooser
from muster.engine.outcome import life_of
from muster.engine.rules.life import live
from muster.engine.stops import IllegalChoice, IllegalOrder, Waiting
from muster.errors import MusterError
from muster.lives.arguments import read_name, read_upp
from muster.lives.orders import Orders, instructions, read_orders, refusal
from muster.records.base import Seed
from muster.records.life import Draw, Life
from muster.records.orders import Order
from muster.records.person import Origin
from muster.rulebook.rules import Rules, in_force
from muster.text.english import listed
from muster.text.numbers import whole_number
from muster.text.quoting import quoted

OWN_DICE = (Draw(0, own=True),)
SEEDED_DICE = (Draw(0),)


def new_career(rules: Rules, dice: Dice, chooser: Chooser, upp: str | None, years: int | None) -> Career:
    career = Career(rules.tables, dice, chooser, read_upp(upp))
    if years is not None:
        career.stop_at = whole_number(years, 0, 999, "The stopping year", "years")
    return career


def listed_career(rules: Rules, upp: str | None, years: int | None) -> Career:
    """One with no dice or choices of its own, which waits where its lists run out."""
    return new_career(rules, Dice(None), Chooser(None, {}, None), upp, years)


def relived(life: Life, rules: Rules) -> tuple[Life, Career]:
    """What a stored life's dice, choices and orders give, and the engine's soldier as that leaves them."""
    career = listed_career(rules, life.upp, life.years)
    return record(career, rules, life.dice, life.choices, read_orders(life.orders, rules)), career


def record(
    career: Career,
    rules: Rules,
    dice: list[int],
    choices: list[str],
    orders: Sequence[Order] = (),
    *,
    name: str = "",
    seed: Seed | None = None,
    origin: Origin = "played with own dice",
) -> Life:
    """Live a life that begins with these dice and choices, under orders that have been read."""
    career.follow(dice, choices, True, True)
    career.orders = instructions(list(orders), rules)
    question = None
    try:
        live(career, 0, 0)
    except Waiting as waiting:
        question = waiting.question
    except IllegalChoice as illegal:
        place, asked = illegal.place, illegal.question
        raise MusterError(
            f"Choice {place + 1} is {quoted(choices[place])}, "
            f"but the {asked.kind} choice there offers {listed(asked.options)}.",
            "choices",
        ) from None
    except IllegalOrder as illegal:
        raise refusal(illegal.place, orders[illegal.place], illegal.cause) from None
    if question is None:
        for what, used, given in (("Die", career.dice.used, dice), ("Choice", career.chooser.used, choices)):
            if used < len(given):
                raise MusterError(
                    f"{what} {used + 1} of {len(given)}, {quoted(given[used])}, is left over: the life ends before it."
                )
    life = life_of(career, question, name, seed, origin)
    life.rules, life.orders = rules.house, list(orders)
    life.draws = SEEDED_DICE if origin == "played" else OWN_DICE
    return life


def replay(
    dice: Sequence[int],
    choices: Sequence[str],
    rules: Rules | None = None,
    upp: str | None = None,
    years: int | None = None,
    name: str | None = None,
    orders: Orders = (),
) -> Life:
    """Live the life that these dice, choices and orders give. It is a bare sheet, with no details.

    Args:
        dice: The faces, each 1 to 6, in the order that they are rolled.
        choices: The names of the options taken, in the order that they are asked.
        rules: What `load_rules` returns. The built-in rules by default.
        upp: Starting characteristics, such as "7A6894", in place of the first dice.
        years: Stop after this many years, with the soldier still serving.
        name: The soldier's name. By default one is drawn from the dice.
        orders: The referee's orders, such as `{"year": 3, "do": "assign", "what": "raid"}`.

    Returns:
        The life. If the dice or the choices run out, its `question` says what it waits for.

    Raises:
        MusterError: A die, a choice or an order is not allowed, or is left over. The message gives its place.
    """
    rules = in_force(rules)
    for what, given in (("dice", dice), ("choices", choices)):
        if not isinstance(given, list | tuple):
            raise MusterError(f"The {what} must be a list, not {quoted(given)}.", what)
    for place, face in enumerate(dice, 1):
        whole_number(face, 1, 6, f"Die {place}", "dice")
    for place, choice in enumerate(choices, 1):
        if not isinstance(choice, str):
            raise MusterError(f"Choice {place} must be an option's name, not {quoted(choice)}.", "choices")
    career = listed_career(rules, upp, years)
    name = read_name(name) or Names(list(dice[:11]), rules=rules).draw()
    return record(career, rules, list(dice), list(choices), read_orders(orders, rules), name=name)


def as_first_made(life: Life, rules: Rules) -> Career | None:
    """The soldier as they were found, before any orders or later years. None if the dice do not reach that far."""
    career = listed_career(rules, life.upp, life.search.years if life.search else None)
    career.follow(life.dice, life.choices, False, False)
    try:
        live(career, 0, 0)
    except (Waiting, IllegalChoice):
        return None
    return career
