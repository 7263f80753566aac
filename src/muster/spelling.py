"""Matching names as people type them: any case, spacing or punctuation, and the sheet's spellings."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from muster.english import listed
from muster.errors import MusterError, quoted

Meaning = TypeVar("Meaning")

# Abbreviations and misprints of the printed sheets. They hold under any rules, so none may be a name that
# another entry could have: such a name belongs in its entry's `called` or `people`.
SPELLINGS = {
    "liason": "liaison",
    "guncmbt": "guncombat",
    "hvywpns": "heavyweapons",
    "fwdobs": "forwardobserver",
    "cmbtengr": "combatengineering",
    "commo": "communications",
    "demo": "demolitions",
    "trng": "training",
    "intlsec": "internalsecurity",
    "polact": "policeaction",
    "cntrins": "counterinsurgency",
    "shiptrp": "shipstroops",
    "shiptroops": "shipstroops",
    "garrision": "garrison",
    "grenadier": "grenadiers",
    "commmandoschool": "commandoschool",
    "regimentalsergeantmajor": "regimentalsgtmajor",
    "fieldmarshal": "generalfieldmarshal",
    "lieutenantcolonel": "ltcolonel",
    "lieutenantgeneral": "ltgeneral",
    "aging": "ageing",
    "honours": "honors",
}
MOST_LISTED = 24
NOT_WORD = re.compile(r"[\W_]+")
# What keyboards differ on: quotation marks, invisible marks, dashes, and letters that hold their accent fast.
KEYBOARD = str.maketrans(
    dict.fromkeys("'\"`\u00b4\u2018\u2019\u201a\u201b\u02b9\u02bb\u02bc\u2032\uff07“”„«»", "")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The one form that every spelling of a name shares."""
    word = NOT_WORD.sub("", searchable(text))
    return SPELLINGS.get(word, word)


def searchable(text: str) -> str:
    """Text without the case, accents and marks that differ from one typist or keyboard to another."""
    if text.isascii():
        return text.lower().replace("'", "").replace('"', "").replace("`", "")
    return without_accents(text.casefold().translate(KEYBOARD)).casefold()


def slug(text: str) -> str:
    return NOT_WORD.sub("_", text.casefold()).strip("_")


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))


def file_stem(name: str) -> str:
    """A name as part of a file's, easy to type and safe anywhere."""
    return unicodedata.normalize("NFC", slug(without_accents(name)))[:40].replace("_", "-") or "soldier"


def nearest(text: str, names: Iterable[str], least: float = 0.7) -> list[str]:
    """The few names that are most like the text, if any is at least `least` alike, on a scale of 0 to 1."""
    from difflib import get_close_matches

    known = {fold(name): name for name in names}
    near = get_close_matches(fold(text)[:60], known, n=3, cutoff=max(least, 0.82))
    near = near or get_close_matches(fold(text)[:60], known, n=3, cutoff=least)
    return [known[name] for name in near]


def suggestion(text: str, names: Iterable[str]) -> str:
    """A sentence with the nearest valid names, or all of them if they are few."""
    known = list({fold(name): name for name in names}.values())
    if near := nearest(text, known):
        return f"Did you mean {listed([quoted(name) for name in near])}?"
    if len(known) <= MOST_LISTED:
        return f"Use {listed([quoted(name) for name in known])}."
    return "None is spelt like it."


def look_up(text: object, meanings: Mapping[str, Meaning], what: str, field: str | None = None) -> Meaning:
    if isinstance(text, str):
        folded = fold(text)
        for name, meaning in meanings.items():
            if fold(name) == folded:
                return meaning
    raise MusterError(
        f"No {what} {quoted(text)}. {suggestion(text if isinstance(text, str) else '', meanings)}", field
    )


def one_of(text: object, names: Iterable[str], what: str, field: str | None = None) -> str:
    return look_up(text, {name: name for name in names}, what, field)


# What a word processor or a printed sheet has for a hyphen: the dashes and the minus signs.
DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212, 0xFE63, 0xFF0D], "-")


def with_plain_minus(text: str) -> str:
    return text if text.isascii() else text.translate(DASHES)


def keys_by_name(names: Mapping[str, str]) -> dict[str, str]:
    """For `Entry.pick`: a thing answers to its key, and to its name unless that is another's key."""
    keys = {fold(key): key for key in names}
    by_name = {name: keys.get(fold(name), key) for key, name in names.items()}
    return by_name | {key: key for key, name in names.items() if fold(key) != fold(name)}
