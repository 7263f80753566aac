"""Every output format, behind one door."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from muster.errors import MusterError
from muster.records.unit import Unit
from muster.saves.document import Saved, each_of, json_document, json_lines, people_in
from muster.text.matching import one_of
from muster.text.screen import Screen
from muster.views.roster import Roster, roster_of
from muster.views.sheet import Sheet, sheet_of

if TYPE_CHECKING:
    from muster.simulation.report import Report

# Each format's file suffix and media type.
FORMATS = {
    "text": (".txt", "text/plain"),
    "markdown": (".md", "text/markdown"),
    "json": (".json", "application/json"),
    "jsonl": (".jsonl", "application/x-ndjson"),
    "csv": (".csv", "text/csv"),
    "html": (".html", "text/html"),
    "pdf": (".pdf", "application/pdf"),
    "foundry": (".zip", "application/zip"),
}
PAPERS = ("a4", "letter")
# These formats are built whole in memory.
WHOLE = ("html", "pdf", "foundry")
MOST_WHOLE = 5000


class Layout(NamedTuple):
    """`cards` and `sheets` add a unit's members after its roster; for others, `cards` replaces the sheets."""

    log: bool = False
    cards: bool = False
    sheets: bool = False
    paper: str = "a4"
    screen: Screen = Screen()


def view_of(item: Saved, layout: Layout) -> Sheet | Roster:
    if isinstance(item, Unit):
        return roster_of(item, story=layout.sheets or layout.log, log=layout.log)
    return sheet_of(item, log=layout.log)


def check_whole(format: str, people: int) -> None:
    if format in WHOLE and people > MOST_WHOLE:
        raise MusterError(
            f"One {format} file holds {MOST_WHOLE:,} soldiers at most. Text, csv and jsonl have no limit.",
            "format",
        )


def rendered(
    saved: Saved | Iterable[Saved], format: str, layout: Layout, count: int | None = None
) -> Iterator[bytes]:
    """The output in pieces. `count` is how many there will be, if that is known, so a refusal can be early."""
    items = each_of(saved)
    if format == "json":
        yield from json_document(saved, count)
    elif format == "jsonl":
        yield from json_lines(items)
    elif format == "csv":
        from muster.formats.spreadsheet import line_of
        from muster.text.csv_lines import write_csv

        yield from write_csv(line_of(person) for item in items for person in people_in(item))
    elif format in WHOLE:
        listed = list(islice(items, MOST_WHOLE + 1))
        check_whole(format, sum(len(people_in(item)) for item in listed))
        yield whole(listed, format, layout, several=isinstance(saved, Iterable | Unit))
    else:
        for number, item in enumerate(items):
            yield (("\n" if number else "") + written(view_of(item, layout), format, layout.screen)).encode()


def written(view: Sheet | Roster, format: str, screen: Screen) -> str:
    if format == "markdown":
        from muster.formats import markdown

        return markdown.roster(view) if isinstance(view, Roster) else markdown.soldier(view)
    from muster.formats import text

    return text.roster(view, screen) if isinstance(view, Roster) else text.soldier(view, screen)


def whole(items: list[Saved], format: str, layout: Layout, several: bool) -> bytes:
    if format == "foundry":
        from muster.formats.foundry import actor, actors

        people = [person for item in items for person in people_in(item)]
        return actors(people) if several else actor(people[0])
    from muster.formats.printing import Papers, html, pdf

    views = [view_of(item, layout) for item in items]
    rosters = [view for view in views if isinstance(view, Roster)]
    members = [post.sheet for roster in rosters for post in roster.posts]
    others = [view for view in views if isinstance(view, Sheet)]
    in_full = (members if layout.sheets or layout.log else []) + ([] if layout.cards else others)
    # A Marine's whole record fits on a card.
    cards = members + others if layout.cards else [sheet for sheet in in_full if sheet.kind == "marine"]
    sheets = [sheet for sheet in in_full if sheet.kind == "life"]
    title = (
        (views[0].name if isinstance(views[0], Roster) else views[0].title)
        if len(views) == 1
        else "Service records"
    )
    return (pdf if format == "pdf" else html)(Papers(title, layout.paper, rosters, cards, sheets))


def export(
    thing: "Saved | Iterable[Saved] | Report",
    format: str = "text",
    *,
    log: bool = False,
    cards: bool = False,
    sheets: bool = False,
    paper: str = "a4",
) -> str | bytes:
    """A life, a Marine, a unit, a list of them or an odds report. A PDF or a zip is bytes, and the rest text."""
    from muster.reports.odds import report_as
    from muster.simulation.report import Report

    format = one_of(format, FORMATS, "format", "format")
    if isinstance(thing, Report):
        return report_as(thing, format, Screen()).decode()
    data = b"".join(
        rendered(thing, format, Layout(log, cards, sheets, one_of(paper, PAPERS, "paper", "paper")))
    )
    return data if is_binary(format, thing) else data.decode()


def is_binary(format: str, saved: Saved | Iterable[Saved]) -> bool:
    return format == "pdf" or (format == "foundry" and isinstance(saved, Iterable | Unit))
