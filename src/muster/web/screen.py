"""What the pages of the referee's screen share: a campaign's heading and tabs, and lines about its people."""

from collections.abc import Iterable
from urllib.parse import quote

from flask import g
from msgspec import Struct

from muster.campaigns.account import departure_words
from muster.campaigns.draft import checked_campaign
from muster.english import plural
from muster.errors import printable
from muster.model.campaign import Campaign, Unit
from muster.model.member import Member, status_of
from muster.render.character_sheet import insignia_of
from muster.render.roster import listed_post
from muster.web.context import barracks
from muster.web.kept_saves import KeptQuery, Toolbar, item_of, toolbar_of
from muster.web.page import Page
from muster.web.roster_links import ChainLine, anchor_of

OUR_SIDE = "Our side"


class Head(Struct):
    """What stands over each of a campaign's pages.

    Attributes:
        place: The campaign itself, whichever part of it is shown.
        sides: The names of the sides besides ours.
        is_unit: Whether it is a unit's own save.
        has_ranks: Whether anyone is still serving, since only they can change rank.
    """

    name: str
    insignia: str
    summary: list[str]
    place: KeptQuery
    sides: list[str]
    fighting: int
    is_unit: bool
    has_ranks: bool


class ScreenPage(Page, kw_only=True):
    toolbar: Toolbar
    head: Head


def open_campaign(query: KeptQuery) -> tuple[Campaign, Toolbar, Head]:
    kept = barracks().open(query.key)
    campaign = checked_campaign(item_of(kept.saved, query))
    return campaign, toolbar_of(kept, query, campaign), head_of(campaign, query)


def head_of(campaign: Campaign, query: KeptQuery) -> Head:
    people = campaign.active()
    summary = [
        plural(len(people), "person", "people"),
        f"Year {campaign.present}" if campaign.present is not None else "",
        f"Cr{campaign.purse:,} in the purse" if campaign.purse else "",
        "Open to the players" if campaign.open_to_players else "",
    ]
    return Head(
        name=printable(campaign.name),
        insignia=insignia_of(people[0]) if people else "line-E0",
        summary=list(filter(None, summary)),
        place=KeptQuery(key=query.key, item=query.item),
        sides=campaign.sides()[1:],
        fighting=len(campaign.fighting()),
        is_unit=isinstance(campaign, Unit),
        has_ranks=any(status_of(person) == "serving" for person in people),
    )


def address_of(person: str, place: KeptQuery) -> str:
    """The page of the person with that id. A roster has hundreds, so the rest of the address is made once."""
    if "person_at" not in g:
        g.person_at = KeptQuery(key=place.key, item=place.item).address("save.show")
    return f"{g.person_at}&who={quote(person)}"


def lines_of(people: Iterable[Member], campaign: Campaign, place: KeptQuery) -> list[ChainLine]:
    """For people out of their rosters' order, so each line says where they belong, or why they left."""
    lines = []
    for person in people:
        post = listed_post(person, secrets=False, every_skill=False)
        side = f"{person.side} (hidden)" if campaign.is_hidden(person.side) else person.side
        post.role = printable(" · ".join(filter(None, [side, person.role or post.role])))
        if person.left or status_of(person) == "dead":
            post.abilities, post.stats = departure_words(person), []
            post.flags = ["Player"] if person.player else []
            post.medals = post.hit_points = ""
        lines.append(ChainLine(post, anchor_of(person.id), address_of(person.id, place)))
    return lines
