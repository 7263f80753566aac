"""The built-in tables, from the TOML files that come with Muster."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module

import msgspec

from muster.rules.entry import TomlTable
from muster.rules.sections import SECTIONS

# The sheets of the two games, which every command reads.
SHEETS = ("martel", "marines")
PREFACE = """\
# House rules for Muster. Use them with --rules FILE, and test them with `muster rules --check FILE`.
#
# As it stands this file changes nothing: it is every built-in table. Change what you like, and delete
# the rest if you wish. Whatever a file leaves out keeps its built-in value.
"""


def built_in_path(name: str) -> str:
    package = import_module(SECTIONS[name].package if name in SECTIONS else "muster.rules")
    return os.path.join(package.__path__[0], f"{name}.toml")


def built_in_text(name: str) -> str:
    with open(built_in_path(name), encoding="utf-8") as file:
        return file.read()


def exported_text() -> str:
    """Every built-in table, as a house-rules file to start from."""
    return "\n".join([PREFACE, *map(built_in_text, [*SHEETS, *SECTIONS])])


def built_in(name: str) -> TomlTable:
    """A sheet or a section, as a copy that is the caller's to change."""
    document: TomlTable = msgspec.json.decode(as_json(name))
    return document


@cache
def as_json(name: str) -> bytes:
    text = built_in_text(name)
    return cached_json(built_in_path(name), text, lambda: parsed(text))


def parsed(text: str) -> TomlTable:
    import tomllib

    return tomllib.loads(text)


def settled_sheets(read: Callable[[], TomlTable]) -> TomlTable:
    """The sheets in their one written form, which `read` finds, and which house rules are compared with."""
    folder = os.path.dirname(__file__)
    # The result depends on the readers as well as on the tables, and both are in this folder.
    files = sorted(f"{file.name} {file.stat().st_mtime_ns}" for file in os.scandir(folder) if file.is_file())
    document: TomlTable = msgspec.json.decode(
        cached_json(os.path.join(folder, "settled"), "\n".join(files), read)
    )
    return document


def cached_json(path: str, source: str, make: Callable[[], TomlTable]) -> bytes:
    """What `make` gives, as JSON. It is kept beside Python's own bytecode for as long as `source` is the same.

    Parsing and reading the built-in tables would otherwise be a third of `muster roll`.
    """
    folder, name = os.path.split(path)
    store = os.path.join(folder, "__pycache__", f"{name}.msgpack")
    with suppress(OSError, msgspec.DecodeError), open(store, "rb") as old:
        old_source, document = msgspec.msgpack.decode(old.read(), type=tuple[str, bytes])
        if old_source == source:
            return document
    document = msgspec.json.encode(make())
    with suppress(OSError), open(store, "wb") as new:
        new.write(msgspec.msgpack.encode((source, document)))
    return document
