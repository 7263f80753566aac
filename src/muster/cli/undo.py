"""muster undo"""

import click

from muster.cli.streams import say
from muster.saves import changing
from muster.text.quoting import printable


@click.command()
@click.argument("file")
def undo(file: str) -> None:
    """Take back the last advance, edit, assign or play.

    FILE gets back the very bytes that it had. Run it again to go further back.
    """
    say(f"Undone: {printable(changing.undo(file))}.")
