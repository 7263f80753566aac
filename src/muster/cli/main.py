"""The `muster` command: finds the subcommand, and turns errors into a sentence and an exit code."""

import io
import sys
from importlib import import_module

import click

from muster.errors import MusterError
from muster.text.quoting import printable
from muster.version import VERSION

COMMANDS = ("roll", "play", "unit", "odds", "marine", "show", "rules", "serve")


class Commands(click.Group):
    """Imports only the command that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        from muster.text.matching import one_of

        name = one_of(cmd_name, COMMANDS, "command")
        command: click.Command = getattr(import_module(f"muster.cli.{name}"), name)
        return command


def show_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from muster.engine import COMPILED

        click.echo(f"muster {VERSION} ({'compiled' if COMPILED else 'uncompiled'} engine)")
        context.exit()


@click.group(
    cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option(
    "--version",
    is_flag=True,
    callback=show_version,
    expose_value=False,
    is_eager=True,
    help="Show the version, and which build of the engine runs.",
)
@click.pass_context
def muster(context: click.Context) -> None:
    """Roll soldiers for tabletop science-fiction games. Start with `muster roll`."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def run() -> None:
    # What goes to a file or a pipe is UTF-8. A console shows what it can.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        code = muster.main(prog_name="muster", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except MusterError as error:
        code = complain(str(error))
    except click.ClickException as error:
        code = complain(printable(error.format_message()))
    except (click.Abort, KeyboardInterrupt):
        code = 130
    sys.exit(code or 0)


def complain(message: str) -> int:
    click.echo(f"Error: {message}", err=True)
    return 2
