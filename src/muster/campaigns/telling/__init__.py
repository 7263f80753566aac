"""A diary entry in words that a referee can read aloud."""

from typing import NamedTuple

from muster.campaigns.telling.asides import asides
from muster.campaigns.telling.phrases import duty_phrase
from muster.campaigns.telling.sentences import Sentences
from muster.english import capitalised
from muster.errors import MusterError, printable, quoted
from muster.model.diary import DiaryEntry
from muster.model.member import Member


class Telling(NamedTuple):
    """A diary entry as plain text.

    Attributes:
        heading: The year and its action, or the referee's reason for a change.
        paragraphs: What happened.
        asides: What the referee should know besides. They are not for reading aloud, and no printed diary has them.
    """

    heading: str
    paragraphs: list[str]
    asides: list[str]


def tell(entry: DiaryEntry) -> Telling:
    """Put a diary entry into words.

    Args:
        entry: One of a unit's `diary`.

    Returns:
        Its words. In a large unit's year, a long list names the most senior and counts the rest.

    Raises:
        MusterError: `entry` is something else.
    """
    if not isinstance(entry, DiaryEntry):
        raise MusterError(f"Expected one entry of a unit's diary, not {quoted(entry)}.")
    paragraphs = [
        " ".join(f"{capitalised(sentence)}." for sentence in sentences)
        for sentences in Sentences(entry).by_paragraph()
    ]
    return Telling(
        heading=printable(heading(entry)),
        paragraphs=[printable(text) for text in paragraphs if text],
        asides=[printable(text) for text in asides(entry)],
    )


def departure_words(person: Member) -> str:
    """Return why and when a former member left, as in "Killed in the Reed War, 413". Others have no words."""
    left = person.left
    if left is None:
        return ""
    words = f"{left.why} {duty_phrase(left.action)}" if left.action else left.why
    if left.date is not None or left.year:
        words += f", year {left.year}" if left.date is None else f", {left.date}"
    return printable(capitalised(f"{words}: {left.reason}" if left.reason else words))


def heading(entry: DiaryEntry) -> str:
    date = "" if entry.date is None else f", {entry.date}"
    if entry.assignment is None:
        when = date or (f", after year {entry.year}" if entry.year else "")
        return f"At the table{when}" + (f": {entry.why}" if entry.why else "")
    year = f"Year {entry.year}" + (" of service" if entry.strength is None else "")
    return f"{year}{date}: {capitalised(entry.action or entry.assignment)}" + (
        f" ({entry.why})" if entry.why else ""
    )
