"""How text is dressed: colour, wrapping and drawing characters on a terminal, and none of them in a pipe."""

import re
from collections.abc import Sequence
from typing import NamedTuple

STYLES = {
    "title": "1",
    "dim": "2",
    "accent": "36",
    "heading": "1;36",
    "combat": "31",
    "school": "34",
    "wound": "31",
    "death": "1;31",
    "medal": "1;33",
    "promotion": "1;32",
    "choice": "36",
    "order": "35",
}
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class Screen(NamedTuple):
    """A `width` of 0 never wraps."""

    colour: bool = False
    width: int = 0
    drawing: bool = False

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{STYLES[style]}m{text}\x1b[0m" if self.colour and text and style in STYLES else text

    def fill(self, lead: str, items: list[str], between: str = ", ") -> str:
        """Items after a lead, wrapped between them to hang below the first."""
        if not self.width:
            return (lead + between.join(items)).rstrip()
        indent = min(cells(lead), self.width * 3 // 5)
        lines = [lead + (items[0] if items else "")]
        for item in items[1:]:
            if cells(lines[-1]) + len(between) + cells(item) >= self.width:
                lines[-1] += between.rstrip()
                lines.append(" " * indent + item)
            else:
                lines[-1] += between + item
        return "\n".join(lines).rstrip()

    def wrap(self, lead: str, text: str, style: str = "") -> str:
        return self.fill(lead, [self.paint(word, style) for word in text.split(" ")], " ")

    def bar(self, share: float, width: int) -> str:
        if not self.drawing:
            return "#" * round(share * width)
        whole, eighths = divmod(round(share * width * 8), 8)
        return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()

    def columns(self, rows: list[list[str]], right: tuple[int, ...] = (), indent: str = "") -> list[str]:
        """Rows with their cells lined up, less any empty column. The columns in `right` are set to the right."""
        widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
        filled = [at for at, width in enumerate(widths) if width]
        return [
            indent + "  ".join(pad(row[at], widths[at], at in right) for at in filled).rstrip()
            for row in rows
        ]

    def table(self, header: Sequence[str], rows: list[list[str]], indent: str = "") -> list[str]:
        """Figures, set to the right, after a column of labels."""
        heads = [self.paint(cell, "dim") for cell in header]
        return self.columns([heads, *rows], tuple(range(1, len(heads))), indent)

    def headed(self, title: str, lines: list[str]) -> list[str]:
        """Nothing, if there are no lines."""
        return ["", self.paint(title, "heading"), *lines] if lines else []


def cells(text: str) -> int:
    """How wide text is on a terminal."""
    text = COLOUR.sub("", text) if "\x1b" in text else text
    if text.isascii() or max(text) < "\u0300":
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def pad(text: str, width: int, right: bool = False) -> str:
    space = " " * (width - cells(text))
    return space + text if right else text + space
