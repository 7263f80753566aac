"""The commands that change a save in place: advance, edit, assign and undo."""

import os
import sys
from collections.abc import Callable
from typing import Any

import click

from muster.campaigns.advancing import pass_years
from muster.campaigns.assigning import seat
from muster.campaigns.changed import Changed
from muster.campaigns.editing import apply_edit
from muster.campaigns.edits import Edit
from muster.campaigns.replacing import replace_each
from muster.campaigns.telling import tell
from muster.cli import options
from muster.cli.console import note, progress_bar, say, screen_of
from muster.errors import MusterError, printable
from muster.flavour.fields import HELP
from muster.model.document import Document, Saved
from muster.model.member import Member
from muster.model.unit import Unit
from muster.storage import changes
from muster.storage.changes import change
from muster.storage.loader import load, only_one, open_save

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


@click.command()
@click.argument("file")
@click.option("--years", type=options.integer, default=1, metavar="N", help="How many years pass.")
@click.option("--assignment", metavar="NAME", help="Such as raid or garrison. Otherwise it is rolled.")
@click.option(
    "--seed", metavar="SEED", help="Other dice. Without one, a year that is undone comes out the same."
)
@click.option(
    "--dry-run", is_flag=True, help="Show the chances and the losses to expect, and change nothing."
)
@leave_empty
def advance_command(
    file: str, years: int, assignment: str | None, seed: str | None, dry_run: bool, leave_empty: bool
) -> None:
    """Let a year pass for a unit or a serving soldier.

    It changes FILE, and prints a report to read aloud.
    """
    if dry_run:
        if years != 1:
            raise MusterError("A dry run shows the coming year, so it takes no other --years.", "years")
        show_chances(file, assignment)
        return

    def advanced(saved: Saved) -> Changed[Saved]:
        with progress_bar("Living the year") as progress:
            return pass_years(saved, years, assignment, seed, leave_empty, progress)

    make_change(file, advanced)


def show_chances(file: str, assignment: str | None) -> None:
    from muster.campaigns.forecasting import forecast
    from muster.render.forecast_view import forecast_text

    say(forecast_text(forecast(only_one(load(file), file), assignment), screen_of(sys.stdout)))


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
@leave_empty
def edit_command(file: str, who: tuple[str, ...], **given: Any) -> None:
    """Record what happened at the table.

    It changes FILE. In a unit, WHO is one or more people, each by a post, a name or a part of one.
    """
    made = Edit(**given).replace(
        wounded=len(given["wounded"]),
        promote=len(given["promote"]),
        demote=len(given["demote"]),
        note="\n".join(given["note"]) if given["note"] else None,
    )
    make_change(file, lambda saved: apply_edit(saved, who, made))


@click.command()
@click.argument("file")
@click.argument("post")
@click.argument("who", required=False)
@click.option("--new", is_flag=True, help="In place of WHO, roll someone new for the post.")
@click.option("--player", is_flag=True, help="A player runs them, so the dice leave them alone.")
@leave_empty
def assign_command(file: str, post: str, who: str | None, new: bool, player: bool, leave_empty: bool) -> None:
    """Put someone in one of a unit's posts.

    It changes FILE. WHO is a member or former member, by post or name, or another save that holds one soldier,
    who is copied.
    """
    if new == (who is not None) or (new and player):
        raise MusterError("Give WHO, with --player if they are a player's, or else --new.", "who")

    def assigned(unit: Saved) -> Changed[Unit]:
        if not isinstance(unit, Unit):
            raise MusterError(f"{printable(file)} holds one person, but only a unit has posts.", "file")
        if is_a_save(post, unit):
            raise MusterError(
                f"{printable(post)} is a save, not a post. Give the post first, and then who takes it.",
                "post",
            )
        if who is not None:
            return seat(unit, post, person_meant(who, unit), leave_empty, player)
        return replace_each(unit, [post])

    make_change(file, assigned)


def is_a_save(text: str, unit: Unit) -> bool:
    return not unit.has_post(text) and (os.path.isfile(text) or text.lower().endswith((".json", ".jsonl")))


def person_meant(who: str, unit: Unit) -> str | Member:
    if not is_a_save(who, unit):
        return who
    person = only_one(open_save(who), who)
    if isinstance(person, Unit):
        raise MusterError(
            f"{printable(who)} must hold one soldier. `muster show UNIT --post WHO -o one.json` saves a member alone.",
            "who",
        )
    return person


@click.command()
@click.argument("file")
def undo_command(file: str) -> None:
    """Take back the last advance, edit, assign or play.

    FILE gets back the very bytes that it had. Run it again to go further back.
    """
    say(f"Undone: {printable(changes.undo(file))}.")
