"""What `show` can alter in a save on its way out: --reroll, --name and --bare, and whom --post picks."""

from typing import NamedTuple, TypeVar

from muster.cli.streams import note
from muster.errors import MusterError
from muster.records.unit import Unit
from muster.saves.document import Opened, Saved
from muster.saves.reading import only_one
from muster.saves.stripping import without_details
from muster.text.quoting import printable, quoted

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
    bare: bool

    def apply(self, saved: Opened, source: str) -> Altered:
        steps = []
        if self.bare:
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
        if not isinstance(before, Unit):
            raise MusterError("This save is one soldier, but --post and --reroll work on a unit.")
        posts = [before.post_meant(who) for who in self.rerolls]
        unit = rerolled(before, posts, self.seed)
        people = [unit.find(who) for who in self.posts or posts]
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
    from muster.campaign.editing import apply_edit
    from muster.campaign.edits import Edit

    return apply_edit(saved, who, Edit(name=name)).saved


def rerolled(unit: Unit, posts: list[str], seed: str | None) -> Unit:
    from muster.units.rerolling import reroll

    for post in posts:
        if posts.count(post) > 1:
            raise MusterError(f"--reroll names the post {quoted(post)} more than once.", "post")
        unit = reroll(unit, post, seed)
    return unit


def replacement_in_words(post: str, before: Unit, after: Unit) -> str:
    holders = {member.post: member.name for member in before.members}
    name = after.member(post).name
    return f"{name} replaces {holders[post]}." if post in holders else f"{name} fills the post {post}."
