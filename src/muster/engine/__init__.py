"""The Martel rules: a life as a pure function of tables, dice and choices. Compiled by mypyc."""

from muster.engine.chance import stream

COMPILED = not stream.__file__.endswith(".py")
