"""The options that several commands share, and reading their values."""

import os
import re
from collections.abc import Callable
from functools import wraps
from typing import Any

import click
from msgspec import Struct

from muster.cli.console import note
from muster.cli.output import Output
from muster.errors import MusterError, quoted
from muster.render.job import NAMES, PACKS, PAPERS, Layout
from muster.rules.rulebook import Rules, load_rules
from muster.spelling import fold
from muster.wants.want import Want


class RuleOptions(Struct, frozen=True):
    """--rules and --set, read only when a command needs them."""

    path: str | None
    options: dict[str, str]

    @property
    def file(self) -> str | None:
        """The named file, or else MUSTER_RULES."""
        return (os.environ.get("MUSTER_RULES") or None) if self.path is None else self.path

    def rules(self) -> Rules:
        """For new soldiers."""
        if self.file is None:
            return Rules({"options": self.options}) if self.options else load_rules()
        try:
            rules = load_rules(self.file)
        except MusterError as error:
            if self.path is not None:
                raise
            raise MusterError(f"{error} (MUSTER_RULES names this file.)", error.field, error.path) from None
        return rules.with_options(**self.options)

    def named(self) -> Rules | None:
        """For a save, which has its own rules: only those asked for on this command line."""
        return self.rules() if self.path is not None or self.options else None


Command = Callable[..., Any]


def integer(text: str | int) -> int:
    """A number as Muster itself prints one, with commas or without."""
    if isinstance(text, int):
        return text
    if not re.fullmatch(r"[+-]?(?:[0-9_]{1,30}|[0-9]{1,3}(?:,[0-9]{3}){1,9})", text):
        raise ValueError(f"{quoted(text)} is not a valid integer.")
    return int(text.replace(",", ""))


def as_text(_: click.Context, __: click.Parameter, words: tuple[str, ...]) -> str | None:
    """For an argument of many words, which then needs no quotes."""
    return " ".join(words) or None


seed = click.option("--seed", metavar="SEED", help="Any number or word. One seed gives one result.")
upp = click.option(
    "--upp", metavar="UPP", help="Start from these characteristics, such as 7A6894 or 7A6-894."
)
name = click.option("--name", metavar="NAME", help="Use this name.")
want = click.argument("want", nargs=-1, metavar="[WANT]", callback=as_text)
sheets = click.option("--sheets", is_flag=True, help="Follow a roster with each member's full record.")
count = click.option("-n", "count", type=integer, metavar="N", help="How many to roll.")
pronouns = click.option(
    "--pronouns", metavar="TEXT", help="Such as she, he or they. A drawn name suits them."
)
bare = click.option(
    "--bare",
    "details",
    is_flag=True,
    callback=lambda _, __, bare: not bare,
    help="No details: only what the rules give.",
)
force = click.option("--force", is_flag=True, help="Let -o replace a file.")
paper = click.option(
    "--paper",
    type=click.Choice(PAPERS, case_sensitive=False),
    default="a4",
    envvar="MUSTER_PAPER",
    help="For PDF and HTML (or set MUSTER_PAPER).",
)


def pair(text: str, flag: str, example: str) -> tuple[str, str]:
    key, _, value = map(str.strip, text.partition("="))
    if not key or not value:
        raise MusterError(f"{flag} takes a name and a value, such as {example}, not {quoted(text)}.")
    return key, value


def settings(texts: tuple[str, ...]) -> dict[str, str]:
    given = [pair(text, "--set", "tech_level=9") for text in texts]
    keys = [fold(key) for key, _ in given]
    for key, _ in given:
        if (times := keys.count(fold(key))) > 1:
            raise MusterError(f"--set gives {quoted(key)} {times} times, but it takes one value.")
    return dict(given)


def choices_given(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> dict[str, list[str]]:
    choose: dict[str, list[str]] = {}
    for text in texts:
        kind, options = pair(text, "--choose", "reenlist=yes")
        first_spelling = next((other for other in choose if fold(other) == fold(kind)), kind)
        choose.setdefault(first_spelling, []).extend(options.split(","))
    return choose


choose = click.option(
    "--choose",
    multiple=True,
    metavar="KIND=A,B",
    callback=choices_given,
    help="Fix a choice: the first of these on offer.",
)


def house_rules(command: Command) -> Command:
    """Gives the command `rule_options`."""

    @click.option(
        "--rules",
        "path",
        metavar="FILE",
        help="House rules or a sheet: a file, or a name that `muster rules` lists (or set MUSTER_RULES).",
    )
    @click.option(
        "--set",
        "options",
        multiple=True,
        metavar="OPTION=VALUE",
        help="Set an option, such as tech_level=9.",
    )
    @wraps(command)
    def with_rule_options(path: str | None, options: tuple[str, ...], **arguments: Any) -> Any:
        return command(rule_options=RuleOptions(path, settings(options)), **arguments)

    return with_rule_options


def output(*formats: str) -> Callable[[Command], Command]:
    """Gives the command `output`."""

    def decorate(command: Command) -> Command:
        @click.option(
            "-f",
            "--format",
            type=click.Choice(formats or NAMES, case_sensitive=False),
            help="The output format.",
        )
        @click.option(
            "-o", "--output", "target", metavar="FILE", help="Write to a file, whose suffix picks the format."
        )
        @force
        @wraps(command)
        def with_output(format: str | None, target: str | None, force: bool, **arguments: Any) -> Any:
            checked = Output.checked(format, target, force)
            if formats and checked.format not in formats:
                raise MusterError(f"This command writes {', '.join(formats)}, not {checked.format}.")
            return command(output=checked, **arguments)

        return with_output

    return decorate


def layout(command: Command) -> Command:
    """Gives the command `layout`."""

    @click.option("--log", is_flag=True, help="Show every throw, and how many lives a roll took.")
    @click.option("--cards", is_flag=True, help="Cut-out cards, in PDF and HTML.")
    @paper
    @click.option("--roster", is_flag=True, help="Print a list as one roster, or a unit without its diary.")
    @click.option(
        "--secrets/--no-secrets",
        default=None,
        help="Keep notes, motives, hooks and the seed. Only text on screen and a whole save do, unless you say.",
    )
    @click.option("--short", is_flag=True, help="Markdown that fits a chat message.")
    @click.option("--front-matter", is_flag=True, help="Markdown with properties for Obsidian.")
    @click.option(
        "--pack",
        type=click.Choice(PACKS, case_sensitive=False),
        default=PACKS[0],
        help="The Foundry compendium to name skills for.",
    )
    @wraps(command)
    def with_layout(**arguments: Any) -> Any:
        chosen = {choice: arguments.pop(choice) for choice in Layout._fields if choice in arguments}
        return command(layout=Layout(**chosen), **arguments)

    return with_layout


def lives(about: str, default: int) -> Callable[[Command], Command]:
    return click.option(
        "-n", "lives", type=integer, default=default, metavar="N", help=f"{about} ({default:,})."
    )


def note_reading(text: str | None, rules: Rules, lead: str = "Read as") -> None:
    note_read_as(Want(text, rules, check_tables=False), lead)


def note_read_as(want: Want, lead: str = "Read as") -> None:
    if want.text and want.reworded:
        note(f"{lead}: {want.reading}")
