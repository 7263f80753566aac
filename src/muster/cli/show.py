"""muster show"""

import os
from collections.abc import Iterable
from itertools import islice

import click

from muster.cli import options
from muster.cli.output import Output, note
from muster.cli.rule_options import RuleOptions
from muster.errors import MusterError
from muster.formats.exporting import Layout
from muster.lives.arguments import read_text
from muster.records.unit import Unit
from muster.rulebook.rules import Rules
from muster.saves import verifying
from muster.saves.document import Saved, each_of
from muster.saves.reading import open_save
from muster.text.quoting import printable
from muster.units import filling


@click.command()
@click.argument("file")
@click.option(
    "--verify",
    is_flag=True,
    help="Replay it, and name the first difference. With --rules, those must match too.",
)
@click.option(
    "--name", metavar="NAME", help="Rename the soldier, the unit, or the member in --post or --reroll."
)
@click.option("--post", metavar="POST", help="Show one member of a unit.")
@click.option("--reroll", metavar="POST", help="Replace one member of a unit.")
@click.option("--seed", metavar="SEED", help="For --reroll: a different replacement.")
@options.house_rules
@options.output()
@options.layout
@options.sheets
def show(
    file: str,
    verify: bool,
    name: str | None,
    post: str | None,
    reroll: str | None,
    seed: str | None,
    rule_options: RuleOptions,
    output: Output,
    layout: Layout,
) -> None:
    """Open or convert a save. It changes FILE only if you add -o FILE --force."""
    saved = open_save(file)
    if saved == []:
        raise MusterError(f"{printable(file)} is empty.")
    in_place = output.path is not None and os.path.exists(output.path) and os.path.samefile(output.path, file)
    if post is not None or reroll is not None:
        unit = edited(only_one(saved, file), post, reroll, seed, name)
        # One member must never take the place of the whole unit's save.
        saved = unit if post is None or in_place else unit.member(post)
    elif name is not None:
        saved = only_one(saved, file).replace(name=read_text(name, "name"))
    if verify:
        converting = output.format != "text" or output.path is not None
        check(each_of(saved), rule_options.named(), converting)
        if not converting:
            return
        if isinstance(saved, Iterable):
            saved = open_save(file)
    elif rule_options.path is not None or rule_options.options:
        note("A save keeps the rules that it was made under: --rules and --set matter only with --verify.")
    output.show(saved, layout)
    if reroll is not None and not in_place:
        note(
            f"Not saved in {printable(file)}. To keep the replacement there, use: -o {printable(file)} --force"
        )


def only_one(saved: Saved | Iterable[Saved], file: str) -> Saved:
    if not isinstance(saved, Iterable):
        return saved
    first = list(islice(saved, 2))
    if len(first) != 1:
        raise MusterError(f"{printable(file)} holds a list, but this works on one soldier or unit.")
    return first[0]


def edited(saved: Saved, post: str | None, reroll: str | None, seed: str | None, name: str | None) -> Unit:
    if not isinstance(saved, Unit):
        raise MusterError("This save is one soldier, but --post and --reroll work on a unit.")
    unit = saved if reroll is None else filling.reroll(saved, reroll, seed)
    member = unit.member(post or reroll or "")
    if name is not None:
        unit = unit.with_member(member.replace(name=read_text(name, "name")))
    if reroll is not None:
        note(printable(f"{unit.member(reroll).name} replaces {saved.member(reroll).name}."))
    return unit


def check(items: Iterable[Saved], rules: Rules | None, converting: bool) -> None:
    """When the save is being converted too, the verdicts go to standard error."""
    failed = False
    for item in items:
        verdict = verifying.verify(item, rules)
        result = (
            f"FAILED: {verdict.difference}."
            if verdict.difference
            else "verified. It replays exactly as saved."
        )
        click.echo("\n  ".join([f"{verdict.name}: {result}", *verdict.notes]), err=converting)
        failed = failed or verdict.difference is not None
    if failed:
        raise click.exceptions.Exit(1)
