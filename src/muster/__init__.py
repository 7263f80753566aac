"""Muster rolls soldiers for tabletop science-fiction games. docs/reference.md describes this API."""

import importlib as _importlib
import typing as _typing

from muster.errors import MusterError
from muster.version import VERSION as _VERSION

__version__ = _VERSION
__all__ = [
    "Action", "Awards", "Campaign", "Chance", "Character", "Departure", "Details", "DiaryEntry", "Effect",
    "Element", "Estate", "Event", "Forecast", "Game", "Happening", "Incident", "Life", "Marine",
    "MarineNumbers", "MusterError", "NoMatch", "Option", "Order", "Outlook", "Outsider", "Plan", "Profile",
    "Prospect", "Question", "Report", "Rules", "Search", "SharedAction", "Telling", "Unit", "Vacancy",
    "Verdict", "add", "advance", "assign", "biography", "campaign", "diary", "edit", "export", "for_players",
    "forecast", "load", "load_rules", "marine", "marine_numbers", "marine_odds", "odds", "plan", "play",
    "profile", "recap", "redo", "replay", "reroll", "roll", "rolls", "save", "shared_actions", "tell", "undo",
    "unit", "verify",
]  # fmt: skip

# Each name is imported on first use, so that a command pays only for what it runs.
_HOMES = {
    "analysis.advice": ["Option", "Outlook"],
    "analysis.plans": ["Plan", "plan"],
    "analysis.probability": ["Chance"],
    "analysis.report": ["Report"],
    "analysis.odds": ["odds"],
    "campaigns.years": ["advance"],
    "campaigns.people": ["add", "campaign"],
    "campaigns.posts": ["assign", "reroll"],
    "campaigns.nights": ["diary"],
    "campaigns.edits": ["edit"],
    "campaigns.forecast": ["Forecast", "Prospect", "forecast"],
    "campaigns.account": ["Telling", "recap", "tell"],
    "campaigns.organisation": ["unit"],
    "flavour.actions": ["SharedAction", "shared_actions"],
    "flavour.biography": ["biography"],
    "generate.game": ["Game", "play"],
    "generate.marine_roll": ["marine_odds", "marine"],
    "generate.replay": ["replay"],
    "generate.roll": ["roll", "rolls", "NoMatch"],
    "generate.verify": ["Verdict", "verify"],
    "model.character": ["Awards", "Character", "Estate"],
    "model.diary": ["DiaryEntry", "Effect", "Happening"],
    "model.member": ["Profile", "profile"],
    "model.secrets": ["for_players"],
    "model.events": ["Event"],
    "model.life": ["Life", "Outsider", "Question", "Search", "Order"],
    "model.marine": ["MarineNumbers", "marine_numbers", "Marine"],
    "model.person": ["Action", "Details", "Departure", "Incident"],
    "model.campaign": ["Campaign", "Element", "Unit", "Vacancy"],
    "render.export": ["export"],
    "rules.rulebook": ["Rules", "load_rules"],
    "storage.undoable_changes": ["redo", "undo"],
    "storage.loader": ["load"],
    "storage.writer": ["save"],
}

# Type checkers see plain imports and no __getattr__, so they reject a name that is not here.
if _typing.TYPE_CHECKING:
    from muster.analysis.advice import Option, Outlook
    from muster.analysis.odds import odds
    from muster.analysis.plans import Plan, plan
    from muster.analysis.probability import Chance
    from muster.analysis.report import Report
    from muster.campaigns.account import Telling, recap, tell
    from muster.campaigns.edits import edit
    from muster.campaigns.forecast import Forecast, Prospect, forecast
    from muster.campaigns.nights import diary
    from muster.campaigns.organisation import unit
    from muster.campaigns.people import add, campaign
    from muster.campaigns.posts import assign, reroll
    from muster.campaigns.years import advance
    from muster.flavour.actions import SharedAction, shared_actions
    from muster.flavour.biography import biography
    from muster.generate.game import Game, play
    from muster.generate.marine_roll import marine, marine_odds
    from muster.generate.replay import replay
    from muster.generate.roll import NoMatch, roll, rolls
    from muster.generate.verify import Verdict, verify
    from muster.model.campaign import Campaign, Element, Unit, Vacancy
    from muster.model.character import Awards, Character, Estate
    from muster.model.diary import DiaryEntry, Effect, Happening
    from muster.model.events import Event
    from muster.model.life import Life, Order, Outsider, Question, Search
    from muster.model.marine import Marine, MarineNumbers, marine_numbers
    from muster.model.member import Profile, profile
    from muster.model.person import Action, Departure, Details, Incident
    from muster.model.secrets import for_players
    from muster.render.export import export
    from muster.rules.rulebook import Rules, load_rules
    from muster.storage.loader import load
    from muster.storage.undoable_changes import redo, undo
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
