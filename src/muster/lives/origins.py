"""Checking that a life came about as its save says: its dice from its seed, and its want met."""

from itertools import zip_longest

from muster.engine.chance.dice import seeded_dice
from muster.lives.comparing import difference
from muster.lives.conditions import first_unmet
from muster.lives.recording import as_first_made
from muster.records.life import Draw, Life, Search
from muster.rulebook.rules import Rules

SEARCHED = ("rolled", "to order", "steered")


def origin_difference(life: Life, rules: Rules) -> str | None:
    """For a life that replays. Choices are never checked against the autopilot, since that may change."""
    if life.origin not in SEARCHED:
        return dice_difference(life)
    if life.search is None:
        return f"the origin is {life.origin}, but the save has no record of a search"
    first = as_first_made(life, rules)
    if first is None:
        return "the dice do not give the soldier that the search found"
    if life.search.conditions is not None:
        unmet = first_unmet(life.search.conditions, first, rules)
        if unmet and not life.search.missed:
            return f"the soldier did not meet the want when rolled ({unmet})"
        if life.origin == "rolled" and any(
            span.fact != "status" for condition in life.search.conditions for span in condition
        ):
            return "the origin is rolled, but the soldier was found to order"
    return dice_difference(life) or search_difference(life, life.search, first.dice.used)


def dice_difference(life: Life) -> str | None:
    if life.draws is None or life.origin == "played with own dice":
        return None
    if not life.draws or life.draws[0].start or is_later(life.draws[0]):
        return f"the origin is {life.origin}, but the dice did not come from the seed"
    expected: list[int] = []
    for draw, following in zip_longest(life.draws, life.draws[1:]):
        end = min(following.start, len(life.dice)) if following else len(life.dice)
        seed = life.seed if draw.seed is None else draw.seed
        if draw.own or seed is None:
            expected += life.dice[len(expected) : end]
        else:
            faces = seeded_dice(str(seed), end, draw.person, draw.attempt)
            expected += faces[: end - len(expected)] if draw.afresh else faces[len(expected) : end]
    return difference(life.dice, expected, "the seed's dice")


def search_difference(life: Life, search: Search, first_dice: int) -> str | None:
    """`first_dice` is how many the life had when it was found."""
    if life.draws is None:
        return None
    found_with = [draw for draw in life.draws if draw.start < first_dice]
    if any(map(is_later, found_with)):
        return f"the origin is {life.origin}, but not all its dice came from the seed"
    if life.origin != "steered" and len(found_with) > 1:
        return f"the origin is {life.origin}, but the life was cut and relived, so it was steered"
    if (
        life.origin != "steered"
        and found_with
        and not search.missed
        and found_with[0].attempt != search.lives - 1
    ):
        return f"the search says that it took {search.lives:,} lives, but this was life {found_with[0].attempt + 1:,}"
    return None


def is_later(draw: Draw) -> bool:
    return draw.own or draw.seed is not None


def unchecked(life: Life) -> list[str]:
    """What this save cannot show."""
    lacks = {
        "the dice against the seed": life.draws is None,
        "that the want was met": life.search is not None and life.search.conditions is None,
        "events that Muster does not recognise": any(event.code == "unknown" for event in life.log),
    }
    return [what for what, is_lacking in lacks.items() if is_lacking]
