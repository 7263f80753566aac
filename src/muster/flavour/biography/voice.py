"""Putting passages into words, with a person's own name and pronouns."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from muster.engine.dice import Stream
from muster.english import capitalised
from muster.errors import printable
from muster.flavour.names import forms_of
from muster.model.person import THEY, Person

NOTICED = {"army", "came", "went", "left", "spent", "took", "sent", "made", "combat", "first", "got", "now"}
UNNOTICED = {"Operation", "War", "Campaign", "Riots", "Rising", "Revolt", "Rebellion", "Port"}


class Reason(NamedTuple):
    """The referee's words for a deed, and the paper that a biography finds them in."""

    why: str = ""
    paper: str = ""

    def remark(self) -> str:
        return f' (the {self.paper} says "{self.why}")' if self.why else ""


NO_REASON = Reason()


class Passage:
    """One claim, in several wordings. `words` fills their blanks, as do those of `subject_words`.

    `weight` is how remarkable it is, from 0 to 10, and `year` is its place in the order of telling.
    """

    def __init__(
        self, *wordings: str, weight: float = 0, year: float = 0, reason: Reason = NO_REASON, **words: object
    ) -> None:
        self.reason = reason
        self.wordings = wordings
        self.weight = weight
        self.year = year
        self.words = words


def put_into_words(person: Person, passages: Sequence[Passage]) -> str:
    """Word each passage in the way that least repeats the others."""
    sentences = [""] * len(passages)
    quoted: set[str] = set()
    used: set[str] = set()
    # The ending is worded first, since it must give the rank and the rest need not.
    for place in (len(passages) - 1, *range(len(passages) - 1)):
        passage = passages[place]
        words = subject_words(person, by_name=place % 2 == 0) | passage.words
        # One edit gives all its deeds one reason, which is worth quoting only once.
        words["reason"] = "" if passage.reason.why in quoted else passage.reason.remark()
        quoted.add(passage.reason.why)
        options = [sentence(wording, words) for wording in passage.wordings]
        repeats = [len(used & marks(option)) for option in options]
        freshest = [option for option, count in zip(options, repeats, strict=True) if count == min(repeats)]
        sentences[place] = freshest[luck(person, passage, len(freshest))]
        used |= marks(sentences[place]).difference(person.name.split())
    return printable(" ".join(sentences))


def luck(person: Person, passage: Passage, limit: int) -> int:
    """A number below `limit` that is always the same for this person and this claim."""
    return Stream(f"{person.id} {passage.wordings[0]}", "biography").below(limit)


def sentence(wording: str, words: dict[str, object]) -> str:
    text = wording.format_map(words)
    return text if wording.startswith("{name}") else capitalised(text)


def marks(text: str) -> set[str]:
    """What a reader would notice if it came twice: the first word, names, numbers, and a few words more."""
    return set(map(mark_of, text.split())) - {""}


@lru_cache(maxsize=4096)
def mark_of(typed: str) -> str:
    word = typed.strip(",.:()")
    return word if (word[:1].isupper() or word.isdigit() or word in NOTICED) and word not in UNNOTICED else ""


def subject_words(person: Person, by_name: bool) -> dict[str, object]:
    """`{who}` is a pronoun, or with `by_name` the family name, so that not every sentence says "she"."""
    forms = forms_of(person.details.pronouns if person.details else THEY)
    they = forms.they
    were, are, have = ("were", "are", "have") if they == "they" else ("was", "is", "has")
    names = person.name.split()
    # There is no telling which part of a longer name, or of a typed phrase, is the family's.
    is_named = by_name and len(names) in (1, 2) and all(name[0].isupper() for name in names)
    who = names[-1] if is_named else they
    return {
        "name": person.name,
        "they": they,
        "them": forms.them,
        "their": forms.their,
        "they_were": f"{they} {were}",
        "they_are": f"{they} {are}",
        "they_have": f"{they} {have}",
        "who": who,
        "who_was": f"{who} {'was' if is_named else were}",
        "who_is": f"{who} {'is' if is_named else are}",
        "who_has": f"{who} {'has' if is_named else have}",
    }
