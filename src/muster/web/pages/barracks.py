"""The list of all that is kept, and bringing files in and out."""

import time
from collections import Counter
from typing import Literal

from flask import Blueprint, Response, redirect, request, url_for
from msgspec import Struct

from muster.barracks.house_rules import FILE_NAME
from muster.barracks.listing import Listed, search
from muster.text.quoting import printable, shown_path
from muster.web.downloads import attachment
from muster.web.page import Answer, Page, render
from muster.web.paging import Paging, page_of
from muster.web.queries import Query, read
from muster.web.site import barracks, current_site

routes = Blueprint("barracks", __name__)

PAGE_SIZE = 60
KINDS = {"career": "In play", "soldier": "Soldiers", "marine": "Marines", "unit": "Units", "list": "Lists"}


class BarracksQuery(Query):
    """A search, or what the last request did.

    Attributes:
        done: The key of a save that has just been deleted.
        added: How many saves a backup has just brought, beside the `present` that were here already.
        house: What became of any house rules that it brought.
    """

    find: str = ""
    kind: str | None = None
    page: int = 1
    done: str | None = None
    added: int | None = None
    present: int = 0
    house: Literal["used", "aside"] | None = None


class Shelf(Struct):
    """A kind of save to narrow the list to."""

    label: str
    count: int
    address: str
    is_chosen: bool


class BarracksPage(Page, kw_only=True):
    template = "barracks.html"
    query: BarracksQuery
    folder: str
    is_empty: bool
    shelves: list[Shelf]
    entries: list[Listed]
    paging: Paging
    damaged: list[Listed]
    deleted: list[Listed]
    just_deleted: Listed | None


@routes.get("/barracks")
def show() -> Response:
    query, site = read(BarracksQuery), current_site()
    entries, deleted = site.listing.entries(), site.deleted.entries()
    found = search([entry for entry in entries if entry.kind != "damaged"], query.find)
    view = BarracksQuery(find=query.find, kind=query.kind)
    shown, paging = page_of(
        [entry for entry in found if query.kind in (None, entry.kind)],
        query.page,
        PAGE_SIZE,
        lambda page: view.replace(page=page).address("barracks.show"),
    )
    page = BarracksPage(
        query=query,
        folder=shown_path(site.barracks.folder),
        is_empty=not entries,
        shelves=shelves_of(found, view),
        entries=shown,
        paging=paging,
        damaged=[entry for entry in entries if entry.kind == "damaged"],
        deleted=search(deleted, query.find),
        just_deleted=next((entry for entry in deleted if entry.key == query.done), None),
    )
    return render(page)


def shelves_of(entries: list[Listed], view: BarracksQuery) -> list[Shelf]:
    def shelf(kind: str | None, label: str, count: int) -> Shelf:
        return Shelf(label, count, view.replace(kind=kind).address("barracks.show"), kind == view.kind)

    counts: Counter[str] = Counter(entry.kind for entry in entries)
    kinds = [
        shelf(kind, label, counts[kind]) for kind, label in KINDS.items() if counts[kind] or kind == view.kind
    ]
    return [shelf(None, "All", len(entries)), *kinds]


@routes.get("/open")
def old_address() -> Answer:
    return redirect(url_for("barracks.show"))


@routes.post("/barracks/open")
def open_file() -> Answer:
    """A save is copied in, and a zip is brought back as a backup."""
    upload = request.files["file"]
    name, data = (upload.filename or "save.json")[-200:], upload.read()
    if not (name.lower().endswith(".zip") or data.startswith(b"PK")):
        return redirect(url_for("save.show", key=barracks().add_upload(data, name), notice="added"), 303)
    from muster.barracks.backup import restore

    restored = restore(barracks(), data, printable(name))
    result = BarracksQuery(added=restored.added, present=restored.present)
    if restored.rules_file:
        result.house = "used" if restored.rules_file == FILE_NAME else "aside"
    return redirect(result.address("barracks.show"), 303)


@routes.get("/barracks/backup")
def backup() -> Response:
    """It has no time limit, since large barracks need their backup most."""
    from muster.barracks.backup import backup

    data = backup(barracks())
    return attachment(data, time.strftime("muster-barracks-%Y-%m-%d.zip"), "application/zip")


@routes.post("/barracks/erase")
def erase() -> Answer:
    barracks().erase_deleted()
    return redirect(url_for("barracks.show", notice="erased"), 303)
