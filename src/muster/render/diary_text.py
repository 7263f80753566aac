"""A diary by itself: as text, and as data for the formats that print no prose."""

from collections.abc import Iterator
from typing import Any

import msgspec

from muster.campaigns.account import Telling, entries_of, recap, rules_of, tell
from muster.model.campaign import Campaign
from muster.render.spreadsheet import header, row
from muster.render.terminal import Screen, pad

COLUMNS = ("entry", "night", "year", "date", "author", "secret", "heading", "text")


def telling_lines(part: Telling, screen: Screen) -> list[str]:
    """Its blocks, which a blank line parts."""
    width = max((len(label) for label, _ in part.table), default=0) + 2
    table = "\n".join(screen.wrap(pad(screen.paint(label, "dim"), width), text) for label, text in part.table)
    blocks = [part.heading and screen.wrap("", part.heading, "heading")]
    blocks += [*(screen.wrap("", text) for text in part.paragraphs), table]
    return [*filter(None, blocks), *(screen.wrap("", f"For the referee: {text}") for text in part.asides)]


def entry_rows(campaign: Campaign, last: int | None) -> Iterator[dict[str, Any]]:
    """Each entry's facts, with its words."""
    for number, entry in entries_of(campaign, last):
        told = tell(entry, rules_of(campaign, entry))
        lines = [*told.paragraphs, *(f"{label}: {text}." for label, text in told.table)]
        if lines or entry.title:
            yield {"entry": number, **entry.to_dict(), "heading": told.heading, "told": lines}


def diary_as_data(campaign: Campaign, last: int | None, format: str) -> Iterator[bytes]:
    if format == "json":
        yield msgspec.json.format(msgspec.json.encode(list(entry_rows(campaign, last)))) + b"\n"
    elif format == "jsonl":
        yield msgspec.json.Encoder().encode_lines(entry_rows(campaign, last))
    elif format == "csv":
        yield header(COLUMNS)
        for each in entry_rows(campaign, last):
            cells = each | {"secret": "yes" if each["secret"] else "", "text": " ".join(each["told"])}
            yield f"{row([cells[key] for key in COLUMNS])}\r\n".encode()
    else:
        for part in recap(campaign, last):
            lines = [part.heading, *part.paragraphs, *map(": ".join, part.table)]
            yield "".join(f"{line}\n" for line in lines if line).encode()
