"""What a save holds."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from muster.errors import MusterError, quoted
from muster.model.campaign import Campaign, Unit
from muster.model.life import Life, Outsider
from muster.model.marine import Marine
from muster.model.member import Member

Saved = Life | Marine | Outsider | Unit | Campaign
Document = Saved | list[Saved]
Opened = Saved | Iterable[Saved]

MOST_BYTES = 200_000_000


def schema() -> dict[str, Any]:
    about = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A Muster save, format 3"}
    whole: dict[str, Any] = about | msgspec.json.schema(Document)
    # A save may have keys of its owner's.
    for definition in whole["$defs"].values():
        definition.pop("additionalProperties", None)
    return whole


def checked(item: object) -> Saved:
    if not isinstance(item, Saved):
        raise MusterError(f"Expected a life, a Marine, a unit or a campaign, not {quoted(item)}.")
    return item


def each_of(saved: Saved | Iterable[Saved]) -> Iterator[Saved]:
    return map(checked, saved if isinstance(saved, Iterable) else [saved])


def people_in(item: Saved) -> list[Member]:
    return item.active() if isinstance(item, Campaign) else [item]


def everyone_in(item: Saved) -> list[Member]:
    """With a unit's former members too."""
    return item.everyone() if isinstance(item, Campaign) else [item]
