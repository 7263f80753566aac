"""A log as rows: one for each year, with a line for each throw."""

from itertools import groupby

from msgspec import Struct

from muster.records import wording
from muster.records.character import Character
from muster.records.events import Event, Stage
from muster.records.life import Life
from muster.text.quoting import printable
from muster.views.words import capitalised

DUTIES = ("school", "duty", "posting", "combat")
RESULTS = ("milestone", "wound", "death", "medal", "promotion", "skill", "change", "benefit", "order")
STAGES = {"before service": "Before", "year": "", "end of term": "Term end", "after service": "On leaving"}
LEGEND = {
    "combat": "Combat",
    "school": "School or special duty",
    "posting": "Other posting",
    "promotion": "Promotion",
    "medal": "Medal",
    "wound": "Wound",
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


class Row(Struct):
    """A year, or what came before, between or after the years.

    Attributes:
        label: For a row that is not a year, its short name.
        mark: The kind of year: combat, school, posting or empty.
        lines: Each throw in words, if they were asked for.
        action: For a combat year, its name, place and date, if the life has details.
        ribbons: Those won in the year.
    """

    stage: Stage
    term: int
    year: int
    age: int
    heading: str
    label: str
    duty: str
    mark: str
    results: list[Result]
    lines: list[Result]
    action: str = ""
    ribbons: list[Ribbon] = []

    def in_words(self) -> str:
        """As in `Command, Raid (Operation Lantern at Harrow, 1103). DSM, Combat Service Ribbon`."""
        duty = f"{self.duty} ({self.action})" if self.action else self.duty
        results = ", ".join([each.text for each in self.results] + [each.text for each in self.ribbons])
        return ". ".join(filter(None, [duty, results]))


class Career(Struct):
    """`legend` explains the marks that the rows use."""

    rows: list[Row]
    legend: dict[str, str]
    title: str = "Service record"
    heads: tuple[str, ...] = ("Term", "Year", "Age", "Assignment", "What came of it")


def rows_of(log: list[Event], age_at_enlistment: int, lines: bool) -> list[Row]:
    rows = []
    for (stage, term, year), grouped in groupby(log, lambda event: (event.stage, event.term, event.year)):
        events = list(grouped)
        age = age_at_enlistment + year
        duties = [event for event in events if event.kind in DUTIES]
        kinds = [event.kind for event in duties]
        heading = {"year": f"Term {term}, year {year}, age {age}", "end of term": f"End of term {term}"}
        results = [event for event in events if event.kind in RESULTS]
        rows.append(
            Row(
                stage=stage,
                term=term,
                year=year,
                age=age,
                heading=heading.get(stage, stage.capitalize()),
                label=STAGES[stage],
                duty=printable(", ".join([wording.brief(event) for event in duties])),
                mark=next((mark for mark in ("combat", "school", "posting") if mark in kinds), ""),
                results=[Result(event.kind, printable(wording.brief(event))) for event in results],
                lines=[Result(event.kind, printable(wording.line(event))) for event in events if lines],
            )
        )
    return rows


def career_of(life: Life, lines: bool) -> Career:
    character = life.character
    rows = rows_of(life.log, character.age - character.years, lines)
    actions = {action.year: action for action in life.details.actions} if life.details else {}
    commanded = {event.year for event in life.log if event.code == "command"}
    for row in rows:
        if row.mark == "combat":
            if action := actions.get(row.year):
                row.action = action_words(action.name, action.place, action.date)
            keys = ["combat_ribbons", "command_ribbons"] if row.year in commanded else ["combat_ribbons"]
            row.ribbons = [ribbon(key, character) for key in keys if key in character.award_titles]
    used = {row.mark for row in rows} | {result.kind for row in rows for result in row.results}
    return Career(rows, {mark: words for mark, words in LEGEND.items() if mark in used})


def ribbon(key: str, character: Character) -> Ribbon:
    title = printable(character.award_titles[key])
    return Ribbon(title, title.removeprefix("Combat "), f"{key}-1")


def action_words(name: str, place: str, date: int) -> str:
    return printable(f"{capitalised(name)} at {place}, {date}")
