"""A kept unit's roster, on which casualties are marked. It lies open at the table, so it has no secrets."""

from flask import url_for
from msgspec import Struct

from muster.barracks.folder import Kept
from muster.records.unit import Unit
from muster.views.roster import Post, Roster, roster_of
from muster.web.chain import Chain, chain_of
from muster.web.former import Former, former, is_missing
from muster.web.kept import KeptQuery, Toolbar, toolbar_of
from muster.web.page import Page


class Tab(Struct):
    endpoint: str
    label: str
    address: str


class KeptUnitPage(Page, kw_only=True):
    """What heads each of a kept unit's pages."""

    toolbar: Toolbar
    roster: Roster
    tabs: list[Tab]


class RosterPage(KeptUnitPage, kw_only=True):
    """The rank of a veteran cannot change, since that life is over."""

    template = "roster.html"
    chain: Chain
    missing: list[Former]
    can_change_rank: bool


def roster_page(kept: Kept, query: KeptQuery, unit: Unit) -> RosterPage:
    place, roster = query.place(), roster_of(unit, diary=False)

    def person_at(post: Post) -> str:
        if post.id:
            return place.replace(who=post.id).address("save.show")
        return url_for("seating.show", **place.fields(), post=post.post)

    chain = chain_of(
        roster, query.under, person_at, lambda post: place.replace(under=post).address("save.show")
    )
    return RosterPage(
        toolbar=toolbar_of(kept, query, unit),
        roster=roster,
        tabs=tabs_of(unit, query),
        chain=chain,
        missing=[former(person, query) for person in unit.former if is_missing(person)],
        can_change_rank=not unit.veterans,
    )


def tabs_of(unit: Unit, query: KeptQuery) -> list[Tab]:
    labels = {
        "save.show": "Roster",
        "year.show": "Next year",
        "diary.show": "Diary",
        "seating.show": "Seat someone",
    }
    if unit.branch is None or unit.veterans:
        del labels["year.show"]
    place = KeptQuery(key=query.key, item=query.item)
    return [Tab(endpoint, label, place.address(endpoint)) for endpoint, label in labels.items()]
