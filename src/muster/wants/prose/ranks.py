"""The phrases that name a rank, or a range of them."""

from collections.abc import Iterator

from muster.wants.prose.needs import Need
from muster.wants.prose.phrase import Phrase
from muster.wants.prose.quantities import Scanner
from muster.wants.prose.tokens import RANGE_WORDS


def single_ranks(scanner: Scanner, place: int) -> Iterator[Phrase]:
    """A title or a grade. Its meaning is how it is written plainly."""
    tokens = scanner.tokens
    for match in scanner.terms(place, "rank"):
        yield Phrase("rank", place, match.past, match.term.meaning, plural=match.plural)
    figure = tokens.past(place + 1, "-")
    if tokens.says(place, "e", "o") and tokens[figure].text.isdigit() and len(tokens[figure].text) <= 2:
        plural = tokens.says(figure + 1, "s") and tokens.glued(figure + 1)
        grade = tokens[place].text.upper() + tokens[figure].text
        yield Phrase("rank", place, figure + 1 + plural, grade, plural=plural)
    elif tokens.says(place, *(f"0{digit}" for digit in range(1, 10)), "010", "011"):
        # O3 is often misread, and so mistyped, as 03.
        yield Phrase("rank", place, place + 1, f"O{tokens[place].text[1:]}")


def ranks(scanner: Scanner, place: int) -> Iterator[Phrase]:
    """`Sergeant`, `E5+`, `at least a Major`, `Corporal to Sergeant`, `O1-3`, `Rank 2`."""
    tokens = scanner.tokens

    def phrase(past: int, *names: str, plural: bool = False) -> Phrase:
        return Phrase("need", place, past, needs=[[Need(name, "rank") for name in names]], plural=plural)

    labelled = tokens.past(place + 1, ":") if tokens.says(place, "rank", "grade") else place
    if labelled > place and (figure := tokens.digits(labelled)) and tokens[labelled].text[0] != "0":
        yield phrase(labelled + 1, f"E{figure}", f"O{figure}")
    sign, start = scanner.sign_before(labelled)
    start = tokens.past(scanner.past(start, "article", "the_rank_of"), ":") if sign else start
    for low in single_ranks(scanner, start):
        joined = tokens.says(low.past, *RANGE_WORDS, *["and"] * (sign == "between"))
        if joined and sign in ("", "between"):
            for high in single_ranks(scanner, scanner.past(low.past + 1, "article")):
                dash = "-" if high.meaning[1:].isdigit() and low.meaning[1:].isdigit() else " to "
                yield phrase(high.past, low.meaning + dash + high.meaning, plural=high.plural)
            if low.meaning[1:].isdigit() and tokens.digits(low.past + 1) and tokens.glued(low.past + 1):
                yield phrase(low.past + 2, f"{low.meaning}-{low.meaning[0]}{tokens.digits(low.past + 1)}")
        if sign not in ("between", "about", "nearly"):
            after = scanner.sign_after(low.past)
            # In "Cpl Max Power", it is a name.
            is_name = tokens[low.past].text in ("Max", "Min") and after.past < len(tokens)
            if after.sign not in ("", "about") and sign in ("", after.sign) and not is_name:
                yield phrase(after.past, signed(low.meaning, after.sign), plural=low.plural)
            yield phrase(low.past, signed(low.meaning, sign), plural=low.plural)


def signed(rank: str, sign: str) -> str:
    if sign == ">=":
        return f"{rank}+"
    return rank if sign in ("", "=") else f"{sign} {rank}"
