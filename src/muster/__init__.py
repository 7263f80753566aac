"""Muster rolls soldiers for tabletop science-fiction games. docs/python.md describes this API."""

import importlib as _importlib
import typing as _typing

from muster.errors import MusterError
from muster.version import VERSION as _VERSION

__version__ = _VERSION
__all__ = [
    "Action", "Awards", "Chance", "Character", "Departure", "Details", "DiaryEntry", "Element", "Estate",
    "Event", "Forecast", "Game", "Happening", "Incident", "Life", "Marine", "MarineNumbers", "MusterError",
    "NoMatch", "Option", "Order", "Outlook", "Plan", "Prospect", "Question", "Report", "Rules", "Search",
    "SharedAction", "Telling", "Unit", "Vacancy", "Verdict", "advance", "assign", "biography", "edit",
    "export", "forecast", "load", "load_rules", "marine", "marine_numbers", "marine_odds", "odds", "plan",
    "play", "replay", "reroll", "roll", "rolls", "save", "shared_actions", "tell", "undo", "unit", "verify",
]  # fmt: skip

# Each name is imported on first use, so that a command pays only for what it runs.
_HOMES = {
    "analysis.advice": ["Option", "Outlook"],
    "analysis.plans": ["Plan", "plan"],
    "analysis.probability": ["Chance"],
    "analysis.report": ["Report"],
    "analysis.simulation": ["odds"],
    "campaigns.advancing": ["advance"],
    "campaigns.assigning": ["assign"],
    "campaigns.editing": ["edit"],
    "campaigns.forecasting": ["Forecast", "Prospect", "forecast"],
    "campaigns.telling": ["Telling", "tell"],
    "campaigns.units.raising": ["unit"],
    "campaigns.units.rerolling": ["reroll"],
    "flavour.actions": ["SharedAction", "shared_actions"],
    "flavour.biography": ["biography"],
    "generate.game": ["Game", "play"],
    "generate.marine_roll": ["marine_odds", "marine"],
    "generate.replay": ["replay"],
    "generate.search": ["roll", "rolls", "NoMatch"],
    "generate.verify": ["Verdict", "verify"],
    "model.character": ["Awards", "Character", "Estate"],
    "model.diary": ["DiaryEntry", "Happening"],
    "model.events": ["Event"],
    "model.life": ["Life", "Question", "Search", "Order"],
    "model.marine": ["MarineNumbers", "marine_numbers", "Marine"],
    "model.person": ["Action", "Details", "Departure", "Incident"],
    "model.unit": ["Element", "Unit", "Vacancy"],
    "render.export": ["export"],
    "rules.rulebook": ["Rules", "load_rules"],
    "storage.changes": ["undo"],
    "storage.loader": ["load"],
    "storage.writer": ["save"],
}

# Type checkers see plain imports and no __getattr__, so they reject a name that is not here.
if _typing.TYPE_CHECKING:
    from muster.analysis.advice import Option, Outlook
    from muster.analysis.plans import Plan, plan
    from muster.analysis.probability import Chance
    from muster.analysis.report import Report
    from muster.analysis.simulation import odds
    from muster.campaigns.advancing import advance
    from muster.campaigns.assigning import assign
    from muster.campaigns.editing import edit
    from muster.campaigns.forecasting import Forecast, Prospect, forecast
    from muster.campaigns.telling import Telling, tell
    from muster.campaigns.units.raising import unit
    from muster.campaigns.units.rerolling import reroll
    from muster.flavour.actions import SharedAction, shared_actions
    from muster.flavour.biography import biography
    from muster.generate.game import Game, play
    from muster.generate.marine_roll import marine, marine_odds
    from muster.generate.replay import replay
    from muster.generate.search import NoMatch, roll, rolls
    from muster.generate.verify import Verdict, verify
    from muster.model.character import Awards, Character, Estate
    from muster.model.diary import DiaryEntry, Happening
    from muster.model.events import Event
    from muster.model.life import Life, Order, Question, Search
    from muster.model.marine import Marine, MarineNumbers, marine_numbers
    from muster.model.person import Action, Departure, Details, Incident
    from muster.model.unit import Element, Unit, Vacancy
    from muster.render.export import export
    from muster.rules.rulebook import Rules, load_rules
    from muster.storage.changes import undo
    from muster.storage.loader import load
    from muster.storage.writer import save
else:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(_importlib.import_module(f"muster.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'muster' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
