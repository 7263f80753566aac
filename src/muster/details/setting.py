"""The setting: its calendar, and the name and place of the fighting in each year."""

from functools import lru_cache
from typing import NamedTuple

from muster.details.lists import MOST_LISTS, read_list
from muster.engine.chance.stream import Stream
from muster.records.details import Action
from muster.rulebook.entry import Entry
from muster.rulebook.rules import Rules
from muster.text.matching import fold, suggestion

# A prime above the length of any list. Stepping by it visits every item before it repeats one.
STRIDE = 7919
LAST_YEAR = 100_000


class ActionLists(NamedTuple):
    names: list[str]
    places: list[str]


class Setting:
    """The `[setting]` section. `actions` is keyed by assignment, with "any" for the rest."""

    def __init__(self, entry: Entry, rules: Rules) -> None:
        entry.table("name", "present_year", "details", "actions")
        self.name = entry["name"].text()
        self.present_year = entry["present_year"].number(-LAST_YEAR, LAST_YEAR)
        self.has_details = entry["details"].flag()
        assignments = rules.document["assignments"]
        self.keys = {assignments[key]["name"]: key for key in assignments}
        known = {fold(key): key for key in [*assignments, "any"]}
        tables = entry["actions"].rekeyed(
            lambda key: known.get(fold(key)),
            lambda key: f"no such assignment. {suggestion(key, known.values())}",
        )
        self.actions = {key: read_action_lists(each) for key, each in tables.named(MOST_LISTS).items()}
        if not self.actions:
            tables.complain("this needs names and places for at least one assignment, or for any.")


def read_action_lists(entry: Entry) -> ActionLists:
    entry.table("names", "places")
    lists = ActionLists(read_list(entry["names"]), read_list(entry["places"]))
    if not lists.names or not lists.places:
        entry.complain("this needs at least one name and one place.")
    return lists


@lru_cache(maxsize=8192)
def named_action(setting: Setting, kind: str, date: int, year: int) -> Action:
    """The fighting of this kind in the calendar year `date`, for one whose year of service that is `year`."""
    key = setting.keys.get(kind, kind)
    lists = setting.actions.get(key) or setting.actions.get("any") or next(iter(setting.actions.values()))
    stream = Stream(f"{setting.name} {key}", "actions")
    name, place = (items[(stream.below(len(items)) + date * STRIDE) % len(items)] for items in lists)
    return Action(year, date, kind, name, place)


def setting_of(rules: Rules) -> Setting:
    return rules.section("setting", Setting)


def present_year(rules: Rules) -> int:
    """The calendar year in which a new life ends, and from which a new unit's years carry on."""
    return setting_of(rules).present_year
