"""The `muster` command: finds the subcommand, and turns errors into a sentence and an exit code."""

import sys
from collections import Counter
from importlib import import_module
from itertools import pairwise

import click

from muster.cli.console import cause_of, prepare_streams, say, say_aside, silence, tell_once_if_uncompiled
from muster.errors import MusterError, printable
from muster.spelling import one_of
from muster.version import VERSION

BAD_INPUT = 2
# Each command, and the module in `commands/` that has it.
COMMANDS = {
    "roll": "roll",
    "play": "play",
    "unit": "unit",
    "odds": "odds",
    "plan": "odds",
    "marine": "marine",
    "show": "show",
    "campaign": "campaign",
    "add": "campaign",
    "diary": "campaign",
    "edit": "campaign",
    "advance": "campaign",
    "assign": "campaign",
    "undo": "campaign",
    "redo": "campaign",
    "rules": "rules",
    "serve": "serve",
}


def show_help(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        say(context.get_help())
        context.exit()


# Click's own looks for a translation of its text, which slows every start.
HELP = click.Option(
    ["-h", "--help"],
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=show_help,
    help="Show this message and exit.",
)


class Commands(click.Group):
    """Imports only the command that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = one_of(cmd_name, COMMANDS, "command")
        command: click.Command = getattr(
            import_module(f"muster.cli.commands.{COMMANDS[name]}"), f"{name}_command"
        )
        if HELP not in command.params:
            command.params.append(HELP)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, arguments = super().resolve_command(ctx, args)
        if command is not None:
            refuse_repeats(command, click.Context(command, ctx, resilient_parsing=True), arguments)
        return name, command, arguments


def refuse_repeats(command: click.Command, context: click.Context, arguments: list[str]) -> None:
    """Click keeps only the last value of an option that is given twice, and says nothing."""
    _, _, given = command.make_parser(context).parse_args(list(arguments))
    for option, times in Counter(given).items():
        if not isinstance(option, click.Option) or option.multiple or times == 1:
            continue
        if option.secondary_opts:
            raise MusterError(f"Give {option.opts[-1]} or {option.secondary_opts[-1]}, and only once.")
        if not option.is_flag:
            raise MusterError(f"{'/'.join(option.opts)} is given {times} times, but it takes one value.")


@click.group(
    cls=Commands, invoke_without_command=True, params=[HELP], context_settings={"help_option_names": []}
)
@click.option("--version", is_flag=True, help="Show the version, and which build of the engine runs.")
@click.pass_context
def muster(context: click.Context, version: bool) -> None:
    """Roll soldiers for tabletop science-fiction games. Start with `muster roll`."""
    if version:
        from muster.engine import COMPILED

        say(f"muster {VERSION} ({'compiled' if COMPILED else 'uncompiled'} engine)")
        context.exit()
    if context.invoked_subcommand is None:
        say(context.get_help())


def run() -> int:
    """Run the command line, and give its exit code."""
    prepare_streams()
    try:
        code = muster.main(prog_name="muster", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except MusterError as error:
        code = complain(with_commands(error))
    except click.ClickException as error:
        code = complain(printable(error.format_message()))
    except (click.Abort, KeyboardInterrupt):
        code = 130
    except OSError as error:
        # Click prints help by itself, so a full disk can end up here.
        silence(sys.stdout)
        code = complain(f"{cause_of(error)}.")
    if code != BAD_INPUT:
        tell_once_if_uncompiled()
    return code or 0


def with_commands(error: MusterError) -> str:
    """An error's text. For a refused want, each offer is the command to type next."""
    from muster.wants.reading import Refusal

    arguments = sys.argv[1:]
    if not isinstance(error, Refusal) or error.want not in arguments[1:]:
        return str(error)
    place = arguments.index(error.want, 1)
    shared = [
        each for pair in pairwise(arguments) if pair[0] in ("--rules", "--set", "--seed") for each in pair
    ]
    commands = [
        ["unit", offer.unit, *(["--branch", offer.branch] if offer.branch else []), *shared]
        if offer.unit
        else [*arguments[:place], offer.want, *arguments[place + 1 :]]
        for offer in error.offers
    ]
    lines = ["  muster " + " ".join(map(for_shell, command)) for command in commands]
    return "\n".join([f"{error.complaint} Try:", *map(printable, lines)])


def for_shell(argument: str) -> str:
    """Double quotes mean the same to every shell, so they are used wherever they can be."""
    import shlex

    is_simple = shlex.quote(argument) == argument or not set(argument).isdisjoint('"$`\\!')
    return shlex.quote(argument) if is_simple else f'"{argument}"'


def complain(message: str) -> int:
    say_aside(f"Error: {message}")
    return BAD_INPUT
