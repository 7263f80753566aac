"""Seating someone in one of a kept unit's posts: a player's character from the barracks, or a member."""

from flask import Blueprint, Response

from muster.campaigns.people import seat
from muster.errors import MusterError
from muster.model.campaign import Campaign
from muster.model.member import Member
from muster.web.context import barracks, current_site
from muster.web.kept import KeptQuery, Toolbar, after_change, as_unit, change, item_of, toolbar_of
from muster.web.listing import Listed
from muster.web.page import Answer, Page, read, render
from muster.web.unit_parts import UnitHead, head_of

routes = Blueprint("seating", __name__)

KEPT = "kept:"


class SeatQuery(KeptQuery):
    """`person` is a member's id, or else "kept:" and the key of a save."""

    post: str = ""
    person: str = ""
    player: bool = False
    leave_empty: bool = False


class SeatingPage(Page, kw_only=True):
    """`candidates` are the kept people who could serve in this unit, and `needs` says what kind that is."""

    template = "seating.html"
    toolbar: Toolbar
    head: UnitHead
    query: SeatQuery
    candidates: dict[str, Listed]
    needs: str


@routes.get("/seat")
def show() -> Response:
    query = read(SeatQuery)
    kept = barracks().open(query.key)
    unit = as_unit(item_of(kept.saved, query))
    needs = "marine" if unit.ruleset == "marines" else "veteran" if unit.veterans else "serving"
    page = SeatingPage(
        toolbar=toolbar_of(kept, query, unit),
        head=head_of(unit, query),
        query=query,
        candidates={
            KEPT + entry.key: entry for entry in current_site().listing.entries() if entry.status == needs
        },
        needs=needs,
    )
    return render(page)


@routes.post("/seat")
def seat_them() -> Answer:
    form = read(SeatQuery)
    is_new = form.person.startswith(KEPT)
    who = newcomer(form) if is_new else form.person
    change(form, lambda saved: seat(as_unit(saved), form.post, who, is_new and form.player))
    return after_change(form)


def newcomer(form: SeatQuery) -> Member:
    saved = barracks().open(form.person.removeprefix(KEPT)).saved
    if isinstance(saved, Campaign | list):
        raise MusterError("Only one soldier or Marine can be seated.", "person")
    return saved
