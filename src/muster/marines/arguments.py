"""Checking a Marine's attributes and dice, as a user gives them."""

import re
from collections.abc import Sequence

from muster.records.marine import ATTRIBUTES
from muster.rulebook.rules import Rules
from muster.text.matching import one_of
from muster.text.numbers import whole_number


def read_attributes(attributes: dict[str, int | None], rules: Rules) -> dict[str, int]:
    dice = rules.marines.attribute_dice
    return {
        one_of(name, ATTRIBUTES, "attribute"): whole_number(value, dice, dice * 10, name.capitalize(), name)
        for name, value in attributes.items()
        if value is not None
    }


def read_dice(dice: Sequence[int] | str) -> list[int]:
    """A list of faces, or text such as "5,8"."""
    if isinstance(dice, str):
        faces: Sequence[object] = [
            int(face) if re.fullmatch("[0-9]{1,9}", face) else face for face in re.findall(r"[^\s,]+", dice)
        ]
    else:
        faces = dice if isinstance(dice, list | tuple) else [dice]
    return [whole_number(face, 1, 10, f"Die {place}", "dice") for place, face in enumerate(faces, 1)]
