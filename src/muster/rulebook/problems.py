"""The mistakes in a rules document, and the error that reports them all at once."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from muster.errors import MusterError
from muster.text.english import listed
from muster.text.matching import nearest
from muster.text.quoting import printable, quoted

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


def refusal(source: str, problems: list[Problem], built_in: Mapping[str, Any]) -> RulesError:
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
