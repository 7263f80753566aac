"""muster plan"""

import click

from muster.cli import options
from muster.cli.output import Output
from muster.cli.progress import progress_bar
from muster.cli.readings import note_reading
from muster.cli.rule_options import RuleOptions
from muster.cli.streams import note
from muster.planning import plans
from muster.reports.odds import as_json
from muster.reports.plans import plan_text


@click.command()
@options.want
@options.lives("How many lives to measure the plan on", plans.LIVES)
@options.seed
@options.upp
@options.choose
@options.house_rules
@options.output("text", "json")
def plan(
    want: str | None,
    lives: int,
    seed: str | None,
    upp: str | None,
    choose: dict[str, list[str]],
    rule_options: RuleOptions,
    output: Output,
) -> None:
    """Find the best way to a goal, and say it in words.

    WANT is the goal, such as "pension" or "Guards, O3+". The plan comes with its chance and its risk of death.
    """
    rules = rule_options.rules()
    note_reading(want, rules)
    with progress_bar("Planning") as progress:
        found = plans.plan(
            want or "", seed=seed, upp=upp, choose=choose, lives=lives, rules=rules, progress=progress
        )
    note(f"Seed {found.seed}")
    is_text = output.format == "text"
    output.write([plan_text(found, output.screen).encode() if is_text else as_json(found, output.format)])
