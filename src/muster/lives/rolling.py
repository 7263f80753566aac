"""Rolling to order."""

from collections.abc import Callable, Iterator
from itertools import count

from msgspec import json

from muster.details.names import Names
from muster.engine import COMPILED
from muster.engine.bulk.finder import Finder
from muster.engine.bulk.supply import Supply
from muster.engine.career import Career
from muster.engine.chance.dice import Dice
from muster.engine.choosing.chooser import Chooser
from muster.errors import MusterError
from muster.lives.arguments import Choose, read_choose, read_name, read_seed, read_upp
from muster.lives.conditions import conditions_of
from muster.lives.recording import replay
from muster.records.base import Seed
from muster.records.deferred import later
from muster.records.events import Event
from muster.records.life import Life
from muster.records.person import Origin
from muster.rulebook.rules import Rules, in_force
from muster.text.english import listed
from muster.text.numbers import whole_number
from muster.text.quoting import quoted
from muster.wants.want import Want

# Counts, not seconds, so that a seed gives one result on any machine.
TRIES = 500_000
WHOLE_LIVES = 10_000
BETWEEN_REPORTS = 2_000 if COMPILED else 100

OnProgress = Callable[[int], None]


class NoMatch(MusterError):
    """No life met the want. `closest` came nearest, and `missed` lists the conditions that it failed."""

    def __init__(self, message: str, closest: Life, missed: list[str]) -> None:
        super().__init__(message, "want")
        self.closest = closest
        self.missed = missed

    def __reduce__(self) -> tuple[type, tuple[str, Life, list[str]]]:
        return NoMatch, (str(self), self.closest, self.missed)


class Roller:
    """A want with all else that a search needs, ready to find any number of different people."""

    def __init__(
        self,
        want: Want,
        seed: Seed,
        upp: str | None = None,
        choose: Choose | None = None,
        whole_lives: int = WHOLE_LIVES,
    ) -> None:
        tables = want.rules.tables
        self.want = want
        self.seed = seed
        chooser = Chooser(str(seed), read_choose(choose, tables), want.aim())
        self.career = Career(tables, Dice(str(seed)), chooser, read_upp(upp))
        self.finder = Finder(self.career, want.bounds, str(seed), *want.stops(), whole_lives)
        origin: Origin = "to order" if want.goals or choose else "rolled"
        conditions = conditions_of(want.bounds, want.rules)
        self.supply = Supply(self.finder, seed, origin, want.text, conditions, json.encode(want.rules.house))

    def find(
        self, person: int, name: str, tries: int = TRIES, progress: OnProgress | None = None, log: bool = True
    ) -> Life:
        life = self.supply.find(person, name, tries, BETWEEN_REPORTS, progress, log)
        if not log:
            life.log = later(self.replayed_log)
        if self.finder.gap and life.search:
            missed = self.want.missed_by(self.career)
            life.search.missed = tuple(missed)
            raise NoMatch(
                f"No life met the want in {tries:,} {'try' if tries == 1 else 'tries'}. "
                f"The closest missed {listed([quoted(text) for text in missed], 'and')}.",
                life,
                missed,
            )
        return life

    def replayed_log(self, life: Life) -> list[Event]:
        return replay(life.dice, life.choices, self.want.rules, life.upp, life.years).log


def rolls(
    want: str | None = None,
    *,
    seed: Seed | None = None,
    upp: str | None = None,
    name: str | None = None,
    choose: Choose | None = None,
    tries: int = TRIES,
    rules: Rules | None = None,
    progress: OnProgress | None = None,
    log: bool = True,
) -> Iterator[Life]:
    """Different people who meet the want, without end. `progress` hears the lives tried in a long search."""
    seed, name = read_seed(seed), read_name(name)
    whole_number(tries, 1, 10**9, "The number of tries", "tries")
    order = Roller(Want(want, in_force(rules)), seed, upp, choose)
    # One seed with two wants gives two people, so they get two names.
    names = Names(f"{seed} {sorted(list(map(tuple, each.spans)) for each in order.want.goals)}")
    return (order.find(person, name or names.draw(), tries, progress, log) for person in count())


def roll(
    want: str | None = None,
    *,
    seed: Seed | None = None,
    upp: str | None = None,
    name: str | None = None,
    choose: Choose | None = None,
    tries: int = TRIES,
    rules: Rules | None = None,
) -> Life:
    """A living veteran, or a soldier to order. Raises NoMatch if `tries` lives do not meet the want."""
    return next(rolls(want, seed=seed, upp=upp, name=name, choose=choose, tries=tries, rules=rules))
