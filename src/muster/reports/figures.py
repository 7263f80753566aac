"""How a simulated figure is written."""

from math import floor, log10
from typing import NamedTuple

from muster.chances import Chance
from muster.text.english import listed, plural

ENDINGS = {
    "veteran": "come home as veterans",
    "serving": "are still serving",
    "dead": "are killed",
    "civilian": "end as civilians",
}


class Figure(NamedTuple):
    """`length` is from 0 to 1, for a bar."""

    label: str
    text: str
    length: float


def percent(share: float) -> str:
    """Enough figures that a small share never reads as 0% nor a large one as 100%."""
    nearer = min(share, 1 - share)
    places = 1 if nearer <= 0 or nearer >= 0.01 else 1 - floor(log10(nearer * 100))
    return f"{share * 100:.{places}f}%"


def one_in(chance: float) -> str:
    lives = 1 / chance
    if lives < 10:
        return f"1 in {lives:.1f}".removesuffix(".0")
    return f"1 in {round(lives, min(0, 1 - floor(log10(lives)))):,.0f}"


def chance_text(chance: Chance, under: str = "under ") -> str:
    """With no hits, the most that it is likely to be."""
    return percent(chance.chance) if chance.hits else under + percent(chance.high)


def interval_text(chance: Chance, lives: int) -> str:
    if not chance.hits:
        return (
            f"none in {plural(lives, 'life', 'lives')}; at 95% confidence, rarer than {one_in(chance.high)}"
        )
    interval = f"95% interval {percent(chance.low)} to {percent(chance.high)}"
    # Above a half, "1 in 1.2" says less than the percentage does.
    return interval if chance.chance > 0.5 else f"about {one_in(chance.chance)}; {interval}"


def set_aside_text(counted: str, set_aside: list[str]) -> str:
    """A sentence, or nothing if all of the want was counted."""
    return f'Only "{counted}" is counted, and not {listed(set_aside, "or")}.' if set_aside else ""


def who_count(chance: Chance) -> str:
    """What those who meet a want have done, with the status that it may only imply."""
    if len(chance.statuses) > 2:
        return "meet it, whether or not they live"
    return f"{listed([ENDINGS[status] for status in chance.statuses])} and meet it"


def average_text(name: str, value: float) -> str:
    return f"Cr{value:,.0f}" if name == "cash" else f"{value:.1f}"
