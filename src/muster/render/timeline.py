"""A log as rows: one for each year, with a line for each throw."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import groupby, pairwise
from typing import Literal

from msgspec import Struct

from muster.english import capitalised
from muster.errors import printable
from muster.model.character import RIBBONS
from muster.model.events import Event, Stage
from muster.model.life import Life
from muster.render.art import ribbon_name
from muster.rules import event_wording
from muster.rules.rulebook import stored_text

DUTIES = ("school", "duty", "posting", "combat")
RESULTS = ("milestone", "wound", "death", "medal", "promotion", "skill", "change", "benefit", "order")
# These orders shape a year, and are told in its row. Any other gets a row of its own.
PART_OF_A_YEAR = ("order_assign", "order_table", "order_spare")
# A unit gives these every year, so the duty tells of them, unless there is a reason to give.
TOLD_BY_DUTY = ("order_assign", "order_table")
# The reason for a year at the table stands as its duty, if it is no longer than this.
LONGEST_DUTY = 30
STAGES = {"before service": "Before", "year": "", "end of term": "Term end", "after service": "On leaving"}
LEGEND = {
    "combat": "Combat",
    "school": "School or special duty",
    "posting": "Other posting",
    "promotion": "Promotion",
    "medal": "Medal",
    "wound": "Wound",
    "death": "Killed",
    "order": "Referee's order",
}


class Result(Struct):
    kind: str
    text: str


class Ribbon(Struct):
    """`short` is its name where room is tight, and `art` names its drawing."""

    text: str
    short: str
    art: str


class TimelineRow(Struct):
    """A year, what came before, between or after the years, or the referee's orders.

    Attributes:
        label: For a row that is not a year, its short name.
        opens: Whether it is the first year of a term.
        mark: The kind of year: combat, school, posting or empty.
        lines: Each throw in words, if they were asked for.
        action: For a combat year, its name, place and date, if the life has details.
        ribbons: Those won in the year.
    """

    stage: Stage | Literal["orders"]
    term: int
    year: int
    age: int
    heading: str
    label: str
    opens: bool = False
    duty: str = ""
    mark: str = ""
    results: list[Result] = []
    lines: list[Result] = []
    action: str = ""
    ribbons: list[Ribbon] = []

    def in_words(self) -> str:
        """As in `Command, Raid (Operation Lantern at Harrow, 1103). Wounded, Sergeant`."""
        duty = f"{self.duty} ({self.action})" if self.action else self.duty
        results = ", ".join([each.text for each in self.results] + [each.text for each in self.ribbons])
        return ". ".join(filter(None, [duty, results]))


class Timeline(Struct):
    """`legend` explains the marks that the rows use."""

    rows: list[TimelineRow]
    legend: dict[str, str]
    title: str = "Service record"
    heads: tuple[str, ...] = ("Term", "Year", "Age", "Assignment", "What came of it")

    def in_words(self) -> list[tuple[str, str]]:
        """The heading and the words of each row in which anything happened."""
        return [(row.heading, row.in_words()) for row in self.rows if row.duty or row.results]


def rows_of(
    log: list[Event], age_at_enlistment: int, lines: bool, medals: Collection[str] = ()
) -> list[TimelineRow]:
    rows = []
    last_term = None
    for (stage, term, year), grouped in groupby(log, lambda event: (event.stage, event.term, event.year)):
        own, *ordered = parted_at_orders(grouped)
        age = age_at_enlistment + year
        heading = {"year": f"Term {term}, year {year}, age {age}", "end of term": f"End of term {term}"}
        row = TimelineRow(stage, term, year, age, heading.get(stage, stage.capitalize()), STAGES[stage])
        if stage == "year":
            row.opens, last_term = term != last_term, term
        rows += [with_events(row, own, lines)] if own else []
        rows += [order_row(row, events, lines, medals) for events in ordered]
    return rows


def parted_at_orders(events: Iterable[Event]) -> list[list[Event]]:
    """What the dice did, and then each run of orders that share a reason, with what came of them."""
    parts: list[list[Event]] = [[]]
    for event in events:
        stands_alone = event.kind == "order" and event.code not in PART_OF_A_YEAR
        if stands_alone and (len(parts) == 1 or event.why != parts[-1][0].why):
            parts.append([])
        parts[-1].append(event)
    return parts


def with_events(row: TimelineRow, events: list[Event], lines: bool) -> TimelineRow:
    duties = [event for event in events if event.kind in DUTIES]
    kinds = [event.kind for event in duties]
    row.duty = printable(", ".join([event_wording.brief(event) for event in duties]))
    row.mark = next((mark for mark in ("combat", "school", "posting") if mark in kinds), "")
    if any(event.code == "order_assign" for event in events):
        row.duty += ", by order"
    told = [event for event in events if event.code not in TOLD_BY_DUTY or event.why]
    for event in events:
        if event.code == "order_table" and event.why and len(event.why) <= LONGEST_DUTY:
            row.duty = printable(capitalised(event.why))
            told.remove(event)
    row.results = results_of(told)
    row.lines = lines_of(events) if lines else []
    return row


def order_row(before: TimelineRow, events: list[Event], lines: bool, medals: Collection[str]) -> TimelineRow:
    """The reason is given once, at the end."""
    row = TimelineRow("orders", before.term, before.year, before.age, "The referee's orders", "Referee")
    told = list(events)
    for order, result in pairwise(events):
        # Where an order and its result would say the same, only one is told.
        if (order.code, result.code) == ("order_gain", "changed") and order.amount == result.amount:
            told.remove(result)
        elif (order.code, result.code) == ("order_kill", "killed"):
            told.remove(order)
    row.results = results_of(told, partial(event_wording.deed, medals=medals))
    if why := events[0].why:
        row.results[-1].text = printable(event_wording.with_reason(row.results[-1].text, why))
    row.lines = lines_of(events) if lines else []
    return row


def results_of(events: list[Event], words: Callable[[Event], str] = event_wording.brief) -> list[Result]:
    return [Result(event.kind, printable(words(event))) for event in events if event.kind in RESULTS]


def lines_of(events: list[Event]) -> list[Result]:
    return [Result(event.kind, printable(event_wording.line(event))) for event in events]


def timeline_of(life: Life, lines: bool) -> Timeline:
    character = life.character
    rows = rows_of(life.log, character.age - character.years, lines, character.awards.medals)
    actions = {action.year: action for action in life.details.actions} if life.details else {}
    commanded = {event.year for event in life.log if event.code == "command"}
    ribbons = ribbons_of(life)
    for row in rows:
        if row.mark == "combat":
            keys = ["combat_ribbons", "command_ribbons"] if row.year in commanded else ["combat_ribbons"]
            row.ribbons = [ribbons[key] for key in keys if key in ribbons]
        if row.stage == "year" and (action := actions.get(row.year)):
            row.action = action_words(action.name, action.place, action.date)
            if row.mark != "combat":
                # The year was played at the table, while the unit fought.
                row.duty, row.mark = printable(f"{action.kind}, in play"), "combat"
    used = {row.mark for row in rows} | {result.kind for row in rows for result in row.results}
    return Timeline(rows, {mark: words for mark, words in LEGEND.items() if mark in used})


def ribbons_of(life: Life) -> dict[str, Ribbon]:
    """Those that a year may bring. A short name leaves out a first word that the sheet gives to both."""
    firsts = {stored_text(life.rules, "awards", key, "title").partition(" ")[0] for key in RIBBONS}
    shared = f"{firsts.pop()} " if len(firsts) == 1 else ""
    titles = {key: printable(title) for key, title in life.character.award_titles.items() if key in RIBBONS}
    return {
        key: Ribbon(title, title.removeprefix(shared), ribbon_name(life, key, 1))
        for key, title in titles.items()
    }


def action_words(name: str, place: str, date: int) -> str:
    return printable(f"{capitalised(name)} at {place}, {date}")
