"""Pronouns, as people type them and as a sentence needs them."""

import re

from msgspec import Struct

from muster.errors import MusterError
from muster.records.details import THEY
from muster.text.quoting import quoted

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
