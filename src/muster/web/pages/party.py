"""Several people on one sheet: a kept list, or saves that were ticked in the barracks."""

from flask import Blueprint, url_for
from msgspec import Struct

from muster.errors import MusterError
from muster.model.campaign import Campaign
from muster.model.document import Saved, each_of
from muster.render.roster import roster_of
from muster.storage.barracks import Kept
from muster.web.context import barracks
from muster.web.downloads import Downloads, download_of, downloads_for
from muster.web.kept_saves import KeptQuery, Toolbar, toolbar_of
from muster.web.page import Answer, Link, Page, Paging, Query, page_of, read, render
from muster.web.roster_links import MOST_LINES, ChainLine, ChainView, anchor_of

routes = Blueprint("party", __name__)


class ListQuery(KeptQuery):
    page: int = 1


class PartyQuery(Query):
    key: list[str] = []


class ListItem(Struct):
    """One of the group, and the page that shows it."""

    saved: Saved
    anchor: str
    address: str


class PartyPage(Page, kw_only=True):
    """The people make a roster, and any units are links. Only a kept list has a toolbar and pages."""

    template = "party.html"
    chain: ChainView | None
    units: list[Link]
    toolbar: Toolbar | None = None
    paging: Paging | None = None
    keys: list[str] = []
    downloads: Downloads | None = None


@routes.get("/party")
def show() -> Answer:
    keys = list(dict.fromkeys(read(PartyQuery).key))
    if not 0 < len(keys) <= MOST_LINES:
        raise MusterError(f"Tick from 1 to {MOST_LINES} saves in the barracks to make a party.")
    items = [item for key in keys for item in items_of(barracks().open(key))]
    if len(items) > MOST_LINES:
        raise MusterError(f"A party's sheet holds {MOST_LINES} at most, and these saves hold {len(items):,}.")
    everyone = [item.saved for item in items]
    page = party_page(items)
    page.keys, page.downloads = keys, downloads_for(everyone)
    return download_of(everyone, "party") or render(page)


def list_page(kept: Kept) -> PartyPage:
    query = read(ListQuery)
    items, paging = page_of(
        items_of(kept), query.page, MOST_LINES, lambda page: query.replace(page=page).address("save.show")
    )
    page = party_page(items)
    page.toolbar, page.paging = toolbar_of(kept, query, kept.saved), paging
    return page


def items_of(kept: Kept) -> list[ListItem]:
    if not isinstance(kept.saved, list):
        return [ListItem(kept.saved, anchor_of(kept.key), url_for("save.show", key=kept.key))]
    return [
        ListItem(saved, anchor_of(str(number)), url_for("save.show", key=kept.key, item=number))
        for number, saved in enumerate(each_of(kept.saved), 1)
    ]


def party_page(items: list[ListItem]) -> PartyPage:
    units = [Link(item.saved.name, item.address) for item in items if isinstance(item.saved, Campaign)]
    others = [item for item in items if not isinstance(item.saved, Campaign)]
    people = [item.saved for item in items if not isinstance(item.saved, Campaign)]
    if not people:
        return PartyPage(chain=None, units=units)
    roster = roster_of(people)
    lines = [
        ChainLine(post, item.anchor, item.address) for post, item in zip(roster.posts, others, strict=True)
    ]
    return PartyPage(chain=ChainView(roster, lines), units=units)
