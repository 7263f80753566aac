"""muster unit"""

import click

from muster.campaigns import organisation
from muster.cli import options
from muster.cli.console import note, progress_bar
from muster.cli.options import RuleOptions
from muster.cli.output import Output
from muster.render.job import Layout


@click.command()
@click.argument("size")
@click.option("--branch", metavar="BRANCH", help="The sheet's usual one, unless you name another.")
@click.option("--marines", is_flag=True, help="A Marine unit: team, squad, platoon or company.")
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
    size: str,
    branch: str | None,
    marines: bool,
    experience: str | None,
    veterans: bool,
    irregular: bool,
    bare: bool,
    seed: str | None,
    name: str | None,
    rule_options: RuleOptions,
    output: Output,
    layout: Layout,
) -> None:
    """Roll a unit, with every post filled.

    SIZE is team, section (or squad), platoon, company, battalion or regiment, or one from your house rules.
    """
    with progress_bar("Filling posts") as progress:
        made = organisation.unit(
            size,
            branch=branch,
            marines=marines,
            experience=experience,
            veterans=veterans,
            irregular=irregular,
            details=not bare,
            seed=seed,
            name=name,
            rules=rule_options.rules(),
            progress=progress,
        )
    note(f"Seed {made.seed}")
    output.show(made, layout)
