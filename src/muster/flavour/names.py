"""Names and pronouns. Names have a stream of their own, so that they never disturb a life's dice."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import repeat

from msgspec import Struct

from muster.engine.decks import NameDeck
from muster.engine.dice import Stream
from muster.errors import MusterError, quoted
from muster.model.person import THEY
from muster.rules.rulebook import Rules, plain_section, rules_or_default

SHE = "she/her"
HE = "he/him"
USUAL = (SHE, HE, THEY)
# The usual pronouns that each word asks for.
WORDS = {
    **dict.fromkeys(("she", "her", "hers", "female", "woman", "f"), SHE),
    **dict.fromkeys(("he", "him", "his", "male", "man", "m"), HE),
    **dict.fromkeys(("they", "them", "their", "theirs", "nonbinary", "neutral"), THEY),
}


class Forms(Struct):
    they: str
    them: str
    their: str


FORMS = {SHE: Forms("she", "her", "her"), HE: Forms("he", "him", "his"), THEY: Forms("they", "them", "their")}


def read_pronouns(text: str | None) -> str | None:
    """Pronouns in their one written form: a usual set, a mixture as in "she/they", or three forms of any others."""
    if text is None:
        return None
    words = (
        re.findall(r"[^\s/,]+", text.lower().replace("non-binary", "nonbinary"))
        if isinstance(text, str)
        else []
    )
    if words and all(word in WORDS for word in words):
        sets = list(dict.fromkeys(WORDS[word] for word in words))
        return sets[0] if len(sets) == 1 else "/".join(FORMS[each].they for each in sets)
    if len(words) == len(Forms.__struct_fields__) and all(
        word.isalpha() and len(word) <= 12 for word in words
    ):
        return "/".join(words)
    raise MusterError(
        f'No pronouns {quoted(text)}. Use "she", "he" or "they", or three forms of any others, as in "xe/xem/xyr".',
        "pronouns",
    )


def usual_set(pronouns: str) -> str:
    """The usual set that these pronouns lead with, or else they/them."""
    return WORDS.get(pronouns.partition("/")[0], THEY)


def forms_of(pronouns: str) -> Forms:
    words = pronouns.split("/")
    if len(words) == len(Forms.__struct_fields__) and words[0] not in WORDS:
        return Forms(*words)
    return FORMS[usual_set(pronouns)]


# The pronouns that go with each kind of given name. Those that are listed twice come up twice as often.
SUITED = {"she": (SHE,), "he": (HE,), "any": (SHE, SHE, HE, HE, THEY)}


class NameLists:
    """The `[names]` section. `givens` has each people's names for some pronouns, and under None all of them."""

    def __init__(self, rules: Rules) -> None:
        self.peoples: list[dict[str, list[str]]] = list(plain_section(rules, "names").values())
        self.families = [people["family"] for people in self.peoples]
        everyone = [people["she"] + people["he"] + people["any"] for people in self.peoples]
        self.givens: dict[str | None, list[list[str]]] = {
            SHE: [people["she"] + people["any"] for people in self.peoples],
            HE: [people["he"] + people["any"] for people in self.peoples],
            THEY: [people["any"] for people in self.peoples],
        }
        # House rules may have no names for some pronouns.
        self.givens = {key: lists if any(lists) else everyone for key, lists in self.givens.items()}
        self.givens[None] = everyone

    @cached_property
    def all_families(self) -> set[str]:
        return set().union(*self.families)

    @cached_property
    def pronouns_by_given(self) -> dict[str, tuple[str, ...]]:
        return {name: SUITED[kind] for kind in SUITED for people in self.peoples for name in people[kind]}

    def pronouns_for(self, name: str) -> tuple[str, ...]:
        """The pronouns that may go with a name. One that these lists cannot give was typed, so it gets they/them."""
        # A number may have been added to tell two people apart.
        name = name.rstrip("0123456789 ")
        space = name.find(" ")
        while space > 0:
            if name[:space] in self.pronouns_by_given and name[space + 1 :] in self.all_families:
                return self.pronouns_by_given[name[:space]]
            space = name.find(" ", space + 1)
        return (THEY,)


name_lists = lru_cache(maxsize=8)(NameLists)


class NameGenerator:
    """Draws a different name each time, and never one of those `taken`."""

    def __init__(self, seed: object, taken: Iterable[str] = (), rules: Rules | None = None) -> None:
        lists = name_lists(rules_or_default(rules))
        self.givens = lists.givens
        self.deck = NameDeck(Stream(str(seed), "names"), lists.families, set(taken))

    def names(self, pronouns: str | None = None) -> Iterator[str]:
        return map(self.deck.draw, repeat(self.givens[usual_set(pronouns) if pronouns else None]))

    def draw(self, pronouns: str | None = None) -> str:
        return next(self.names(pronouns))
