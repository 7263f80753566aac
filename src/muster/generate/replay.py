"""Living a life from its dice, choices and orders: replaying it, comparing the result, and living it on."""

from collections.abc import Sequence
from functools import cache

import msgspec
from msgspec import Struct

from muster.arguments import read_name, read_upp, whole_number
from muster.engine.career import Career
from muster.engine.chooser import Chooser
from muster.engine.dice import Dice, IllegalChoice, IllegalOrder, Waiting
from muster.engine.outcome import life_of
from muster.engine.procedure.whole_life import live
from muster.english import listed
from muster.errors import MusterError, printable, quoted
from muster.flavour.names import NameGenerator
from muster.generate.order_parser import Orders, instructions, order_error, read_orders
from muster.model.events import Event
from muster.model.life import Draw, Life, Order
from muster.model.person import Origin
from muster.model.record import Seed
from muster.rules.rulebook import Choose, Rules, read_choose, rules_or_default


def new_career(rules: Rules, dice: Dice, chooser: Chooser, upp: str | None, years: int | None) -> Career:
    career = Career(rules.tables, dice, chooser, read_upp(upp))
    if years is not None:
        career.stop_at = whole_number(years, 0, 999, "The stopping year", "years")
    return career


def listed_career(rules: Rules, upp: str | None, years: int | None) -> Career:
    """One with no dice or choices of its own, which waits where its lists run out."""
    return new_career(rules, Dice(None), Chooser(None, {}, None), upp, years)


def replay_saved(life: Life, rules: Rules) -> tuple[Life, Career]:
    """What a stored life's dice, choices and orders give, and the engine's soldier as that leaves them."""
    career = listed_career(rules, life.upp, life.years)
    return record_life(career, rules, life.dice, life.choices, read_orders(life.orders, rules)), career


def record_life(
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
        raise order_error(illegal.place, orders[illegal.place], illegal.cause) from None
    if question is None:
        for what, used, given in (("Die", career.dice.used, dice), ("Choice", career.chooser.used, choices)):
            if used < len(given):
                raise MusterError(
                    f"{what} {used + 1} of {len(given)}, {quoted(given[used])}, is left over: the life ends before it."
                )
    life = life_of(career, question, name, seed, origin)
    life.rules, life.orders = rules.house, list(orders)
    life.draws = (Draw(0, own=origin != "played"),)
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
    rules = rules_or_default(rules)
    for what, given in (("dice", dice), ("choices", choices)):
        if not isinstance(given, list | tuple):
            raise MusterError(f"The {what} must be a list, not {quoted(given)}.", what)
    for place, face in enumerate(dice, 1):
        whole_number(face, 1, 6, f"Die {place}", "dice")
    for place, choice in enumerate(choices, 1):
        if not isinstance(choice, str):
            raise MusterError(f"Choice {place} must be an option's name, not {quoted(choice)}.", "choices")
    career = listed_career(rules, upp, years)
    name = read_name(name) or NameGenerator(list(dice[:11]), rules=rules).draw()
    return record_life(career, rules, list(dice), list(choices), read_orders(orders, rules), name=name)


def replay_as_rolled(life: Life, rules: Rules) -> Career | None:
    """The soldier as they were found, before any orders or later years. None if the dice do not reach that far."""
    career = listed_career(rules, life.upp, life.search.years if life.search else None)
    career.follow(life.dice, life.choices, False, False)
    try:
        live(career, 0, 0)
    except (Waiting, IllegalChoice):
        return None
    return career


# The keys of an event or a question that are only its words.
WORDING = ("label", "outcome", "throw")


def replay_difference(life: Life, rules: Rules) -> str | None:
    """Where a stored life first differs from the one that its dice, choices and orders give."""
    try:
        again, _ = replay_saved(life, rules)
    except MusterError as error:
        return str(error).rstrip(".")
    if life.character.status == "serving" and not life.character.rights:
        # A save need not hold a serving soldier's rights.
        again.character.rights = []
    return parts_difference(life, again, ("log", "character", "question", "dice", "choices"))


def parts_difference(stored: object, replayed: object, parts: tuple[str, ...]) -> str | None:
    for part in parts:
        if found := difference(getattr(stored, part), getattr(replayed, part), part):
            return printable(found)
    return None


def difference(stored: object, replayed: object, place: str) -> str | None:
    if stored == replayed:
        return None
    if isinstance(stored, Struct) and isinstance(replayed, Struct):
        # A save may leave out a fact that has a default, so such a one is not compared.
        defaults, now = defaults_of(type(stored)), facts_in(replayed)
        was = {key: value for key, value in facts_in(stored).items() if value != defaults[key]}
        return difference(was, {key: now.get(key) for key in was}, place)
    if isinstance(stored, dict) and isinstance(replayed, dict):
        inner = (
            difference(stored.get(key), replayed.get(key), f"{place}.{key}") for key in stored | replayed
        )
        return next(filter(None, inner), None)
    if isinstance(stored, list) and isinstance(replayed, list):
        for index, pair in enumerate(zip(stored, replayed, strict=False)):
            if found := difference(*pair, f"{place}[{index}]"):
                return found
        if len(stored) == len(replayed):
            return None
        return f"{place} has {len(stored)} entries in the save, but {len(replayed)} in the replay"
    return f"{place} is {shown(stored)} in the save, but {shown(replayed)} in the replay"


def facts_in(part: Struct) -> dict[str, object]:
    held = {key: value for key, value in msgspec.structs.asdict(part).items() if key not in WORDING}
    if isinstance(part, Event):
        del held["kind"]
        held["dms"] = sorted(amount for _, amount in part.dms)
        if part.code == "unknown":
            del held["code"]
    return held


@cache
def defaults_of(kind: type[Struct]) -> dict[str, object]:
    return {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in msgspec.structs.fields(kind)
    }


def shown(value: object) -> str:
    return msgspec.json.encode(value).decode()[:80]


def check_replays(life: Life, rules: Rules) -> None:
    """Refuse a life that its dice no longer give, since living it again would change its past."""
    if difference := replay_difference(life, rules):
        raise MusterError(
            f"{printable(life.name)}'s life no longer replays as it was saved by Muster "
            f"{printable(life.version)}: {difference}."
        )


def live_on(
    life: Life,
    rules: Rules,
    *,
    seed: str,
    orders: Orders = (),
    years: int | None = None,
    choose: Choose | None = None,
) -> Life:
    """The life with these orders added, stopped after `years` in all if that is given.

    Any more dice come from `seed`, and choices from `choose` and then the autopilot. Call `check_replays` first.
    """
    chooser = Chooser(seed, read_choose(choose, rules.tables), None)
    career = new_career(rules, Dice(seed), chooser, life.upp, life.years if years is None else years)
    longer = record_life(career, rules, life.dice, life.choices, read_orders([*life.orders, *orders], rules))
    return continued(life, longer, Draw(len(life.dice), seed=seed))


def continued(life: Life, longer: Life, draw: Draw) -> Life:
    """The same person, with a later state of their life. `draw` is where any dice that it adds came from."""
    draws = life.draws
    if draws is not None and len(longer.dice) > draw.start:
        draws = (*(earlier for earlier in draws if earlier.start < draw.start), draw)
    return life.replace(
        version=longer.version,
        character=longer.character,
        years=longer.years,
        dice=longer.dice,
        choices=longer.choices,
        orders=longer.orders,
        draws=draws,
        question=longer.question,
        log=longer.log,
    )
