"""muster advance"""

import sys

import click

from muster.campaign.advancing import pass_years
from muster.campaign.changed import Changed
from muster.cli import changes, options
from muster.cli.progress import progress_bar
from muster.cli.streams import say, screen_of
from muster.errors import MusterError
from muster.saves.document import Saved
from muster.saves.reading import load, only_one


@click.command()
@click.argument("file")
@click.option("--years", type=options.integer, default=1, metavar="N", help="How many years pass.")
@click.option("--assignment", metavar="NAME", help="Such as raid or garrison. Otherwise it is rolled.")
@click.option(
    "--seed", metavar="SEED", help="Other dice. Without one, a year that is undone comes out the same."
)
@click.option(
    "--dry-run", is_flag=True, help="Show the chances and the losses to expect, and change nothing."
)
@changes.leave_empty
def advance(
    file: str, years: int, assignment: str | None, seed: str | None, dry_run: bool, leave_empty: bool
) -> None:
    """Let a year pass for a unit or a serving soldier.

    It changes FILE, and prints a report to read aloud.
    """
    if dry_run:
        if years != 1:
            raise MusterError("A dry run shows the coming year, so it takes no other --years.", "years")
        show_chances(file, assignment)
        return

    def advanced(saved: Saved) -> Changed[Saved]:
        with progress_bar("Living the year") as progress:
            return pass_years(saved, years, assignment, seed, leave_empty, progress)

    changes.make_change(file, advanced)


def show_chances(file: str, assignment: str | None) -> None:
    from muster.campaign.forecasting import forecast
    from muster.reports.forecasts import forecast_text

    say(forecast_text(forecast(only_one(load(file), file), assignment), screen_of(sys.stdout)))
