"""What every saved type shares, and fields that are made on first use."""

from collections.abc import Callable
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

import msgspec
from msgspec import Meta, Struct

from muster.version import VERSION

FORMAT: Literal[3] = 3

Whole = Annotated[int, Meta(ge=0, le=2**62)]
Small = Annotated[int, Meta(ge=0, le=9999)]
Number = Annotated[int, Meta(ge=0, le=1_000_000)]
CalendarYear = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Seed = int | str
# A career sheet's own key, or "marines".
Ruleset = str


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
    """A person, a unit or a campaign.

    Attributes:
        format: The number of the save format. An older one becomes today's as it is opened.
        version: The Muster that made it.
        ruleset: The game that it belongs to.
        seed: None in a copy without secrets, and for a life replayed from given dice.
        rules: The house rules, as what differs from the built-in tables.
    """

    format: Literal[2, 3]
    version: str = VERSION
    ruleset: Ruleset
    name: str
    seed: Seed | None
    rules: dict[str, Any] = {}

    def _repr_html_(self) -> str:
        """What Jupyter shows. Records know nothing of formats, but Jupyter looks for this on the object."""
        from muster.render.notebook import notebook_html

        return notebook_html(self)


Value = TypeVar("Value")


class Deferred(Generic[Value]):
    """Stands for the field of the same name with an underscore before it.

    That field holds either its value, or a function that makes the value from the record.
    """

    def __set_name__(self, owner: type, name: str) -> None:
        self.field = f"_{name}"

    def __get__(self, record: object, owner: type) -> Value:
        value: Value = self if record is None else getattr(record, self.field)  # type: ignore[assignment]
        if callable(value):
            value = value(record)
            setattr(record, self.field, value)
        return value

    def __set__(self, record: object, value: Value) -> None:
        setattr(record, self.field, value)


def later(make: Callable[[Any], Value]) -> Value:
    """What to store in a deferred field, whose declared type is the one that a save holds."""
    return make  # type: ignore[return-value]
