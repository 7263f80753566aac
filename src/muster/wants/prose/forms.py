"""The short answers that people give on forms: `Rank: n/a`, `Sex: F`, `35M`."""

from collections.abc import Iterator

from muster.wants.prose.amounts import Amounts
from muster.wants.prose.phrase import Phrase
from muster.wants.prose.quantities import Scanner

INITIALS = {"f": "she/her", "m": "he/him"}


def left_open(scanner: Scanner, place: int) -> Iterator[Phrase]:
    """A label whose answer asks for nothing."""
    for label in scanner.terms(place, "label"):
        for answer in scanner.terms(scanner.tokens.past(label.past, ":", "="), "no_matter"):
            # In "Skills: any of Medical, Recon", there is more to come.
            if scanner.tokens[answer.past].kind != "word":
                yield Phrase("idle", place, answer.past)


def initials(amounts: Amounts, place: int) -> Iterator[Phrase]:
    """An F or an M that stands alone, answers a label, or follows an age that opens its clause."""
    tokens = amounts.tokens
    if tokens[place].text.lower() not in INITIALS:
        return
    if tokens.glued(place) and tokens[place - 1].kind != "mark":
        opens = place == 1 or tokens.says(place - 2, ",", ";", "(")
        is_initial = opens and any(each.need.name == "age" for each in amounts.lone_number(place - 1))
    else:
        labelled = tokens.says(place - 2, "sex", "gender") and tokens.says(place - 1, ":", "=")
        between_slashes = tokens.says(place - 1, "/") and tokens.says(place + 1, "/")
        is_initial = labelled or between_slashes or tokens.says(place + 1, ",", ";", ")", "|", "")
    if is_initial:
        yield Phrase("pronouns", place, place + 1, INITIALS[tokens[place].text.lower()])
