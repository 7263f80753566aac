"""The colours that a sheet may give a branch's patch and a medal's ribbon."""

import re

from muster.english import listed
from muster.rules.entry import Entry

COLOURS = {
    **{"navy": "#16263c", "blue": "#2f6db3", "sky": "#8fbfe8", "teal": "#12555c", "green": "#2e7d4f"},
    **{"olive": "#2c3a26", "brass": "#e3b653", "orange": "#d9772b", "red": "#b3261e", "crimson": "#5c1420"},
    **{"purple": "#5b2a86", "black": "#151515", "grey": "#77808c", "white": "#ffffff"},
}
# From a ribbon's edge to its middle.
HALF_WIDTH = 30
STRIPE = rf"({'|'.join(COLOURS)})(?: ([1-9][0-9]?))?"


def read_colour(entry: Entry) -> None:
    entry.one_of(COLOURS, "colour")


def read_stripes(entry: Entry) -> None:
    """As in "white 3, blue 4, white 3, blue": each stripe's width, but for the last, which fills the middle."""
    stripes = [re.fullmatch(STRIPE, " ".join(part.lower().split())) for part in entry.text(200).split(",")]
    widths = [int(stripe[2] or 0) for stripe in stripes if stripe]
    if len(widths) == len(stripes) and all(widths[:-1]) and sum(widths[:-1]) < HALF_WIDTH:
        entry.settle(", ".join(stripe[0] for stripe in stripes if stripe))
    else:
        entry.expected(
            f'stripes from the edge to the middle, such as "red 9, white 4, red", under {HALF_WIDTH} wide in all. '
            f"The colours are {listed(list(COLOURS), 'and')}"
        )
