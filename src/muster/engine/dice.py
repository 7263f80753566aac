"""Seeded random numbers, the same on every machine, and a life's dice: from a list, and then from a seed."""

# hashlib has the same function, but loads OpenSSL, which takes longer than a roll.
from _blake2 import blake2b
from typing import Final, cast

from mypy_extensions import i64

from muster.model.life import Question


class Waiting(Exception):
    """The dice or the choices ran out."""

    def __init__(self, question: Question) -> None:
        self.question = question


class IllegalChoice(Exception):
    """The listed choice at `place` is not among those that the question offers."""

    def __init__(self, place: int, question: Question) -> None:
        self.place = place
        self.question = question


class IllegalOrder(Exception):
    """The order at `place` is not allowed. `cause` is a key of `REFUSALS` in `generate/order_parser.py`."""

    def __init__(self, place: int, cause: str) -> None:
        self.place = place
        self.cause = cause


MASK: Final = 0xFFFFFFFF
# Enough to make neighbouring starts unrelated.
ROUNDS: Final[i64] = 12


class Stream:
    """The sfc32 generator. No value passes 63 bits, so C and Python arithmetic agree."""

    def __init__(self, seed: str, purpose: str) -> None:
        key = blake2b(f"{purpose}:{seed}".encode(), digest_size=12).digest()
        self.key_a: i64 = int.from_bytes(key[0:4], "little")
        self.key_b: i64 = int.from_bytes(key[4:8], "little")
        self.key_c: i64 = int.from_bytes(key[8:12], "little")
        self.a: i64 = 0
        self.b: i64 = 0
        self.c: i64 = 0
        self.counter: i64 = 0
        self.start(0, 0)

    def start(self, person: i64, attempt: i64) -> None:
        """Go to the numbers of one life, which do not depend on any life drawn before it."""
        self.a = self.key_a
        self.b = self.key_b ^ (attempt & MASK)
        self.c = self.key_c ^ (person & MASK)
        self.counter = 1
        for _round in range(ROUNDS):
            self.below(1)

    def below(self, limit: i64) -> i64:
        """A number from 0 to limit - 1."""
        b = self.b
        c = self.c
        word = (self.a + b + self.counter) & MASK
        self.counter += 1
        self.a = b ^ (b >> 9)
        self.b = (c + (c << 3)) & MASK
        self.c = (((c << 21) | (c >> 11)) + word) & MASK
        return (word * limit) >> 32

    def total(self, dice: i64, sides: i64) -> i64:
        total = dice
        for _die in range(dice):
            total += self.below(sides)
        return total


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
        # Of the last dice that `roll_listed` gave.
        self.lowest: i64 = 0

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
        return self.stream.total(count, 6) if self.plain else self.roll_listed(count, throw)

    def roll_listed(self, count: i64, throw: str) -> i64:
        total: i64 = 0
        self.lowest = 6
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
            if face < self.lowest:
                self.lowest = face
        return total


def seeded_dice(seed: str, count: int, person: i64 = 0, attempt: i64 = 0) -> list[int]:
    """The first dice of one of a seed's lives. A played life is the first."""
    dice = Dice(seed)
    dice.start(person, attempt)
    return [dice.roll(1, "") for _ in range(count)]
