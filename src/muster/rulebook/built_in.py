"""The built-in tables, from the TOML files that come with Muster."""

import os
from contextlib import suppress
from functools import cache
from importlib import import_module

import msgspec

from muster.rulebook.entry import Document
from muster.rulebook.sections import SECTIONS

# The sheets of the two games, which every command reads.
SHEETS = ("martel", "marines")
PREFACE = """\
# House rules for Muster. Use them with --rules FILE, and test them with `muster rules --check FILE`.
#
# As it stands this file changes nothing: it is every built-in table. Change what you like, and delete
# the rest if you wish. Whatever a file leaves out keeps its built-in value.
"""


def built_in_path(name: str) -> str:
    package = import_module(SECTIONS[name].package if name in SECTIONS else "muster.rulebook")
    return os.path.join(package.__path__[0], f"{name}.toml")


def built_in_text(name: str) -> str:
    with open(built_in_path(name), encoding="utf-8") as file:
        return file.read()


def exported_text() -> str:
    """Every built-in table, as a house-rules file to start from."""
    return "\n".join([PREFACE, *map(built_in_text, [*SHEETS, *SECTIONS])])


def built_in(name: str) -> Document:
    """A sheet or a section, as a copy that is the caller's to change."""
    document: Document = msgspec.json.decode(as_json(name))
    return document


@cache
def as_json(name: str) -> bytes:
    """Parsing TOML would be a quarter of `muster roll`, so the result is kept beside Python's own bytecode."""
    text = built_in_text(name)
    kept = os.path.join(os.path.dirname(built_in_path(name)), "__pycache__", f"{name}.msgpack")
    with suppress(OSError, msgspec.DecodeError), open(kept, "rb") as file:
        kept_text, parsed = msgspec.msgpack.decode(file.read(), type=tuple[str, bytes])
        if kept_text == text:
            return parsed
    import tomllib

    parsed = msgspec.json.encode(tomllib.loads(text))
    with suppress(OSError), open(kept, "wb") as draft:
        draft.write(msgspec.msgpack.encode((text, parsed)))
    return parsed
