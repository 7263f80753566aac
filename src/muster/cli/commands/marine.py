"""muster marine"""

from functools import partial
from itertools import chain, islice
from typing import Any

import click

from muster.arguments import read_seed, whole_number
from muster.cli import options
from muster.cli.console import note
from muster.cli.options import RuleOptions
from muster.cli.output import Effort, Output
from muster.errors import MusterError
from muster.generate.marine_roll import MarineSequence, marine_odds, read_attributes
from muster.model.marine import ATTRIBUTES
from muster.model.secrets import has_secrets
from muster.render.job import Layout, format_named


def attribute_options(command: options.Command) -> options.Command:
    for name in reversed(ATTRIBUTES):
        command = click.option(
            f"--{name}", type=options.integer, metavar="N", help="2 to 20; rolled if not given."
        )(command)
    return command


@click.command()
@attribute_options
@click.option(
    "--dice", metavar="5,8", help="Your own rank d10s: one, or two if Intelligence + Charisma is over 25."
)
@click.option("--rank", metavar="RANK", help="Roll until this rank comes up.")
@click.option("--odds", is_flag=True, help="Show the exact chance of every rank.")
@options.count
@options.seed
@options.name
@options.pronouns
@options.bare
@options.house_rules
@options.output()
@options.layout
@options.sheets
def marine_command(
    odds: bool,
    count: int | None,
    seed: str | None,
    rule_options: RuleOptions,
    output: Output,
    layout: Layout,
    **asked: Any,
) -> None:
    """Make the Marine rank roll."""
    count = 1 if count is None else whole_number(count, 1, 10**9, "-n")
    rules = rule_options.rules()
    if odds:
        from muster.render.odds_text import marine_odds_as

        if asked["dice"] is not None or asked["rank"] is not None:
            raise MusterError("--odds covers every die and rank, so it takes neither --dice nor --rank.")
        read_attributes({name: asked[name] for name in ATTRIBUTES}, rules)
        chances = marine_odds(asked["intelligence"], asked["charisma"], rules)
        output.write([marine_odds_as(chances, output.format, output.screen)])
        return
    format, chosen = format_named(output.format), read_seed(seed)
    format.check_count(count)
    marines = partial(MarineSequence, seed=chosen, rules=rules, **asked)
    rolled = marines()
    first = next(rolled)
    note(f"Seed {chosen}")
    if format.is_long(count, layout):
        from muster.cli.long_list import write_long_list

        write_long_list(marines, count, output, layout, Effort(), has_secrets(first))
    else:
        output.show(first if count == 1 else chain([first], islice(rolled, count - 1)), layout, count)
