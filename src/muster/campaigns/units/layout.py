"""Unfolding an organisation's templates into posts and a chain of command."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import NamedTuple

from muster.rules.organisations import Template


class PlannedPost(NamedTuple):
    """One post in one unit. `element` is the designation of the sub-unit that it is in."""

    post: str
    role: str
    want: str
    reports_to: str | None
    element: str


def numbered(number: int) -> str:
    """As in "1st" and "12th"."""
    is_teen = 11 <= number % 100 <= 13
    ending = "th" if is_teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def places(
    templates: dict[str, Template], size: str, path: str = "", element: str = "", boss: str | None = None
) -> Iterator[PlannedPost]:
    """Every post, each after the one that it reports to. The whole unit's own designation is empty."""
    template = templates[size]
    leader = f"{path}leader"
    yield PlannedPost(leader, template.leader.role, template.leader.want, boss, element)
    for post in template.posts:
        for number in range(1, post.number + 1):
            yield PlannedPost(
                f"{path}{post.key}{f'-{number}' if post.number > 1 else ''}",
                post.role,
                post.want,
                leader,
                element,
            )
    parts = [part for part, number in template.parts for _ in range(number)]
    for number, part in enumerate(parts, 1):
        lettered = templates[part].lettered and number <= len(ascii_uppercase)
        mark = ascii_uppercase[number - 1] if lettered else str(number)
        name = f"{mark if lettered else numbered(number)} {templates[part].name}"
        yield from places(
            templates, part, f"{path}{mark}.", f"{name}, {element}" if element else name, leader
        )
