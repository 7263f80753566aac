"""Cutting a want into conditions, and turning everyday phrases into signs."""

import re

from muster.errors import MusterError
from muster.wants.conditions import NEGATIONS, Condition, UnknownWord, read_condition
from muster.wants.vocabulary import Vocabulary

MOST_CHARACTERS = 300
MOST_WORDS = 40
FILLERS = ("a", "an", "and", "with")
SIGNS = str.maketrans({"\u2265": ">=", "\u2264": "<=", "\u2013": "-", "\u2014": "-", "\u2212": "-"})
# Patterns are compiled on first use, and only for text that holds their key word.
PHRASES = (
    (" or ", r" or (?:more|higher|better|above|older|over)\b", "+"),
    (" or ", r" or (?:less|fewer|lower|below|younger|under)\b", "-"),
    ("at least", r"\bat least\b", ">="),
    ("at most", r"\bat most\b", "<="),
    ("under", r"\bunder(?= [0-9])", "<"),
    ("over", r"\bover(?= [0-9])", ">"),
    (" or ", r"(?<![\w<>=-])([^\W\d]\w*)[ =-]+([0-9]+) or ([0-9]+)$", r"\1 = \2 or = \3"),
    (" or ", r"^([0-9]+) or ([0-9]+) ([^\W\d].*)", r"\3 = \1 or = \2"),
)


def tidy(text: str) -> str:
    text = " ".join(text.translate(SIGNS).split())
    for key, pattern, sign in PHRASES:
        if key in text.lower():
            text = re.sub(pattern, sign, text, flags=re.IGNORECASE)
    return text


def read_conditions(text: str, words: Vocabulary) -> list[Condition]:
    """A list of conditions, with commas between them or, as in "Cavalry sergeant", without."""
    if len(text) > MOST_CHARACTERS:
        raise MusterError(f"A want may be {MOST_CHARACTERS} characters at most.")
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text)
    parts = [tidy(part) for part in re.split(r"[,;]", text)]
    return [condition for part in parts if part for condition in read_run(as_neither(part.split(" ")), words)]


def as_neither(run: list[str]) -> list[str]:
    """Reads "no DSM or VSM" as neither, which is two conditions."""
    lowered = ["", *(word.lower() for word in run), ""]
    negated = False
    for place, word in enumerate(lowered[1:-1]):
        negated = negated or (word in NEGATIONS and lowered[place] != "or")
        if negated and word == "or" and lowered[place + 2] not in (*NEGATIONS, "="):
            run[place] = "no"
    return run


def read_run(rest: list[str], words: Vocabulary) -> list[Condition]:
    """Conditions with no commas between them, taking the longest that reads at each step."""
    if len(rest) > MOST_WORDS:
        raise MusterError(f"A want may have {MOST_WORDS} words at most between two commas.")
    whole = " ".join(rest)
    conditions: list[Condition] = []
    while rest:
        for length in range(len(rest), 0, -1):
            try:
                conditions.append(read_condition(" ".join(rest[:length]), words))
                break
            except UnknownWord:
                if length == 1 and rest[0].lower() not in FILLERS:
                    # The whole text names the mistake best, unless a new word begins here.
                    begins = conditions and rest[0][:1].isalpha() and rest[0].lower() != "or"
                    read_condition(" ".join(rest) if begins else whole, words)
                    raise
        rest = rest[length:]
    return conditions or [read_condition(whole, words)]
