"""What a table can give a soldier, or take away."""

from mypy_extensions import i64

from muster.engine.sheet.rolls import Throw


class Gain:
    """Levels of a skill or characteristic, or a possession. A repeated weapon may teach `skill`, else -1."""

    def __init__(self, slot: i64, amount: i64, possession: bool = False, skill: i64 = -1) -> None:
        self.slot = slot
        self.amount = amount
        self.possession = possession
        self.skill = skill


class Stake:
    """A throw, and what rides on it: a school's skill if it is made, or an ageing loss if it is missed."""

    def __init__(self, throw: Throw, gain: Gain) -> None:
        self.throw = throw
        self.gain = gain
