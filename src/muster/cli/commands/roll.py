"""muster roll"""

from functools import partial
from itertools import islice
from typing import Any

import click

from muster.arguments import read_seed, whole_number
from muster.cli import options
from muster.cli.console import note, progress_bar, say_aside
from muster.cli.options import RuleOptions, note_read_as
from muster.cli.output import Effort, Output
from muster.errors import MusterError
from muster.flavour.actions import setting_of
from muster.generate.roll import TRIES, NoMatch, RollOptions, RollSequence
from muster.render.job import Layout, format_named
from muster.render.sheet_parts import search_note
from muster.rules.rulebook import Rules
from muster.wants.want import Want


@click.command()
@options.want
@options.count
@options.seed
@options.upp
@options.name
@options.pronouns
@options.bare
@options.choose
@click.option(
    "--tries",
    type=options.integer,
    default=TRIES,
    metavar="N",
    help=f"Give up after this many lives ({TRIES:,}).",
)
@options.house_rules
@options.output()
@options.layout
@options.sheets
def roll_command(
    want: str | None,
    count: int | None,
    seed: str | None,
    rule_options: RuleOptions,
    output: Output,
    layout: Layout,
    **given: Any,
) -> None:
    """Roll a living veteran, or a soldier to order.

    \b
    A WANT is a list of conditions:
      muster roll "NCO, wounded, Medical-1"
      muster roll "officer, INT 10+, age <= 34"
      muster roll "4 young medics"
      muster roll any    (the first life, as it falls)
    """
    rules = rule_options.rules()
    wanted = Want(want, rules)
    count = how_many(count, wanted)
    format = format_named(output.format)
    format.check_count(count)
    # A row of CSV shows no log, so none is kept.
    asked = RollOptions(read_seed(seed), log=output.format != "csv", **given)
    with progress_bar("Searching") as progress:
        effort = Effort(progress, asked.tries)
        lives = RollSequence(wanted, rules, asked, effort.hear).lives
        note_read_as(wanted)
        note(f"Seed {asked.seed}")
        found = map(effort.add, islice(lives, count))
        try:
            if format.is_long(count, layout):
                from muster.cli.long_list import write_long_list

                people = partial(sequence_of, want, rules, asked)
                has_secrets = asked.details and setting_of(rules).has_details
                write_long_list(people, count, output, layout, effort, has_secrets)
            else:
                output.show(next(found) if count == 1 else found, layout, count)
        except NoMatch as missed:
            effort.stop_showing()
            # The closest life is no result, so it must not pass for one in a file or a program's input.
            if output.path is None and output.format in ("text", "markdown"):
                output.show(missed.closest, layout)
            else:
                aside = Layout(secrets=layout.secrets is not False)
                say_aside(b"".join(format_named("text").render(missed.closest, aside)).decode())
            say_aside(str(missed))
            raise click.exceptions.Exit(1) from None
    if layout.log:
        note(search_note(effort.lives, effort.died, effort.turned_away, effort.steered, count))
    elif effort.steered and count > 1:
        note(f"Not a fair sample: {effort.steered:,} of {count:,} had to be steered to meet the want.")


def sequence_of(want: str | None, rules: Rules, asked: RollOptions) -> RollSequence:
    """A want that is read cannot be sent to another process, but its text can."""
    return RollSequence(Want(want, rules), rules, asked)


def how_many(count: int | None, want: Want) -> int:
    if count is None:
        return want.count or 1
    if want.count not in (None, count):
        raise MusterError(f"The want asks for {want.count:,} and -n for {count:,}. Give only one of them.")
    return whole_number(count, 1, 10**9, "-n")
