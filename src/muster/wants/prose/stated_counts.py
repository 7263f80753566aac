"""The phrases that say how many people wherever they stand: `count: 4`, `troopers x8`, `veterans (3)`."""

from collections.abc import Iterator

from muster.wants.prose.phrase import Phrase
from muster.wants.prose.quantities import Scanner

# A larger number in brackets may be an age.
MOST_IN_BRACKETS = 12


def stated_counts(scanner: Scanner, place: int) -> Iterator[Phrase]:
    tokens = scanner.tokens
    for label in scanner.terms(place, "how_many"):
        if number := scanner.number(tokens.past(label.past, ":", "=")):
            yield Phrase("count", place, number.past, str(number.value))
    if number := scanner.number(place + 1):
        if tokens.says(place, "x", "\u00d7"):
            yield Phrase("count", place, number.past, str(number.value))
        after_plural = place > 0 and any(match.plural for match in scanner.matches[place - 1])
        bracketed = tokens.says(place, "(") and tokens.says(number.past, ")")
        if after_plural and bracketed and number.value <= MOST_IN_BRACKETS:
            yield Phrase("count", place, number.past + 1, str(number.value))
