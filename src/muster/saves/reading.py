"""Opening a save from its stored character and log. Nothing here replays it or needs its house rules."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, BinaryIO

import msgspec

from muster.errors import MusterError
from muster.records.life import FORMAT
from muster.records.unit import Unit
from muster.rulebook.rules import check_shape
from muster.saves.document import MOST_BYTES, Document, Saved
from muster.text.quoting import printable, quoted, shown_path

Opened = Saved | list[Saved] | Iterator[Saved]

KINDS = ("life", "marine", "unit")


def load(path: str | os.PathLike[str]) -> Document:
    """A life, a Marine or a unit, or a list if the file holds a list or is one a line."""
    opened = open_save(path)
    return opened if isinstance(opened, Saved) else list(opened)


def open_save(path: str | os.PathLike[str]) -> Opened:
    source = shown_path(path)
    with reading(source):
        file = open(path, "rb")  # noqa: SIM115 - read_save closes it, perhaps after many lines
    return read_save(file, source)


@contextmanager
def reading(source: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MusterError(f"Cannot read {source}: {error.strerror}.", "file") from None
    except UnicodeDecodeError:
        raise MusterError(
            f"{source} is not UTF-8 text, so it is not a Muster save as it stands.", "file"
        ) from None


def read_save(file: BinaryIO, source: str) -> Opened:
    """A file with a whole record on its first line, and more lines after, is read a line at a time."""
    lines = numbered_lines(file, source)
    number, first = next(lines, (0, ""))
    if first.lstrip().startswith("{") and first.rstrip().endswith("}"):
        second = next(lines, None)
        if second or source.lower().endswith(".jsonl"):
            every = chain([(number, first)], [second] if second else [], lines)
            return (item for at, line in every for item in as_list(decode(line, f"{source}, line {at}")))
    parts, size = ["\n" * (number - 1), first], len(first)
    for at, line in lines:
        size += len(line)
        if size > MOST_BYTES or (len(parts) == 2 and is_too_large(file)):
            raise too_large(source)
        parts.append("\n" * (at - number - 1) + line)
        number = at
    if not first and source.lower().endswith(".jsonl"):
        return []
    return decode("".join(parts), source)


def numbered_lines(file: BinaryIO, source: str) -> Iterator[tuple[int, str]]:
    with reading(source), io.TextIOWrapper(file, encoding="utf-8-sig") as text:
        for number, line in enumerate(iter(lambda: text.readline(MOST_BYTES + 1), ""), 1):
            if len(line) > MOST_BYTES:
                raise too_large(source)
            if not line.isspace():
                yield number, line


def is_too_large(file: BinaryIO) -> bool:
    return not isinstance(file, io.BytesIO) and os.fstat(file.fileno()).st_size > MOST_BYTES


def too_large(source: str) -> MusterError:
    return MusterError(f"{source}: a JSON document may be {MOST_BYTES // 10**6} MB at most.", "file")


def as_list(document: Document) -> list[Saved]:
    return document if isinstance(document, list) else [document]


def decode(text: str, source: str) -> Document:
    try:
        try:
            document: Document = msgspec.json.decode(text, type=Document)
        except msgspec.ValidationError as error:
            raise MusterError(
                f"{source}: {printable(explain(msgspec.json.decode(text), str(error)))}.", "file"
            ) from None
    except msgspec.DecodeError as error:
        raise MusterError(f"{source}: {explain_syntax(text, str(error))}.", "file") from None
    except RecursionError:
        raise MusterError(f"{source}: nested far too deep to be a Muster save.", "file") from None
    for item in as_list(document):
        check_shape(item.rules, f"{source}: rules")
        if isinstance(item, Unit):
            check_chain(item, source)
            # A unit stores its rules once, but a member may be saved alone.
            for member in item.members:
                member.rules = item.rules
    return document


def explain_syntax(text: str, error: str) -> str:
    if not text.strip():
        return "the file is empty"
    if text.lstrip()[0] not in "{[":
        return "this is not JSON, so it is not a Muster save"
    if "truncated" in error:
        return (
            f"the JSON stops short at line {text.rstrip().count(chr(10)) + 1:,}, so the file has been cut off"
        )
    cause, _, byte = error.removeprefix("JSON is malformed: ").rstrip(")").partition(" (byte ")
    line = text.encode()[: int(byte or 0)].count(b"\n") + 1
    place = f"line {line:,}" if "\n" in text.strip() else f"byte {byte or 0}"
    return f"not valid JSON at {place}: {cause}"


def explain(plain: Any, error: str) -> str:
    for item in plain if isinstance(plain, list) else [plain]:
        number = item.get("format") if isinstance(item, dict) else None
        if type(number) is int and number > FORMAT and ("version" in item or item.get("kind") in KINDS):
            return f"this save is format {quoted(number)} and this Muster opens format {FORMAT}: upgrade to open it"
        if (
            not isinstance(item, dict)
            or not ("format" in item or item.get("kind") in KINDS)
            or not ("kind" in item or "dice" in item)
        ):
            return 'this JSON is not a Muster save: it lacks the "format" and "kind" of one'
    cause, _, place = error.replace("`", "").partition(" - at $")
    if place.endswith("[...]"):
        # msgspec hides the key of a bad value in a dict.
        place = place.removesuffix("[...]")
        for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", place):
            plain = plain[key or int(index)]
        for key, value in plain.items():
            if not (
                type(value) is str if "Expected str" in cause else type(value) is int and 0 <= value <= 999
            ):
                place += f".{key[:60]}"
                break
    return f"at {place.lstrip('.') or 'the top level'}: {cause[:1].lower()}{cause[1:200]}"


def check_chain(unit: Unit, source: str) -> None:
    """Each member must report to one before, which makes the chain of command a tree."""
    depths: dict[str | None, int] = {None: 0}
    known = {post for element in unit.organisation for post in element.wants}
    for index, member in enumerate(unit.members):
        place = f"{source}: at members[{index}]"
        if member.post in depths or member.post not in known:
            raise MusterError(
                f"{place}: the post {quoted(member.post)} is held twice or is not in the organisation.",
                "file",
            )
        if (
            member.reports_to not in depths
            or (index > 0 and member.reports_to is None)
            or depths[member.reports_to] > 130
        ):
            raise MusterError(
                f"{place}: reports_to is {quoted(member.reports_to)}, which is not an earlier member's post.",
                "file",
            )
        depths[member.post] = depths[member.reports_to] + 1
