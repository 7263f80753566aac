"""`load`: opening a save as records, or saying what is wrong with it. Nothing here replays it."""

import codecs
import gc
import io
import json
import os
import re
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from itertools import chain, islice
from typing import Any, BinaryIO

import msgspec
from msgspec import inspect

from muster.errors import MusterError, printable, quoted, shown_path
from muster.model.campaign import Campaign
from muster.model.document import MOST_BYTES, Document, Opened, Saved, check_campaign
from muster.model.record import FORMAT
from muster.rules.overlay import deep_copy
from muster.rules.rulebook import check_shape
from muster.storage.layout import SAME_AS

FileName = str | os.PathLike[str]

BLOCK = 1_000_000
SUFFIXES = (".json", ".jsonl")
KINDS = ("life", "marine", "outsider", "unit", "campaign")


def load(path: FileName) -> Document:
    """Open a save of any released format.

    Args:
        path: A JSON or JSON-lines file that Muster saved.

    Returns:
        A person, a unit or a campaign, or a list if the file holds a list or is one a line.

    Raises:
        MusterError: The file cannot be read or is no save. The message names the place.
    """
    return whole(open_save(path))


def whole(opened: Opened) -> Document:
    return opened if isinstance(opened, Saved) else list(opened)


def open_save(path: FileName, unknown: list[str] | None = None) -> Opened:
    source = shown_path(path)
    with reading(source):
        file = open(path, "rb")  # noqa: SIM115 - read_save closes it, perhaps after many lines
    return read_save(file, source, unknown)


def read_bytes(data: bytes, source: str, unknown: list[str] | None = None) -> Document:
    if data.startswith(b"{\n ") and len(data) <= MOST_BYTES:
        # It is laid out as Muster writes one record, so it needs no second reading to tell its encoding or its form.
        return decode(data, source, [] if unknown is None else unknown)
    return whole(read_save(io.BytesIO(data), source, unknown))


def check_known(path: FileName) -> None:
    """Refuse to replace a save that has a key that Muster would not write back. Any other file may go."""
    if not os.path.isfile(path):
        return
    unknown: list[str] = []
    try:
        opened = open_save(path, unknown)
        if not isinstance(opened, Saved):
            deque(opened, maxlen=0)
    except MusterError:
        return
    refuse_to_lose(unknown, shown_path(path))


def refuse_to_lose(unknown: list[str], source: str) -> None:
    if unknown:
        raise MusterError(
            f"{source} has the key {quoted(unknown[0])}, which Muster does not know and would lose, so the file "
            "is left as it is. Remove the key, or save under another name.",
            "file",
            unknown[0],
        )


@contextmanager
def reading(source: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MusterError(f"Cannot read {source}: {error.strerror}.", "file") from None
    except UnicodeDecodeError:
        raise MusterError(f"{source} is not Unicode text, so it is not a Muster save.", "file") from None


def read_save(file: BinaryIO, source: str, unknown: list[str] | None = None) -> Opened:
    """A file with a whole record on its first line, and more lines after, is read a line at a time.

    The path of each key that Muster does not know is added to `unknown`.
    """
    unknown = [] if unknown is None else unknown
    with reading(source):
        file = as_utf_8(file, source)
    lines = numbered_lines(file, source)
    number, first = next(lines, (0, b""))
    if first.lstrip().startswith(b"{") and first.rstrip().endswith(b"}"):
        second = next(lines, None)
        if second or is_jsonl(source):
            return one_a_line(chain([(number, first)], [second] if second else [], lines), source, unknown)
    if not first and is_jsonl(source):
        return []
    # It grows in place, since joining the first line to the rest would take twice the room.
    data = bytearray(b"\n" * (number - 1) + first)
    with reading(source), closing(lines):
        while not file.closed and len(data) <= MOST_BYTES and (block := file.read(BLOCK)):
            data += block
    if len(data) > MOST_BYTES:
        raise too_large(source)
    return decode(data, source, unknown)


def is_jsonl(name: str) -> bool:
    return name.lower().endswith(".jsonl")


def one_a_line(lines: Iterable[tuple[int, bytes]], source: str, unknown: list[str]) -> Iterator[Saved]:
    for number, text in lines:
        # A lone CR ends a line too.
        for line in filter(bytes.strip, text.splitlines()):
            yield from as_list(decode(line, f"{source}, line {number}", unknown))


def as_utf_8(file: BinaryIO, source: str) -> BinaryIO:
    """UTF-8 goes to the decoder as it is, since making text of a large save would take more than decoding it."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    encoding = json.detect_encoding(buffered.peek(4)[:4])
    if encoding.startswith("utf-8"):
        buffered.read(len(codecs.BOM_UTF8) if encoding == "utf-8-sig" else 0)
        return buffered
    with buffered:
        data = buffered.read(2 * MOST_BYTES + 1)
    if len(data) > 2 * MOST_BYTES:
        raise too_large(source)
    return io.BytesIO(data.decode(encoding).encode())


def numbered_lines(file: BinaryIO, source: str) -> Generator[tuple[int, bytes], None, None]:
    with reading(source), file:
        for number, line in enumerate(iter(lambda: file.readline(MOST_BYTES + 1), b""), 1):
            if len(line) > MOST_BYTES:
                raise too_large(source)
            if not line.isspace():
                yield number, line


def too_large(source: str) -> MusterError:
    return MusterError(f"{source}: a JSON document may be {MOST_BYTES // 10**6} MB at most.", "file")


def only_one(saved: Opened, source: str) -> Saved:
    """The one record of a file, though it be in a list."""
    if not isinstance(saved, Iterable):
        return saved
    first = list(islice(saved, 2))
    if len(first) != 1:
        raise MusterError(
            f"{printable(source)} holds a list, but this works on one soldier, unit or campaign."
        )
    return first[0]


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
            if is_misread(document):
                raise msgspec.ValidationError
        except msgspec.ValidationError:
            document = convert(msgspec.json.decode(data), source, unknown)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise MusterError(f"{source}: {explain_syntax(data, str(error))}.", "file") from None
    except RecursionError:
        raise MusterError(f"{source}: nested far too deep to be a Muster save.", "file") from None
    for item in as_list(document):
        check_shape(item.rules, f"{source}: rules")
        if isinstance(item, Campaign):
            check_campaign(item, source)
            share_rules(item, source)
        if item.format != FORMAT:
            from muster.storage.old_formats import upgrade

            upgrade(item)
    return document


def is_misread(document: Document) -> bool:
    """Whether an older save has a key of its owner's that today's format gives a meaning."""
    older = [item for item in as_list(document) if item.format != FORMAT]
    if not older:
        return False
    from muster.storage.old_formats import has_later_keys

    return any(map(has_later_keys, older))


def share_rules(campaign: Campaign, source: str) -> None:
    """A file holds each set of rules once, but in memory everyone has theirs, so that they can be saved alone."""
    others, campaign.other_rules = campaign.other_rules, []
    check_shape(others, f"{source}: other_rules")
    for record in (*campaign.units, *campaign.everyone()) if others or campaign.rules else ():
        if SAME_AS not in record.rules:
            check_shape(record.rules, f"{source}: rules")
            record.rules = deep_copy(record.rules or campaign.rules)
        elif type(place := record.rules[SAME_AS]) is int and 0 <= place < len(others):
            record.rules = deep_copy(others[place])
        else:
            raise MusterError(
                f"{source}: the rules of {quoted(record.name)} are not among other_rules.", "file"
            )


def convert(plain: Any, source: str, unknown: list[str]) -> Document:
    """The slower way, for a save that is older, has keys of its owner's, or is damaged."""
    from muster.storage.old_formats import migrate

    if isinstance(plain, list):
        for index, item in enumerate(plain):
            migrate(item, unknown, f"[{index}].")
    else:
        migrate(plain, unknown)
    try:
        document: Document = msgspec.convert(plain, Document)
    except msgspec.ValidationError:
        drop_unknown(plain, document_type(), "", unknown)
        try:
            document = msgspec.convert(plain, Document)
        except msgspec.ValidationError as error:
            raise save_error(plain, str(error), source) from None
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


def save_error(plain: Any, error: str, source: str) -> MusterError:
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


@cache
def document_type() -> inspect.Type:
    return inspect.type_info(Document)


def drop_unknown(value: object, expected: inspect.Type, path: str, unknown: list[str]) -> None:
    """Remove from plain JSON each key that its type lacks, and add its path to `unknown`."""
    if not isinstance(value, dict | list):
        return
    match expected, value:
        case inspect.Metadata(), _:
            drop_unknown(value, expected.type, path, unknown)
        case inspect.UnionType(), _:
            for each in expected.types:
                drop_unknown(value, each, path, unknown)
        case inspect.CollectionType(), list():
            for index, item in enumerate(value):
                drop_unknown(item, expected.item_type, f"{path}[{index}]", unknown)
        case inspect.DictType(), dict():
            for key, item in value.items():
                drop_unknown(item, expected.value_type, f"{path}.{key}", unknown)
        case inspect.StructType(), dict() if expected.tag in (None, value.get("kind")):
            fields = {field.encode_name: field.type for field in expected.fields}
            for key in list(value):
                if key in fields:
                    drop_unknown(value[key], fields[key], f"{path}.{key}", unknown)
                elif key != expected.tag_field:
                    unknown.append(f"{path}.{key}".lstrip("."))
                    del value[key]
