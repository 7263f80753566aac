"""The details that a person can have, as fields to edit."""

import re

from msgspec import Struct

from muster.details.pronouns import USUAL
from muster.details.specialties import specialties_of
from muster.errors import MusterError
from muster.records.details import SECRETS, Details
from muster.records.life import Life
from muster.records.person import Person
from muster.rulebook.rules import Rules
from muster.text.matching import fold, look_up
from muster.text.quoting import quoted

# The drawn parts that make up each line.
PARTS = {
    "callsign": ["callsign"],
    "look": ["build", "feature"],
    "manner": ["manner"],
    "motive": ["motive"],
    "hook": ["hook"],
}
OWNED = "owned "


class Field(Struct):
    """One detail that can be edited.

    Attributes:
        key: Its name, for `set_detail` and `redraw_detail`.
        value: What it is now, as text that `set_detail` takes.
        choices: The values on offer. A specialty must be one of them, and other pronouns can be typed.
        secret: Whether it is for the referee alone.
        redraws: Whether it can be drawn again.
    """

    key: str
    label: str
    value: str
    choices: list[str] = []
    secret: bool = False
    redraws: bool = True


def fields_of(person: Person, rules: Rules) -> list[Field]:
    """Every detail that this person can have, in the order of a sheet."""
    details, specialties = person.details or Details(), specialties_of(rules)
    fields = [Field("pronouns", "Pronouns", details.pronouns, list(USUAL), redraws=False)]
    fields += [Field(key, key.capitalize(), getattr(details, key), secret=key in SECRETS) for key in PARTS]
    if isinstance(person, Life):
        fields += [
            Field(skill, skill, details.specialties.get(skill, ""), specialties.choices(skill))
            for skill in person.character.skills
            if skill in specialties.tables
        ]
        fields += [
            Field(OWNED + thing, f"Owned {thing.lower()}", details.weapons.get(thing, ""))
            for thing in person.character.possessions
            if thing in specialties.weapon_skills
        ]
    else:
        points = "" if details.skill_points is None else str(details.skill_points)
        fields.append(Field("skill_points", "Skill points", points))
    fields.append(Field("kit", "Kit", ", ".join(details.kit)))
    return [*fields, Field("notes", "Notes", details.notes, secret=True, redraws=False)]


def field_named(key: str, person: Person, rules: Rules) -> Field:
    fields = {field.key: field for field in fields_of(person, rules)}
    # A save keeps specialties under one key, so people will type that too.
    key = re.sub(r"(?i)^\s*specialt(y|ies)[.\s]+", "", key)
    for skill in specialties_of(rules).tables:
        if fold(skill) == fold(key) and skill not in fields:
            raise MusterError(
                f"{quoted(person.name)} has no {skill} skill, and so no specialty in it.", "detail"
            )
    return look_up(key, fields, "detail", "detail")
