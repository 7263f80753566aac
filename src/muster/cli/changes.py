"""What the commands that change a save in place have in common."""

import sys
from collections.abc import Callable
from typing import Any

import click

from muster.campaign.changed import Changed
from muster.campaign.telling import tell
from muster.cli.streams import note, say, screen_of
from muster.saves.changing import change
from muster.saves.document import Document, Saved
from muster.saves.reading import only_one
from muster.text.quoting import printable

# Prose is hard to read aloud from longer lines.
WIDEST = 100

leave_empty = click.option("--leave-empty", is_flag=True, help="Send no replacements: leave the gaps empty.")


def make_change(file: str, make: Callable[[Saved], Changed[Any]]) -> None:
    """Change a save, and print what happened once it is safely in the file."""
    before: list[Saved] = []

    def changed_from(document: Document) -> Changed[Any]:
        before.append(only_one(document, file))
        return make(before[0])

    changed = change(file, changed_from)
    if changed.saved == before[0]:
        say("That is how it was already, so nothing has changed.")
        return
    screen = screen_of(sys.stdout)
    screen = screen._replace(width=min(screen.width, WIDEST))
    blocks = []
    for telling in map(tell, changed.entries):
        blocks += [
            screen.paint(telling.heading, "heading"),
            *(screen.wrap("", text) for text in telling.paragraphs),
            *(screen.wrap("", f"For the referee: {text}") for text in telling.asides),
        ]
    say("\n\n".join(blocks) if blocks else f"{changed.label}.")
    note(f"Saved in {printable(file)}. `muster undo` takes it back.")
