"""Reading a rules document place by place, gathering its mistakes so that one error reports them all."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, TypeVar

from muster.english import listed, plural
from muster.errors import MusterError, is_control, printable, quoted
from muster.spelling import fold, look_up, nearest, slug, suggestion, with_plain_minus

# The way to a place in a document: a key for each table, and an index for a list.
Keys = tuple[str | int, ...]

ROW = re.compile(r"-?[0-9]{1,3}")
MISSING = "this is missing."
MOST_PROBLEMS = 50
MOST_DEPTH = 12


class TooManyProblems(Exception):
    pass


class Problem(NamedTuple):
    keys: Keys
    message: str

    @property
    def path(self) -> str | None:
        """As in "branches.cavalry.mos.3". A list's items count from 1."""
        return ".".join(key if isinstance(key, str) else str(key + 1) for key in self.keys) or None

    def __str__(self) -> str:
        if not self.keys:
            return self.message
        # The message follows a colon, so it loses its capital, unless it begins with a name such as STR.
        first = self.message[:1] if re.match(r"[A-Z][A-Z0-9]", self.message) else self.message[:1].lower()
        return f"{place_in_words(self.keys)}: {first}{self.message[1:]}"


class RulesError(MusterError):
    """Mistakes in house rules, one a line. `problems` holds each, and `path` is the place of the first."""

    problems: list[Problem]


def place_in_words(keys: Keys) -> str:
    place = ""
    for key in keys:
        if isinstance(key, int):
            place += f", item {key + 1}"
        else:
            place += f", row {key}" if ROW.fullmatch(key) else f".{printable(key[:60])}"
    return place.lstrip("., ")


def rules_error(source: str, problems: list[Problem], built_in: Mapping[str, Any]) -> RulesError:
    more = ["There may be more."] if len(problems) >= MOST_PROBLEMS else []
    problems = with_misspellings(problems[:MOST_PROBLEMS], built_in)
    lines = [f"{source}: {problem}" if source else str(problem) for problem in problems]
    error = RulesError("\n".join(lines + more), "rules", problems[0].path)
    error.problems = problems
    return error


def with_misspellings(problems: list[Problem], built_in: Mapping[str, Any]) -> list[Problem]:
    """A misspelt key reads as a new entry with most of its parts missing. That is one mistake, not many."""
    for problem in problems:
        if problem.message == MISSING and (misspelt := misspelling(problem.keys[:-1], built_in)):
            others = [each for each in problems if each.keys[: len(misspelt.keys)] != misspelt.keys]
            return [misspelt, *with_misspellings(others, built_in)]
    return problems


def misspelling(keys: Keys, table: Any) -> Problem | None:
    for depth, key in enumerate(keys):
        if not isinstance(table, dict):
            break
        if key not in table:
            if near := nearest(str(key), table):
                like = f', or like = "{near[0]}"' if keys[:depth] == ("branches",) else ""
                meant = listed([quoted(name) for name in near])
                message = f"unknown key. Did you mean {meant}? A new one needs every part{like}."
                return Problem(keys[: depth + 1], message)
            break
        table = table[key]
    return None


def too_deep(source: str) -> MusterError:
    return MusterError(f"{source}: nested more than {MOST_DEPTH} deep, which no rules file needs.", "rules")


TomlTable = dict[str, Any]
Read = TypeVar("Read")

NUMBER = re.compile(r"\s*(?:cr\s*)?([+-]?(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15}))\s*", re.IGNORECASE)
LETTER_OR_DIGIT = re.compile(r"[^\W_]")
FLAGS = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}
# A lone value stands for a table that begins with one of these.
MAIN_KEYS = ("title", "name", "throw", "roll", "right", "about")
DECLARE = {
    "skill": " A new one needs a line under [skills].",
    "benefit": " A new one needs a line under [possessions] or [skills].",
}


class Entry:
    """A reader that meets a mistake notes it and returns a stand-in, so that reading goes on.

    One that succeeds settles the value in its one written form, so that `7` and `"7+"` compare equal.
    """

    def __init__(self, holder: Any, key: Any, problems: list[Problem], parent: Entry | None = None) -> None:
        self.holder = holder
        self.key = key
        self.parent = parent
        self.problems = problems
        # One mistake is enough for a place and all beneath it.
        self.quiet: bool = parent is not None and parent.quiet

    @staticmethod
    def root(document: TomlTable, problems: list[Problem]) -> Entry:
        return Entry([document], 0, problems)

    @property
    def keys(self) -> Keys:
        return (*self.parent.keys, self.key) if self.parent else ()

    @property
    def value(self) -> Any:
        return self.holder[self.key]

    def settle(self, value: Read) -> Read:
        self.holder[self.key] = value
        return value

    def complain(self, message: str) -> None:
        problem = Problem(self.keys, message)
        if not self.quiet and problem not in self.problems:
            self.problems.append(problem)
            if len(self.problems) >= MOST_PROBLEMS:
                raise TooManyProblems
        self.quiet = True

    def expected(self, what: str) -> None:
        self.complain(f"found {quoted(self.value)}, but this takes {what}.")

    def child(self, key: str, holder: Any = None) -> Entry:
        return Entry(self.holder[self.key] if holder is None else holder, key, self.problems, self)

    def contents(self) -> TomlTable:
        value = self.holder[self.key]
        if isinstance(value, dict):
            return value
        self.expected("a table")
        return self.settle({})

    def __getitem__(self, key: str) -> Entry:
        contents = self.contents()
        if key in contents:
            return Entry(contents, key, self.problems, self)
        missing = self.child(key, {key: None})
        missing.complain(MISSING)
        return missing

    def get(self, key: str, default: object) -> Entry:
        self.contents().setdefault(key, default)
        return self.child(key)

    def given(self, key: str) -> Entry | None:
        """Unlike `get`, this writes no default, so a key that is left out never counts as a house rule."""
        return self.child(key) if key in self.contents() else None

    def is_set(self, key: str) -> bool:
        return key in self.contents() and self.child(key).flag()

    def table(self, *keys: str) -> Entry:
        """A table with only these keys. A lone value stands for the first: `enlistment = "6+"`."""
        if keys[0] in MAIN_KEYS and isinstance(self.value, str | int):
            self.settle({keys[0]: self.value})
        if self.contents().keys() <= set(keys):
            return self
        known = {fold(key): key for key in keys}
        return self.rekeyed(
            lambda key: known.get(fold(key)), lambda key: f"unknown key. {suggestion(key, keys)}"
        )

    def rekeyed(self, rename: Callable[[str], str | None], complaint: Callable[[str], str]) -> Entry:
        """A table whose keys are put in their one written form. `rename` gives None for a bad one."""
        renamed: TomlTable = {}
        for key, value in self.contents().items():
            name = rename(key)
            if name is None:
                self.child(key).complain(complaint(key))
            elif name in renamed:
                self.child(key).complain(f"this repeats {quoted(name)}.")
            else:
                renamed[name] = value
        self.settle(renamed)
        return self

    def named(self, most: int, as_slugs: bool = True, beside: tuple[str, ...] = ()) -> dict[str, Entry]:
        """A table whose keys are the file's to choose, but for any fixed ones that they stand `beside`."""

        def rename(key: str) -> str | None:
            return (slug(key) if as_slugs else key.strip()) if is_name(key, 60) else None

        self.rekeyed(
            rename, lambda key: "a name takes 1 to 60 characters, with a letter or digit among them."
        )
        keys = [key for key in self.value if key not in beside]
        if len(keys) > most:
            self.complain(f"found {len(keys):,} entries, but the limit is {most}.")
        return {key: self.child(key) for key in keys[:most]}

    def some(self, most: int) -> dict[str, Entry]:
        """Like `named`, for a table that cells choose from. An empty one gets a stand-in."""
        return self.named(most) or {"?": self["?"]}

    def items(self, most: int) -> list[Entry]:
        if isinstance(self.value, str):
            self.settle([self.value])
        if not isinstance(self.value, list) or len(self.value) > most:
            self.expected(f"a list of up to {most}")
            return []
        return [Entry(self.value, place, self.problems, self) for place in range(len(self.value))]

    def texts(self, most: int, longest: int = 60) -> list[str]:
        """A list of up to `most` lines of text."""
        return [item.text(longest) for item in self.items(most)]

    def rows(self, first: int, last: int, reach: int = 0) -> list[Entry]:
        """A column with rows first..last, keyed or as a list. It may go on as far as the roll can reach."""
        if isinstance(self.value, list):
            found, needed = len(self.value), last - first + 1
            if found != needed:
                self.complain(
                    f"found {plural(found, 'row')}, but this column has {needed}: {first} to {last}."
                )
            self.settle({str(row): cell for row, cell in enumerate(self.value[:100], first)})
        elif not isinstance(self.value, dict):
            self.expected("a list in square brackets, or a table of numbered rows")
        top = min(max(last, reach), 99)
        printed = [str(row) for row in range(first, last + 1)]
        if list(self.contents()) == printed:
            return [self.child(row) for row in printed]
        self.rekeyed(
            lambda key: str(int(key)) if ROW.fullmatch(key) and first <= int(key) <= top else None,
            lambda key: f"no roll reads this row. Each key here is one total, from {first} to {top}.",
        )
        return [self[str(row)] for row in range(first, max([last, *map(int, self.value)]) + 1)]

    def number(self, low: int, high: int) -> int:
        value = self.value
        if isinstance(value, str) and (match := NUMBER.fullmatch(with_plain_minus(value))):
            value = int(match[1].replace(",", ""))
        if isinstance(value, int) and not isinstance(value, bool) and low <= value <= high:
            return self.settle(value)
        self.expected(f"a whole number from {low:,} to {high:,}")
        return max(low, min(high, 1))

    def flag(self) -> bool:
        value = FLAGS.get(fold(self.value)) if isinstance(self.value, str) else self.value
        if isinstance(value, bool):
            return self.settle(value)
        self.expected("true or false")
        return False

    def text(self, most: int = 60) -> str:
        if isinstance(self.value, str) and is_name(self.value, most):
            return self.settle(self.value.strip())
        self.expected(f"one line of text, up to {most} characters")
        return "?"

    def pick(self, keys: Mapping[str, str], what: str) -> str:
        """The key that this value names. `keys` maps each name to its key, and is never empty."""
        if isinstance(self.value, str) and self.value in keys:
            return self.settle(keys[self.value])
        try:
            return self.settle(look_up(self.value, keys, what))
        except MusterError as error:
            self.complain(f"{error}{DECLARE.get(what, '')}")
            return next(iter(keys.values()))

    def one_of(self, names: Collection[str], what: str = "value") -> str:
        if isinstance(self.value, str) and self.value in names:
            return self.value
        return self.pick({name: name for name in names}, what)

    def says(self, word: str) -> bool:
        if isinstance(self.value, str) and fold(self.value) == fold(word):
            self.settle(word)
            return True
        return False


def at(document: TomlTable, keys: Keys) -> TomlTable:
    """What is at a place, or an empty table if nothing is."""
    for key in keys:
        document = document.get(str(key), {})
    return document


def is_name(text: str, most: int) -> bool:
    printable = text.isprintable() or not any(map(is_control, text))
    return len(text) <= most and printable and LETTER_OR_DIGIT.search(text) is not None
