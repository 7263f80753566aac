"""Every word that a want may use, and cutting a text into those words.

The words are the rules' own, the roles, and those of english.toml and synonyms.toml.
"""

import os
import re
import tomllib
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import Any, NamedTuple

from muster.spelling import fold
from muster.wants.vocabulary import Vocabulary

# In words and marks.
LONGEST_TERM = 9
SHORT_WORD = 6
# A name may hold a nickname, with quotes of its own.
QUOTED = r'["\u201c](?:(?:[^"]|"[^"]+")+?|.+?)["\u201d](?=\s*(?:[,;.]|$)|\s+[a-z0-9])'
# What these hold is the user's own text, and no word of it is read.
VERBATIM = (
    rf"(?i:\b(?:named|called) +)(?P<name>{QUOTED})|\balso (?P<also>{QUOTED})|(?i:\bnote: *)(?P<note>[^,\n]+)"
)
PIECE = (
    rf"{VERBATIM}"
    r"|(?P<grade>(?<![\w'\u2019])(?:[EeOo][ -]?[0-9]{1,2}(?:-[0-9]{1,2})?|(?<![0-9],)0[1-9])\b)"
    r"|(?P<word>[0-9]+(?i:st|nd|rd|th|s)\b|[0-9]+\.[0-9]+|[^\W\d_]+(?:['\u2019][^\W\d_]+)*)"
    r"|(?P<number>[0-9]{1,3}(?:,[0-9]{3}){1,3}\b|[0-9]{1,12})"
    r"|(?P<mark><=|>=|==|\.\.|\n|\S)"
)
MARKS = {
    **dict.fromkeys(",;.\n", ("comma", "")),
    **{sign: ("before", sign) for sign in ("<", "<=", ">", ">=", "=")},
    **{"==": ("before", "="), "+": ("after", ">="), "..": ("to", ""), "&": ("and", ""), ":": ("colon", "")},
    **{"(": ("bracket", ""), ")": ("bracket", ""), "/": ("slash", ""), "-": ("dash", "")},
}
# The kind of term for each group of the rules' words.
THINGS = ("skill", "characteristic", "count", "school", "honors", "possession", "number")
KINDS = dict.fromkeys(THINGS, "thing") | {"branch": "branch", "status": "status", "ranks": "rank"}
ROLES = ("role", "adjective", "had")
NOUNS = ("thing", "rank", "role", "adjective", "person", "someone", "group", "place")
MEANT = ("thing", "branch", "status", "rank", "role", "adjective", "person", "pronouns", "decade")
OWN = ("rank", "branch", "service", "someone", "person", "role")
FOREIGN = ("refused", "other_rank", "other_career", "unknown")
PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ves", "f"))


class Term(NamedTuple):
    """One meaning of a spelling. `detail` is a skill's specialty, or an amount's sign."""

    kind: str
    meaning: str
    spelling: str = ""
    detail: str = ""


class Token(NamedTuple):
    """A stretch of the text, with all that it may mean. An unknown word has no terms."""

    start: int
    end: int
    text: str
    terms: tuple[Term, ...] = ()
    plural: bool = False

    def term(self, *kinds: str) -> Term | None:
        return next((term for term in self.terms if term.kind in kinds), None)


@cache
def table(name: str) -> dict[str, Any]:
    with open(os.path.join(os.path.dirname(__file__), f"{name}.toml"), "rb") as file:
        return tomllib.load(file)


def spelt_out(spellings: list[str]) -> Iterator[str]:
    """Every spelling that a table's list stands for, with one choice taken at each `|`."""
    for spelling in spellings:
        for choice in product(*(word.split("|") for word in spelling.split())):
            yield " ".join(filter(None, choice))


class Lexicon:
    """A spelling may have several terms. Those of the rules come first, so that no table hides them."""

    def __init__(self, words: Vocabulary, roles: dict[str, str]) -> None:
        self.words = words
        self.roles = roles
        english, synonyms = table("english"), table("synonyms")
        self.degrees: dict[str, dict[str, str]] = english["degrees"]
        self.weapons: dict[str, str] = synonyms["weapons"]
        shorts = english["short"] | synonyms["short"]
        self.full_words = {short: full for full, its in shorts.items() for short in its}
        self.terms: dict[str, list[Term]] = {}
        self.look_up = lru_cache(maxsize=4096)(self.find)
        for term in [*self.names(), *self.synonyms(synonyms)]:
            self.add(term)
        for kind, names in (("service", words.service), ("someone", words.members)):
            for name in names:
                self.add(Term(kind, "", name))
        # What other services have is foreign only if these rules lack it.
        own = {key for key, terms in self.terms.items() if terms[0].kind in OWN} | set(map(fold, words.names))
        for term in small_words(synonyms):
            if term.kind not in FOREIGN or self.key(term.spelling) not in own:
                self.add(term)
        for term in small_words(english):
            self.add(term)
        for name in words.assignments:
            self.add(Term("refused", "A want cannot name an assignment.", name))

    def names(self) -> Iterator[Term]:
        for key, word in self.words.words.items():
            if word.group in KINDS:
                yield Term(KINDS[word.group], word.name, word.name if key == fold(word.name) else key)
        for title in self.words.titles.values():
            # A comma would end the condition, and a title is known without its punctuation.
            yield Term("rank", re.sub("[,;]", "", title), title)

    def add(self, term: Term) -> None:
        terms = self.terms.setdefault(self.key(term.spelling), [])
        # A title such as "Grunt" or "Medic" means that rank alone.
        if term not in terms and not (terms and terms[0].kind == "rank"):
            terms.append(term)

    def synonyms(self, tables: dict[str, Any]) -> Iterator[Term]:
        """House rules may have taken a word away, and then its other names go too."""
        known, titles = self.words.words, set(self.words.titles.values())
        kinds = {name: kind for kind, names in tables["role_kinds"].items() for name in names}
        for name in self.roles:
            for each in (name, *spelt_out(tables["roles"].get(name, []))):
                yield Term(kinds.get(name, "role"), name, each)
        for name, spellings in [*self.words.people.items(), *tables["persons"].items()]:
            if fold(name) in known:
                yield from (Term("person", name, each) for each in spellings)
        for name, spellings in [*self.words.called.items(), *tables["words"].items()]:
            if fold(name) in known or name in titles or name[1:].isdigit():
                kind = KINDS[known[fold(name)].group] if fold(name) in known else "rank"
                yield from (Term(kind, re.sub("[,;]", "", name), each) for each in spelt_out(spellings))
        house: list[tuple[str, dict[str, list[str]]]] = [
            (skill, {name: [] for name in its}) for skill, its in self.words.specialties().items()
        ]
        for skill, specialties in [*house, *tables["specialties"].items()]:
            if fold(skill) in known:
                for name, spellings in specialties.items():
                    yield from (Term("thing", skill, each, name) for each in (name, *spellings))

    def key(self, spelling: str) -> str:
        """The one form that a name shares with its abbreviations, as "Lt. Col." and "GunCbt" do."""
        words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", spelling))
        return fold("".join(self.full_words.get(word.lower(), word) for word in words))

    def group(self, term: Term) -> str:
        """The group of the rules' word that a term stands for, such as "skill", or else the term's kind."""
        word = self.words.words.get(fold(term.meaning))
        return word.group if word and term.kind in ("thing", "person", "rank") else term.kind

    def find(self, typed: str) -> tuple[list[Term], bool]:
        """The terms that are spelt so, and whether this is a plural."""
        key = self.key(typed)
        singulars = [
            term
            for ending, singular in PLURALS
            if typed.lower().endswith(ending) and len(typed) > len(ending) + 1
            for term in self.terms.get(self.key(typed[: -len(ending)] + singular), [])
            if term.kind in NOUNS
        ]
        terms = self.terms.get(key) or self.terms.get(fold(typed)) or singulars
        # "Scouts" may be another career, or several people of this one.
        if terms and terms[0].kind == "other_career":
            terms = terms + singulars
        return [term for term in terms if is_spelt(term, typed, key)], bool(singulars)

    def tokens(self, text: str) -> list[Token]:
        """The text as the longest terms that it can be cut into."""
        pieces = list(self.pieces(text))
        found: list[Token] = []
        for place, piece in enumerate(pieces):
            if found and piece.start < found[-1].end:
                continue
            token = piece
            for last in pieces[place : place + LONGEST_TERM] if piece.text[0].isalnum() else []:
                typed = text[piece.start : last.end]
                if last.term("name", "note", "also"):
                    break
                terms, plural = self.look_up(typed) if last is not piece or not piece.terms else ([], False)
                if terms and (last.text[0].isalnum() or terms[0].spelling.endswith(last.text)):
                    token = Token(piece.start, last.end, typed, tuple(terms), plural)
            found.append(token)
        return found

    @cached_property
    def spellings(self) -> set[str]:
        """Every word of every term that a slip could have meant."""
        terms = [term for terms in self.terms.values() for term in terms if term.kind in MEANT]
        return {word for term in terms for word in re.findall(r"[^\W\d_]{4,}", term.spelling.lower())}

    def is_known(self, token: Token) -> bool:
        """Whether a word has a meaning, or is short for part of a name."""
        return token.text.lower() in self.full_words or (bool(token.terms) and not token.term("attitude"))

    def nearest(self, word: str) -> str | None:
        """The one known word that is a slip away from an unknown one. A short word is too like too many."""
        typed = word.lower()
        if len(typed) < 5 or typed in self.spellings or self.look_up(word)[0]:
            return None
        alike = sorted(known for known in self.spellings if known[0] == typed[0])
        near = [known for known in alike if is_slip(typed, known)]
        near = near or [f"{known}s" for known in alike if typed[-1] == "s" and is_slip(typed[:-1], known)]
        if len({known.removesuffix("s") for known in near}) != 1:
            return None
        return near[0].capitalize() if word[0].isupper() else near[0]

    def mended(self, text: str) -> str | None:
        """The text with each slip corrected, or None if it has none. A name or a note has no slips."""
        mended = re.sub(
            rf"{VERBATIM}|(?P<word>[^\W\d_]+)",
            lambda found: self.nearest(found["word"] or "") or found[0],
            text,
        )
        return mended if mended != text else None

    def pieces(self, text: str) -> Iterator[Token]:
        for found in re.finditer(PIECE, text):
            kind, (start, end) = found.lastgroup or "", found.span()
            meaning = found[kind]
            if kind == "mark":
                kind, meaning = self.mark(text, start, end)
            elif kind in ("name", "also"):
                meaning = meaning[1:-1]
            elif kind == "number":
                meaning = str(int(meaning.replace(",", "")))
            elif kind == "grade":
                kind, meaning = "rank", ("E" if meaning[0] in "Ee" else "O") + meaning[1:].lstrip(" -")
            if kind != "abbreviation":
                terms = (Term(kind, " ".join(meaning.split())),) if kind != "word" else ()
                yield Token(start, end, found[0], terms)

    def mark(self, text: str, start: int, end: int) -> tuple[str, str]:
        """What a mark means, which for some depends on what stands beside it."""
        mark, left, right = text[start:end], text[:start], text[end:]
        spaced = left.endswith(" ") and right.startswith(" ")
        word = re.split(r"\W", left[-20:])[-1]
        if mark == "." and (word.lower() in self.full_words or (len(word) == 1 and word.isupper())):
            return "abbreviation", ""
        if mark in "-/|" and spaced and text.count(f" {mark} ") > 1:
            return "comma", ""
        if mark == "-" and spaced:
            return ("to" if left[-2:-1].isdigit() and right[1:2].isdigit() else "comma"), ""
        if mark == "-" and not left[-1:].isalnum():
            return "word", ""
        if mark == "-" and left[-1].isdigit() and not right[:1].isalnum():
            return "after", "<="
        return MARKS.get(mark, ("word", ""))


def small_words(tables: dict[str, Any]) -> Iterator[Term]:
    for kind, values in tables["values"].items():
        for value, spellings in values.items():
            yield from (Term(kind, value, each) for each in spelt_out(spellings))
    for kind, spellings in tables["kinds"].items():
        yield from (Term(kind, "", each) for each in spelt_out(spellings))


def is_spelt(term: Term, typed: str, key: str) -> bool:
    """Keys ignore spaces and marks, but "a Cr" is not "ACR", and "colonel's" is not "colonels"."""
    gaps = len(re.findall(r"[ -]+", typed)) > len(re.findall(r"[ &/-]+", term.spelling))
    marks = set(re.findall(r"[^\w\s.-]|\n", typed.replace("\u2019", "'")))
    is_key = term.spelling == key and len(key) > SHORT_WORD
    short = len(fold(typed)) <= SHORT_WORD and not is_key and fold(typed) == fold(term.spelling)
    # "w/" and "name:" are words only with their marks.
    whole = term.spelling[-1] not in "/:" or typed.endswith(term.spelling[-1])
    return whole and not (gaps and short) and marks <= {*term.spelling, *("()" if is_key else "")}


def is_slip(typed: str, known: str) -> bool:
    """Whether one letter is missing, added or wrong, or two are swapped."""
    same = next((at for at, letter in enumerate(typed) if letter != known[at : at + 1]), len(typed))
    one, other = typed[same:], known[same:]
    swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
    # A wrong letter in a short word often makes another word, as "mayor" does of "major".
    wrong = one[1:] == other[1:] and len(known) > SHORT_WORD
    return swapped or wrong or one[1:] == other or one == other[1:]


@lru_cache(maxsize=8)
def lexicon_of(words: Vocabulary) -> Lexicon:
    return Lexicon(words, words.roles())
