"""Completing a want as it is typed, from the words of the rules in force."""

import re
from itertools import chain
from typing import NamedTuple

from muster.spelling import fold
from muster.wants.lexicon import ROLES, Lexicon, Term, Token, lexicon_of
from muster.wants.vocabulary import Vocabulary

MOST_COMPLETIONS = 8
LONGEST_FRAGMENT = 4
# Nobody is two of these, so a new choice takes the place of the old.
EXCLUSIVE = ("Rank", "Branch", "Status")
TOPICS = ("Rank", "Branch", "Role", "Skill", "School", "Award", "Status", "Age", "Characteristic")
TIMES = ("age <= 30", "age 30-39", "age 40+", "terms 1", "terms 2-3", "terms 5+", "years 8+")
# The kinds of word that are completed, the likeliest first. The rules' own names come before them all.
KINDS = ("rank", "branch", "status", "thing", "role", "adjective", "had", "person", "pronouns", "decade")
SHOWN = (*KINDS, "before", "not", "served", "named")
ENDINGS = ("trait", "feature", "group", "refused", "attitude", "unknown", "someone", "name", "note", "also")


class Completion(NamedTuple):
    """A word to choose, and the want on either side of the caret once it is chosen. `about` says what it means."""

    word: str
    about: str
    before: str
    after: str


def topic_words(topic: str, words: Vocabulary) -> list[str]:
    """What there is to ask for under one of `TOPICS`."""
    if topic == "Rank":
        return [*words.group("ranks"), *dict.fromkeys(words.titles.values())]
    if topic == "Role":
        return sorted(words.roles(), key=str.lower)
    if topic == "School":
        return words.group("school") + words.group("honors")
    if topic == "Award":
        return [*words.group("count"), *(f"no {name}" for name in words.group("count") if name.islower())]
    if topic == "Characteristic":
        return [f"{name} {amount}" for amount in ("9+", "<= 5") for name in words.group("characteristic")]
    return list(TIMES) if topic == "Age" else words.group(topic.lower())


def browse(topic: str, want: str, words: Vocabulary) -> list[Completion]:
    """Each word of a topic, as one more part of the want."""
    lexicon = lexicon_of(words)
    parts = [part for part in want.split(",") if part.strip()]
    if topic in EXCLUSIVE:
        parts = [part for part in parts if not is_only(topic.lower(), part, lexicon)]
    rest = ",".join(parts).strip()
    return [
        Completion(word, lexicon.roles.get(word, ""), f"{rest}, {word}".removeprefix(", "), "")
        for word in topic_words(topic, words)
    ]


def is_only(kind: str, part: str, lexicon: Lexicon) -> bool:
    """Whether a part of a want is about one thing alone, as "E4-E6" and "Cavalry or Infantry" are."""
    tokens = lexicon.tokens(part)
    return all(token.term(kind, "dash", "to", "or", "before", "after") for token in tokens)


def unfinished(before: str, words: Vocabulary) -> tuple[str, str]:
    """A text in two: what can be read so far, and the rest, which has still to come to its word or number.

    "sergeant with Med" gives "sergeant" and "with Med".
    """
    lexicon = lexicon_of(words)
    fragment, _ = best_fragment(before, lexicon)
    is_whole = any(term.kind in KINDS for term in lexicon.look_up(fragment)[0])
    tokens = lexicon.tokens(before if is_whole else before.removesuffix(fragment))
    while tokens and is_waiting(tokens[-1], lexicon) and not ends_with_amount(tokens):
        tokens.pop()
    end = tokens[-1].end if tokens else 0
    return before[:end], before[end:].strip(" ,")


def ends_with_amount(tokens: list[Token]) -> bool:
    """As "age 40", "Medical-2+" and "3 terms" do."""
    if tokens[-1].term("thing"):
        return any(token.term("number") for token in tokens[-3:]) and not tokens[-2].term("comma")
    words = (
        token for token in reversed(tokens) if not token.term("number", "dash", "before", "after", "colon")
    )
    return bool(tokens[-1].term("number", "after")) and next(words, tokens[-1]).term(*KINDS) is not None


def is_waiting(token: Token, lexicon: Lexicon) -> bool:
    """Whether a word is nothing without what follows it, as "with", "3" and "age" are."""
    term = token.term(*KINDS)
    if term is None:
        return bool(token.terms) and not token.term(*ENDINGS)
    word = lexicon.words.words.get(fold(term.meaning))
    return term.kind == "thing" and word is not None and word.bare is None


def complete(before: str, after: str, words: Vocabulary) -> list[Completion]:
    """The names that the words before the caret may be the start of."""
    fragment, found = best_fragment(before, lexicon_of(words))
    head, tail = before.removesuffix(fragment), re.sub(r"^[^\W\d_]+", "", after)
    completions = []
    for name, meaning in found[:MOST_COMPLETIONS]:
        # A word that needs a number is left open for it.
        is_open = fold(name) in words.words and words.named(name).bare is None
        completions.append(Completion(name, meaning, head + name + " " * (is_open and not tail), tail))
    return completions


def best_fragment(before: str, lexicon: Lexicon) -> tuple[str, list[tuple[str, str]]]:
    """The longest run of last words that begins some names, and each of those with what it means."""
    clause = re.split(r"[,;:(]", before)[-1]
    if re.search(r"(?i)\b(?:note:|named|called)[^,]*$", before):
        return "", []
    for word in list(re.finditer(r"(?<![\w'])[^\W\d_]", clause))[-LONGEST_FRAGMENT:]:
        if found := names_from(clause[word.start() :], lexicon):
            return clause[word.start() :], found
    return "", []


def names_from(fragment: str, lexicon: Lexicon) -> list[tuple[str, str]]:
    """The best name for each meaning that a fragment may begin, and what it means. The likeliest is first."""
    typed = spaced(fragment)
    found = []
    for term in chain.from_iterable(lexicon.terms.values()):
        name, spelt = term.spelling, spaced(term.spelling)
        is_main = fold(name) == fold(term.meaning)
        # The rules know some other names only in their folded form, which is no use to a reader.
        is_shown = term.kind in SHOWN and spelt != typed and (is_main or name not in lexicon.words.words)
        begins = spelt.startswith(typed)
        if is_shown and (begins or (is_main and len(typed) > 2 and f" {typed}" in spelt)):
            order = not begins, not is_main, SHOWN.index(term.kind), len(name)
            meaning = f"{term.meaning} {term.detail}" if term.kind in KINDS else name
            found.append((order, name, about(term, is_main, lexicon), meaning))
    seen: set[str] = set()
    best: dict[str, str] = {}
    for _, name, text, meaning in sorted(found):
        if meaning not in seen:
            best.setdefault(name, text)
        seen.add(meaning)
    return list(best.items())


def spaced(name: str) -> str:
    return re.sub(r"[ .-]+", " ", name.lower())


def about(term: Term, is_main: bool, lexicon: Lexicon) -> str:
    if term.kind in ROLES:
        return lexicon.roles[term.meaning]
    return "" if term.kind not in KINDS else lexicon.group(term) if is_main else term.meaning
