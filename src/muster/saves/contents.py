"""A file's bytes, with the fingerprints that tell one state of it, and one save, from another."""

import os
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

import msgspec

from muster.records.unit import Unit
from muster.saves.document import MOST_BYTES, Document
from muster.saves.reading import Path, reading, too_large
from muster.text.quoting import shown_path


class Contents(NamedTuple):
    """A file that does not exist has no `data`, and an empty `digest`."""

    data: bytes | None
    digest: str


def contents_of(path: Path) -> Contents:
    data = bytes_of(path) if os.path.exists(path) else None
    return Contents(data, digest(data))


def bytes_of(path: Path, source: str | None = None) -> bytes:
    """`source` is what an error calls the file, if not its path."""
    source = source or shown_path(path)
    with reading(source), open(path, "rb") as file:
        if os.fstat(file.fileno()).st_size > MOST_BYTES:
            raise too_large(source)
        return file.read()


def digest(data: bytes | Iterable[bytes] | None) -> str:
    """Of a file's bytes, whole or in parts."""
    if data is None:
        return ""
    fingerprint = sha256()
    for part in [data] if isinstance(data, bytes) else data:
        fingerprint.update(part)
    return fingerprint.hexdigest()


def identity(saved: Document) -> str:
    """What tells a save from another, and outlasts its changes."""
    if isinstance(saved, list):
        return digest(identity(item).encode() for item in saved)
    if not isinstance(saved, Unit):
        return saved.id
    origin = min((person.id for person in saved.everyone()), default="") if saved.seed is None else saved.seed
    raised_as = [origin, saved.size, saved.branch, saved.experience, saved.veterans, saved.rules]
    return digest(msgspec.json.encode(raised_as, order="sorted"))
