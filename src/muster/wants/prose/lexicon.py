"""Every word that prose may use: the rules' own, the roles, and those of the tables."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from muster.spelling import fold
from muster.wants.prose.tables import spelt_out, word_tables
from muster.wants.prose.tokens import Tokens
from muster.wants.vocabulary import Vocabulary

LONGEST_TERM = 70
SHORT_WORD = 5
# No name runs across one of these unless it is written with it, as in "Aide/Attache".
DIVIDERS = ",;:/|+<>=!~"
CONSONANTS = r"[a-z][b-df-hj-np-tv-xz]{3,8}"
NAMES = ("word", "rank", "role")
NOUNS = (*NAMES, "person", "object")
PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"))


class Term(NamedTuple):
    """One meaning of a spelling. Its kind is `word`, `rank`, `role` or a name in grammar.toml."""

    kind: str
    meaning: str
    spelling: str
    specialty: str = ""


class Match(NamedTuple):
    """A term that was found, and the place just past it."""

    term: Term
    past: int
    plural: bool


class Lexicon:
    """A spelling may have several terms. Those of the rules come first, so that no table hides them."""

    def __init__(self, words: Vocabulary, roles: dict[str, str]) -> None:
        self.words = words
        self.roles = roles
        self.tables = word_tables()
        self.full_words = self.tables.full_words()
        self.words_in_names = {fold(each) for name in words.known() for each in name.split()}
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
        for name, spellings in self.tables.role_names.items():
            if name in self.roles:
                yield from terms_of("role", name, spellings)
        titles = {fold(title) for title in self.words.titles.values()}
        for name, spellings in self.tables.spellings.items():
            if fold(name) in self.words.words:
                yield from terms_of("word", fold(name), spellings)
            elif fold(name) in titles or name[1:].isdigit():
                yield from terms_of("rank", name, spellings)
        house: dict[str, dict[str, list[str]]] = {
            skill: {name: [] for name in names} for skill, names in self.words.specialties().items()
        }
        for skill, specialties in [*house.items(), *self.tables.specialties.items()]:
            if fold(skill) in self.words.words:
                for name, spellings in specialties.items():
                    yield from (
                        Term("word", fold(skill), each, name) for each in (name, *spelt_out(spellings))
                    )

    def grammar_terms(self) -> Iterator[Term]:
        for kind, spellings in self.tables.grammar.items():
            yield from terms_of(kind, "", spellings)
        for kind, meanings in [*self.tables.meanings.items(), ("object", self.tables.objects)]:
            for meaning, spellings in meanings.items():
                yield from terms_of(kind, meaning, spellings)
        for name, degree in self.tables.degrees.items():
            yield from terms_of("degree", name, degree.before)
            yield from terms_of("degree_after", name, degree.after)
        reason = "A want cannot name an assignment, but it can ask for combat ribbons."
        yield from (Term("elsewhere", reason, name) for name in self.words.assignments)

    def in_full(self, typed: str) -> str:
        """A word with no abbreviation in it, as for "Sgt", "GunCbt" and "Wpnr"."""
        parts = [each.lower() for each in re.split(r"(?<=[a-z]{2})(?=[A-Z])", typed)]
        return "".join(self.full_words.get(each) or self.with_vowels(each) for each in parts)

    def with_vowels(self, typed: str) -> str:
        """The only word of the rules that these consonants could stand for, or else the same letters."""
        if not re.fullmatch(CONSONANTS, typed) or typed in self.terms:
            return typed
        fits = [each for each in self.words_in_names if re.fullmatch(".*".join(typed), each)]
        return fits[0] if len(fits) == 1 else typed

    def is_role(self, spelling: str) -> bool:
        return self.terms[fold(spelling)][0].kind == "role"

    def matches(self, tokens: Tokens, first: int) -> list[Match]:
        """Every term that begins at a token, the longest first."""
        found: list[Match] = []
        if tokens[first].kind == "mark":
            return found
        in_full = ""
        for place in range(first, len(tokens)):
            token, typed = tokens[place], tokens.typed(first, place + 1)
            if len(typed) > LONGEST_TERM:
                break
            if token.kind != "mark" and fold(token.text):
                in_full += self.in_full(token.text)
                # A spelling such as "Melee (blade)" ends with its bracket.
                past = tokens.past(place + 1, ")") if "(" in typed else place + 1
                here = self.look_up(fold(typed), past)
                longer = self.look_up(fold(in_full), past)
                # What has a meaning as it stands is short for no name.
                here += [
                    each for each in longer if not here or (each.term.kind not in NAMES and each not in here)
                ]
                found[:0] = [each for each in here if self.may_be(typed, each.term)]
        return found

    def may_be(self, typed: str, term: Term) -> bool:
        """Spaces matter only within a short word, so that "a Cr" is not "ACR"."""
        split = " " in typed and len(term.spelling) <= SHORT_WORD and fold(typed) == term.spelling.lower()
        # A full stop divides too, unless it ends an abbreviation.
        stopped = any(self.in_full(word) == word.lower() for word in re.findall(r"(\w{3,})\. ", typed))
        dividers = DIVIDERS + "." * stopped
        return not split and all(mark in term.spelling for mark in dividers if mark in typed)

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


def terms_of(kind: str, meaning: str, spellings: list[str]) -> Iterator[Term]:
    return (Term(kind, meaning, spelling) for spelling in spelt_out(spellings))
