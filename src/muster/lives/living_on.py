"""Living a life on from where it stopped, with more orders and fresh dice."""

from muster.engine.chance.dice import Dice
from muster.engine.choosing.chooser import Chooser
from muster.errors import MusterError
from muster.lives.arguments import Choose, read_choose
from muster.lives.comparing import replay_difference
from muster.lives.orders import Orders, read_orders
from muster.lives.recording import new_career, record
from muster.records.life import Draw, Life
from muster.rulebook.rules import Rules
from muster.text.quoting import printable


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
    longer = record(career, rules, life.dice, life.choices, read_orders([*life.orders, *orders], rules))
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
