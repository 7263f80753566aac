"""A life's log, sorted for a biography. It reads the facts of events, and never their wording."""

from collections import defaultdict

from muster.english import the_branch, with_article
from muster.flavour.biography.voice import Reason
from muster.model.events import Code, Event
from muster.model.life import Life

# The referee's reason is quoted only if it is a short phrase.
LONGEST_REASON = 80


class Story:
    """`story["medal"]` is the events that have that code, in order."""

    def __init__(self, life: Life) -> None:
        self.life = life
        self.character = life.character
        self.events: dict[Code, list[Event]] = defaultdict(list)
        # An old save may have no log, or events that Muster does not know. Then only the character is told.
        self.has_log = bool(life.log) and all(event.code != "unknown" for event in life.log)
        for event in life.log if self.has_log else []:
            self.events[event.code].append(event)
        self.joined = self["joined"]
        self.actions = {action.year: action for action in life.details.actions} if life.details else {}
        self.age_on_joining = self.character.age - self.character.years
        # The log does not say what fighting there was at the table, so then no action is called the first or only.
        self.was_in_play = bool(self["table"]) or any(
            event.what in self.character.awards for event in self["order_gain"]
        )
        self.is_serving = self.character.status in ("serving", "unfinished") and not life.fate

    def __getitem__(self, code: Code) -> list[Event]:
        return self.events[code]

    def in_year(self, code: Code, year: int) -> Event | None:
        return next((event for event in self[code] if event.year == year), None)

    def gains(self, what: str) -> list[Event]:
        """The referee's changes to a count, which no throw of the log accounts for."""
        return [event for event in self["order_gain"] if event.what == what]

    def first_level(self, place: int) -> int | None:
        """A characteristic as it was first rolled, by its place in the UPP."""
        if self.life.upp:
            return int(self.life.upp[place], 16)
        rolled = self["characteristic"]
        return rolled[place].amount if place < len(rolled) else None

    def action_name(self, year: int) -> str:
        """As in "the Reed War", or with no details "a raid"."""
        if year in self.actions:
            return self.actions[year].name
        combat = self.in_year("combat", year)
        return with_article(((combat and combat.what) or "battle").lower())

    def where(self, year: int, in_full: bool = False) -> str:
        """Where a year's wound, medal or death came: "at Karsk Deep", "in a raid" or "in training"."""
        if action := self.actions.get(year):
            return f"at {action.place}" + (f" during {action.name}" if in_full else "")
        if self.in_year("combat", year):
            return f"in {self.action_name(year)}"
        posting = self.in_year("posting", year)
        name = (posting and posting.what) or "routine"
        return {"Training": "in training", "Ship's Troops": "aboard ship"}.get(
            name, f"on {name.lower()} duty"
        )


def branch_words(event: Event) -> str:
    return the_branch(event.what or "army")


def reason_for(orders: list[Event], paper: str = "file") -> Reason:
    """The reason for the last of these orders, if it is short enough to quote."""
    why = (orders[-1].why or "").rstrip(". ") if orders else ""
    return Reason(why if len(why) <= LONGEST_REASON else "", paper)
