"""What every saved type shares."""

from importlib import import_module
from typing import Annotated, Any, Final, Literal, Self

import msgspec
from msgspec import Meta, Struct

from muster.version import VERSION

FORMAT: Final = 2

Whole = Annotated[int, Meta(ge=0, le=2**62)]
Small = Annotated[int, Meta(ge=0, le=9999)]
Seed = int | str
Ruleset = Literal["martel", "marines"]


class Data(Struct, forbid_unknown_fields=True):
    """Plain values with names. A key that its type lacks is noticed on reading, so that none is lost."""

    def to_dict(self) -> dict[str, Any]:
        """Return plain dicts and lists, as JSON has them."""
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return plain

    def replace(self, **changes: object) -> Self:
        """Return a copy with these fields changed."""
        return msgspec.structs.replace(self, **changes)


class FrozenData(Struct, frozen=True, forbid_unknown_fields=True):
    """The same, for values that never change, so that records can share them."""


class Record(Data, kw_only=True, tag_field="kind"):
    """A life, a Marine or a unit.

    Attributes:
        format: The number of the save format.
        version: The Muster that made it.
        ruleset: The game that it belongs to.
        seed: None in a copy without secrets, and for a life replayed from given dice.
        rules: The house rules, as what differs from the built-in tables.
    """

    format: Literal[2]
    version: str = VERSION
    ruleset: Ruleset
    name: str
    seed: Seed | None
    rules: dict[str, Any] = {}

    def _repr_html_(self) -> str:
        """What Jupyter shows. Records know nothing of formats, so this one is found by name."""
        html: str = import_module("muster.formats.notebook").notebook_html(self)
        return html
