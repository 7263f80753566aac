"""A Marine, and the numbers that their game derives from attributes."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from muster.errors import MusterError, quoted
from muster.model.events import Event
from muster.model.life import Draw
from muster.model.person import Person, id_from
from muster.model.record import Small

ATTRIBUTES = ("strength", "dexterity", "charisma", "intelligence", "willpower", "build")
RankColumn = Literal["enlisted", "nco", "officer"]


class Marine(Person, kw_only=True, tag="marine"):
    """A Marine and their rank roll.

    Attributes:
        column: The sheet's column that the rank came from.
        seniority: The rank's place, counting from 1 for the lowest.
        attributes: The six attributes, by name.
        dice: The one or two rank d10s.
        given: The attributes that were given, not rolled.
        draw: Where the dice came from, or None if the save does not say.
        log: The steps of the rank roll.
    """

    rank: str
    column: RankColumn
    seniority: Small
    attributes: dict[str, Small]
    dice: list[int]
    given: tuple[str, ...] = ()
    draw: Draw | None = None
    log: list[Event]

    def __post_init__(self) -> None:
        for key in ATTRIBUTES:
            if key not in self.attributes:
                raise ValueError(f"Attributes missing required field {key}")

    @property
    def bought(self) -> dict[str, int]:
        """What their skill points are spent on: as they were dealt, unless they have been spent since."""
        spent = self.state.spent if self.effects else None
        return dict(spent if spent is not None else self.details.skills if self.details else {})

    @property
    def unspent(self) -> int | None:
        """The skill points that are left, or None if none have been rolled."""
        points = self.details.skill_points if self.details else None
        return None if points is None else points - sum(self.bought.values())

    def __repr__(self) -> str:
        return f"<Marine {self.name!r}: {self.rank}>"


def first_id(marine: Marine) -> str:
    return id_from(marine.seed, marine.name, [marine.attributes.get(key) for key in ATTRIBUTES], marine.dice)


def skill_name(skill: str, specialisation: str) -> str:
    """A specialisation is a skill of its own, named as in "Firearms (Shotgun)"."""
    return f"{skill} ({specialisation})" if specialisation else skill


@lru_cache(maxsize=1024)
def split_skill(name: str) -> tuple[str, str]:
    skill, _, specialisation = name.partition("(")
    return skill.strip(), specialisation.strip().removesuffix(")").strip()


def best_first(skills: dict[str, int]) -> dict[str, int]:
    """A specialisation follows its skill."""
    places = [(-skills.get((parts := split_skill(name))[0], 0), parts, name) for name in skills]
    return {name: skills[name] for _, _, name in sorted(places)}


def percentages(skills: dict[str, int]) -> str:
    return ", ".join(f"{name} {level}%" for name, level in best_first(skills).items())


HIT_POINTS_PER_BUILD = {"Head": 1, "Torso": 4, "Left arm": 2, "Right arm": 2, "Left leg": 2, "Right leg": 2}
LEAST_MASS = 40


class MarineNumbers(Struct):
    """What a player needs beside a Marine's attributes.

    Attributes:
        hit_points: By location, from the head down.
        mass: In kilograms.
        throwing_range: In metres.
        load: What the Marine can carry, in kilograms.
    """

    hit_points: dict[str, int]
    mass: int
    throwing_range: int
    load: int


def marine_numbers(marine: Marine) -> MarineNumbers:
    """Work out a Marine's hit points, mass, throwing range and load.

    Args:
        marine: Any Marine, with or without details.

    Returns:
        The numbers, which follow from Strength and Build alone.

    Raises:
        MusterError: `marine` is something else, such as a soldier with a career.
    """
    if not isinstance(marine, Marine):
        raise MusterError(f"These numbers are a Marine's, and {quoted(marine)} is not one.")
    strength, build = marine.attributes["strength"], marine.attributes["build"]
    return MarineNumbers(
        hit_points={location: build * times for location, times in HIT_POINTS_PER_BUILD.items()},
        mass=max(build * 5 + 15, LEAST_MASS),
        throwing_range=strength * 2,
        load=(strength + build) * 2,
    )
