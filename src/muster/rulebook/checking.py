"""Checking a house-rules file through and through."""

from collections.abc import Mapping
from typing import NamedTuple

from muster.rulebook.house_file import read_toml
from muster.rulebook.problems import Problem
from muster.rulebook.reach import unreachable
from muster.rulebook.rules import Rules
from muster.rulebook.sections import SECTIONS
from muster.rulebook.surprises import surprises


class Checked(NamedTuple):
    """`doubts` are no mistakes: another tech level or a referee's order may reach a row that no throw does."""

    rules: Rules
    doubts: list[Problem]


def check_rules(
    toml: bytes, source: str, options: Mapping[str, object] | None = None, over: Rules | None = None
) -> Checked:
    """Read every section, even those that the file leaves alone: they must still work under it.

    The file is laid over the rules `over`, or else the built-in ones, and `options` are set last.
    """
    house = read_toml(toml, source)
    rules = Rules(house, source, over).with_options(**(options or {}))
    rules.document_with(SECTIONS)
    return Checked(rules, [*unreachable(house, rules), *surprises(rules)])
