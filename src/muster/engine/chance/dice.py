"""Where a life's dice come from: a list, and then a seed if there is one."""

from typing import Final, cast

from mypy_extensions import i64

from muster.engine.chance.stream import Stream
from muster.engine.stops import Waiting
from muster.records.life import Question

# Each face as an object, ready to go in a list.
FACES: Final[list[object]] = [0, 1, 2, 3, 4, 5, 6]


class Dice:
    def __init__(self, seed: str | None) -> None:
        self.stream = Stream(seed or "", "dice")
        self.seeded = seed is not None
        self.given: list[int] = []
        self.cut: i64 = 0
        self.used: i64 = 0
        self.keeping = False
        # Written over from life to life, since growing a list costs more than rolling a die.
        self.kept: list[object] = []
        self.plain = self.seeded

    def follow(self, given: list[int], cut: i64, keeping: bool) -> None:
        """Start each life with the first `cut` of these dice, and say whether to keep the faces rolled."""
        self.given = given
        self.cut = cut
        self.keeping = keeping
        self.plain = self.seeded and cut == 0 and not keeping

    def start(self, person: i64, attempt: i64) -> None:
        self.stream.start(person, attempt)
        self.used = 0

    @property
    def faces(self) -> list[int]:
        """A new list of this life's dice, if they were kept."""
        return cast(list[int], self.kept[: self.used])

    def roll(self, count: i64, throw: str) -> i64:
        if not self.plain:
            return self.roll_listed(count, throw)
        total = count
        for _die in range(count):
            total += self.stream.below(6)
        return total

    def roll_listed(self, count: i64, throw: str) -> i64:
        total: i64 = 0
        for rolled in range(count):
            # Drawn even when a given die replaces it: a seed's nth die depends only on the seed and n.
            face = self.stream.below(6) + 1
            if self.used < self.cut:
                face = self.given[self.used]
            elif not self.seeded:
                raise Waiting(Question("dice", [], throw, count - rolled))
            if self.keeping:
                if self.used == len(self.kept):
                    self.kept.append(None)
                self.kept[self.used] = FACES[face]
            self.used += 1
            total += face
        return total


def seeded_dice(seed: str, count: int, person: i64 = 0, attempt: i64 = 0) -> list[int]:
    """The first dice of one of a seed's lives. A played life is the first."""
    dice = Dice(seed)
    dice.start(person, attempt)
    return [dice.roll(1, "") for _ in range(count)]
