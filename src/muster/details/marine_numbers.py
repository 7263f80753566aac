"""The numbers that the Marines' game derives from attributes."""

from msgspec import Struct

from muster.errors import MusterError
from muster.records.marine import Marine
from muster.text.quoting import quoted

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
        MusterError: `marine` is something else, such as a Martel soldier.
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
