"""Telling a user how a want was understood."""

from muster.cli.streams import note
from muster.rulebook.rules import Rules
from muster.wants.want import Want


def note_reading(text: str | None, rules: Rules, lead: str = "Read as") -> None:
    note_read_as(Want(text, rules, check_tables=False), lead)


def note_read_as(want: Want, lead: str = "Read as") -> None:
    if want.text and want.reworded:
        note(f"{lead}: {want.reading}")
