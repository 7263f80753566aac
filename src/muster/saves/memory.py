"""Keeping the last large save in memory, since decoding it again would be most of each page's time."""

from typing import NamedTuple

from muster.saves.contents import Contents
from muster.saves.document import Document
from muster.saves.reading import is_jsonl, read_bytes

# A smaller save is quick to read, and must not push a large one out.
LARGE = 1_000_000


class Decoded(NamedTuple):
    """`unknown` has the path of each key that Muster does not know."""

    saved: Document
    unknown: list[str]


class Memory:
    """A save is known by the digest of its bytes, so a change made elsewhere is never missed.

    Its records are shared among all who read it, so nobody may change one in place.
    """

    def __init__(self) -> None:
        self.last: dict[tuple[str, bool], Decoded] = {}

    def read(self, contents: Contents, source: str) -> Decoded:
        if known := self.last.get((contents.digest, is_jsonl(source))):
            return known
        data, unknown = contents.data or b"", list[str]()
        if len(data) >= LARGE:
            # Two large saves at once would take twice the room.
            self.last = {}
        read = Decoded(read_bytes(data, source, unknown), unknown)
        self.keep(read, contents.digest, len(data), source)
        return read

    def keep(self, read: Decoded, digest: str, size: int, source: str) -> None:
        if size >= LARGE:
            self.last = {(digest, is_jsonl(source)): read}
