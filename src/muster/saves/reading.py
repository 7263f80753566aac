"""Opening a save from its stored character and log. Nothing here replays it or needs its house rules."""

import codecs
import io
import json
import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import BinaryIO

from muster.errors import MusterError
from muster.saves.decoding import as_list, decode
from muster.saves.document import MOST_BYTES, Document, Opened, Saved
from muster.text.quoting import printable, quoted, shown_path

Path = str | os.PathLike[str]

BLOCK = 1_000_000
SUFFIXES = (".json", ".jsonl")


def load(path: Path) -> Document:
    """Open a save of any released format.

    Args:
        path: A JSON or JSON-lines file that Muster saved.

    Returns:
        A life, a Marine or a unit, or a list if the file holds a list or is one a line.

    Raises:
        MusterError: The file cannot be read or is no save. The message names the place.
    """
    return whole(open_save(path))


def whole(opened: Opened) -> Document:
    return opened if isinstance(opened, Saved) else list(opened)


def open_save(path: Path, unknown: list[str] | None = None) -> Opened:
    source = shown_path(path)
    with reading(source):
        file = open(path, "rb")  # noqa: SIM115 - read_save closes it, perhaps after many lines
    return read_save(file, source, unknown)


def read_bytes(data: bytes, source: str, unknown: list[str] | None = None) -> Document:
    return whole(read_save(io.BytesIO(data), source, unknown))


def check_known(path: Path) -> None:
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
            "is left as it is. Remove the key, or save under another name. `muster edit --note` keeps a note.",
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
        raise MusterError(f"{printable(source)} holds a list, but this works on one soldier or unit.")
    return first[0]
