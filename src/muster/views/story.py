"""A log in words: a row for each year, and a line for each throw."""

from itertools import groupby

from msgspec import Struct

from muster.records.events import Event, Stage
from muster.text.quoting import printable

DUTIES = ("school", "duty", "posting", "combat")
RESULTS = ("milestone", "wound", "death", "medal", "promotion", "skill", "change", "benefit")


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


def line(event: Event) -> str:
    """As in `Survival 7+: 2+4, +1 (MOS 2+) = 7. Wounded: Bronze Wound Badge.`"""
    outcome = {
        "promotion": f"Now {event.outcome}",
        "medal": f"Awarded the {event.outcome}",
        "combat": f"{event.outcome}, in combat",
        "duty": f"Serving with {event.outcome}"
        if not event.label and event.outcome not in ("Command", "Staff")
        else event.outcome,
    }.get(event.kind, event.outcome)
    if not event.dice:
        return printable(f"{event.label}: {outcome}." if event.label else f"{outcome}.")
    working = "+".join(map(str, event.dice))
    working += "".join(
        [f", {amount:+} ({reason})" if reason else f", {amount:+}" for reason, amount in event.dms]
    )
    if event.dms or len(event.dice) > 1:
        working += f" = {sum(event.dice) + sum([amount for _, amount in event.dms])}"
    label = event.label if event.target is None else f"{event.label} {event.target}+"
    return printable(f"{label}: {working}." + (f" {outcome}." if outcome else ""))


def result(event: Event) -> Result:
    text = event.outcome
    if event.kind == "wound":
        what, _, badge = text.partition(": ")
        text = f"{what} ({badge.replace(' Wound Badge', '')})" if badge else what
    return Result(event.kind, printable(text))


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
                printable(", ".join([event.outcome for event in duties])),
                next((mark for mark in ("combat", "school", "posting") if mark in kinds), ""),
                [result(event) for event in events if event.kind in RESULTS],
                [Result(event.kind, line(event)) for event in events] if lines else [],
            )
        )
    return rows
