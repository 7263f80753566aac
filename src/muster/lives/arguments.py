"""Checking the arguments that many features share: seeds, names, UPPs and fixed choices."""

import os
import re
from collections.abc import Mapping, Sequence

from muster.engine.sheet import choices
from muster.engine.sheet.tables import Tables
from muster.errors import MusterError
from muster.records.base import Seed
from muster.rulebook.entry import keys_by_name
from muster.text.matching import look_up, one_of
from muster.text.quoting import printable, quoted

Choose = Mapping[str, str | Sequence[str]]

MOST_CHARACTERS = 200


def read_text(text: object, what: str) -> str:
    if not isinstance(text, str) or not 0 < len(text.strip()) <= MOST_CHARACTERS:
        raise MusterError(f"A {what} takes 1 to {MOST_CHARACTERS} characters, not {quoted(text)}.", what)
    return printable(text.strip())


def read_name(name: str | None) -> str | None:
    return None if name is None else read_text(name, "name")


def read_seed(seed: Seed | None) -> Seed:
    """Any number or word; 7 and "7" are one seed. With none, a fresh one short enough to type."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) % 10**9
    text = read_text(
        str(seed) if isinstance(seed, int | float) and abs(seed) < 10**MOST_CHARACTERS else seed, "seed"
    )
    # Longer numbers stay text, since JavaScript would round them.
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", text) else text


def read_upp(upp: str | None) -> list[int]:
    """Six digits, as in "7A6894" or "7A6-894", or six numbers, as in "7 10 6 8 9 4"."""
    if upp is None:
        return []
    parts = re.findall(r"[^\s,/\u2013-]+", upp[:100].upper()) if isinstance(upp, str) else []
    levels = parts if len(parts) == 6 else list("".join(parts))
    # "7 10 6 8 9" is five numbers, not the digits 7, 1, 0, 6, 8 and 9.
    is_clear = len(parts) == 6 or len(parts) == 1 or [len(part) for part in parts] == [3, 3]
    if (
        not is_clear
        or len(levels) != 6
        or not all(re.fullmatch("[1-9A-F]|1[0-5]", level) for level in levels)
    ):
        raise MusterError(
            'A UPP is six characters, each 1-9 or A-F, such as "7A6894", '
            f"or six numbers from 1 to 15, not {quoted(upp)}.",
            "upp",
        )
    return [int(level, 10 if len(level) == 2 else 16) for level in levels]


def read_choose(choose: Choose | None, tables: Tables) -> dict[str, list[str]]:
    fixed: dict[str, list[str]] = {}
    if choose is not None and not isinstance(choose, Mapping):
        raise MusterError(
            f'choose= takes a dict such as {{"branch": ["cavalry"]}}, not {quoted(choose)}.', "choose"
        )
    for typed, options in (choose or {}).items():
        kind = one_of(typed, choices.KINDS, "choice", "choose")
        lists = [tables.choices[choices.KINDS.index(kind)]]
        if kind == "assignment":
            lists.append(tables.guards.ladder.aide_choice)
        titles = {key: title for each in lists for key, title in zip(each.options, each.titles, strict=True)}
        for option in options if isinstance(options, list | tuple) else [options]:
            fixed.setdefault(kind, []).append(
                look_up(option, keys_by_name(titles), f"{kind} option", "choose")
            )
    return fixed
