"""Turning a save's JSON into records, or into a sentence on what is wrong with it."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from muster.errors import MusterError
from muster.records.base import FORMAT
from muster.records.unit import Unit
from muster.rulebook.overlay import copied
from muster.rulebook.rules import check_shape
from muster.saves.document import Document, Saved, everyone_in
from muster.text.quoting import printable, quoted
from muster.units.chain import check_chain

KINDS = ("life", "marine", "unit")


def as_list(document: Document) -> list[Saved]:
    return document if isinstance(document, list) else [document]


@contextmanager
def no_collecting() -> Iterator[None]:
    """A save has no cycles, and searching a large one for them takes longer than decoding it."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


@no_collecting()
def decode(data: bytes | bytearray, source: str, unknown: list[str]) -> Document:
    """The path of each key that Muster does not know is added to `unknown`."""
    try:
        try:
            document: Document = msgspec.json.decode(data, type=Document)
        except msgspec.ValidationError:
            document = convert(msgspec.json.decode(data), source, unknown)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise MusterError(f"{source}: {explain_syntax(data, str(error))}.", "file") from None
    except RecursionError:
        raise MusterError(f"{source}: nested far too deep to be a Muster save.", "file") from None
    for item in as_list(document):
        check_shape(item.rules, f"{source}: rules")
        if isinstance(item, Unit):
            check_chain(item, source)
            # A unit stores its rules once, but a member may be saved alone.
            for member in everyone_in(item) if item.rules else ():
                member.rules = copied(item.rules)
    return document


def convert(plain: Any, source: str, unknown: list[str]) -> Document:
    """The slower way, for a save that is older, has keys of its owner's, or is damaged."""
    from muster.saves.format_1 import migrate
    from muster.saves.unknown_keys import drop_unknown

    if isinstance(plain, list):
        for index, item in enumerate(plain):
            migrate(item, unknown, f"[{index}].")
    else:
        migrate(plain, unknown)
    try:
        document: Document = msgspec.convert(plain, Document)
    except msgspec.ValidationError:
        drop_unknown(plain, unknown)
        try:
            document = msgspec.convert(plain, Document)
        except msgspec.ValidationError as error:
            raise refusal(plain, str(error), source) from None
    return document


def explain_syntax(data: bytes | bytearray, error: str) -> str:
    text = data.strip()
    if not text:
        return "the file is empty"
    if text[0] not in b"{[":
        return "this is not JSON, so it is not a Muster save"
    try:
        data.decode()
    except UnicodeDecodeError as bad:
        # A file that is cut off may end in the middle of a letter.
        if bad.end < len(data):
            line = data[: bad.start].count(b"\n") + 1
            return f"line {line:,} is not UTF-8 text. Save the file as UTF-8"
    if "truncated" in error:
        line = data.rstrip().count(b"\n") + 1
        return f"the JSON stops short at line {line:,}, so the file has been cut off"
    cause, _, byte = error.removeprefix("JSON is malformed: ").rstrip(")").partition(" (byte ")
    line = data[: int(byte or 0)].count(b"\n") + 1
    place = f"line {line:,}" if b"\n" in text else f"byte {byte or 0}"
    return f"not valid JSON at {place}: {cause}"


def refusal(plain: Any, error: str, source: str) -> MusterError:
    for item in plain if isinstance(plain, list) else [plain]:
        if cause := why_not_ours(item):
            return MusterError(f"{source}: {cause}.", "file")
    cause, _, place = error.replace("`", "").partition(" - at $")
    if place.endswith("[...]"):
        place = place.removesuffix("[...]")
        place += key_at_fault(plain, place, cause)
    path = printable(place.lstrip("."))
    cause = printable(cause[:1].lower() + cause[1:200])
    return MusterError(f"{source}: at {path or 'the top level'}: {cause}.", "file", path or None)


def why_not_ours(item: object) -> str | None:
    if not isinstance(item, dict):
        item = {}
    number = item.get("format")
    if type(number) is int and number > FORMAT and ("version" in item or item.get("kind") in KINDS):
        return f"this save is format {quoted(number)} and this Muster opens up to format {FORMAT}: upgrade to open it"
    if not ("format" in item or item.get("kind") in KINDS) or not ("kind" in item or "dice" in item):
        return 'this JSON is not a Muster save: it lacks the "format" and "kind" of one'
    return None


def key_at_fault(plain: Any, place: str, cause: str) -> str:
    """msgspec hides the key of a bad value in a dict."""
    for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", place.partition("[...]")[0]):
        plain = plain[key or int(index)]
    for key, value in plain.items():
        is_right = (
            type(value) is str if "Expected str" in cause else type(value) is int and 0 <= value <= 9999
        )
        if not is_right:
            return f".{key[:60]}"
    return ""
