"""A kept unit's roster, on which casualties are marked. It lies open at the table, so it has no secrets."""

from flask import url_for

from muster.campaigns.account import tell
from muster.model.campaign import Unit
from muster.render.roster import RosterLine
from muster.storage.barracks import Kept
from muster.web.kept import KeptQuery, Toolbar, toolbar_of
from muster.web.page import Page
from muster.web.roster_links import ChainView, chain_of
from muster.web.unit_parts import Former, UnitHead, former, head_of, is_missing


class RosterPage(Page, kw_only=True):
    """`asides` show just after a change. The rank of a veteran cannot change, since that life is over."""

    template = "roster.html"
    toolbar: Toolbar
    head: UnitHead
    asides: list[str]
    chain: ChainView
    missing: list[Former]
    can_change_rank: bool


def roster_page(kept: Kept, query: KeptQuery, unit: Unit) -> RosterPage:
    place, head = query.place(), head_of(unit, query)

    def person_at(post: RosterLine) -> str:
        if post.id:
            return place.replace(who=post.id).address("save.show")
        return url_for("seating.show", **place.fields(), post=post.post)

    chain = chain_of(
        head.roster, query.under, person_at, lambda post: place.replace(under=post).address("save.show")
    )
    return RosterPage(
        toolbar=toolbar_of(kept, query, unit),
        head=head,
        asides=tell(unit.diary[-1]).asides if query.done and unit.diary else [],
        chain=chain,
        missing=[former(person, query) for person in unit.former if is_missing(person)],
        can_change_rank=not unit.veterans,
    )
