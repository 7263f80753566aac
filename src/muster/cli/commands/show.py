"""muster show"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

import click

from muster.cli import options
from muster.cli.console import PipeClosed, note, say, say_aside
from muster.cli.options import RuleOptions
from muster.cli.output import Output
from muster.english import listed
from muster.errors import MusterError, printable, quoted, shown_path
from muster.generate.verify import verify
from muster.model.campaign import Campaign
from muster.model.document import Document, Opened, Saved, each_of, people_in
from muster.model.secrets import has_secrets, without_details, without_secrets
from muster.render.job import MOST_IN_MEMORY, Layout, format_named
from muster.rules.rulebook import Rules
from muster.storage.loader import only_one, open_save, reading

Named = TypeVar("Named", bound=Saved)


class Altered(NamedTuple):
    """`saved` is the whole save, and `shown` is that or else the people whom --post names."""

    saved: Opened
    shown: Opened
    steps: list[str]


class Alteration(NamedTuple):
    posts: tuple[str, ...]
    rerolls: tuple[str, ...]
    seed: str | None
    name: str | None
    details: bool

    def apply(self, saved: Opened, source: str) -> Altered:
        steps = []
        if not self.details:
            saved = without_details(saved)
            steps.append("The details are taken off.")
        if self.posts or self.rerolls:
            return self.apply_to_members(only_one(saved, source), steps)
        if self.name is not None:
            old = only_one(saved, source)
            saved = renamed(old, [], self.name)
            steps.append(f"{old.name} is renamed {saved.name}.")
        return Altered(saved, saved, steps)

    def apply_to_members(self, before: Saved, steps: list[str]) -> Altered:
        if not isinstance(before, Campaign):
            raise MusterError(
                "This save is one soldier, but --post and --reroll work on a unit or a campaign."
            )
        posts = [f"{unit.name}:{post}" for unit, post in map(before.post_meant, self.rerolls)]
        unit = rerolled(before, posts, self.seed)
        people = [person for who in self.posts or posts for person in unit.select(who)]
        if not people:
            raise MusterError(f"Nobody is present in {quoted(self.posts[0])}.", "post")
        if self.name is not None:
            if len(people) > 1:
                raise MusterError(f"--name names one person, but here there are {len(people)}.", "name")
            [old] = people
            unit = renamed(unit, [old.id], self.name)
            people = [unit.find(old.id)]
            steps.append(f"{old.name} is renamed {people[0].name}.")
        for post in posts:
            steps.append(replacement_in_words(post, before, unit))
            note(printable(steps[-1]))
        picked = people[0] if len(people) == 1 else people
        return Altered(unit, picked if self.posts else unit, steps)


def renamed(saved: Named, who: list[str], name: str) -> Named:
    from muster.campaigns.edits import Edit, apply_edit

    return apply_edit(saved, who, Edit(name=name)).saved


def rerolled(unit: Campaign, posts: list[str], seed: str | None) -> Campaign:
    from muster.campaigns.posts import reroll

    for post in posts:
        if posts.count(post) > 1:
            raise MusterError(
                f"--reroll names the post {quoted(post.rpartition(':')[2])} more than once.", "post"
            )
        unit = reroll(unit, post, seed)
    return unit


def replacement_in_words(place: str, before: Campaign, after: Campaign) -> str:
    unit, post = before.post_meant(place)
    holders = {member.post: member.name for member in unit.members}
    name = after.find(place).name
    return f"{name} replaces {holders[post]}." if post in holders else f"{name} fills the post {post}."


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--verify",
    is_flag=True,
    help="Replay it, and name the first difference. With --rules, those must match too.",
)
@click.option(
    "--name", metavar="NAME", help="Rename the soldier, the unit, or the member in --post or --reroll."
)
@click.option(
    "--post",
    "posts",
    multiple=True,
    metavar="WHO",
    help="Show one person, by post or name, or a side or a sub-unit. Repeatable.",
)
@click.option(
    "--reroll", "rerolls", multiple=True, metavar="WHO", help="Replace a member of a unit. Repeatable."
)
@click.option("--seed", metavar="SEED", help="For --reroll: a different replacement.")
@click.option("--fight", is_flag=True, help="A roster for a fight: present points, weapons and armour.")
@options.bare
@options.house_rules
@options.output()
@options.layout
@options.sheets
def show_command(
    files: tuple[str, ...],
    verify: bool,
    rule_options: RuleOptions,
    output: Output,
    layout: Layout,
    **asked: Any,
) -> None:
    """Open or convert saves. It changes FILE only if you add -o FILE --force."""
    alteration = Alteration(**asked)
    posts, rerolls = alteration.posts, alteration.rerolls
    if len(files) > 1 and (posts or rerolls or alteration.name is not None):
        raise MusterError("--post, --reroll and --name work on one file.")
    if alteration.seed is not None and not rerolls:
        raise MusterError("--seed picks the replacement for --reroll, so it does nothing alone.")
    if not verify and (rule_options.path is not None or rule_options.options):
        note("A save keeps the rules that it was made under: --rules and --set matter only with --verify.")
    own_file = next((file for file in files if is_same_file(file, output.path)), None)
    if own_file:
        if not format_named(output.format).is_save:
            raise MusterError(
                f"Writing {output.format} over {printable(own_file)} would lose the save. Give -o another name."
            )
        if verify:
            check(open_all(files), rule_options.named(), converting=True)
        change_in_place(own_file, files, alteration, no_secrets=layout.secrets is False)
        return
    whole, shown, _ = alteration.apply(open_all(files), files[0])
    converting = output.format != "text" or output.path is not None
    if verify:
        # A long file is read twice, to keep memory flat, but a pipe can be read only once.
        if converting and isinstance(shown, Iterator) and not all(map(can_be_read_again, files)):
            shown = list(shown)
        check(shown, rule_options.named(), converting)
        if not converting:
            return
        if isinstance(shown, Iterator):
            shown = alteration.apply(open_all(files), files[0]).shown
    if output.format == "csv" and isinstance(shown, Iterator):
        # Its columns depend on everyone's sheet, so only a very long file is left to go by its first.
        first = list(islice(shown, None if files[1:] else MOST_IN_MEMORY))
        shown = chain(first, shown) if len(first) == MOST_IN_MEMORY and not files[1:] else first
    output.show(shown, layout._replace(roster=layout.roster or layout.fight), from_unit=bool(posts))
    if isinstance(whole, Campaign) and converting and layout.secrets is not True:
        note_what_players_would_learn(whole, shown, output, layout)
    if rerolls:
        file = printable(files[0])
        note(f"Not saved in {file}. To keep the replacement there, use: -o {file} --force")


def note_what_players_would_learn(whole: Campaign, shown: Opened, output: Output, layout: Layout) -> None:
    """For the two ways in which a secret is written though --secrets was not given."""
    if shown is not whole:
        sides = {person.side for item in each_of(shown) for person in people_in(item)}
        for side in sorted(filter(whole.is_hidden, sides)):
            note(printable(f"This shows people of the hidden side {side}, since --post names them."))
    elif (
        layout.secrets is None and output.path and format_named(output.format).is_save and has_secrets(whole)
    ):
        note("This is a whole save, so it has every secret. For players, add --no-secrets.")


def open_all(files: tuple[str, ...]) -> Opened:
    """Several files are one list. Each is opened in its turn, but a missing one is refused at once."""
    if len(files) == 1:
        return open_one(files[0])
    for file in files:
        with reading(shown_path(file)):
            os.stat(file)
    return chain.from_iterable(each_of(open_one(file)) for file in files)


def open_one(file: str) -> Opened:
    saved = open_save(file)
    if saved == []:
        raise MusterError(f"{printable(file)} is empty.")
    return saved


def is_same_file(file: str, other: str | None) -> bool:
    return other is not None and all(map(os.path.isfile, (file, other))) and os.path.samefile(file, other)


def can_be_read_again(file: str) -> bool:
    return os.path.isfile(file) and not file.startswith("/dev/")


def change_in_place(file: str, files: tuple[str, ...], alteration: Alteration, no_secrets: bool) -> None:
    """A unit is written whole, whatever --post says, so that one member never takes its place."""
    from muster.storage.undoable_changes import Rewrite, change

    def rewrite(document: Document) -> Rewrite:
        made = alteration.apply(document if len(files) == 1 else open_all(files), file)
        saved, steps = made.saved, made.steps
        if no_secrets:
            saved, steps = without_secrets(saved), [*steps, "The secrets and the seed are taken off."]
        return Rewrite(
            list(saved) if isinstance(saved, Iterable) else saved,
            " ".join(steps).removesuffix(".") or f"Saved afresh from {listed(files, 'and')}",
        )

    change(file, rewrite)
    note(f"Wrote {printable(file)}. `muster undo` takes that back.")


def check(saved: Opened, rules: Rules | None, converting: bool) -> None:
    """When the save is being converted too, the verdicts go to standard error."""
    failed = False
    for item in each_of(saved):
        verdict = verify(item, rules)
        result = (
            f"FAILED: {verdict.difference}."
            if verdict.difference
            else "verified. It replays exactly as saved."
        )
        # The exit code speaks for the whole file, so checking goes on after the reader has left.
        with suppress(PipeClosed):
            (say_aside if converting else say)("\n  ".join([f"{verdict.name}: {result}", *verdict.notes]))
        failed = failed or verdict.difference is not None
    if failed:
        raise click.exceptions.Exit(1)
