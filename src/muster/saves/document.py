"""What a save holds, and how it is laid out as JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from muster.errors import MusterError
from muster.records.life import Life
from muster.records.marine import Marine
from muster.records.unit import Member, Unit
from muster.text.quoting import quoted

Saved = Life | Marine | Unit
Document = Saved | list[Saved]

MOST_BYTES = 200_000_000
# Enough lives to judge the size of a long list before rolling it all.
SAMPLE = 200
# The keys whose parts get a line each.
LISTS = ("log", "orders", "organisation", "members", "vacancies", "former", "diary")
TABLES = ("details", "conditions", "appointments")
encode = msgspec.json.Encoder().encode


def schema() -> dict[str, Any]:
    about = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A Muster save, format 2"}
    whole: dict[str, Any] = about | msgspec.json.schema(Document)
    # A save may have keys of its owner's.
    for definition in whole["$defs"].values():
        definition.pop("additionalProperties", None)
    return whole


def checked(item: object) -> Saved:
    if not isinstance(item, Saved):
        raise MusterError(f"Expected a life, a Marine, a unit or a list of them, not {quoted(item)}.")
    return item


def each_of(saved: Saved | Iterable[Saved]) -> Iterator[Saved]:
    return map(checked, saved if isinstance(saved, Iterable) else [saved])


def people_in(item: Saved) -> list[Member]:
    return item.members if isinstance(item, Unit) else [item]


def everyone_in(item: Saved) -> list[Member]:
    """With a unit's former members too."""
    return item.everyone() if isinstance(item, Unit) else [item]


def as_stored(item: Saved) -> Saved:
    """A unit stores its rules once."""
    if isinstance(item, Unit):
        return item.replace(
            members=[member.replace(rules={}) for member in item.members],
            former=[member.replace(rules={}) for member in item.former],
        )
    return item.complete()


def laid_out(item: Saved) -> Iterator[bytes]:
    """JSON that a person can read and edit: a line for each key, log event and member."""
    item = as_stored(item)
    yield b'{\n  "kind": ' + encode(item.__struct_config__.tag)
    for key, value in zip(item.__struct_encode_fields__, msgspec.structs.astuple(item), strict=True):
        yield b',\n  "%b": ' % key.encode()
        if key in LISTS and value:
            yield from a_line_each(b"[", map(encode, value), b"]")
        elif key in TABLES and value:
            pairs = msgspec.to_builtins(value).items()
            yield from a_line_each(b"{", (encode(name) + b": " + encode(each) for name, each in pairs), b"}")
        elif key in ("character", "rules"):
            yield msgspec.json.format(encode(value)).replace(b"\n", b"\n  ")
        else:
            yield encode(value)
    yield b"\n}"


def a_line_each(opening: bytes, lines: Iterable[bytes], closing: bytes) -> Iterator[bytes]:
    for number, line in enumerate(lines):
        yield (b"," if number else opening) + b"\n    " + line
    yield b"\n  " + closing


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise MusterError(
            f"This save would pass {MOST_BYTES // 10**6} MB, the most that Muster opens at once."
        )


def json_document(saved: Saved | Iterable[Saved], count: int | None) -> list[bytes]:
    if isinstance(saved, Iterable):
        return json_list(each_of(saved), count)
    parts = [*laid_out(checked(saved)), b"\n"]
    check_size(sum(map(len, parts)))
    return parts


def json_list(items: Iterable[Saved], count: int | None) -> list[bytes]:
    """Whole or not at all, since a list that is cut off or too large could never be opened."""
    parts, size = [b"["], 3
    for number, item in enumerate(items, 1):
        parts.append(b"".join([b"\n" if number == 1 else b",\n", *laid_out(item)]))
        size += len(parts[-1])
        if size > MOST_BYTES or (count and number == SAMPLE and size * count / SAMPLE > MOST_BYTES * 1.2):
            raise MusterError(
                f"As one JSON list this would pass {MOST_BYTES // 10**6} MB, the most that Muster opens at once. "
                "Use jsonl, which has no limit."
            )
    return [*parts, b"\n]\n"]


def json_lines(items: Iterable[Saved]) -> Iterator[bytes]:
    for item in items:
        line = encode(as_stored(item)) + b"\n"
        check_size(len(line))
        yield line
