"""Lists, plurals and capitals."""

from collections.abc import Sequence


def listed(words: Sequence[str], last: str = "or") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def plural(count: int, noun: str, many: str | None = None) -> str:
    """`many` is for a noun that takes more than an s, as in `plural(3, "life", "lives")`."""
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def capitalised(text: str) -> str:
    """With its first letter raised, and the rest as it is."""
    return text[:1].upper() + text[1:]
