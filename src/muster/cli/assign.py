"""muster assign"""

import os

import click

from muster.campaign.assigning import seat
from muster.campaign.changed import Changed
from muster.campaign.replacing import replace_each
from muster.cli import changes
from muster.errors import MusterError
from muster.records.people import Member
from muster.records.unit import Unit
from muster.saves.document import Saved
from muster.saves.reading import only_one, open_save
from muster.text.quoting import printable


@click.command()
@click.argument("file")
@click.argument("post")
@click.argument("who", required=False)
@click.option("--new", is_flag=True, help="In place of WHO, roll someone new for the post.")
@click.option("--player", is_flag=True, help="A player runs them, so the dice leave them alone.")
@changes.leave_empty
def assign(file: str, post: str, who: str | None, new: bool, player: bool, leave_empty: bool) -> None:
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

    changes.make_change(file, assigned)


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
