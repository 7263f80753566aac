"""`roll` and `rolls`: the people whom a want and a seed give, with their names and details."""

from collections.abc import Iterator
from itertools import count, repeat
from typing import NamedTuple

from muster.details.drawing import Drawer
from muster.details.names import Names
from muster.details.pronouns import read_pronouns
from muster.errors import MusterError
from muster.lives.arguments import Choose, read_name, read_seed
from muster.lives.searching import TRIES, OnTries, Roller
from muster.progress import read_progress
from muster.records.base import Seed
from muster.records.details import THEY, Details
from muster.records.life import Life
from muster.rulebook.rules import Rules, in_force
from muster.text.numbers import whole_number
from muster.wants.want import Want


class Asked(NamedTuple):
    """The arguments of `rolls` beside the want, as plain data that another process can be sent."""

    seed: Seed
    upp: str | None
    name: str | None
    pronouns: str | None
    details: bool
    choose: Choose | None
    tries: int
    log: bool


class People:
    """Everyone whom a want and a seed give, in order."""

    def __init__(self, want: Want, asked: Asked, progress: OnTries | None = None) -> None:
        tries = whole_number(asked.tries, 1, 10**9, "The number of tries", "tries")
        name, pronouns = read_name(asked.name) or want.name, read_pronouns(asked.pronouns) or want.pronouns
        roller = Roller(want, asked.seed, asked.upp, asked.choose)
        # One seed with two wants gives two people, so they get two names.
        seed = f"{asked.seed} {sorted(list(map(tuple, each.spans)) for each in want.goals)}"
        self.drawer = Drawer(seed, want.rules, pronouns or (THEY if name else None), want.specialties)
        roller.supply.make_details = self.details_of if asked.details else None
        roller.supply.make_log = None if asked.log else roller.replayed_log
        self.numbers = count() if want.count is None else iter(range(want.count))
        self.names = repeat(name) if name else map(Names(seed, rules=want.rules).draw, repeat(pronouns))
        self.lives = map(roller.supply.find, self.numbers, self.names, repeat(tries), repeat(progress))

    def details_of(self, life: Life) -> Details | None:
        return self.drawer.draw(life, life.draws[0].person if life.draws else 0)

    def skip(self, people: int) -> None:
        """Pass over the next people without living their lives."""
        for _ in range(people):
            next(self.numbers)
            next(self.names)


def rolls(
    want: str | Want | None = None,
    *,
    seed: Seed | None = None,
    upp: str | None = None,
    name: str | None = None,
    pronouns: str | None = None,
    details: bool = True,
    choose: Choose | None = None,
    tries: int = TRIES,
    rules: Rules | None = None,
    progress: OnTries | None = None,
    log: bool = True,
) -> Iterator[Life]:
    """Roll different people who meet a want, one after another.

    It takes the arguments of `roll`, and these too.

    Args:
        progress: Called during a long search, with the number of lives tried.
        log: With False, lives come quicker, and a life's log is worked out again if it is read.

    Returns:
        Lives without end, or as many as the want asks for, as in "4 troopers".

    Raises:
        MusterError: An argument is wrong. `NoMatch` comes when a search fails.
    """
    if not isinstance(want, Want):
        want = Want(want, in_force(rules))
    asked = Asked(read_seed(seed), upp, name, pronouns, details, choose, tries, log)
    return People(want, asked, read_progress(progress)).lives


def roll(
    want: str | None = None,
    *,
    seed: Seed | None = None,
    upp: str | None = None,
    name: str | None = None,
    pronouns: str | None = None,
    details: bool = True,
    choose: Choose | None = None,
    tries: int = TRIES,
    rules: Rules | None = None,
) -> Life:
    """Roll a living veteran, or a soldier to order.

    Args:
        want: Conditions, such as "Cavalry, Sergeant, Medical-1", or a whole stat line. "any" takes the first life.
        seed: Any number or word. One seed gives one result; by default it is a fresh one.
        upp: Starting characteristics, such as "7A6894", in place of rolled ones.
        name: The soldier's name. By default one is drawn.
        pronouns: Such as "she". A drawn name suits them; a given name gets they/them without them.
        details: With False, the life is the bare sheet, with no look, motive or kit.
        choose: Choices to fix, as in `{"branch": ["cavalry"]}`: the first of each list that is on offer.
        tries: The most lives to try.
        rules: What `load_rules` returns. The built-in rules by default.

    Returns:
        The first life that meets the want.

    Raises:
        NoMatch: No life met the want in that many tries.
        MusterError: An argument is wrong, or nobody could meet the want.
    """
    read = Want(want, in_force(rules))
    if read.count not in (None, 1):
        raise MusterError(f"This want asks for {read.count:,} people, and roll gives one. Use rolls.", "want")
    lives = rolls(
        read, seed=seed, upp=upp, name=name, pronouns=pronouns, details=details, choose=choose, tries=tries
    )
    return next(lives)
