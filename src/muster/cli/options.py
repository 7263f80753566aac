"""The options that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from muster.cli.output import Output
from muster.errors import MusterError, quoted
from muster.render.formats import FORMATS, PAPERS, Layout
from muster.rulebook.rules import Rules, load_rules

Command = Callable[..., Any]

seed = click.option("--seed", metavar="SEED", help="Any number or word. One seed gives one result.")
upp = click.option("--upp", metavar="UPP", help="Start from these characteristics, such as 7A6894.")
name = click.option("--name", metavar="NAME", help="Use this name.")
want = click.argument(
    "want", nargs=-1, metavar="[WANT]", callback=lambda _, __, words: " ".join(words) or None
)


def pairs(texts: tuple[str, ...], flag: str, example: str) -> list[tuple[str, str]]:
    for text in texts:
        if not all(part.strip() for part in text.partition("=")):
            raise MusterError(f"{flag} takes a name and a value, such as {example}, not {quoted(text)}.")
    return [(key.strip(), value.strip()) for key, _, value in (text.partition("=") for text in texts)]


def read_choose(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> dict[str, list[str]]:
    choose: dict[str, list[str]] = {}
    for kind, options in pairs(texts, "--choose", "branch=cavalry,infantry"):
        choose.setdefault(kind, []).extend(options.split(","))
    return choose


choose = click.option(
    "--choose",
    multiple=True,
    metavar="KIND=A,B",
    callback=read_choose,
    help="Fix a choice: the first of these on offer.",
)


def house_rules(command: Command) -> Command:
    """Gives the command `rules`, which is None if no file or option was named."""

    @click.option(
        "--rules",
        "path",
        metavar="FILE",
        envvar="MUSTER_RULES",
        help="Lay house rules over the tables (or set MUSTER_RULES).",
    )
    @click.option(
        "--set",
        "settings",
        multiple=True,
        metavar="OPTION=VALUE",
        help="Set an option, such as tech_level=9.",
    )
    @wraps(command)
    def with_rules(path: str | None, settings: tuple[str, ...], **arguments: Any) -> Any:
        return command(rules=rules_from(path, settings), **arguments)

    return with_rules


def rules_from(path: str | None, settings: tuple[str, ...]) -> Rules | None:
    options = dict(pairs(settings, "--set", "tech_level=9"))
    return load_rules(path).with_options(**options) if path is not None or options else None


def from_environment() -> bool:
    """Whether the rules came from MUSTER_RULES alone. Those are for new soldiers, not a demand on a save."""
    context = click.get_current_context()
    return (
        context.get_parameter_source("path") is click.core.ParameterSource.ENVIRONMENT
        and not context.params["settings"]
    )


def output(*formats: str) -> Callable[[Command], Command]:
    """Gives the command `output`."""

    def decorate(command: Command) -> Command:
        @click.option(
            "-f",
            "--format",
            type=click.Choice(formats or list(FORMATS), case_sensitive=False),
            help="The output format.",
        )
        @click.option(
            "-o", "--output", "target", metavar="FILE", help="Write to a file, whose suffix picks the format."
        )
        @click.option("--force", is_flag=True, help="Let -o replace a file.")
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

    @click.option("--log", is_flag=True, help="Show every throw.")
    @click.option("--cards", is_flag=True, help="Cut-out cards, in PDF and HTML.")
    @click.option(
        "--paper",
        type=click.Choice(PAPERS, case_sensitive=False),
        default="a4",
        envvar="MUSTER_PAPER",
        help="For PDF and HTML (or set MUSTER_PAPER).",
    )
    @wraps(command)
    def with_layout(log: bool, cards: bool, paper: str, sheets: bool = False, **arguments: Any) -> Any:
        return command(layout=Layout(log, cards, sheets, paper), **arguments)

    return with_layout


sheets = click.option("--sheets", is_flag=True, help="Follow a roster with each member's full record.")
count = click.option("-n", "count", type=int, default=1, metavar="N", help="How many to roll.")
