"""The setting: its calendar, and the name and place of the fighting in each year."""

from functools import lru_cache

from muster.details.tables import section
from muster.engine.chance.decks import STRIDE
from muster.engine.chance.stream import Stream
from muster.records.details import Action
from muster.rulebook.rules import Rules


class Setting:
    """The `[setting]` section. `actions` has names and places by assignment, and under "any" for the rest."""

    def __init__(self, rules: Rules) -> None:
        setting = section(rules, "setting")
        self.name: str = setting["name"]
        self.present_year: int = setting["present_year"]
        self.has_details: bool = setting["details"]
        self.actions: dict[str, dict[str, list[str]]] = setting["actions"]
        self.keys: dict[str, str] = {each["name"]: key for key, each in rules.document["assignments"].items()}


setting_of = lru_cache(maxsize=8)(Setting)


@lru_cache(maxsize=8192)
def named_action(setting: Setting, kind: str, date: int, year: int) -> Action:
    """The fighting of this kind in the calendar year `date`, for one whose year of service that is `year`."""
    key = setting.keys.get(kind, kind)
    lists = setting.actions.get(key) or setting.actions.get("any") or next(iter(setting.actions.values()))
    stream = Stream(f"{setting.name} {key}", "actions")
    name, place = (
        items[(stream.below(len(items)) + date * STRIDE) % len(items)]
        for items in (lists["names"], lists["places"])
    )
    return Action(year, date, kind, name, place)


def present_year(rules: Rules) -> int:
    """The calendar year in which a new life ends, and from which a new unit's years carry on."""
    return setting_of(rules).present_year
