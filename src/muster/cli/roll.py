"""muster roll"""

from collections.abc import Callable
from itertools import islice

import click

from muster.cli import options
from muster.cli.output import Output, progress_bar
from muster.cli.readings import note_read_as
from muster.cli.rule_options import RuleOptions
from muster.cli.streams import note, tell
from muster.errors import MusterError
from muster.formats.format import Layout
from muster.formats.registry import format_named
from muster.lives.arguments import read_seed
from muster.lives.rolling import TRIES, NoMatch, rolls
from muster.records.life import Life
from muster.text.numbers import whole_number
from muster.views.searching import search_note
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
def roll(
    want: str | None,
    count: int | None,
    seed: str | None,
    upp: str | None,
    name: str | None,
    pronouns: str | None,
    bare: bool,
    choose: dict[str, list[str]],
    tries: int,
    rule_options: RuleOptions,
    output: Output,
    layout: Layout,
) -> None:
    """Roll a living veteran, or a soldier to order.

    \b
    A WANT is a list of conditions:
      muster roll "Cavalry, Sergeant, Medical-1"
      muster roll "officer, INT 10+, age <= 34"
      muster roll "4 infantry troopers"
      muster roll any    (the first life, as it falls)
    """
    wanted = Want(want, rule_options.rules())
    count = how_many(count, wanted)
    format_named(output.format).check_count(count)
    chosen = read_seed(seed)
    with progress_bar("Searching") as progress:
        effort = Effort(progress, tries)
        # A row of CSV shows no log, so none is kept.
        lives = rolls(
            wanted, seed=chosen, upp=upp, name=name, pronouns=pronouns, details=not bare, choose=choose,
            tries=tries, progress=effort.hear, log=output.format != "csv",
        )  # fmt: skip
        note_read_as(wanted)
        note(f"Seed {chosen}")
        found = map(effort.add, islice(lives, count))
        try:
            output.show(next(found) if count == 1 else found, layout, count)
        except NoMatch as missed:
            effort.stop_showing()
            # The closest life is no result, so it must not pass for one in a file or a program's input.
            if output.path is None and output.format in ("text", "markdown"):
                output.show(missed.closest, layout)
            else:
                tell(b"".join(format_named("text").render(missed.closest, Layout())).decode())
            tell(str(missed))
            raise click.exceptions.Exit(1) from None
    note(search_note(effort.lives, effort.died, effort.turned_away, effort.steered, count))


def how_many(count: int | None, want: Want) -> int:
    if count is None:
        return want.count or 1
    if want.count not in (None, count):
        raise MusterError(f"The want asks for {want.count:,} and -n for {count:,}. Give only one of them.")
    return whole_number(count, 1, 10**9, "-n")


class Effort:
    """Counts the lives that the searches took, and shows how a long one is going."""

    def __init__(self, progress: Callable[[int, int], None], tries: int) -> None:
        self.progress = progress
        self.tries = tries
        self.is_showing = False
        self.lives = self.died = self.turned_away = self.steered = 0

    def hear(self, tried: int) -> None:
        self.is_showing = True
        self.progress(tried, self.tries)

    def stop_showing(self) -> None:
        self.is_showing = False
        self.progress(self.tries, self.tries)

    def add(self, life: Life) -> Life:
        if self.is_showing:
            self.stop_showing()
        if search := life.search:
            self.lives += search.lives
            self.died += search.died
            self.turned_away += search.turned_away
            self.steered += life.origin == "steered"
        return life
