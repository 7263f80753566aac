"""The colours and devices that a sheet may give a branch's patch, an award's ribbon and a rank's insignia."""

import re

from muster.english import listed
from muster.rules.toml_reader import Entry

COLOURS = {
    **{"navy": "#16263c", "blue": "#2f6db3", "sky": "#8fbfe8", "teal": "#12555c", "green": "#2e7d4f"},
    **{"olive": "#2c3a26", "brass": "#e3b653", "orange": "#d9772b", "red": "#b3261e", "crimson": "#5c1420"},
    **{"purple": "#5b2a86", "black": "#151515", "grey": "#77808c", "white": "#ffffff"},
}
# From a ribbon's edge to its middle.
HALF_WIDTH = 30
STRIPE = rf"({'|'.join(COLOURS)})(?: ([1-9][0-9]?))?"
DEVICES = ("chevron", "bar", "ring", "pip", "star")
DEVICE = rf"({'|'.join(DEVICES)})(?: ([1-6]))?"
MOST_DEVICES = 6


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


def read_insignia(entry: Entry) -> None:
    """As in "star, bar 2": rows from the top, each a device and how many of it."""
    rows = [re.fullmatch(DEVICE, " ".join(part.lower().split())) for part in entry.text(200).split(",")]
    if all(rows) and sum(int(row[2] or 1) for row in rows if row) <= MOST_DEVICES:
        entry.settle(", ".join(row[0] for row in rows if row))
    else:
        entry.expected(
            f'up to {MOST_DEVICES} devices from the top, such as "star, bar 2". '
            f"The devices are {listed(DEVICES, 'and')}"
        )
