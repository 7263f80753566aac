"""What the commands that change a save in place have in common."""

import sys

import click

from muster.campaign.outcome import Changed, Saved
from muster.campaign.telling import tell
from muster.cli.streams import note, say, screen_of
from muster.text.quoting import printable

# Prose is hard to read aloud from longer lines.
WIDEST = 100

leave_empty = click.option("--leave-empty", is_flag=True, help="Send no replacements: leave the gaps empty.")


def report(changed: Changed[Saved], file: str) -> None:
    """Print what happened, once it is safely in the file."""
    screen = screen_of(sys.stdout)
    screen = screen._replace(width=min(screen.width, WIDEST))
    blocks = []
    for telling in map(tell, changed.entries):
        blocks += [
            screen.paint(telling.heading, "heading"),
            *(screen.wrap("", text) for text in telling.paragraphs),
        ]
    say("\n\n".join(blocks) if blocks else f"{changed.label}.")
    note(f"Saved in {printable(file)}. `muster undo` takes it back.")
