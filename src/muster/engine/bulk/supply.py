"""One life after another that meets a want, each with its record. It is here to be compiled."""

from collections.abc import Callable
from typing import Any, Final

from msgspec import json
from mypy_extensions import i64

from muster.engine.bulk.finder import Finder
from muster.engine.outcome import life_of
from muster.records.base import Seed
from muster.records.life import Conditions, Life, Search
from muster.records.person import Origin

NO_HOUSE_RULES: Final = b"{}"


class Supply:
    """`origin` is that of a whole life. `house` is the house rules as JSON, so that no two lives share them."""

    def __init__(
        self, finder: Finder, seed: Seed, origin: Origin, want: str, conditions: Conditions, house: bytes
    ) -> None:
        self.finder = finder
        self.seed = seed
        self.origin = origin
        self.want = want
        self.conditions = conditions
        self.house = None if house == NO_HOUSE_RULES else house
        # What each life holds for its details: None, or what draws them on first use.
        self.details: Any = None

    def find(
        self, person: i64, name: str, tries: i64, between_reports: i64, progress: Callable[[int], None] | None,
        logging: bool,
    ) -> Life:  # fmt: skip
        """The life that meets the want, or else the closest, which leaves the finder with a gap."""
        finder = self.finder
        finder.begin(person)
        while not finder.run(min(finder.tries + between_reports, tries)) and finder.tries < tries:
            if progress is not None:
                progress(finder.tries)
        draws = finder.relive_closest(logging)
        life = life_of(finder.career, None, name, self.seed, "steered" if len(draws) > 1 else self.origin)
        life.draws = draws
        life._details = self.details
        life.search = Search(
            self.want, finder.tries, finder.died, finder.turned_away, self.conditions, life.years
        )
        if self.house is not None:
            life.rules = json.decode(self.house)
        return life
