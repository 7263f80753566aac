"""Lists, plurals, articles and numbers in words."""

import re
from collections.abc import Sequence


def listed(words: Sequence[str], last: str = "or") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def plural(count: int, noun: str, many: str | None = None) -> str:
    """`many` is for a noun that takes more than an s, as in `plural(3, "life", "lives")`."""
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def with_the(name: str) -> str:
    """For a name whose own phrase is not at hand: "the Rangers", but "Supply"."""
    return f"the {name}" if name.endswith("s") else name


def capitalised(text: str) -> str:
    """With its first letter raised, and the rest as it is."""
    return text[:1].upper() + text[1:]


# fmt: off
NUMBERS = (
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
ODD_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth",
    "twelve": "twelfth",
}
# fmt: on


def in_words(number: int) -> str:
    if number < len(NUMBERS):
        return NUMBERS[number]
    if number >= 100:
        return f"{number:,}"
    tens, units = divmod(number, 10)
    return TENS[tens - 2] + (f"-{NUMBERS[units]}" if units else "")


def ordinal(number: int) -> str:
    tens, hyphen, last = in_words(number).rpartition("-")
    return tens + hyphen + ODD_ORDINALS.get(last, f"{last[:-1]}ieth" if last.endswith("y") else f"{last}th")


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in ("a", "e", "i", "o") else f"a {noun}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{in_words(count)} times"


def counted(count: int, noun: str) -> str:
    """As in "a year" and "three years"."""
    return with_article(noun) if count == 1 else f"{in_words(count)} {noun}s"


PREPOSITIONS = "at|in|on|for|during|while|after|before|when|by|under|near|aboard"
OWNERS = "the|an?|his|her|their|two|three"
HAPPENINGS = (
    "ambush|raid|battle|siege|assault|attack|fight|firefight|skirmish|brawl|riot|mutiny|retreat|crash|duel"
)
PAST_TENSES = "[a-z]{2,}ed|held|took|led|kept|struck|stole|lost|broke|fought|brought|left|drove|blew|sold|won"


def phrase_kind(text: str) -> tuple[str, str]:
    """What part a phrase can play in a sentence, and how it reads there. Any doubtful one is a "quote"."""
    words = text.rstrip(". ")
    inside = words[0].lower() + words[1:] if words.split()[0][1:].islower() or words[:2] == "A " else words
    # A phrase with a clause or a sentence after it would not end where the sentence needs it to.
    if not re.search(r"[.,;:!?\"]", words):
        if re.match(rf"({PREPOSITIONS}) ", inside):
            return "how", inside
        if found := re.match(rf"(the |an? )?({HAPPENINGS})($| ({PREPOSITIONS}|of|over) )", inside, re.I):
            named = words if found[4] == "of" and not found[1] else inside
            return "event", inside if found[1] else f"the {named}" if found[3] else with_article(inside)
        if re.match(rf"[a-z]{{3,}}ing ({OWNERS}) ", inside):
            return "doing", inside
        if re.match(rf"({PAST_TENSES}) ({OWNERS}) ", inside):
            return "deed", inside
    return "quote", text if text[-1] in ".!?" else f"{text}."
