"""Seeded random numbers that are the same on every machine, compiled or not."""

# hashlib has the same function, but loads OpenSSL, which takes longer than a roll.
from _blake2 import blake2b
from typing import Final

from mypy_extensions import i64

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
