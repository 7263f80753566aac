"""Muster rolls soldiers for tabletop science-fiction games. docs/python.md describes this API."""

from importlib import import_module
from typing import TYPE_CHECKING

from muster.errors import MusterError
from muster.version import VERSION

if TYPE_CHECKING:
    from muster.lives.recording import replay as replay
    from muster.lives.records import Life as Life
    from muster.marines.rolling import Marine as Marine
    from muster.marines.rolling import marine as marine
    from muster.marines.rolling import marine_odds as marine_odds
    from muster.playing.game import Game as Game
    from muster.playing.game import play as play
    from muster.render.formats import export as export
    from muster.rulebook.rules import Rules as Rules
    from muster.rulebook.rules import load_rules as load_rules
    from muster.saves.reading import load as load
    from muster.saves.verifying import verify as verify
    from muster.saves.writing import save as save
    from muster.search.order import NoMatch as NoMatch
    from muster.search.order import roll as roll
    from muster.search.order import rolls as rolls
    from muster.simulation.report import Report as Report
    from muster.simulation.running import odds as odds
    from muster.units.filling import reroll as reroll
    from muster.units.filling import unit as unit
    from muster.units.records import Unit as Unit

# Each name is imported on first use, so that a command pays only for what it runs.
_HOMES = {
    "lives.recording": ["replay"],
    "lives.records": ["Life"],
    "marines.rolling": ["Marine", "marine", "marine_odds"],
    "playing.game": ["Game", "play"],
    "render.formats": ["export"],
    "rulebook.rules": ["Rules", "load_rules"],
    "saves.reading": ["load"],
    "saves.verifying": ["verify"],
    "saves.writing": ["save"],
    "search.order": ["NoMatch", "roll", "rolls"],
    "simulation.report": ["Report"],
    "simulation.running": ["odds"],
    "units.filling": ["reroll", "unit"],
    "units.records": ["Unit"],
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
