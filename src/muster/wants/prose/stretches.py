"""The phrases that give a stretch of time: `third term`, `late thirties`, `two decades`."""

from collections.abc import Iterator

from muster.engine import facts
from muster.wants.prose.phrase import Phrase
from muster.wants.prose.quantities import Quantity, Scanner, needs_of
from muster.wants.prose.tokens import ORDINAL_ENDINGS, RANGE_WORDS


def stretches(scanner: Scanner, place: int) -> Iterator[Phrase]:
    for name, shape in (("years", nth_term), ("years", decades_served), ("age", ages)):
        for quantity in shape(scanner, place):
            yield Phrase(
                "need", place, quantity.past, needs=[needs_of(scanner.lexicon.words.named(name), quantity)]
            )


def nth_term(scanner: Scanner, place: int) -> Iterator[Quantity]:
    """`third term`, `first-year`: the years of service that lie within it."""
    tokens = scanner.tokens
    ordinals = [(int(match.term.meaning), match.past) for match in scanner.terms(place, "ordinal")]
    if (figure := tokens.digits(place)) and tokens.says(place + 1, *ORDINAL_ENDINGS):
        ordinals.append((figure, place + 2))
    for nth, past in ordinals:
        for match in scanner.terms(tokens.past(past, "-"), "word"):
            if length := {"terms": facts.TERM_YEARS, "years": 1}.get(
                scanner.lexicon.words.named(match.term.meaning).name
            ):
                yield Quantity("between", [(nth - 1) * length + 1, nth * length], match.past)


def decades_served(scanner: Scanner, place: int) -> Iterator[Quantity]:
    """`a decade of service`, `over two decades`."""
    sign, start = scanner.sign_before(place)
    number = scanner.number(start)
    for match in scanner.terms(number.past if number else scanner.past(start, "article"), "ten_years"):
        after = scanner.sign_after(match.past)
        if number is None and scanner.tokens.says(start, "decades"):
            yield Quantity(">=", [20], match.past)
        elif sign != "between":
            yield Quantity(sign or after.sign or "about", [10 * (number.value if number else 1)], after.past)


def ages(scanner: Scanner, place: int) -> Iterator[Quantity]:
    """`thirties`, `late 20s to early 30s`, `forties or older`."""
    for first in decade(scanner, place):
        low, high = first.values
        if scanner.tokens.says(first.past, *RANGE_WORDS):
            for last in decade(scanner, first.past + 1):
                yield last._replace(values=[low, last.values[1]])
        after = scanner.sign_after(first.past)
        if after.sign in (">=", "<="):
            yield Quantity(after.sign, [low if after.sign == ">=" else high], after.past)
        yield first


def decade(scanner: Scanner, place: int) -> Iterator[Quantity]:
    """`thirties`, `late 40s`, `mid-to-late twenties`, `thirty-something`."""
    tokens = scanner.tokens
    years: list[int] = []
    while parts := scanner.terms(place, "part_of_decade"):
        years += map(int, parts[0].term.meaning.split("-"))
        place = tokens.past(tokens.past(tokens.past(parts[0].past, "-"), "to", "or"), "-")
    decades = [(int(match.term.meaning), match.past) for match in scanner.terms(place, "decade")]
    if (number := scanner.number(place)) and number.value % 10 == 0:
        ending = tokens.past(number.past, "-", "'", "\u2019")
        if tokens.says(ending, "s", "something"):
            decades.append((number.value, ending + 1))
    for start, past in decades:
        yield Quantity("between", [start + min(years, default=0), start + max(years, default=9)], past)
