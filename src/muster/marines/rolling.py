"""`marine`: as the dice fall, from given dice, or to order, with a name and details."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count

from muster.details.drawing import Drawer
from muster.details.names import Names
from muster.details.pronouns import read_pronouns
from muster.errors import MusterError
from muster.lives.arguments import read_name, read_seed
from muster.marines.arguments import read_attributes, read_dice
from muster.marines.roller import MarineRoller
from muster.records.base import Seed
from muster.records.deferred import later
from muster.records.details import THEY
from muster.records.marine import Marine
from muster.rulebook.rules import Rules, in_force
from muster.text.matching import look_up


def marines(
    *,
    dice: Sequence[int] | str | None = None,
    rank: str | None = None,
    seed: Seed | None = None,
    name: str | None = None,
    pronouns: str | None = None,
    details: bool = True,
    rules: Rules | None = None,
    **attributes: int | None,
) -> Iterator[Marine]:
    """One Marine after another, without end."""
    rules, seed, name = in_force(rules), read_seed(seed), read_name(name)
    roll = MarineRoller(rules, seed, read_attributes(attributes, rules))
    if dice is not None and rank is not None:
        raise MusterError("Give the dice or a rank, not both: the dice decide the rank.", "dice")
    faces = None if dice is None else read_dice(dice)
    ranks = [] if rank is None else [look_up(rank, rules.marines.keys, "Marine rank", "rank")]
    if ranks:
        roll.check_possible(ranks)
    pronouns = read_pronouns(pronouns)
    names = Names(f"{seed} marines", rules=rules)
    drawer = Drawer(f"{seed} marines", rules, pronouns or (THEY if name else None))

    def next_marine(person: int) -> Marine:
        rolled = roll.roll(person, name or names.draw(pronouns), ranks, faces)
        if details:
            rolled.details = later(partial(drawer.draw, number=person))
        return rolled

    return map(next_marine, count())


def marine(
    *,
    dice: Sequence[int] | str | None = None,
    rank: str | None = None,
    seed: Seed | None = None,
    name: str | None = None,
    pronouns: str | None = None,
    details: bool = True,
    rules: Rules | None = None,
    **attributes: int | None,
) -> Marine:
    """Make the Marine rank roll.

    Args:
        dice: Your own rank d10s, as `[5, 8]` or "5,8".
        rank: Roll until this rank comes up, in place of giving dice.
        seed: Any number or word. One seed gives one result; by default it is a fresh one.
        name: The Marine's name. By default one is drawn.
        pronouns: Such as "she". A drawn name suits them; a given name gets they/them without them.
        details: With False, the Marine has no look, motive, kit or skill points.
        rules: What `load_rules` returns. The built-in rules by default.
        **attributes: Any of strength, dexterity, charisma, intelligence, willpower and build, from 2 to 20.

    Returns:
        The Marine.

    Raises:
        MusterError: An argument is wrong, or no roll can give that rank.
    """
    return next(
        marines(
            dice=dice,
            rank=rank,
            seed=seed,
            name=name,
            pronouns=pronouns,
            details=details,
            rules=rules,
            **attributes,
        )
    )
