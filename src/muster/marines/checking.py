"""Checking a saved Marine against the rank roll, and against the seed."""

from muster.errors import MusterError
from muster.lives.comparing import parts_difference
from muster.marines.arguments import read_attributes, read_dice
from muster.marines.roller import MarineRoller
from muster.records.marine import ATTRIBUTES, Marine
from muster.rulebook.rules import Rules

# Twenty times what the rarest rank that may be ordered takes.
MOST_ATTEMPTS = 2_000_000


def rolled_again(stored: Marine, rules: Rules) -> Marine:
    """The Marine that the stored attributes and dice give."""
    if sorted(stored.attributes) != sorted(ATTRIBUTES):
        raise MusterError("the attributes are not the six of the sheet")
    roll = MarineRoller(rules, 0, read_attributes(dict(stored.attributes), rules))
    return roll.roll(0, "", dice=read_dice(stored.dice))


def seed_difference(stored: Marine, rules: Rules) -> str | None:
    """For a Marine whose rank roll holds."""
    draw = stored.draw
    if draw is None:
        return None
    if stored.origin == "rolled" and (draw.attempt or stored.given):
        return "the origin is rolled, but the Marine was made to order"
    if stored.origin != "played with own dice" and draw.own:
        return f"the origin is {stored.origin}, but the dice did not come from the seed"
    if stored.seed is None:
        return None
    if draw.attempt > MOST_ATTEMPTS:
        return "the dice did not come from the seed"
    given = {key: value for key, value in stored.attributes.items() if key in stored.given}
    roll = MarineRoller(rules, stored.seed, given)
    roll.stream.start(draw.person, 0)
    for _ in range(draw.attempt):
        roll.throw(roll.d10)
    found = parts_difference(
        stored, roll.throw(roll.d10), ("attributes",) if draw.own else ("attributes", "dice")
    )
    return found and f"the seed's {found}"
