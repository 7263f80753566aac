"""One life after another that meets a want, each with its record. It is here to be compiled."""

from collections.abc import Callable
from typing import Any, Final

from msgspec import json
from mypy_extensions import i64

from muster.engine import COMPILED
from muster.engine.bulk.finder import Finder
from muster.engine.outcome import life_of
from muster.records.base import Seed
from muster.records.life import Conditions, Life, Search
from muster.records.person import Origin

BETWEEN_REPORTS: Final[i64] = 2_000 if COMPILED else 100
NO_HOUSE_RULES: Final = b"{}"


class Supply:
    """`origin` is that of a whole life. `house` is the house rules as JSON, so that no two lives share them."""

    def __init__(
        self,
        finder: Finder,
        seed: Seed,
        origin: Origin,
        want: str,
        conditions: Conditions,
        house: bytes,
        no_match: Callable[[Life, int], Exception],
    ) -> None:
        self.finder = finder
        self.seed = seed
        self.origin = origin
        self.want = want
        self.conditions = conditions
        self.no_match = no_match
        self.house = None if house == NO_HOUSE_RULES else house
        # What makes a life's details on first use, if it is to have any; and its log, if none is to be kept.
        self.make_details: Any = None
        self.make_log: Any = None
        # Whether even a life with no gap falls short, as for a stat line with a skill that the sheet lacks.
        self.always_misses = False

    def find(self, person: i64, name: str, tries: i64, progress: Callable[[int], None] | None) -> Life:
        """The life that meets the want. If none does, it raises what `no_match` makes of the closest."""
        finder = self.finder
        finder.begin(person)
        while not finder.run(min(finder.tries + BETWEEN_REPORTS, tries)) and finder.tries < tries:
            if progress is not None:
                progress(finder.tries)
        draws = finder.relive_closest(self.make_log is None)
        life = life_of(finder.career, None, name, self.seed, "steered" if len(draws) > 1 else self.origin)
        life.draws = draws
        life.search = Search(
            self.want, finder.tries, finder.died, finder.turned_away, self.conditions, life.years
        )
        life._details = self.make_details
        if self.make_log is not None:
            life._log = self.make_log
        if self.house is not None:
            life.rules = json.decode(self.house)
        if finder.gap or self.always_misses:
            raise self.no_match(life, tries)
        return life
