"""What every change in a campaign gives back, and what it may be made to."""

from textwrap import shorten
from typing import Generic, NamedTuple, TypeVar

from muster.campaigns.telling import tell
from muster.english import capitalised
from muster.errors import MusterError, printable, quoted
from muster.model.diary import DiaryEntry
from muster.model.life import Life
from muster.model.marine import Marine
from muster.model.unit import Unit

LONGEST_LABEL = 160
NO_CHANGE = "recorded, but each figure was already at its limit"

AnySaved = TypeVar("AnySaved", bound=Life | Marine | Unit)


class Changed(NamedTuple, Generic[AnySaved]):
    """The result of a change. The record that it was made from is as it was.

    Attributes:
        saved: The new life, Marine or unit.
        entries: What happened, for `telling.tell`. A unit's diary ends with the same entries.
        label: One line on what was done. It never holds a note or a detail's text.
    """

    saved: AnySaved
    entries: list[DiaryEntry]
    label: str


def checked_record(saved: object) -> Life | Marine | Unit:
    if not isinstance(saved, Life | Marine | Unit):
        raise MusterError(f"A campaign changes one life, Marine or unit at a time, not {quoted(saved)}.")
    return saved


def label_for(entries: list[DiaryEntry], paperwork: str) -> str:
    """One line on an edit: how its entry begins, and then what else was done."""
    told = [text.removesuffix(".") for entry in entries for text in tell(entry).paragraphs[:1]]
    label = printable("; ".join(filter(None, [*told, paperwork]))) or NO_CHANGE
    return capitalised(shorten(label, LONGEST_LABEL, placeholder="..."))
