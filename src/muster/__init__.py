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
    "campaign.advancing": ["advance"],
    "campaign.assigning": ["assign"],
    "campaign.editing": ["edit"],
    "campaign.forecasting": ["Forecast", "Prospect", "forecast"],
    "campaign.telling": ["Telling", "tell"],
    "chances": ["Chance"],
    "details.actions": ["SharedAction", "shared_actions"],
    "details.biography": ["biography"],
    "details.marine_numbers": ["MarineNumbers", "marine_numbers"],
    "formats.exporting": ["export"],
    "lives.recording": ["replay"],
    "lives.rolling": ["roll", "rolls"],
    "lives.searching": ["NoMatch"],
    "marines.odds": ["marine_odds"],
    "marines.rolling": ["marine"],
    "planning.plans": ["Plan", "plan"],
    "playing.advice": ["Option", "Outlook"],
    "playing.game": ["Game"],
    "playing.starting": ["play"],
    "records.character": ["Awards", "Character", "Estate"],
    "records.details": ["Action", "Details"],
    "records.diary": ["DiaryEntry", "Happening"],
    "records.events": ["Event"],
    "records.life": ["Life", "Question", "Search"],
    "records.marine": ["Marine"],
    "records.orders": ["Order"],
    "records.person": ["Departure", "Incident"],
    "records.unit": ["Element", "Unit", "Vacancy"],
    "rulebook.rules": ["Rules", "load_rules"],
    "saves.changing": ["undo"],
    "saves.reading": ["load"],
    "saves.verifying": ["Verdict", "verify"],
    "saves.writing": ["save"],
    "simulation.report": ["Report"],
    "simulation.running": ["odds"],
    "units.raising": ["unit"],
    "units.rerolling": ["reroll"],
}

# Type checkers see plain imports and no __getattr__, so they reject a name that is not here.
if _typing.TYPE_CHECKING:
    from muster.campaign.advancing import advance
    from muster.campaign.assigning import assign
    from muster.campaign.editing import edit
    from muster.campaign.forecasting import Forecast, Prospect, forecast
    from muster.campaign.telling import Telling, tell
    from muster.chances import Chance
    from muster.details.actions import SharedAction, shared_actions
    from muster.details.biography import biography
    from muster.details.marine_numbers import MarineNumbers, marine_numbers
    from muster.formats.exporting import export
    from muster.lives.recording import replay
    from muster.lives.rolling import roll, rolls
    from muster.lives.searching import NoMatch
    from muster.marines.odds import marine_odds
    from muster.marines.rolling import marine
    from muster.planning.plans import Plan, plan
    from muster.playing.advice import Option, Outlook
    from muster.playing.game import Game
    from muster.playing.starting import play
    from muster.records.character import Awards, Character, Estate
    from muster.records.details import Action, Details
    from muster.records.diary import DiaryEntry, Happening
    from muster.records.events import Event
    from muster.records.life import Life, Question, Search
    from muster.records.marine import Marine
    from muster.records.orders import Order
    from muster.records.person import Departure, Incident
    from muster.records.unit import Element, Unit, Vacancy
    from muster.rulebook.rules import Rules, load_rules
    from muster.saves.changing import undo
    from muster.saves.reading import load
    from muster.saves.verifying import Verdict, verify
    from muster.saves.writing import save
    from muster.simulation.report import Report
    from muster.simulation.running import odds
    from muster.units.raising import unit
    from muster.units.rerolling import reroll
else:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(_importlib.import_module(f"muster.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'muster' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
