"""The procedure: a life as a pure function of tables, dice and choices. Compiled by mypyc."""

from muster.engine import dice

COMPILED = not dice.__file__.endswith(".py")
