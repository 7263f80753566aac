"""The rules in force: the built-in tables of both games, with any house rules laid over them."""

from __future__ import annotations

import io
import os
import re
import tomllib
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import msgspec

from muster.engine.facts import TERM_YEARS
from muster.errors import MusterError
from muster.rulebook.entry import MOST_PROBLEMS, Document, Entry, TooManyProblems
from muster.rulebook.marines import MarineTables
from muster.rulebook.martel import OPTIONS, read_martel
from muster.rulebook.overlay import changes, copied, difference, lay_over, written
from muster.text.matching import fold, slug
from muster.text.quoting import printable, quoted, shown_path

if TYPE_CHECKING:
    from muster.rulebook.organisations import Organisations

MOST_BYTES = 1_000_000
MOST_DEPTH = 12


def built_in_text(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), f"{name}.toml"), encoding="utf-8") as file:
        return file.read()


@cache
def built_in(name: str) -> Document:
    return tomllib.loads(built_in_text(name))


class Rules:
    """`document` is every table in its one written form, and `house` is what differs from the built-in ones."""

    def __init__(self, layers: list[tuple[str, Document]], with_units: bool = False) -> None:
        self.document: Document = copied(built_in("martel") | built_in("marines"))
        # Organisations are slow to read, so they wait for the first unit unless a house rule touches them.
        self.with_units = with_units or any(fold(key) == "units" for _, layer in layers for key in layer)
        if self.with_units:
            self.document |= copied(built_in("units"))
        for source, layer in layers or [("", {})]:
            self.read(source, layer)
        self.house: Document = (
            difference(base_rules(self.with_units).document, self.document) if layers else {}
        )

    def read(self, source: str, layer: Document) -> None:
        problems: list[str] = []
        sections = [*built_in("martel"), "marines", "units"]
        check_shape(layer, source)
        with suppress(TooManyProblems):
            stray = [key for key in layer if slug(key) in OPTIONS and not isinstance(layer[key], dict)]
            problems += [f"{printable(key)}: an option belongs under [options]." for key in stray]
            lay_over(self.document, {key: layer[key] for key in layer if key not in stray}, problems)
            root = Entry(vars(self), "document", "", problems).table(*sections)
            self.tables, cells = read_martel(root)
            self.words, self.skills, self.possessions = cells.words, cells.skills, cells.possessions
            self.marines = MarineTables(root["marines"])
            if self.with_units:
                from muster.rulebook.organisations import Organisations

                self.organisations = Organisations(root["units"], self.tables, self.words, self.marines)
        if problems:
            more = ["There may be more."] if len(problems) >= MOST_PROBLEMS else []
            lines = [f"{source}: {problem}" if source else problem for problem in problems[:MOST_PROBLEMS]]
            raise MusterError("\n".join(lines + more), "rules")

    @cached_property
    def organisations(self) -> Organisations:
        return Rules([("", self.house)] if self.house else [], with_units=True).organisations

    @property
    def options(self) -> dict[str, Any]:
        return dict(self.document["options"])

    @property
    def last_year(self) -> int:
        """The most service years that a soldier within the term limit can have and still be serving."""
        return self.tables.options.max_terms * TERM_YEARS - 1

    def with_options(self, **options: object) -> Rules:
        return Rules([("", self.house), ("", {"options": options})]) if options else self

    def changes(self) -> list[str]:
        """A line for each thing that the house rules change."""
        return describe(self.house)


def describe(house: Document) -> list[str]:
    base = base_rules("units" in house).document
    return [
        f"{path} = {written(new)}" + ("" if old is None else f"  (was {written(old)})")
        for path, old, new in changes(house, base)
    ]


@cache
def base_rules(with_units: bool) -> Rules:
    return Rules([], with_units)


def in_force(rules: Rules | None) -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise MusterError(f"rules= takes what load_rules() returns, not {quoted(rules)}.", "rules")
    return rules or base_rules(False)


def stored_rules(house: Document) -> Rules:
    """The rules that a save was made under."""
    return rules_from_json(msgspec.json.encode(house)) if house else base_rules(False)


# Every life in a list carries the same house rules, and reading them costs more than a replay.
@lru_cache(maxsize=8)
def rules_from_json(house: bytes) -> Rules:
    return Rules([("The save's house rules", msgspec.json.decode(house))])


def check_shape(value: object, source: str, depth: int = 0) -> None:
    if depth > MOST_DEPTH:
        raise MusterError(
            f"{source}: nested more than {MOST_DEPTH} deep, which no rules file needs.", "rules"
        )
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            check_shape(item, source, depth + 1)


def read_file(path: str | os.PathLike[str], source: str) -> Document:
    try:
        with open(path, "rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise MusterError(f"{source}: a rules file may be 1 MB at most.", "rules")
        text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
        # The TOML reader takes minutes over a key of many thousand parts.
        if any(line.count(".") > 100 and not line.lstrip().startswith("#") for line in text.split("\n")):
            raise RecursionError
        return tomllib.loads(text)
    except OSError as error:
        raise MusterError(f"Cannot read {source}: {error.strerror}.", "rules") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise MusterError(
            f"{source}: line {line} is not UTF-8 text. Save the file as UTF-8.", "rules"
        ) from None
    except RecursionError:
        raise MusterError(
            f"{source}: nested more than {MOST_DEPTH} deep, which no rules file needs.", "rules"
        ) from None
    except ValueError as error:
        # Escapes show what the eye cannot: a no-break space, or a curly quote.
        place = re.search(r"at line (\d+)", str(error))
        shown = f" The line is: {ascii(text.split(chr(10))[int(place[1]) - 1][:100])[1:-1]}" if place else ""
        raise MusterError(
            f"{source}: not valid TOML: {printable(str(error)[:200])}.{shown}", "rules"
        ) from None


def load_rules(path: str | os.PathLike[str] | None = None, **options: object) -> Rules:
    """The built-in rules, under a house-rules file and then any options, as in `tech_level=9`."""
    layers = []
    if path is not None:
        source = shown_path(path)
        layers.append((source, read_file(path, source)))
    if options:
        layers.append(("", {"options": options}))
    return Rules(layers) if layers else base_rules(False)
