"""Searching for a life that meets a want."""

from collections.abc import Callable

from msgspec import json

from muster.engine.bulk.finder import Finder
from muster.engine.bulk.supply import Supply
from muster.engine.career import Career
from muster.engine.chance.dice import Dice
from muster.engine.choosing.chooser import Chooser
from muster.errors import MusterError
from muster.lives.arguments import Choose, read_choose, read_upp
from muster.lives.conditions import conditions_of
from muster.records.base import Seed
from muster.records.events import Event
from muster.records.life import Life
from muster.records.person import Origin
from muster.text.english import listed, plural
from muster.text.quoting import quoted
from muster.wants.want import Want

# Counts, not seconds, so that a seed gives one result on any machine.
TRIES = 500_000
WHOLE_LIVES = 10_000
# Hears how many lives a search has tried. It may raise, to stop the search.
OnTries = Callable[[int], None]


class NoMatch(MusterError):
    """No life met the want in the tries allowed.

    Attributes:
        closest: The life that came nearest.
        missed: The conditions that it failed.
    """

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
        chooser = Chooser(str(seed), read_choose(choose, tables), want.aim())
        self.career = Career(tables, Dice(str(seed)), chooser, read_upp(upp))
        if want.upp:
            from muster.wants.fitting import fitter_for

            self.finder: Finder = fitter_for(want, self.career, str(seed))
        else:
            self.finder = Finder(self.career, want.bounds, str(seed), *want.stops(), whole_lives)
        origin: Origin = "to order" if want.goals or choose else "rolled"
        conditions = conditions_of(want.bounds, want.rules)
        self.supply = Supply(
            self.finder, seed, origin, want.text, conditions, json.encode(want.rules.house), self.no_match
        )
        self.supply.always_misses = bool(want.lacking)

    def find(self, person: int, name: str, tries: int = TRIES, progress: OnTries | None = None) -> Life:
        return self.supply.find(person, name, tries, progress)

    def no_match(self, closest: Life, tries: int) -> NoMatch:
        missed = self.want.missed_by(self.career)
        if closest.search:
            closest.search.missed = tuple(missed)
        if self.want.upp:
            from muster.wants.fitting import shortfall

            return NoMatch(shortfall(self.want, self.career), closest, missed)
        conditions = listed([quoted(text) for text in missed], "and")
        message = f"No life met the want in {plural(tries, 'try', 'tries')}. The closest missed {conditions}."
        return NoMatch(message, closest, missed)

    def replayed_log(self, life: Life) -> list[Event]:
        from muster.lives.recording import replay

        return replay(life.dice, life.choices, self.want.rules, life.upp, life.years).log
