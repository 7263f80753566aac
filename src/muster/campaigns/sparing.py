"""Taking back a death. No die follows one, so nothing else in the life changes its meaning."""

from collections.abc import Callable

from msgspec.structs import replace

from muster.generate.replay import live_on
from muster.model.life import Life, Order
from muster.rules.rulebook import Rules

STAYING = {"reenlist": ["yes"], "transfer": ["stay"]}
# At the term limit only one throw in 36 keeps a soldier, and this many draws all but surely find it.
MOST_DRAWS = 300


def spare(dead: Life, rules: Rules, why: str | None, fits_post: Callable[[Life], bool]) -> Life:
    """The soldier, wounded but alive at the end of the year that they died in.

    The rest of that year has fresh dice. They are drawn again until the soldier is still serving, with a rank
    that `fits_post`, or else as near to that as the rules allow.
    """
    served = dead.character.years
    # What was given after the death would otherwise wait for the life to end again.
    orders = [replace(order, year=served) if order.year is None else order for order in dead.orders]
    life = dead.replace(orders=[order for order in orders if order.do != "kill"])
    if life.orders != orders:
        wound = Order(served, "gain", "wounds", 1, why)
        return live_on(life, rules, seed=life.id, orders=[wound], years=served)
    order, drawn = Order(served - 1, "spare", why=why), []
    for draw in range(MOST_DRAWS):
        seed = f"{life.id}, spared in year {served}, draw {draw}"
        drawn.append(live_on(life, rules, seed=seed, orders=[order], years=served, choose=STAYING))
        if is_serving(drawn[-1]) and fits_post(drawn[-1]):
            return drawn[-1]
    return next(filter(is_serving, drawn), drawn[0])


def is_serving(life: Life) -> bool:
    return life.character.status == "serving"
