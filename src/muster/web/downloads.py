"""The Download menu, and the files that it gives."""

import io
from urllib.parse import urlencode

from flask import Response, request, send_file, url_for
from msgspec import Struct, field

from muster.errors import MusterError
from muster.model.campaign import Campaign
from muster.model.document import Document, each_of, people_in
from muster.model.life import Life
from muster.model.member import Member
from muster.model.secrets import without_secrets
from muster.render.character_sheet import Sheet, sheet_of
from muster.render.job import IN_PROSE, NAMES, PACKS, PAPERS, Layout, format_named
from muster.spelling import file_stem, one_of
from muster.storage import link
from muster.web.context import MOST_PRINTED, current_device, time_limit
from muster.web.page import Page, Query, read, render
from muster.web.switches import check_same_rules

MAIN_FORMATS = ("pdf", "markdown", "foundry", "json")
PRINTED = ("pdf", "html")
DIARY = {"diary": "The diary and the fallen", "nights": "The diary alone", "recap": "The latest recap"}
# With these an address picks one of a kept unit's people, or of a rolled unit's.
MEMBER_FIELDS = ("who", "post")


class DownloadQuery(Query):
    """Any page that shows a save gives it as a file instead, if its address has a `format`.

    The format "link" gives a page with a link that carries the character. `secrets` asks for the secrets,
    and `for_player` leaves them out of a save that would have them. A recap is of that `night`, or else the latest.
    """

    format: str | None = None
    extra: str | None = field(name="with", default=None)
    paper: str = "a4"
    pack: str = "classic"
    markdown: str | None = None
    secrets: bool = False
    for_player: bool = False
    night: int | None = None


class Downloads(Struct):
    """What the menu offers, each by its field's value and its label. Nothing in it can only fail.

    Attributes:
        kind: Which of the lists of `extras` this is, so that the browser remembers a choice for each.
        copies: For one person, the text that each Copy button gives, by its label.
    """

    formats: dict[str, str]
    other_formats: dict[str, str]
    kind: str
    extras: dict[str, str]
    copies: dict[str, str] = {}

    def prefer(self, extra: str) -> None:
        """Offer it first, on the page that is about it."""
        if extra in self.extras:
            self.kind, self.extras = extra, {extra: self.extras[extra]} | self.extras


class SendPage(Page, kw_only=True):
    """The ways to send one character. The `link` is None if it would be too long, and `key` if they are not kept."""

    template = "send.html"
    sheet: Sheet
    link: str | None
    file: str
    back: str
    key: str | None
    is_in_play: bool


def downloads_for(saved: Document) -> Downloads:
    people = count_people(saved)
    offered = {
        each.name: each.label
        for each in map(format_named, NAMES)
        if each.accepts(saved) and people <= (each.most_people or people)
    }
    if not isinstance(saved, list):
        del offered["jsonl"]
    formats = {name: offered.pop(name) for name in MAIN_FORMATS if name in offered}
    if isinstance(saved, Campaign | list):
        diary = DIARY if isinstance(saved, Campaign) and saved.diary else {}
        in_full = {"cards": "Cut-out cards", "sheets": "Every record"} if people <= MOST_PRINTED else {}
        return Downloads(
            formats,
            offered,
            "group",
            {"": "The roster only", "fight": "Points and weapons"} | diary | in_full,
        )
    throws = {"log": "Every throw"} if isinstance(saved, Life) else {}
    extras = {"": "The record"} | throws | {"cards": "A card only"}
    copies = {"Copy stat line": short_text(saved, "line"), "Copy for chat": short_text(saved, "markdown")}
    return Downloads(formats, offered, "person", extras, copies)


def short_text(person: Member, format: str) -> str:
    pieces = format_named(format).render(person.alone(), Layout(short=True, secrets=False))
    return b"".join(pieces).decode().strip()


def count_people(saved: Document) -> int:
    return sum(len(people_in(item)) for item in each_of(saved))


def download_of(saved: Document, name: str) -> Response | None:
    """The file that this request asks for, or None if it asks for the page.

    Raises:
        MusterError: The format is unknown or refuses these people, or printing passes a limit.
    """
    query = read(DownloadQuery)
    if query.format is None:
        return None
    check_same_rules(request.args.get("house"))
    if query.format == "link":
        return render(sending(saved))
    format = format_named(query.format)
    is_in_full = query.extra in ("log", "cards", "sheets")
    if format.name in PRINTED and is_in_full and count_people(saved) > MOST_PRINTED:
        raise MusterError(
            f"The web app prints records or cards for {MOST_PRINTED} at most. The command line prints more."
        )
    asked = False if current_device() or (query.for_player and format.is_save) else query.secrets or None
    from_unit = any(request.args.get(key) for key in MEMBER_FIELDS)
    layout = Layout(
        log=query.extra == "log",
        cards=query.extra == "cards",
        sheets=query.extra == "sheets",
        roster=isinstance(saved, Campaign | list) and query.extra in (None, "fight"),
        fight=query.extra == "fight",
        diary=query.extra in ("nights", "recap") and format.name in IN_PROSE,
        last=1 if query.extra == "recap" else None,
        paper=one_of(query.paper, PAPERS, "paper"),
        pack=one_of(query.pack, PACKS, "Foundry pack"),
        short=query.markdown == "short",
        front_matter=query.markdown == "front_matter",
        secrets=format.shows_secrets(asked, on_screen=False, from_unit=from_unit),
        between_parts=time_limit(),
    )
    if isinstance(saved, Campaign) and layout.diary and layout.last:
        night = query.night or saved.night
        saved, name = (
            saved.replace(diary=[each for each in saved.diary if each.night <= night]),
            f"{name} night {night}",
        )
    if layout.cards and format.name in ("markdown", "text"):
        # They cannot be cut out, so a card there is each person's short form.
        layout = layout._replace(short=True)
        if not isinstance(saved, Member):
            items = each_of(saved if layout.secrets else without_secrets(saved))
            saved = [
                person
                for item in items
                for person in (item.active() if isinstance(item, Campaign) else [item])
            ]
    file = format.file_type(saved)
    # Two formats may share a suffix, and the mark comes after the cut that a long name gets.
    mark = f"-{format.name}" if format.name in ("foundry", "line") else ""
    return attachment(
        b"".join(format.render(saved, layout)), file_stem(name) + mark + file.suffix, file.media_type
    )


def is_in_play(person: Member) -> bool:
    return isinstance(person, Life) and person.question is not None


def sending(saved: Document) -> SendPage:
    if not isinstance(saved, Member):
        raise MusterError("A link carries one character. For more, send the Save (JSON).")
    text = link.pack(saved)
    fields = [(name, value) for name, value in request.args.items(multi=True) if name != "format"]
    here = f"{url_for(str(request.endpoint))}?{urlencode(fields)}"
    # The sender's switched options must not become those of whoever opens it.
    path = url_for("link.show").partition("?")[0]
    return SendPage(
        sheet=sheet_of(saved),
        link=f"{path}#{text}" if len(text) <= link.LONGEST_SENT else None,
        file=f"{here}&format=json&for_player=1",
        back=here,
        key=request.args.get("key"),
        is_in_play=is_in_play(saved),
    )


def attachment(data: bytes, file_name: str, media_type: str) -> Response:
    return send_file(io.BytesIO(data), media_type, as_attachment=True, download_name=file_name)
