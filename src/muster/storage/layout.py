"""Laying a save out as JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from muster.engine.log import Log, log_json
from muster.errors import MusterError
from muster.model.campaign import Campaign
from muster.model.document import MOST_BYTES, Saved, checked, each_of
from muster.model.life import Life
from muster.model.member import Member

# Enough lives to judge the size of a long list before rolling it all.
SAMPLE = 200
# The keys whose parts get a line each.
LISTS = (
    "log", "orders", "organisation", "members", "vacancies", "former", "people", "diary", "effects", "other_rules",
)  # fmt: skip
# These are the longest, so they come last.
LAST = ("units", "people", "diary")
ONLY_AT_THE_TOP = (*LAST, "purse", "revealed", "open_to_players", "fight", "other_rules")
SAME_AS = "same_as"
TABLES = ("details", "conditions", "appointments")
encode = msgspec.json.Encoder().encode


def as_stored(item: Saved) -> Saved:
    """A campaign stores each set of rules once."""
    if not isinstance(item, Campaign):
        return item.complete()
    others: list[dict[str, Any]] = []

    def pointer(rules: dict[str, Any]) -> dict[str, Any]:
        if rules == item.rules:
            return {}
        if rules not in others:
            others.append(rules)
        return {SAME_AS: others.index(rules)}

    def stored(person: Member) -> Member:
        if person.rules or item.rules:
            return person.replace(rules=pointer(person.rules))
        return person.complete()

    whole = item.with_everyone(stored)
    units = [unit.replace(rules=pointer(unit.rules)) for unit in whole.units]
    return whole.replace(units=units, other_rules=others)


def laid_out(item: Saved, left_out: tuple[str, ...] = ()) -> list[bytes]:
    """JSON that a person can read and edit: a line for each key, log event and member. A comma follows it."""
    lines = [b"{\n", b'  "kind": %b,\n' % encode(item.__struct_config__.tag)]
    values = dict(zip(item.__struct_encode_fields__, msgspec.structs.astuple(item), strict=True))
    for key in sorted(values, key=LAST.__contains__):
        name, value = b'  "%b": ' % key.encode(), values[key]
        if key in left_out:
            continue
        if key == "units" and value:
            inner = [line for unit in value for line in laid_out(unit, ONLY_AT_THE_TOP)]
            lines += [name + b"[\n", *without_last_comma(inner), b"  ],\n"]
        elif key in LISTS and value:
            lines += a_line_each(name + b"[\n", map(encode, value), b"  ],\n")
        elif key in TABLES and value:
            pairs = (encode(of) + b": " + encode(each) for of, each in msgspec.to_builtins(value).items())
            lines += a_line_each(name + b"{\n", pairs, b"  },\n")
        elif key in ("character", "rules"):
            indented = msgspec.json.format(encode(value)).replace(b"\n", b"\n  ")
            lines += (name + indented + b",\n").splitlines(keepends=True)
        else:
            lines.append(name + encode(value) + b",\n")
    return [*without_last_comma(lines), b"},\n"]


def a_line_each(opening: bytes, parts: Iterable[bytes], closing: bytes) -> list[bytes]:
    return [opening, *without_last_comma([b"    %b,\n" % part for part in parts]), closing]


def without_last_comma(lines: list[bytes]) -> list[bytes]:
    return lines[:-1] + [line.removesuffix(b",\n") + b"\n" for line in lines[-1:]]


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise MusterError(
            f"This save would pass {MOST_BYTES // 10**6} MB, the most that Muster opens at once."
        )


def json_document(saved: Saved | Iterable[Saved], count: int | None = None) -> list[bytes]:
    """`count` is how many an iterator will give, if that is known."""
    if isinstance(saved, Iterable):
        return json_list(each_of(saved), len(saved) if isinstance(saved, list) else count)
    lines = without_last_comma(laid_out(as_stored(checked(saved))))
    check_size(sum(map(len, lines)))
    return lines


def json_list(items: Iterable[Saved], count: int | None) -> list[bytes]:
    """Whole or not at all, since a list that is cut off or too large could never be opened."""
    lines: list[bytes] = []
    size = len(b"[\n]\n")
    for number, item in enumerate(items, 1):
        own = laid_out(as_stored(item))
        lines += own
        size += sum(map(len, own))
        if size > MOST_BYTES or (count and number == SAMPLE and size * count / SAMPLE > MOST_BYTES * 1.2):
            raise MusterError(
                f"As one JSON list this would pass {MOST_BYTES // 10**6} MB, the most that Muster opens at once. "
                "Use jsonl, which has no limit."
            )
    return [b"[\n", *without_last_comma(lines), b"]\n"]


def json_lines(items: Iterable[Saved]) -> Iterator[bytes]:
    for item in items:
        line = encode(with_log_encoded(item) or as_stored(item)) + b"\n"
        check_size(len(line))
        yield line


def with_log_encoded(item: Saved) -> Life | None:
    """For a life whose log nobody has read, a copy that is fit only to be encoded."""
    log: object = item._log if isinstance(item, Life) else None
    if not isinstance(item, Life) or not isinstance(log, Log):
        return None
    return msgspec.structs.replace(item, _id=item.id, _details=item.details, _log=msgspec.Raw(log_json(log)))
