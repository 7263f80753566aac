"""Reading the table of roles and adjectives, each of which stands for a want."""

from __future__ import annotations

import os
import tomllib
from functools import cache
from typing import TYPE_CHECKING

from muster.errors import MusterError
from muster.spelling import fold
from muster.wants.conditions import read_condition
from muster.wants.prose.lexicon import Lexicon
from muster.wants.prose.needs import written
from muster.wants.prose.translating import role_needs

if TYPE_CHECKING:
    from muster.rules.entry import Entry
    from muster.rules.rulebook import Rules


MOST_ROLES = 1000
LONGEST_WANT = 200


def read_roles(entry: Entry, rules: Rules) -> dict[str, str]:
    """Each role's want, by its name."""
    entries = entry.named(MOST_ROLES, as_slugs=False)
    roles = {name: want.text(LONGEST_WANT) for name, want in entries.items()}
    # A built-in role that house rules have spoilt, as by renaming a branch, is refused only when it is used.
    changed = [name for name, want in roles.items() if want != built_in_roles().get(name)]
    if changed:
        lexicon = Lexicon(rules.words, roles)
        for name in changed:
            if fault := fault_in(name, lexicon):
                entries[name].complain(fault)
    return roles


@cache
def built_in_roles() -> dict[str, str]:
    with open(os.path.join(os.path.dirname(__file__), "roles.toml"), "rb") as file:
        roles: dict[str, str] = tomllib.load(file)["roles"]
    return roles


def fault_in(name: str, lexicon: Lexicon) -> str | None:
    """Why a role cannot be used under the lexicon's rules, if it cannot."""
    if lexicon.terms[fold(name)][0].kind != "role":
        return "This word already means something else. Give the role another name."
    try:
        needs = role_needs(name, lexicon)
        for condition in needs:
            read_condition(written(condition), lexicon.words)
    except MusterError as error:
        return str(error)
    return None if needs else "A role needs at least one condition."
