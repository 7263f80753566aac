"""The last paragraph of a diary entry: who changed posts, and who arrived. The roster has the rest, so it is short."""

from collections.abc import Callable, Iterator

from muster.campaigns.telling.phrases import (
    grouped,
    highest_first,
    is_leader,
    joined,
    number,
    post_phrase,
    series,
    titled,
)
from muster.model.diary import DiaryEntry, Happening

# How many changes of post are told by name, and as many arrivals and empty posts.
MOST_IN_A_YEAR = 2
MOST_IN_AN_EDIT = 4


def reshuffle(entry: DiaryEntry, name: Callable[[Happening], str]) -> Iterator[str]:
    by_code = grouped(entry.happenings, lambda each: each.code)
    most = MOST_IN_AN_EDIT if entry.assignment is None else MOST_IN_A_YEAR
    back = {each.id for each in by_code["spared"] + by_code["returned"]}
    moves = sorted(
        by_code["took post"] + by_code["confirmed"],
        key=lambda each: (each.id not in back, highest_first(each)),
    )
    told = [f"{name(each)} {move_phrase(each, each.id in back)}" for each in moves[:most]]
    if told:
        yield told[0]
    if told[1:]:
        yield joined(told[1:])
    if untold := sum(each.code == "took post" for each in moves[most:]):
        yield f"{number(untold)} more changed {'post' if untold == 1 else 'posts'}"
    if by_code["joined"]:
        yield arrivals(by_code["joined"], most)
    if empty := by_code["left empty"]:
        are_few = len(empty) <= most
        yield (
            f"there is now no {series(empty, post_phrase, most, last='or')}"
            if are_few
            else f"{number(len(empty))} posts stand empty"
        )


def move_phrase(each: Happening, is_back: bool) -> str:
    if each.code == "confirmed":
        return f"was confirmed as {post_phrase(each)}"
    if is_back:
        return f"returned to duty as {post_phrase(each)}"
    if each.amount < 0:
        return f"stepped down to be {post_phrase(each)}"
    if is_leader(each) and each.what:
        return f"took {'acting ' if each.acting else ''}command of {each.what}"
    return f"{'took over as' if is_leader(each) else 'became'} {post_phrase(each)}"


def arrivals(group: list[Happening], most: int) -> str:
    if len(group) == 1:
        return f"{titled(group[0])} joined as {post_phrase(group[0])}"
    leader = min(filter(is_leader, group), key=highest_first, default=None)
    if len(group) <= most and not leader:
        return f"{series(group, titled, most)} arrived as replacements"
    among = f", among them {titled(leader)} as {post_phrase(leader)}" if leader else ""
    return f"{number(len(group))} replacements arrived{among}"
