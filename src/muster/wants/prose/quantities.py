"""Reading a number with its signs: `2+`, `at least three`, `30-34`, `3 or 4`, `Cr50k`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from muster.engine import facts
from muster.wants.prose.lexicon import Lexicon, Match
from muster.wants.prose.needs import Need
from muster.wants.prose.tokens import RANGE_WORDS, Tokens
from muster.wants.vocabulary import Word

SIGNS = {"<": "<", "<=": "<=", "=": "=", "==": "=", ">=": ">=", ">": ">", "~": "about"}


class Number(NamedTuple):
    value: int
    past: int


class Sign(NamedTuple):
    sign: str
    past: int


class Quantity(NamedTuple):
    """Any one of `values` will do. With the sign `between`, they are the two ends of a range."""

    sign: str
    values: list[int]
    past: int


class Scanner:
    """A want's tokens, and the terms and numbers that begin at each."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.tokens = Tokens(text)
        self.lexicon = lexicon
        self.matches = [lexicon.matches(self.tokens, place) for place in range(len(self.tokens))]

    def terms(self, place: int, *kinds: str) -> list[Match]:
        """The terms of these kinds that begin here, the longest first."""
        here = self.matches[place] if place < len(self.matches) else []
        return [match for match in here if match.term.kind in kinds]

    def past(self, place: int, *kinds: str) -> int:
        """The place after a term of these kinds, or this one if there is none."""
        found = self.terms(place, *kinds)
        return found[0].past if found else place

    def number(self, place: int) -> Number | None:
        tokens = self.tokens
        value, past = tokens.digits(place), place + 1
        if re.fullmatch(r"[0-9]{1,6}\.[0-9]{1,3}", tokens[place].text) and self.terms(past, "thousands"):
            return Number(round(float(tokens[place].text) * 1000), self.past(past, "thousands"))
        if value is None:
            spelt = self.terms(place, "number")
            if not spelt:
                return None
            value, past = int(spelt[0].term.meaning), spelt[0].past
            units = self.terms(tokens.past(past, "-"), "number")
            if value >= 20 and value % 10 == 0 and units and int(units[0].term.meaning) < 10:
                value, past = value + int(units[0].term.meaning), units[0].past
            # A form may give it again in figures: "two (2)".
            if tokens.says(past, "(") and tokens.digits(past + 1) == value and tokens.says(past + 2, ")"):
                past += 3
        if value < 1000 and tokens.says(past, "000"):
            return Number(value * 1000, past + 1)
        if thousands := self.terms(past, "thousands"):
            return Number(value * 1000, thousands[0].past)
        return Number(value, past)

    def sign_before(self, place: int) -> Sign:
        if self.tokens[place].text in SIGNS:
            return Sign(SIGNS[self.tokens[place].text], place + 1)
        found = self.terms(place, "before")
        return Sign(found[0].term.meaning, found[0].past) if found else Sign("", place)

    def sign_after(self, place: int) -> Sign:
        tokens = self.tokens
        # With a space on each side, + and - only part one thing from the next.
        if tokens.says(place, "+") and (tokens.glued(place) or tokens[place + 1].kind in ("mark", "end")):
            return Sign(">=", place + 1)
        joins_a_word = tokens.glued(place + 1) and tokens[place + 1].kind != "mark"
        if tokens.says(place, "-") and tokens.glued(place) and not joins_a_word:
            return Sign("<=", place + 1)
        for match in self.terms(tokens.past(place, "-"), "after"):
            if not self.leads_on(place, match.past):
                return Sign(match.term.meaning, match.past)
        return Sign("", place)

    def leads_on(self, first: int, past: int) -> bool:
        """Whether a sign's words belong to what follows, as in "under 30 or over 40"."""
        tokens = self.tokens
        also_before = any(self.sign_before(place).past == past for place in range(first, past))
        amount = (
            self.number(tokens.past(past, "cr"))
            or self.terms(past, "rank", "article")
            or tokens.says(past, "e", "o")
        )
        return tokens.says(past, "than") or (also_before and bool(amount))

    def quantities(self, place: int) -> Iterator[Quantity]:
        """Each quantity that can be read from here, the longest first."""
        tokens = self.tokens
        sign, start = self.sign_before(place)
        first = self.number(tokens.past(start, "cr"))
        if first is None:
            return
        if sign in ("", "=", "between"):
            yield from self.ranges(first, sign == "between")
            yield from self.alternatives(first)
        if sign != "between":
            after = self.sign_after(first.past)
            # In "INT=9+", the first sign only joins the word to its number.
            if after.sign and (sign in ("", after.sign) or tokens.says(place, "=")):
                yield Quantity(after.sign, [first.value], after.past)
            yield Quantity(sign, [first.value], first.past)

    def ranges(self, low: Number, between: bool) -> Iterator[Quantity]:
        tokens = self.tokens
        if tokens.says(low.past, *RANGE_WORDS) or (between and tokens.says(low.past, "and")):
            high = self.number(tokens.past(low.past + 1, "cr"))
            # In "age 30 - Cr10k", the dash only parts one thing from the next.
            apart = tokens.says(low.past + 1, "cr") and 0 < low.value < 1000 and not tokens.glued(low.past)
            if high and not apart and (low.value <= high.value or tokens.glued(low.past + 1)):
                # "20-50k" is all in thousands.
                shared = self.terms(high.past - 1, "thousands") and 0 < low.value < 1000
                yield Quantity("between", [low.value * (1000 if shared else 1), high.value], high.past)

    def alternatives(self, first: Number) -> Iterator[Quantity]:
        values, past = [first.value], first.past
        while self.tokens.says(past, "or", "/") and (other := self.number(self.tokens.past(past + 1, "="))):
            values.append(other.value)
            past = other.past
        if len(values) > 1 and not self.sign_after(past).sign:
            yield Quantity("=", values, past)


def needs_of(word: Word, quantity: Quantity) -> list[Need]:
    sign, values = quantity.sign, quantity.values
    if sign == "about":
        # Two years either way always holds an age at which a term ends.
        leeway = 2 if word.fact in (facts.AGE, facts.YEARS) else max(values[0] // 5, 1)
        sign, values = "between", [max(values[0] - leeway, 0), values[0] + leeway]
    if sign == "nearly":
        leeway = 3 if word.fact in (facts.AGE, facts.YEARS) else max(values[0] // 5, 1)
        sign, values = "between", [max(values[0] - leeway, 0), values[0]]
    if sign == "between" and values[0] != values[1]:
        return [Need(word.name, word.group, "", f"{values[0]}-{values[1]}")]
    if sign in ("between", "="):
        sign = "" if word.exact else "="
    return [Need(word.name, word.group, sign, str(value)) for value in dict.fromkeys(values)]
