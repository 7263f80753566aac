"""Muster rolls soldiers for tabletop science-fiction games. docs/python.md describes this API."""

from importlib import import_module
from typing import TYPE_CHECKING

from muster.errors import MusterError
from muster.version import VERSION

if TYPE_CHECKING:
    from muster.formats.exporting import export as export
    from muster.lives.recording import replay as replay
    from muster.lives.rolling import NoMatch as NoMatch
    from muster.lives.rolling import roll as roll
    from muster.lives.rolling import rolls as rolls
    from muster.marines.rolling import marine as marine
    from muster.marines.rolling import marine_odds as marine_odds
    from muster.playing.game import Game as Game
    from muster.playing.game import play as play
    from muster.records.life import Life as Life
    from muster.records.marine import Marine as Marine
    from muster.records.unit import Unit as Unit
    from muster.rulebook.rules import Rules as Rules
    from muster.rulebook.rules import load_rules as load_rules
    from muster.saves.reading import load as load
    from muster.saves.verifying import verify as verify
    from muster.saves.writing import save as save
    from muster.simulation.report import Report as Report
    from muster.simulation.running import odds as odds
    from muster.units.filling import reroll as reroll
    from muster.units.filling import unit as unit

# Each name is imported on first use, so that a command pays only for what it runs.
_HOMES = {
    "lives.recording": ["replay"],
    "records.life": ["Life"],
    "records.marine": ["Marine"],
    "marines.rolling": ["marine", "marine_odds"],
    "playing.game": ["Game", "play"],
    "formats.exporting": ["export"],
    "rulebook.rules": ["Rules", "load_rules"],
    "saves.reading": ["load"],
    "saves.verifying": ["verify"],
    "saves.writing": ["save"],
    "lives.rolling": ["NoMatch", "roll", "rolls"],
    "simulation.report": ["Report"],
    "simulation.running": ["odds"],
    "units.filling": ["reroll", "unit"],
    "records.unit": ["Unit"],
}

__version__ = VERSION
__all__ = ["MusterError"]
__all__ += [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"muster.{home}"), name)
            return globals()[name]
    raise AttributeError(f"module 'muster' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
