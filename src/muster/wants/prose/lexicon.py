"""Every word that prose may use: the rules' own, the roles, and those of words.toml."""

import os
import tomllib
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import msgspec

from muster.text.matching import fold
from muster.wants.prose.tokens import Tokens
from muster.wants.vocabulary import Vocabulary

LONGEST_NAME = 70
SHORT_WORD = 5
# No name runs across one of these unless it is written with it, as in "Aide/Attache".
DIVIDERS = ",;/|+<>=!~"
NOUNS = ("word", "rank", "role", "person")
PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"))


class Degree(msgspec.Struct):
    """Words such as "good", and the amount that they stand for with each group of word."""

    before: list[str]
    after: list[str]
    amounts: dict[str, str]


class WordTables(msgspec.Struct):
    """words.toml, whose comments say what each table is."""

    short: dict[str, list[str]]
    spellings: dict[str, list[str]]
    specialties: dict[str, dict[str, list[str]]]
    grammar: dict[str, list[str]]
    meanings: dict[str, dict[str, list[str]]]
    degrees: dict[str, Degree]


class Term(NamedTuple):
    """One meaning of a spelling. Its kind is `word`, `rank`, `role` or a name in words.toml."""

    kind: str
    meaning: str
    spelling: str
    specialty: str = ""


class Match(NamedTuple):
    """A term that was found, and the place just past it."""

    term: Term
    past: int
    plural: bool


@cache
def word_tables() -> WordTables:
    with open(os.path.join(os.path.dirname(__file__), "words.toml"), "rb") as file:
        return msgspec.convert(tomllib.load(file), WordTables)


class Lexicon:
    """A spelling may have several terms. Those of the rules come first, so that no table hides them."""

    def __init__(self, words: Vocabulary, roles: dict[str, str]) -> None:
        self.words = words
        self.roles = roles
        self.tables = word_tables()
        self.in_full = {short: word for word, shorts in self.tables.short.items() for short in shorts}
        self.in_full = {f"{short}s": f"{word}s" for short, word in self.in_full.items()} | self.in_full
        self.terms: dict[str, list[Term]] = {}
        for key, word in words.words.items():
            self.terms[key] = [Term("word", key, word.name)]
        for term in [*self.named_terms(), *self.other_spellings(), *self.grammar_terms()]:
            terms = self.terms.setdefault(fold(term.spelling), [])
            # A title such as "Grunt" or "Medic" means that rank alone.
            if not terms or terms[0].kind != "rank":
                terms.append(term)

    def named_terms(self) -> Iterator[Term]:
        for title in dict.fromkeys(self.words.titles.values()):
            # A comma would end the condition, and a title is known without its punctuation.
            yield Term("rank", title.replace(",", "").replace(";", ""), title)
        for name in self.roles:
            yield Term("role", name, name)

    def other_spellings(self) -> Iterator[Term]:
        """House rules may have taken a word away, and then its other spellings go too."""
        titles = {fold(title) for title in self.words.titles.values()}
        for name, spellings in self.tables.spellings.items():
            if fold(name) in self.words.words:
                yield from (Term("word", fold(name), spelling) for spelling in spellings)
            elif fold(name) in titles or name[1:].isdigit():
                yield from (Term("rank", name, spelling) for spelling in spellings)
        house: dict[str, dict[str, list[str]]] = {
            skill: {name: [] for name in names} for skill, names in self.words.specialties().items()
        }
        for skill, specialties in [*house.items(), *self.tables.specialties.items()]:
            if fold(skill) in self.words.words:
                for name, spellings in specialties.items():
                    yield from (Term("word", fold(skill), spelling, name) for spelling in (name, *spellings))

    def grammar_terms(self) -> Iterator[Term]:
        for kind, spellings in self.tables.grammar.items():
            yield from (Term(kind, "", spelling) for spelling in spellings)
        for kind, meanings in self.tables.meanings.items():
            for meaning, spellings in meanings.items():
                yield from (Term(kind, meaning, spelling) for spelling in spellings)
        for name, degree in self.tables.degrees.items():
            yield from (Term("degree", name, spelling) for spelling in degree.before)
            yield from (Term("degree_after", name, spelling) for spelling in degree.after)
        for name in self.words.assignments:
            yield Term(
                "elsewhere", "A want cannot name an assignment, but it can ask for combat ribbons.", name
            )

    def matches(self, tokens: Tokens, first: int) -> list[Match]:
        """Every term that begins at a token, the longest first."""
        found: list[Match] = []
        if tokens[first].kind == "mark":
            return found
        in_full = ""
        for place in range(first, len(tokens)):
            token, typed = tokens[place], tokens.typed(first, place + 1)
            if len(typed) > LONGEST_NAME:
                break
            if token.kind != "mark" and fold(token.text):
                in_full += self.in_full.get(token.text.lower(), token.text)
                # A spelling such as "Melee (blade)" ends with its bracket.
                past = tokens.past(place + 1, ")") if "(" in typed else place + 1
                here = self.look_up(fold(typed), past) or self.look_up(fold(in_full), past)
                found[:0] = [each for each in here if may_be(typed, each.term)]
        return found

    def look_up(self, key: str, past: int) -> list[Match]:
        """The terms spelt just so, or else those of which this is the plural or the singular."""
        if key in self.terms:
            return [Match(term, past, self.is_plural(key, term)) for term in self.terms[key]]
        found = []
        for ending, singular in PLURALS:
            if key.endswith(ending) and len(key) > len(ending) + 1:
                terms = self.terms.get(fold(key.removesuffix(ending) + singular), [])
                found += [Match(term, past, True) for term in terms if term.kind in NOUNS]
        if len(key) >= SHORT_WORD:
            found += [
                Match(term, past, False) for term in self.terms.get(f"{key}s", []) if term.kind == "word"
            ]
        return found

    def is_plural(self, key: str, term: Term) -> bool:
        """For a word that is known as it stands, such as "officers" or "Guards"."""
        group = self.words.words[term.meaning].group if term.kind == "word" else term.kind
        return group == "people" or (group in ("ranks", "branch") and key.endswith("s"))


def may_be(typed: str, term: Term) -> bool:
    """Spaces matter only within a short word, so that "a Cr" is not "ACR"."""
    split = " " in typed and len(term.spelling) <= SHORT_WORD and fold(typed) == term.spelling.lower()
    return not split and all(mark in term.spelling for mark in DIVIDERS if mark in typed)
