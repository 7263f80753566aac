"""The list of all that is kept, and bringing files in and out."""

import time
from collections import Counter
from typing import Literal
from urllib.parse import quote, urlencode

from flask import Blueprint, Response, redirect, request
from msgspec import Struct

from muster.campaigns.people import campaign
from muster.errors import printable, shown_path
from muster.storage.barracks import (
    HOUSE_RULES,
    NAME_DIGITS,
    aside_path,
    erase_set_aside,
    file_bytes,
    house_bytes,
    set_aside,
    use_set_aside,
)
from muster.storage.history import digest
from muster.web.context import barracks, site
from muster.web.downloads import attachment
from muster.web.kept_saves import KeptQuery
from muster.web.listing import Listed, entries_in, search, time_in_words
from muster.web.page import Answer, Page, Paging, Query, go_to, page_of, read, render, revision_of
from muster.web.switches import laid_over, rules_in_force

routes = Blueprint("barracks", __name__)

PAGE_SIZE = 60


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


class StartForm(Query):
    """A new campaign, with copies of the saves that have these keys."""

    key: list[str] = []
    name: str | None = None


class AsideForm(Query):
    """`rules` is the digest of house rules that are set aside."""

    rules: str = ""


class AsideRules(Struct):
    """House rules that are kept, but not in force."""

    digest: str
    file_name: str
    when: str


class BarracksPage(Page, kw_only=True):
    """`counts` is of those found, by kind. `gone_on` has the campaign that a save's people are in, by its key."""

    template = "barracks.html"
    query: BarracksQuery
    folder: str
    is_empty: bool
    counts: Counter[str]
    entries: list[Listed]
    gone_on: dict[str, Listed]
    paging: Paging
    damaged: list[Listed]
    deleted: list[Listed]
    deleted_revision: str
    just_deleted: Listed | None
    has_house_rules: bool
    has_players: bool
    aside: list[AsideRules]


@routes.before_app_request
def complete_key() -> Answer | None:
    """A short key names only a file, but a page's forms must name the save that it shows."""
    keys = request.args.getlist("key")
    if request.method != "GET" or not request.endpoint or [len(key) for key in keys] != [NAME_DIGITS]:
        return None
    fields = request.args.to_dict(flat=False) | {"key": [barracks().key_at(barracks().path_of(keys[0]))]}
    return redirect(f"{request.script_root}{quote(request.path)}?{urlencode(fields, doseq=True)}")


@routes.get("/barracks")
def show() -> Response:
    query, kept = read(BarracksQuery), barracks()
    entries, deleted = entries_in(kept), entries_in(kept.deleted)
    found = search([entry for entry in entries if entry.kind != "damaged"], query.find)
    found.sort(key=lambda entry: (entry.kind != "campaign", entry.kind != "unit"))
    view = BarracksQuery(find=query.find, kind=query.kind)
    shown, paging = page_of(
        [entry for entry in found if query.kind in (None, entry.kind)],
        query.page,
        PAGE_SIZE,
        lambda page: view.replace(page=page).address("barracks.show"),
    )
    page = BarracksPage(
        query=query,
        folder=shown_path(kept.folder),
        is_empty=not entries,
        counts=Counter(entry.kind for entry in found),
        entries=shown,
        gone_on=gone_on(shown, entries),
        paging=paging,
        damaged=[entry for entry in entries if entry.kind == "damaged"],
        deleted=search(deleted, query.find),
        just_deleted=next((entry for entry in deleted if entry.key == query.done), None),
        deleted_revision=deleted_revision(),
        has_house_rules=house_bytes(kept) is not None,
        has_players=site().devices.path.parent.exists(),
        aside=[
            AsideRules(key, path.name, time_in_words(path.stat().st_mtime_ns))
            for key, path in set_aside(kept).items()
            if key != digest(house_bytes(kept))
        ],
    )
    return render(page)


def gone_on(shown: list[Listed], entries: list[Listed]) -> dict[str, Listed]:
    """A unit goes on only in a campaign, since two saves of one unit share their people too."""
    homes = [entry for entry in reversed(entries) if entry.kind in ("campaign", "unit")]
    return {
        entry.key: home
        for entry in shown
        for home in homes
        if entry.kind not in ("campaign", home.kind)
        and entry.names
        and entry.names.keys() <= home.names.keys()
    }


@routes.post("/barracks/campaign")
def start_campaign() -> Answer:
    form = read(StartForm)
    saves = [barracks().open(key).saved for key in dict.fromkeys(form.key)]
    made = campaign(*saves, name=form.name, rules=None if saves else rules_in_force())
    return go_to("save.show", key=barracks().keep(made))


def deleted_revision() -> str:
    return revision_of([(entry.key, entry.changed) for entry in entries_in(barracks().deleted)])


@routes.post("/barracks/open")
def open_file() -> Answer:
    """A save is copied in, and a zip is brought back as a backup."""
    upload = request.files["file"]
    name, data = (upload.filename or "save.json")[-200:], upload.read()
    if not (name.lower().endswith(".zip") or data.startswith(b"PK")):
        return open_save(data, name)
    from muster.storage.backup import restore

    restored = restore(barracks(), data, printable(name))
    result = BarracksQuery(added=restored.added, present=restored.present)
    if restored.rules_file:
        result.house = "used" if restored.rules_file == HOUSE_RULES else "aside"
    return result.go_to("barracks.show")


def open_save(data: bytes, name: str) -> Answer:
    others = {entry.key[NAME_DIGITS:] for entry in entries_in(barracks())}
    key, is_new = barracks().add_upload(data, name)
    notice = "present" if not is_new else "beside" if key[NAME_DIGITS:] in others else "added"
    return go_to("save.show", key=key, notice=notice)


@routes.get("/barracks/rules")
def download_rules() -> Response:
    path = aside_path(barracks(), read(AsideForm).rules)
    return attachment(file_bytes(path), path.name, "application/toml")


@routes.post("/barracks/rules/use")
def use_rules() -> Answer:
    key = read(AsideForm).rules
    path = aside_path(barracks(), key)
    laid_over(site().rules, file_bytes(path), path.name)
    use_set_aside(barracks(), key)
    return go_to("house_rules.show", done=1)


@routes.post("/barracks/rules/erase")
def erase_rules() -> Answer:
    erase_set_aside(barracks(), read(AsideForm).rules)
    return go_to("barracks.show")


@routes.get("/barracks/backup")
def backup() -> Response:
    """It has no time limit, since large barracks need their backup most."""
    from muster.storage.backup import backup

    data = backup(barracks())
    return attachment(data, time.strftime("muster-barracks-%Y-%m-%d.zip"), "application/zip")


@routes.post("/barracks/erase")
def erase() -> Answer:
    if read(KeptQuery).revision not in ("", deleted_revision()):
        return go_to("barracks.show", notice="stale")
    barracks().erase_deleted()
    return go_to("barracks.show", notice="erased")
