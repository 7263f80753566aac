"""`muster.export`: any record or report, in any format."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, TypedDict, Unpack, overload

from muster.model.campaign import Campaign
from muster.model.document import Saved
from muster.model.life import Life
from muster.model.marine import Marine
from muster.render.job import PACKS, PAPERS, Layout, format_named
from muster.render.terminal import Screen
from muster.spelling import one_of

if TYPE_CHECKING:
    from muster.analysis.report import Report


TextFormat = Literal["text", "line", "markdown", "json", "jsonl", "csv", "html"]


class ExportOptions(TypedDict, total=False):
    log: bool
    cards: bool
    sheets: bool
    paper: str
    roster: bool
    secrets: bool | None
    short: bool
    front_matter: bool
    pack: str
    fight: bool
    diary: bool
    last: int | None


@overload
def export(
    thing: "Saved | Iterable[Saved] | Report", format: TextFormat = "text", **options: Unpack[ExportOptions]
) -> str: ...
@overload
def export(
    thing: Saved | Iterable[Saved], format: Literal["pdf"], **options: Unpack[ExportOptions]
) -> bytes: ...
@overload
def export(thing: Life | Marine, format: Literal["foundry"], **options: Unpack[ExportOptions]) -> str: ...
@overload
def export(
    thing: Campaign | Iterable[Saved], format: Literal["foundry"], **options: Unpack[ExportOptions]
) -> bytes: ...
@overload
def export(
    thing: "Saved | Iterable[Saved] | Report", format: str, **options: Unpack[ExportOptions]
) -> str | bytes: ...
def export(
    thing: "Saved | Iterable[Saved] | Report",
    format: str = "text",
    *,
    log: bool = False,
    cards: bool = False,
    sheets: bool = False,
    paper: str = "a4",
    roster: bool = False,
    secrets: bool | None = None,
    short: bool = False,
    front_matter: bool = False,
    pack: str = "classic",
    fight: bool = False,
    diary: bool = False,
    last: int | None = None,
) -> str | bytes:
    """Print a person, a unit, a campaign, a list of them or an odds report.

    Args:
        thing: What to print.
        format: "text", "line", "markdown", "json", "jsonl", "csv", "html", "pdf" or "foundry".
            A report comes as text, JSON or CSV.
        log: Add every throw. For a unit, that gives each member's record too.
        cards: In PDF and HTML, add cut-out cards after a roster, or print single people as cards.
        sheets: Follow a roster with each member's record.
        paper: For PDF and HTML, "a4" or "letter".
        roster: Print a list as one roster, and a unit without its diary.
        secrets: Whether to print notes, motives, hooks and the seed. Unless you say, only text and a save do.
        short: In Markdown, keep each person or unit within a chat message of 2,000 characters.
        front_matter: In Markdown, begin with properties for Obsidian.
        pack: For Foundry, the compendium whose weapons the skills are named for: "classic" or "cepheus".
        fight: Print a roster for a fight, with each person's present points, weapons and armour.
        diary: Print only a campaign's diary. It has secrets only if you ask for them.
        last: Print only the diary of this many of the latest nights.

    Returns:
        Bytes for a PDF and for a zip of several Foundry actors, and text for the rest.

    Raises:
        MusterError: If a name is unknown, or the format cannot hold the thing: too many people, a Marine
            for Foundry, or a letter that no installed font has.
    """
    from muster.analysis.report import Report

    chosen = format_named(format)
    if isinstance(thing, Report):
        from muster.render.odds_text import report_as

        return report_as(thing, chosen.name, Screen()).decode()
    diary = diary or last is not None
    layout = Layout(
        log=log,
        cards=cards,
        sheets=sheets,
        paper=one_of(paper, PAPERS, "paper", "paper"),
        roster=roster or fight,
        fight=fight,
        diary=diary,
        last=last,
        secrets=chosen.shows_secrets(bool(secrets) if diary else secrets, on_screen=True, from_unit=False),
        short=short,
        front_matter=front_matter,
        pack=one_of(pack, PACKS, "pack", "pack"),
    )
    data = b"".join(chosen.render(thing, layout))
    return data if (chosen.file if diary else chosen.file_type(thing)).binary else data.decode()
