"""muster edit"""

from typing import Any

import click

from muster.campaign.editing import apply_edit
from muster.campaign.edits import Edit
from muster.cli import changes
from muster.details.editing import HELP


@click.command()
@click.argument("file")
@click.argument("who", nargs=-1)
@click.option("--killed", is_flag=True, help="They died.")
@click.option("--spared", is_flag=True, help="They died in the last year or since, but it was only a wound.")
@click.option("--wounded", is_flag=True, multiple=True, help="They took a wound.")
@click.option(
    "--missing", "--captured", is_flag=True, help="They are lost or captured, until they are --returned."
)
@click.option("--returned", is_flag=True, help="They were missing, and are back.")
@click.option("--discharge", is_flag=True, help="They muster out now.")
@click.option("--promote", is_flag=True, multiple=True, help="One grade up.")
@click.option("--demote", is_flag=True, multiple=True, help="One grade down.")
@click.option("--commission", is_flag=True, help="Make them an officer.")
@click.option("--transfer", metavar="BRANCH", help="They join another branch.")
@click.option(
    "--gain",
    multiple=True,
    metavar="WHAT",
    help="A skill, characteristic, medal or cash: Recon+1, STR-1, DSM, cash-500.",
)
@click.option("--why", "--reason", metavar="TEXT", help="The reason, for the service record and the diary.")
@click.option("--name", metavar="NAME", help="Rename them. With no WHO, rename the unit.")
@click.option("--note", multiple=True, metavar="TEXT", help="Add a line to your secret notes on them.")
@click.option("--detail", "details", multiple=True, metavar="KEY=VALUE", help=HELP)
@click.option("--player/--no-player", default=None, help="A player runs them, so the dice leave them alone.")
@changes.leave_empty
def edit(file: str, who: tuple[str, ...], **given: Any) -> None:
    """Record what happened at the table.

    It changes FILE. In a unit, WHO is one or more people, each by a post, a name or a part of one.
    """
    made = Edit(**given).replace(
        wounded=len(given["wounded"]),
        promote=len(given["promote"]),
        demote=len(given["demote"]),
        note="\n".join(given["note"]) if given["note"] else None,
    )
    changes.make_change(file, lambda saved: apply_edit(saved, who, made))
