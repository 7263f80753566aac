"""Names, from a stream of their own so that they never disturb a life's dice."""

import os
import tomllib
from collections.abc import Iterable
from functools import cache

from muster.engine.chance.stream import Stream

# Enough for the largest unit. A longer list may repeat a name, and its memory stays flat.
MOST_REMEMBERED = 6000


@cache
def peoples() -> list[tuple[list[str], list[str]]]:
    with open(os.path.join(os.path.dirname(__file__), "names.toml"), "rb") as file:
        return [
            (each["given"].split(", "), each["family"].split(", ")) for each in tomllib.load(file).values()
        ]


class Names:
    def __init__(self, seed: object, taken: Iterable[str] = ()) -> None:
        self.stream = Stream(str(seed), "names")
        self.taken = set(taken)

    def draw(self) -> str:
        below, lists = self.stream.below, peoples()
        while True:
            given, family = lists[below(len(lists))]
            # One family in four is of mixed descent.
            if below(4) == 0:
                _, family = lists[below(len(lists))]
            name = f"{given[below(len(given))]} {family[below(len(family))]}"
            if name not in self.taken:
                if len(self.taken) < MOST_REMEMBERED:
                    self.taken.add(name)
                return name
