"""Finding house rules that are valid, but seldom do what was meant."""

from collections.abc import Iterator

from muster.engine import facts
from muster.errors import MusterError
from muster.rulebook.cells import Cells
from muster.rulebook.entry import Entry, TomlTable
from muster.rulebook.overlay import is_whole
from muster.rulebook.problems import Keys, Problem
from muster.rulebook.rules import Rules, base_rules
from muster.text.english import listed
from muster.wants.want import Want

AFTER_SERVICE = ("mustering_out", "social_status")


def surprises(rules: Rules) -> list[Problem]:
    house = rules.house
    during_service = {key: table for key, table in house.items() if key not in AFTER_SERVICE}
    return [
        *dms_for_a_status(during_service, rules),
        *lost_posts(rules),
        *unused_posts(rules),
        *impossible_roles(rules),
    ]


def dms_for_a_status(table: TomlTable, rules: Rules, place: Keys = ()) -> Iterator[Problem]:
    for key, value in table.items():
        if isinstance(value, dict) and not is_whole(key):
            yield from dms_for_a_status(value, rules, (*place, key))
        elif isinstance(value, dict):
            for dm in Cells(rules.words).dms(Entry({key: dict(value)}, key, [])):
                if dm.bound.fact == facts.STATUS and dm.bound.alternative is None:
                    yield Problem(
                        (*place, key, dm.reason), "nobody has a status until their service ends or stops."
                    )


def lost_posts(rules: Rules) -> Iterator[Problem]:
    """Those that a branch had from the general organisation, until it was given posts of its own."""
    built_in = base_rules().organisations.templates
    for branch, sizes in rules.house.get("units", {}).items():
        for size, was in built_in.get(branch, {}).items():
            if "posts" in sizes.get(size, {}) and not sizes[size]["posts"].get("replace"):
                kept = {post.key for post in rules.organisations.templates[branch][size].posts}
                if lost := [post.key for post in was.posts if post.key not in kept]:
                    message = f"these replace the general posts, so there is now no {listed(lost)}."
                    yield Problem(("units", branch, size, "posts"), message)


def unused_posts(rules: Rules) -> Iterator[Problem]:
    units = rules.document["units"] if "units" in rules.house else {}
    for size, changed in rules.house.get("units", {}).get("general", {}).items():
        own = [
            branch.name
            for branch in rules.tables.branches
            if any("posts" in units.get(kin, {}).get(size, {}) for kin in rules.kin(branch.key))
        ]
        if own and isinstance(changed, dict) and "posts" in changed:
            message = f"a branch with posts of its own does not get these: {listed(own, 'and')}."
            yield Problem(("units", "general", size, "posts"), message)


def impossible_roles(rules: Rules) -> Iterator[Problem]:
    """An order may still make such a soldier, but nobody can be rolled to it."""
    for name, want in rules.house.get("roles", {}).items():
        try:
            Want(want if isinstance(want, str) else None, rules)
        except MusterError as error:
            yield Problem(("roles", name), str(error))
