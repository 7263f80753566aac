"""muster unit"""

from typing import Any

import click

from muster.campaigns import organisation
from muster.cli import options
from muster.cli.console import note, progress_bar
from muster.cli.options import RuleOptions
from muster.cli.output import Output
from muster.english import listed
from muster.errors import MusterError
from muster.render.job import Layout


@click.command()
@click.argument("size", required=False)
@click.option("--branch", metavar="BRANCH", help="The sheet's usual one, unless you name another.")
@click.option("--marines", is_flag=True, help="A unit of Marines.")
@click.option("--experience", metavar="LEVEL", help="green, regular or veteran: shifts the years served.")
@click.option("--veterans", is_flag=True, help="Fill the posts with soldiers who have mustered out.")
@click.option("--irregular", is_flag=True, help="Show them without ranks or medals.")
@options.bare
@options.seed
@options.name
@options.house_rules
@options.output()
@options.layout
@options.sheets
def unit_command(
    size: str | None, rule_options: RuleOptions, output: Output, layout: Layout, **asked: Any
) -> None:
    """Roll a unit, with every post filled.

    SIZE is one of the sheet's sizes of unit. Leave it out to see them.
    """
    rules = rule_options.rules()
    if size is None:
        sizes = rules.organisations.templates["marines"] if asked["marines"] else rules.organisations.general
        raise MusterError(f"Give a size of unit: {listed(list(sizes))}.")
    with progress_bar("Filling posts") as progress:
        made = organisation.unit(size, rules=rules, progress=progress, **asked)
    note(f"Seed {made.seed}")
    output.show(made, layout)
