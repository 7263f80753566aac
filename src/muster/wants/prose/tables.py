"""Reading the tables of words, whose comments say what each one is."""

import os
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product

import msgspec

FILES = ("spellings.toml", "role_names.toml", "grammar.toml")


class Degree(msgspec.Struct):
    """Words such as "good", and the amount that they stand for with each group of word."""

    before: list[str]
    after: list[str]
    amounts: dict[str, str]


class WordTables(msgspec.Struct):
    short: dict[str, list[str]]
    spellings: dict[str, list[str]]
    specialties: dict[str, dict[str, list[str]]]
    objects: dict[str, list[str]]
    role_names: dict[str, list[str]]
    verbs: list[str]
    grammar: dict[str, list[str]]
    meanings: dict[str, dict[str, list[str]]]
    degrees: dict[str, Degree]

    def full_words(self) -> dict[str, str]:
        """The word that each abbreviation, misspelling or form of a verb stands for."""
        words = {short: word for word, shorts in self.short.items() for short in shorts}
        plurals = {f"{short}s": f"{word}s" for short, word in words.items()}
        forms = {
            form: verb
            for verb in self.verbs
            for form in (f"{verb}s", *(verb.removesuffix("e") + ending for ending in ("es", "ed", "ing")))
        }
        return plurals | forms | words


@cache
def word_tables() -> WordTables:
    tables: dict[str, object] = {}
    for name in FILES:
        with open(os.path.join(os.path.dirname(__file__), name), "rb") as file:
            tables |= tomllib.load(file)
    return msgspec.convert(tables, WordTables)


def spelt_out(spellings: Iterable[str]) -> Iterator[str]:
    """Each spelling, in every form that its bars allow: "fix the| radio" has two."""
    for spelling in spellings:
        for words in product(*(word.split("|") for word in spelling.split())):
            yield " ".join(filter(None, words))
