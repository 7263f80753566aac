"""The setting's calendar, the named actions of a life, and who fought in which together."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from muster.engine.decks import STRIDE
from muster.engine.dice import Stream
from muster.engine.log import events_with
from muster.errors import MusterError, quoted
from muster.model.life import Life
from muster.model.person import Action, Details, Person
from muster.rules.rulebook import Rules, plain_section


class Setting:
    """The `[setting]` section. `actions` has names and places by assignment, and under "any" for the rest."""

    def __init__(self, rules: Rules) -> None:
        setting = plain_section(rules, "setting")
        self.name: str = setting["name"]
        self.present_year: int = setting["present_year"]
        self.has_details: bool = setting["details"]
        self.is_comic: bool = setting["comic"]
        self.marines_are_comic: bool = setting["comic_marines"]
        self.actions: dict[str, dict[str, list[str]]] = setting["actions"]
        self.keys: dict[str, str] = {each["name"]: key for key, each in rules.document["assignments"].items()}

    def is_comic_for(self, person: Person) -> bool:
        return self.marines_are_comic if person.ruleset == "marines" else self.is_comic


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


# A line from one of these lists names an action in which this happened.
HAPPENED = {
    "wounded": frozenset({"wounded", "wounded_out"}),
    "decorated": frozenset({"medal"}),
    "dead": frozenset({"killed"}),
    "combat command": frozenset({"command"}),
}
FOUGHT = frozenset({"combat", "table"})


class SharedAction(Struct):
    """An action that two or more people were in.

    Attributes:
        date: The calendar year.
        kind: The assignment, as the sheet names it.
        name: As it reads inside a sentence: "Operation Cold Lantern", or "the Reed War".
        place: As it reads after "at".
        people: Those who were there, in the order given.
    """

    date: int
    kind: str
    name: str
    place: str
    people: list[Person]


def actions_of(life: Life, setting: Setting, present: int, known: Sequence[Action] = ()) -> list[Action]:
    """An action for each combat year, the life's last year being `present`. Those already `known` stay.

    A year played at the table has an action only if it is known, since the log does not say where it was spent.
    """
    if not life.character.awards["combat_ribbons"] and not life.orders:
        # Every combat year earns a ribbon, so there is no need to read the log.
        return []
    named = {action.year: action for action in known}
    enlisted = present - life.character.years
    return [
        named.get(event.year) or named_action(setting, event.what or "", enlisted + event.year, event.year)
        for event in events_with(life, FOUGHT)
        if event.code == "combat" or event.year in named
    ]


def with_action(life: Life, kind: str, rules: Rules) -> Life:
    """The life, with its last year named as an action of this kind. That year was played at the table."""
    details = life.details
    if details is None or details.present is None:
        return life
    action = named_action(setting_of(rules), kind, details.present, life.character.years)
    return life.replace(details=details.replace(actions=[*details.actions, action]))


def actions_behind(person: Person, details: Details, fact: str) -> list[Action]:
    """The actions that a line from this fact's list may name."""
    if not isinstance(person, Life):
        return []
    if fact in HAPPENED:
        # What the referee ordered between two years happened in neither year's action.
        years = [event.year for event in events_with(person, HAPPENED[fact]) if event.dice]
        return [action for action in details.actions if action.year in years]
    # The dead have no memories of their last action.
    last = person.character.years - (person.character.status == "dead")
    return [action for action in details.actions if action.year <= last]


def shared_actions(people: Iterable[Person]) -> list[SharedAction]:
    """Find who fought where together.

    Args:
        people: Soldiers, who need not have been rolled together. Those without details are passed over.

    Returns:
        Each action that two or more of them were in, the latest first.

    Raises:
        MusterError: `people` is not a list of soldiers or Marines.
    """
    everyone = list(people) if isinstance(people, Iterable) else None
    if everyone is None or not all(isinstance(person, Person) for person in everyone):
        raise MusterError(
            f"Expected a list of soldiers, such as a unit's members, not {quoted(people)}.", "people"
        )
    found: dict[Action, SharedAction] = {}
    for person in everyone:
        for action in person.details.actions if person.details else []:
            # The year of service is all that differs between two soldiers' records of one action.
            anyones = Action(0, action.date, action.kind, action.name, action.place)
            shared = SharedAction(action.date, action.kind, action.name, action.place, [])
            found.setdefault(anyones, shared).people.append(person)
    together = [shared for shared in found.values() if len(shared.people) > 1]
    return sorted(together, key=lambda shared: (-shared.date, shared.name))
