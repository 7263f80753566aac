"""Fields that are made on first use, so that rolling in bulk pays only for what it shows."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

from msgspec import structs

from muster.records.base import Record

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


class DeferringRecord(Record, kw_only=True):
    """Makes its deferred fields before it is copied, compared or written."""

    def complete(self) -> Self:
        """Make every deferred field now, and return this record."""
        return self

    def to_dict(self) -> dict[str, Any]:
        return Record.to_dict(self.complete())

    def replace(self, **changes: object) -> Self:
        fields = self.complete().__struct_fields__
        return Record.replace(
            self, **{f"_{name}" if f"_{name}" in fields else name: new for name, new in changes.items()}
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return structs.astuple(self.complete()) == structs.astuple(other.complete())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce__(self) -> str | tuple[Any, ...]:
        return Record.__reduce__(self.complete())
