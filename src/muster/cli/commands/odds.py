"""muster odds, and muster plan"""

from typing import Any

import click

from muster.analysis import plans
from muster.analysis.comparison import read_alike
from muster.analysis.odds import LIVES, Interrupted, odds
from muster.cli import options
from muster.cli.console import note, progress_bar
from muster.cli.options import RuleOptions, note_read_as, note_reading
from muster.cli.output import Output
from muster.english import plural
from muster.errors import printable
from muster.render.game_view import plan_text
from muster.render.odds_text import as_json, report_as


@click.command()
@options.want
@options.lives("How many lives", LIVES)
@options.seed
@options.upp
@options.choose
@click.option("--aim", is_flag=True, help="The chance for a recruit who plays by the plan for the want.")
@click.option("--among", metavar="WANT", help="Count only the recruits who meet this, in the whole report.")
@click.option("--by", metavar="branch|path", help="Split the report by first branch, or by school.")
@click.option("--vs", metavar="FILE", help="Compare with these house rules. Any --set applies to both.")
@click.option("--jobs", type=int, metavar="N", help="Processes to use; every core, if the job is big enough.")
@options.house_rules
@options.output("text", "json", "jsonl", "csv")
def odds_command(
    want: str | None, vs: str | None, rule_options: RuleOptions, output: Output, **asked: Any
) -> None:
    """Simulate many lives, and show what becomes of them.

    With a WANT, such as "O3+, decorated", the headline is the share of recruits who meet it.
    Unless the want names a status, only veterans do.
    """
    rules = rule_options.rules()
    other = None if vs is None else RuleOptions(vs, rule_options.options).rules()
    sides = [rules] if other is None else [rules, other]
    note_read_as(read_alike(want, sides, "want")[0])
    note_read_as(read_alike(asked["among"], sides, "among")[0], "--among read as")
    code = 0
    try:
        with progress_bar("Planning") as planning, progress_bar("Simulating") as progress:
            report = odds(
                want,
                vs=other,
                rules=rules,
                progress=lambda done: progress(done, asked["lives"]),
                planning=planning,
                **asked,
            )
    except Interrupted as interrupted:
        report, code = interrupted.report, 130
        done = plural(report.simulated or report.lives, "life", "lives")
        note(f"Interrupted: this report is on the {done} done.")
    note(f"Seed {report.seed}")
    names = printable(rule_options.file or ""), printable(vs or "")
    if report.simulated or report.lives:
        output.write([report_as(report, output.format, output.screen, names)])
    raise click.exceptions.Exit(code)


@click.command()
@options.want
@options.lives("How many lives to measure the plan on", plans.LIVES)
@options.seed
@options.upp
@options.choose
@options.house_rules
@options.output("text", "json")
def plan_command(want: str | None, rule_options: RuleOptions, output: Output, **asked: Any) -> None:
    """Find the best way to a goal, and say it in words.

    WANT is the goal, such as "pension" or "O3+, decorated". The plan comes with its chance and its risk of death.
    """
    rules = rule_options.rules()
    note_reading(want, rules)
    with progress_bar("Planning") as progress:
        found = plans.plan(want or "", rules=rules, progress=progress, **asked)
    note(f"Seed {found.seed}")
    is_text = output.format == "text"
    output.write([plan_text(found, output.screen).encode() if is_text else as_json(found, output.format)])
