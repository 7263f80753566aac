"""The built-in tables, from the TOML files that come with Muster."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import msgspec

from muster.rules.entry import TomlTable


class OptionalSection(NamedTuple):
    """A part of the rules that costs nothing until it is used. Its TOML file is in `folder`, under its key."""

    folder: str
    about: str


# By key in a rules file. A section comes after any that its reader in `sections.py` uses.
SECTIONS = {
    "setting": OptionalSection("flavour", "The calendar, and the names of actions"),
    "names": OptionalSection("flavour", "Given and family names"),
    "looks": OptionalSection("flavour", "Builds and features"),
    "manners": OptionalSection("flavour", "How people behave"),
    "motives": OptionalSection("flavour", "What people are after"),
    "hooks": OptionalSection("flavour", "The starts of adventures"),
    "callsigns": OptionalSection("flavour", "Nicknames"),
    "specialties": OptionalSection("flavour", "Kinds of gun, blade and vehicle"),
    "kit": OptionalSection("flavour", "What each post carries"),
    "roles": OptionalSection("wants", "Roles and adjectives that a want can name"),
    "units": OptionalSection("rules", "Muster's own organisations"),
}
# The sheets of the two games, which every command reads.
SHEETS = ("martel", "marines")
PREFACE = """\
# House rules for Muster. Use them with --rules FILE, and test them with `muster rules --check FILE`.
#
# As it stands this file changes nothing: it is every built-in table. Change what you like, and delete
# the rest if you wish. Whatever a file leaves out keeps its built-in value.
"""


def built_in_path(name: str) -> str:
    folder = SECTIONS[name].folder if name in SECTIONS else "rules"
    return os.path.join(os.path.dirname(os.path.dirname(__file__)), folder, f"{name}.toml")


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
