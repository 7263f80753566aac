"""Lists, plurals, articles and numbers in words."""

from collections.abc import Sequence


def listed(words: Sequence[str], last: str = "or") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def plural(count: int, noun: str, many: str | None = None) -> str:
    """`many` is for a noun that takes more than an s, as in `plural(3, "life", "lives")`."""
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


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
# These names are adjectives.
NEED_A_NOUN = ("Support", "Technical")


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


def the_branch(name: str) -> str:
    """As in "the Cavalry" or "the Support branch"."""
    return f"the {name} branch" if name in NEED_A_NOUN else f"the {name}"
