"""Checking a role, which stands for a want."""

from __future__ import annotations

from muster.errors import MusterError
from muster.spelling import fold
from muster.wants.conditions import read_condition
from muster.wants.prose.lexicon import Lexicon
from muster.wants.prose.needs import written
from muster.wants.prose.translating import role_needs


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
