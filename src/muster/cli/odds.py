"""muster odds"""

import click

from muster.cli import options
from muster.cli.output import Output
from muster.cli.progress import progress_bar
from muster.cli.readings import note_read_as
from muster.cli.rule_options import RuleOptions
from muster.cli.streams import note
from muster.reports.odds import report_as
from muster.simulation import running
from muster.simulation.reading_alike import read_alike
from muster.text.english import plural
from muster.text.quoting import printable


@click.command()
@options.want
@options.lives("How many lives", running.LIVES)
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
def odds(
    want: str | None,
    lives: int,
    seed: str | None,
    upp: str | None,
    choose: dict[str, list[str]],
    aim: bool,
    among: str | None,
    by: str | None,
    vs: str | None,
    jobs: int | None,
    rule_options: RuleOptions,
    output: Output,
) -> None:
    """Simulate many lives, and show what becomes of them.

    With a WANT, such as "Guards, O3+", the headline is the share of recruits who meet it.
    Unless the want names a status, only veterans do.
    """
    rules = rule_options.rules()
    other = None if vs is None else rule_options._replace(path=vs).rules()
    sides = [rules] if other is None else [rules, other]
    note_read_as(read_alike(want, sides, "want")[0])
    note_read_as(read_alike(among, sides, "among")[0], "--among read as")
    code = 0
    try:
        with progress_bar("Planning") as planning, progress_bar("Simulating") as progress:
            report = running.odds(
                want, lives=lives, seed=seed, jobs=jobs, upp=upp, choose=choose, aim=aim, among=among, by=by,
                vs=other, rules=rules, progress=lambda done: progress(done, lives), planning=planning,
            )  # fmt: skip
    except running.Interrupted as interrupted:
        report, code = interrupted.report, 130
        note(
            f"Interrupted: this report is on the {plural(report.simulated or report.lives, 'life', 'lives')} done."
        )
    note(f"Seed {report.seed}")
    names = printable(rule_options.path or rule_options.default or ""), printable(vs or "")
    if report.simulated or report.lives:
        output.write([report_as(report, output.format, output.screen, names)])
    raise click.exceptions.Exit(code)
