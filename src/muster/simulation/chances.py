"""Intervals, and telling a difference from noise."""

from math import sqrt
from statistics import NormalDist

Z_95 = 1.959963984540054


def wilson(hits: int, lives: int) -> tuple[float, float]:
    """The 95% Wilson score interval."""
    if lives == 0:
        return 0.0, 1.0
    z2 = Z_95 * Z_95
    middle = (hits + z2 / 2) / (lives + z2)
    half = Z_95 * sqrt(hits * (lives - hits) / lives + z2 / 4) / (lives + z2)
    return (0.0 if hits == 0 else middle - half), (1.0 if hits == lives else middle + half)


def beyond_noise(hits: int, lives: int, other_hits: int, other_lives: int, comparisons: int) -> bool:
    """A two-sided test at 5%, shared among all the comparisons so that a long report raises no false alarms."""
    if not lives or not other_lives:
        return False
    pooled = (hits + other_hits) / (lives + other_lives)
    error = sqrt(pooled * (1 - pooled) * (1 / lives + 1 / other_lives))
    return abs(hits / lives - other_hits / other_lives) > error * NormalDist().inv_cdf(
        1 - 0.025 / comparisons
    )
