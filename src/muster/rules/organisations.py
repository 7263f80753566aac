"""Reading the organisations: which posts and sub-units each size of unit has."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from muster.errors import MusterError
from muster.rules.career_sheet import Sheets
from muster.rules.marine_sheet import MarineTables
from muster.rules.toml_reader import Entry
from muster.spelling import fold, look_up
from muster.wants.want import read_conditions

MOST_MEMBERS = 5000
EXPERIENCE = ("green", "regular", "veteran")

# Raises MusterError for a want that cannot be read.
CheckWant = Callable[[str], object]


class PostTemplate(NamedTuple):
    """`number` is how many of it one unit has."""

    key: str
    role: str
    want: str
    number: int


class Part(NamedTuple):
    """So many sub-units of one size."""

    size: str
    number: int


class Experience(NamedTuple):
    """The stretch of each post's range of years that a unit draws on, in percent."""

    first: int
    last: int


class OldHands(NamedTuple):
    """An elite branch: its enlisted posts sit `grades` higher, and its newest member has served `years`."""

    grades: int = 0
    years: int = 0


class Template(NamedTuple):
    """One size of unit. `also` is another word for it. `lettered` ones are A, B, C, and `mixed` ones of any branch."""

    name: str
    leader: PostTemplate
    posts: tuple[PostTemplate, ...] = ()
    parts: tuple[Part, ...] = ()
    lettered: bool = False
    also: str = ""
    mixed: bool = False


def marine_ranks(want: str, marines: MarineTables) -> list[str]:
    return [
        look_up(rank, marines.keys, "Marine rank") for rank in re.split(r"(?i),|\bor\b", want) if rank.strip()
    ]


class Organisations:
    """`templates` is by branch key, or "marines", and then by size."""

    def __init__(self, entry: Entry, rules: Sheets) -> None:
        branches = [branch.key for branch in rules.tables.branches]
        entry.table("experience", "elite", "general", "marines", *branches)
        self.experience = {}
        for name in EXPERIENCE:
            part = entry["experience"].table(*EXPERIENCE)[name].table("from", "to")
            low = part["from"].number(0, 300)
            self.experience[name] = Experience(low, part["to"].number(low, 300))
        self.elite = {}
        for key in list(entry["elite"].table(*branches).value):
            shift = entry["elite"][key].table("grades", "years")
            self.elite[key] = OldHands(shift["grades"].number(0, 9), shift["years"].number(0, 40))

        check = partial(read_conditions, words=rules.words)
        self.general = read_templates(entry["general"], {}, check)
        self.templates = dict.fromkeys(branches, self.general)
        for key in branches:
            # A branch's own posts are laid over those of the branch that it takes after.
            for kin in reversed(rules.kin(key)):
                if kin in entry.value:
                    self.templates[key] = read_templates(entry[kin], self.templates[key], check)
        check_ranks = partial(marine_ranks, marines=rules.marines)
        self.templates["marines"] = read_templates(entry["marines"], {}, check_ranks)

    def sizes(self) -> dict[str, str]:
        """The sizes of unit that every branch has, by each of their folded names."""
        return {
            fold(name): size
            for size, template in self.general.items()
            for name in (size, template.also)
            if name
        }


def read_templates(entry: Entry, general: dict[str, Template], check: CheckWant) -> dict[str, Template]:
    """The general templates, with this branch's own sizes and differences laid over them."""
    sizes = entry.named(60)
    known = [*general, *sizes]
    templates = general | {
        size: read_template(size, unit, general.get(size), known, check) for size, unit in sizes.items()
    }
    check_sizes(entry, templates)
    return templates


def read_template(
    size: str, unit: Entry, base: Template | None, sizes: list[str], check: CheckWant
) -> Template:
    unit.table("name", "leader", "posts", "parts", "lettered", "also", "mixed")
    title = size.replace("_", " ").title()
    name = base.name if base and "name" not in unit.value else unit.get("name", title).text()
    leader = (
        base.leader if base and "leader" not in unit.value else read_post("leader", unit["leader"], check)
    )
    template = base._replace(name=name, leader=leader) if base else Template(name, leader)
    if "posts" in unit.value:
        posts = unit["posts"].named(100)
        if "leader" in posts:
            posts["leader"].complain("the leader stands beside the posts, not among them.")
        template = template._replace(posts=tuple(read_post(key, post, check) for key, post in posts.items()))
    if "parts" in unit.value:
        counts = unit["parts"].table(*sizes)
        parts = tuple(Part(part, counts[part].number(0, 10**6)) for part in list(counts.value))
        template = template._replace(parts=parts)
    if "lettered" in unit.value:
        template = template._replace(lettered=unit["lettered"].flag())
    if "mixed" in unit.value:
        template = template._replace(mixed=unit["mixed"].flag())
    if "also" in unit.value:
        template = template._replace(also=unit["also"].text())
    return template


def read_post(key: str, post: Entry, check: CheckWant) -> PostTemplate:
    post.table("role", "want", *(() if key == "leader" else ("count",)))
    want = post["want"]
    try:
        check(want.text(300))
    except MusterError as error:
        want.complain(str(error))
    number = 1 if key == "leader" else post.get("count", 1).number(0, 10**6)
    return PostTemplate(key, post["role"].text(), want.text(300), number)


def check_sizes(entry: Entry, templates: dict[str, Template]) -> None:
    members: dict[str, int] = {}

    def count(size: str, within: list[str]) -> int:
        if size in within:
            chain = " > ".join([*within[within.index(size) :], size])
            entry.child(size).complain(f"this unit contains itself: {chain}.")
            return 0
        if size not in members:
            template = templates[size]
            parts = [(count(part, [*within, size]), number) for part, number in template.parts if number]
            members[size] = (
                1 + sum(post.number for post in template.posts) + sum(each * number for each, number in parts)
            )
            if members[size] > MOST_MEMBERS and all(each <= MOST_MEMBERS for each, _ in parts):
                entry.child(size).complain(
                    f"this unit has {members[size]:,} members, but the limit is {MOST_MEMBERS:,}."
                )
        return members[size]

    for size in templates:
        count(size, [])
