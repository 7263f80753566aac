"""A log in words: a row for each year, and a line for each throw."""

from itertools import groupby

from msgspec import Struct

from muster.records.events import Event, Stage
from muster.records.wording import brief, line, outcome
from muster.text.quoting import printable

DUTIES = ("school", "duty", "posting", "combat")
RESULTS = ("milestone", "wound", "death", "medal", "promotion", "skill", "change", "benefit", "order")


class Result(Struct):
    kind: str
    text: str


class Row(Struct):
    """A year, or what came before, between or after the years. `mark` is combat, school, posting or empty."""

    stage: Stage
    term: int
    year: int
    age: int
    heading: str
    duty: str
    mark: str
    results: list[Result]
    lines: list[Result]


def rows_of(log: list[Event], age_at_enlistment: int, lines: bool) -> list[Row]:
    rows = []
    for (stage, term, year), grouped in groupby(log, lambda event: (event.stage, event.term, event.year)):
        events = list(grouped)
        age = age_at_enlistment + year
        duties = [event for event in events if event.kind in DUTIES]
        kinds = [event.kind for event in duties]
        heading = {"year": f"Term {term}, year {year}, age {age}", "end of term": f"End of term {term}"}
        rows.append(
            Row(
                stage,
                term,
                year,
                age,
                heading.get(stage, stage.capitalize()),
                printable(", ".join([outcome(event) for event in duties])),
                next((mark for mark in ("combat", "school", "posting") if mark in kinds), ""),
                [Result(event.kind, printable(brief(event))) for event in events if event.kind in RESULTS],
                [Result(event.kind, printable(line(event))) for event in events] if lines else [],
            )
        )
    return rows
