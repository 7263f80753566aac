"""The built-in tables, from the TOML files that come with Muster."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import msgspec

from muster.rules.toml_reader import TomlTable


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
    "biography": OptionalSection("flavour", "The sentences of biographies"),
    "specialties": OptionalSection("flavour", "The kinds that a general skill may be of"),
    "kit": OptionalSection("flavour", "What each post carries"),
    "roles": OptionalSection("wants", "Roles and adjectives that a want can name"),
    "units": OptionalSection("rules", "Muster's own organisations"),
    "glossary": OptionalSection("rules", "What the game's words mean"),
}
FOLDER = os.path.dirname(__file__)
# The career sheet that is in force unless the rules name another `base`.
DEFAULT_SHEET = "martel"
# The `base` of a sheet that stands alone.
ALONE = "none"
PREFACE = """\
# House rules for Muster. Use them with --rules FILE, and test them with `muster rules --check FILE`.
#
# As it stands this file changes nothing: it is every built-in table. Change what you like, and delete
# the rest if you wish. Whatever a file leaves out keeps its built-in value.
#
# To make a sheet of your own from it, put the line  base = "none"  before everything else.
"""


@cache
def shipped() -> list[str]:
    """The names of the sheets and house rules that come with Muster."""
    files = sorted(os.listdir(os.path.join(FOLDER, "shipped")))
    return [DEFAULT_SHEET, *(file.removesuffix(".toml") for file in files if file.endswith(".toml"))]


def about_shipped(name: str) -> str:
    """The comment that its file begins with."""
    return built_in_text(name).partition("\n")[0].lstrip("# ")


def built_in_path(name: str) -> str:
    if name in SECTIONS:
        return os.path.join(os.path.dirname(FOLDER), SECTIONS[name].folder, f"{name}.toml")
    return os.path.join(FOLDER, *([] if name in (DEFAULT_SHEET, "marines") else ["shipped"]), f"{name}.toml")


def built_in_text(name: str) -> str:
    with open(built_in_path(name), encoding="utf-8") as file:
        return file.read()


def exported_text(name: str = DEFAULT_SHEET) -> str:
    """What Muster ships under a name, as a file to start from. For the default sheet that is every table."""
    if name != DEFAULT_SHEET:
        return built_in_text(name)
    return "\n".join([PREFACE, *map(built_in_text, [DEFAULT_SHEET, "marines", *SECTIONS])])


def built_in(name: str) -> TomlTable:
    """A sheet or a section, as a copy that is the caller's to change."""
    document: TomlTable = msgspec.json.decode(as_json(name))
    return document


@cache
def as_json(name: str) -> bytes:
    text = built_in_text(name)

    def parse() -> TomlTable:
        import tomllib

        return tomllib.loads(text)

    return cached_json(built_in_path(name), text, parse)


def settled(name: str, read: Callable[[], TomlTable], made_for: str = "") -> TomlTable:
    """A copy of tables in their one written form, which `read` finds, and which house rules are compared with.

    `made_for` stands for whatever else they depend on than Muster's own files.
    """
    path = os.path.join(FOLDER, f"{name}.settled")
    document: TomlTable = msgspec.json.decode(cached_json(path, sources() + made_for, read))
    return document


@cache
def sources() -> str:
    """Settled tables depend on the readers as well as on the TOML."""
    package = os.path.dirname(FOLDER)
    folders = [os.path.join(package, folder) for folder in ("rules", "rules/shipped", "flavour", "wants")]
    files = [file for folder in folders for file in os.scandir(folder) if file.is_file()]
    return "\n".join(sorted(f"{file.name} {file.stat().st_mtime_ns}" for file in files))


def cached_json(path: str, source: str, make: Callable[[], TomlTable]) -> bytes:
    """What `make` gives, as JSON. It is kept beside Python's own bytecode for as long as `source` is the same.

    Parsing and reading the built-in tables would otherwise be a third of `muster roll`.
    """
    folder, name = os.path.split(path)
    folder = folder.removesuffix(os.sep + "shipped")
    store = os.path.join(folder, "__pycache__", f"{name}.msgpack")
    with suppress(OSError, msgspec.DecodeError), open(store, "rb") as old:
        old_source, document = msgspec.msgpack.decode(old.read(), type=tuple[str, bytes])
        if old_source == source:
            return document
    document = msgspec.json.encode(make())
    # Another process may be keeping something else under this name.
    draft = f"{store}.{os.urandom(6).hex()}"
    with suppress(OSError):
        with open(draft, "wb") as new:
            new.write(msgspec.msgpack.encode((source, document)))
        os.replace(draft, store)
    return document
