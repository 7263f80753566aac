"""muster play"""

import os
from typing import Any

import click

from muster.cli import options
from muster.cli.console import note
from muster.cli.options import RuleOptions, note_reading
from muster.cli.output import SECRETS_LEFT_OUT
from muster.cli.play_prompt import PlayFile, Terminal, unused_path
from muster.errors import MusterError, printable
from muster.generate.game import play
from muster.model.campaign import Campaign
from muster.model.document import Saved
from muster.model.life import Life
from muster.model.secrets import for_players, has_secrets
from muster.spelling import file_stem
from muster.storage.loader import check_known, only_one, open_save
from muster.storage.writer import check_target


@click.command()
@click.argument("file", required=False)
@options.seed
@options.upp
@options.name
@options.pronouns
@click.option("--own-dice", is_flag=True, help="Roll real dice, and type them in.")
@click.option("--goal", metavar="WANT", help="Show each option's chance of reaching this.")
@click.option("--years", type=options.integer, metavar="N", help="Stop, still serving, after N years in all.")
@click.option("--post", metavar="WHO", help="If FILE is a unit or a campaign: play on a copy of this person.")
@click.option("-o", "--output", "target", metavar="NEW", help="Save to this new file, and leave FILE alone.")
@click.option(
    "--secrets", is_flag=True, help="With --post: keep the notes, motive, hook and seed in the copy."
)
@click.option("--no-advice", is_flag=True, help="Leave out the odds.")
@options.bare
@options.house_rules
def play_command(
    file: str | None,
    post: str | None,
    target: str | None,
    secrets: bool,
    no_advice: bool,
    rule_options: RuleOptions,
    **asked: Any,
) -> None:
    """Live one career, with the odds shown before each choice.

    It is saved after every answer, in FILE or in a new file. An existing FILE is resumed, and a soldier in it
    who is still serving serves on. It changes only when you act, and `muster undo` takes that back.
    """
    is_resumed = file is not None and os.path.exists(file)
    if file is not None and not is_resumed and (post or target):
        raise MusterError(f"There is no file {printable(file)} to go on from.", "file")
    in_place = PlayFile(file, is_resumed) if file is not None and not (post or target) else None
    resume = person_in(file, post) if file is not None and is_resumed else None
    if post and resume is None:
        raise MusterError("--post needs a unit's FILE.", "post")
    has_lost_secrets = False
    if post and isinstance(resume, Life) and not secrets:
        resume, has_lost_secrets = for_players(resume), has_secrets(resume)
    rules = rule_options.named() if resume else rule_options.rules()
    try:
        game = play(resume=resume, rules=rules, **asked)
    except MusterError as error:
        left = f" {printable(file or '')} is left as it is." if resume else ""
        raise MusterError(f"{error}{left}", error.field) from None
    kept_in = in_place or PlayFile(target or unused_path(file_stem(game.life.name)))
    terminal = Terminal(game, kept_in, advice=not no_advice)
    status = resume.character.status if isinstance(resume, Life) else None
    if isinstance(resume, Life) and resume.play is None and status not in ("serving", "unfinished"):
        terminal.display.sheet(game)
        note("This life is complete, so there is nothing to play.")
        return
    check_target(
        kept_in.path, replace=in_place is not None, remedy="Name a new file with -o, or delete this one"
    )
    check_known(kept_in.path)
    note_reading(asked["goal"], game.rules, "Goal read as")
    if has_lost_secrets:
        note(SECRETS_LEFT_OUT)
    # Serving on throws dice, which may kill, so a file holds the soldier as they were until the player acts.
    waiting = resume if isinstance(resume, Life) and status == "serving" else None
    is_changed = any(asked[each] is not None for each in ("name", "pronouns", "goal", "years"))
    if waiting and not in_place:
        kept_in.keep(waiting.alone())
        kept_in.is_resumed = True
    elif not waiting and (is_changed or not kept_in.is_resumed):
        kept_in.keep(game.life)
    terminal.play(is_saved=waiting is None, is_file_named=bool(in_place or target))


def person_in(file: str, post: str | None) -> Saved:
    saved = only_one(open_save(file), file)
    if not isinstance(saved, Campaign):
        if post:
            raise MusterError(f"{printable(file)} holds one soldier, but --post works on a unit.", "post")
        return saved
    if not post:
        raise MusterError(
            f"{printable(file)} holds a unit or a campaign. Say whom to play on with --post WHO.", "post"
        )
    return saved.find(post)
