"""The former home of two functions, until their callers have moved."""

from muster.wants.conditions import tidy
from muster.wants.reading import read_conditions

__all__ = ["read_conditions", "tidy"]
