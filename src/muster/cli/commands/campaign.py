"""The commands that start a campaign, and that change a save in place."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import Any, get_args

import click
from msgspec import structs

from muster.campaigns import people
from muster.campaigns.account import account
from muster.campaigns.draft import Changed, checked_campaign
from muster.campaigns.edits import Edit, apply_edit
from muster.campaigns.nights import write
from muster.campaigns.posts import replace_each, seat
from muster.campaigns.years import pass_years, thrown_units
from muster.cli import options
from muster.cli.console import note, progress_bar, say, screen_of
from muster.cli.options import Command, RuleOptions
from muster.cli.output import Output
from muster.english import plural
from muster.errors import MusterError, printable
from muster.model.campaign import Campaign
from muster.model.document import Document, Saved
from muster.model.member import Member
from muster.render.job import Layout
from muster.storage import undoable_changes
from muster.storage.loader import SUFFIXES, load, only_one, open_save
from muster.storage.undoable_changes import change
from muster.storage.writer import check_target, save

# Prose is hard to read aloud from longer lines.
WIDEST = 100
# The command line's way on from an error, by its field.
WAYS_ON = {
    "edit": "Give an option, such as --hurt END=4, --promote, --gain Recon+1 or --note TEXT.",
    "campaign": "`muster campaign FILE -o NEW` starts one from it.",
    "purse": "`muster edit FILE --gain cash+N` fills it.",
}

leave_empty = click.option("--leave-empty", is_flag=True, help="Send no replacements: leave the gaps empty.")
player = click.option("--player", is_flag=True, help="A player runs them, so the dice leave them alone.")


def make_change(file: str, make: Callable[[Saved], Changed[Any]]) -> None:
    """Change a save, and print what happened once it is safely in the file."""
    before: list[Saved] = []

    def changed_from(document: Document) -> Changed[Any]:
        before.append(only_one(document, file))
        return make(before[0])

    try:
        changed = change(file, changed_from)
    except MusterError as error:
        raise MusterError(f"{error} {WAYS_ON.get(error.field or '', '')}".strip(), error.field) from None
    if changed.saved == before[0]:
        say("That is how it was already, so nothing has changed.")
        return
    from muster.render.diary_text import telling_lines

    screen = screen_of(sys.stdout)
    screen = screen._replace(width=min(screen.width, WIDEST))
    parts = account(dict(enumerate(changed.entries)), changed.saved)
    blocks = [block for part in parts for block in telling_lines(part, screen)]
    say("\n\n".join(blocks) if blocks else f"{changed.label}.")
    note(f"Saved in {printable(file)}. `muster undo` takes it back.")


def is_a_save(text: str) -> bool:
    return text.lower().endswith(SUFFIXES) or os.path.isfile(text)


@click.command()
@click.argument("saves", nargs=-1, metavar="[SAVE]...")
@click.option("-o", "--output", "target", metavar="FILE", required=True, help="The new campaign's save.")
@options.force
@options.name
@options.house_rules
def campaign_command(
    saves: tuple[str, ...], target: str, force: bool, name: str | None, rule_options: RuleOptions
) -> None:
    """Start a campaign, empty or from saves.

    Each SAVE holds people or a unit. They are copied, and are on our side.
    """
    check_target(target, force)
    rules = rule_options.named() if saves else rule_options.rules()
    made = people.campaign(*map(open_save, saves), name=name, rules=rules)
    save(made, target, force)
    units = f", in {plural(len(made.units), 'unit')}" if made.units and not made.people else ""
    say(printable(f"{made.name}: {plural(len(made.active()), 'person', 'people')}{units}."))
    note(f"Wrote {printable(target)}.")


@click.command()
@click.argument("file")
@click.argument("who", nargs=-1, required=True)
@click.option(
    "--side", metavar="NAME", help="Their side, if not ours. It stays off handouts until it is revealed."
)
@player
@options.name
def add_command(file: str, who: tuple[str, ...], side: str | None, player: bool, name: str | None) -> None:
    """Bring people or a unit into a campaign.

    It changes FILE. Each WHO is a save, or a stat line in quotes. A later copy of someone updates them.
    """
    newcomers = [load(each) if is_a_save(each) else each for each in who]
    make_change(file, lambda saved: people.bring_in(saved, newcomers, side, player, name))


@click.command()
@click.argument("file")
@click.argument("text", nargs=-1, callback=lambda _, __, words: " ".join(words) if words else None)
@click.option("--secret/--open", default=None, help="Keep TEXT from the players, or let them see it.")
@click.option("--night", metavar="TITLE", help="Start a night.")
@click.option("--date", metavar="TEXT", help="The night's date, in any words.")
@click.option(
    "--correct",
    type=options.integer,
    metavar="N",
    help="Change entry N instead: its text or reason, its night's title or date, or whether it is secret.",
)
@click.option("--author", metavar="NAME", help="The player who writes this entry.")
@click.option(
    "--last", type=options.integer, metavar="N", help="Read only the last N nights, as a players' recap."
)
@click.option(
    "--secrets/--no-secrets",
    default=None,
    help="In reading, show secret entries and hidden sides. Only the whole diary on screen does, unless you say.",
)
@options.paper
@options.output()
def diary_command(
    file: str, last: int | None, secrets: bool | None, paper: str, output: Output, **written: Any
) -> None:
    """Write in a campaign's diary, or read it.

    With TEXT, --night or --correct it changes FILE. Otherwise it prints the diary.
    """
    if any(value is not None for value in written.values()):
        if secrets is not None:
            raise MusterError("--secrets is for reading the diary. To write a secret entry, use --secret.")
        if last is not None or output.path or output.format != "text":
            raise MusterError(
                "--last, -f and -o are for reading the diary, so they do not go with writing in it."
            )
        if written["text"] is None and written["correct"] is None and written["secret"]:
            raise MusterError("--secret needs the TEXT of an entry. To read the secret ones, use --secrets.")
        make_change(file, lambda saved: write(saved, **written))
        return
    campaign = checked_campaign(only_one(open_save(file), file))
    is_for_the_referee = last is None and output.format == "text" and output.path is None
    layout = Layout(
        diary=True, last=last, paper=paper, secrets=is_for_the_referee if secrets is None else secrets
    )
    output.show(campaign, layout)


@click.command()
@click.argument("file")
@click.argument("units", nargs=-1, metavar="[UNIT]...")
@click.option("--years", type=options.integer, default=1, metavar="N", help="How many years pass.")
@click.option(
    "--assignment", metavar="NAME", help="One from the sheet, such as raid. Otherwise it is rolled."
)
@click.option(
    "--throw-players", is_flag=True, help="Throw the players' years too. The dice cannot kill them."
)
@click.option(
    "--seed", metavar="SEED", help="Other dice. Without one, a year that is undone comes out the same."
)
@click.option(
    "--dry-run", is_flag=True, help="Show the chances and the losses to expect, and change nothing."
)
@leave_empty
def advance_command(file: str, dry_run: bool, **asked: Any) -> None:
    """Let a year pass for a campaign, a unit or a serving soldier.

    It changes FILE, and prints a report to read aloud. The year is thrown for each UNIT or side that you name, or
    else for our side's. Everyone else only grows older.
    """
    if dry_run:
        if asked["years"] != 1:
            raise MusterError("A dry run shows the coming year, so it takes no other --years.", "years")
        show_chances(only_one(load(file), file), asked["assignment"], asked["units"])
        return

    def advanced(saved: Saved) -> Changed[Saved]:
        with progress_bar("Living the year") as progress:
            return pass_years(saved, progress=progress, **asked)

    make_change(file, advanced)


def show_chances(saved: Saved, assignment: str | None, names: Sequence[str]) -> None:
    from muster.campaigns.forecast import forecast
    from muster.render.forecast_view import forecast_text

    screen = screen_of(sys.stdout)
    units = (
        [unit for unit in thrown_units(saved, names) if unit.has_years] if isinstance(saved, Campaign) else []
    )
    subjects: Sequence[Saved] = units or [saved]
    for each in subjects:
        heading = f"{screen.paint(printable(each.name), 'title')}\n" if units[1:] else ""
        say(heading + forecast_text(forecast(saved, assignment, each.name if units else None), screen))


# The options whose names are not simply their fields'.
FLAGS = {
    "why": ["--why", "--reason"],
    "details": ["--detail"],
    "player": ["--player/--no-player"],
    "irregular": ["--irregular/--regular"],
    "reveal": ["--reveal/--hide"],
    "open_to_players": ["--open-to-players/--closed-to-players"],
}


def edit_options(command: Command) -> Command:
    """An option for each field of an edit, by its type."""
    for field in reversed(structs.fields(Edit)):
        kind, about = get_args(field.type)
        how: dict[str, Any] = {
            "metavar": about.title,
            "multiple": field.default == () or field.name == "note",
        }
        if kind == bool | int:
            how = {"is_flag": True, "multiple": True, "callback": lambda _, __, flags: len(flags)}
        elif kind in (bool, bool | None):
            how = {"is_flag": True, "default": field.default}
        elif kind == int | None:
            how["type"] = credits
        flags = FLAGS.get(field.name, [f"--{field.name.replace('_', '-')}"])
        command = click.option(*flags, field.name, help=about.description, **how)(command)
    return command


def credits(text: str) -> int:
    return options.integer(text.lower().removeprefix("cr").strip())


@click.command()
@click.argument("file")
@click.argument("who", nargs=-1)
@edit_options
def edit_command(file: str, who: tuple[str, ...], note: tuple[str, ...], **given: Any) -> None:
    """Record what happened at the table.

    It changes FILE. Each WHO is a post, a name or a part of one; or "all", a side, a unit or a sub-unit, for everyone
    present in it. With no WHO, --gain cash+N fills the purse, and --pay is for all.
    """
    made = Edit(**given, note="\n".join(note) if note else None)
    make_change(file, lambda saved: apply_edit(saved, who, made))


@click.command()
@click.argument("file")
@click.argument("post")
@click.argument("who", required=False)
@click.option("--new", is_flag=True, help="In place of WHO, roll someone new for the post.")
@player
@click.option("--leave-empty", is_flag=True, expose_value=False, help="Send no replacements, as is usual.")
def assign_command(file: str, post: str, who: str | None, new: bool, player: bool) -> None:
    """Put someone in one of a unit's posts.

    It changes FILE. WHO is anyone in it, by post or name, or another save that holds one soldier, who is copied.
    """
    if new == (who is not None) or (new and player):
        raise MusterError("Give WHO, with --player if they are a player's, or else --new.", "who")

    def assigned(saved: Saved) -> Changed[Campaign]:
        if not isinstance(saved, Campaign):
            raise MusterError(f"{printable(file)} holds one person, but only a unit has posts.", "file")
        if is_a_save(post) and not saved.locate(post):
            raise MusterError(
                f"{printable(post)} is a save, not a post. Give the post first, and then who takes it.",
                "post",
            )
        if who is None:
            return replace_each(saved, [post])
        return seat(saved, post, person_in(who) if is_a_save(who) and not saved.locate(who) else who, player)

    make_change(file, assigned)


def person_in(file: str) -> Member:
    person = only_one(open_save(file), file)
    if isinstance(person, Campaign):
        raise MusterError(
            f"{printable(file)} must hold one soldier. `muster show UNIT --post WHO -o one.json` saves a member alone.",
            "who",
        )
    return person


@click.command()
@click.argument("file")
def undo_command(file: str) -> None:
    """Take back the last change to a save.

    FILE gets back the very bytes that it had. Run it again to go further back.
    """
    say(f"Undone: {printable(undoable_changes.undo(file))}.")


@click.command()
@click.argument("file")
def redo_command(file: str) -> None:
    """Make again the change that undo took back."""
    say(f"Redone: {printable(undoable_changes.redo(file))}.")
