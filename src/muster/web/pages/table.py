"""What a player's device shows: the campaigns that are open to it, and its own characters.

A page gets a campaign only from `open_campaigns`, so no secret is ever within its reach.
"""

from itertools import groupby
from typing import Literal

from flask import Blueprint, abort, url_for
from msgspec import Struct

from muster.arguments import read_seed, read_text
from muster.campaigns.account import Telling, recap
from muster.campaigns.edits import Edit, apply_edit
from muster.errors import MusterError, printable
from muster.flavour.fields import Field, fields_of
from muster.model.campaign import Campaign
from muster.model.document import Document
from muster.model.life import Life
from muster.model.member import Member, Points, is_present, profile
from muster.model.secrets import for_players
from muster.render.character_sheet import Sheet, sheet_of, title_of
from muster.render.roster import Chapter, rosters_of
from muster.rules.rulebook import stored_rules
from muster.storage import undoable_changes
from muster.storage.barracks import NAME_DIGITS
from muster.storage.devices import Device
from muster.web.context import barracks, current_device, site
from muster.web.downloads import Downloads, download_of, downloads_for, is_in_play
from muster.web.guards import OPEN_DETAILS
from muster.web.kept_saves import KeptQuery, Toolbar, toolbar_of
from muster.web.listing import Listed, OpenCampaign, entries_in
from muster.web.page import (
    Answer,
    Link,
    Page,
    Paging,
    Query,
    go_to,
    if_unchanged,
    page_of,
    read,
    read_number,
    render,
    revision_of,
)
from muster.web.roster_links import MOST_LINES, ChainLine
from muster.web.switches import mark_for_address

routes = Blueprint("table", __name__)

NIGHTS = 6


class TableQuery(Query):
    """A tab of an open campaign. `who` is one of the device's characters there."""

    campaign: str | None = None
    tab: Literal["sheet", "roster", "diary"] | None = None
    who: str | None = None
    page: int = 1


class HurtForm(TableQuery):
    place: str = ""
    points: str = ""


class NameForm(Query):
    name: str = ""
    back: Literal["table.show", "table.characters"] = "table.show"


class OwnSheet(Struct):
    """`points` is what is left in each place that can be hurt."""

    sheet: Sheet
    downloads: Downloads
    points: dict[str, Points]
    can_be_hurt: bool


class TablePage(Page, kw_only=True):
    """Only the tab that is shown is filled in. There is no `name` while no campaign is open.

    Attributes:
        others: The other open campaigns.
        own: The name of each of this device's characters in the campaign, by id.
        groups: The roster's lines, under the name of each unit or side.
        rolls: The missing and the fallen.
        nights: The diary by each night's number, the latest first.
    """

    template = "table.html"
    revision: str
    query: TableQuery
    name: str | None = None
    tonight: str = ""
    others: list[Link] = []
    own: dict[str, str] = {}
    sheet: OwnSheet | None = None
    groups: list[tuple[str, list[ChainLine]]] = []
    rolls: list[Chapter] = []
    nights: dict[int, list[Telling]] = {}
    paging: Paging | None = None


class CharactersPage(Page, kw_only=True):
    """`playing` has each sheet's campaign and link, and `careers` how far each has got on its way to one."""

    template = "characters.html"
    revision: str
    playing: list[tuple[str, Link]]
    careers: list[tuple[Listed, str]]
    deleted: list[Listed]
    new_career: str


class CharacterPage(Page, kw_only=True):
    template = "character.html"
    toolbar: Toolbar
    sheet: Sheet
    details: list[Field]
    standing: str
    is_in_play: bool
    is_serving: bool


@routes.before_request
def only_for_players() -> Answer | None:
    return None if current_device() else go_to("players.show")


def this_device() -> Device:
    return current_device() or abort(403)


def open_campaigns() -> list[OpenCampaign]:
    """By name, since the order of their changes would tell of secret ones."""
    opened = [entry.opened for entry in entries_in(site().barracks) if entry.opened]
    return sorted(opened, key=lambda each: (each.copy.name, each.key))


def characters_in(campaign: Campaign, device: Device) -> list[Member]:
    """Those who are still there come first."""
    own = [person for person in campaign.everyone() if person.id in device.characters]
    return sorted(own, key=lambda person: not is_present(person))


@routes.get("/table")
def show() -> Answer:
    query, device, campaigns = read(TableQuery), this_device(), open_campaigns()
    revision = revision_of(device, [(each.key, each.revision) for each in campaigns])
    if unchanged := if_unchanged(revision):
        return unchanged
    page = TablePage(revision=revision, query=query)
    if not campaigns:
        return render(page)
    shown = max(
        campaigns, key=lambda each: (each.key == query.campaign, bool(characters_in(each.copy, device)))
    )
    campaign, own = shown.copy, characters_in(shown.copy, device)
    person = next((each for each in own if each.id == query.who), own[0] if own else None)
    page.name, page.own = printable(campaign.name), {each.id: printable(each.name) for each in own}
    page.tonight = next((entry.title for entry in reversed(campaign.diary) if entry.title), "")
    page.others = [
        Link(printable(each.copy.name), url_for("table.show", campaign=each.key))
        for each in campaigns
        if each is not shown
    ]
    query.campaign = shown.key

    def page_at(number: int) -> str:
        return query.replace(page=number).address("table.show")

    if person and query.tab in (None, "sheet"):
        if download := download_of(person.alone(), person.name):
            return download
        query.tab, query.who = "sheet", person.id
        page.sheet = OwnSheet(
            sheet_of(person, log=True), downloads_for(person), profile(person).points, is_present(person)
        )
    elif query.tab == "diary":
        nights = [list(entries) for _, entries in groupby(campaign.diary, lambda entry: entry.night)]
        latest, page.paging = page_of(nights[::-1], query.page, NIGHTS, page_at)
        page.nights = {entries[0].night: recap(campaign.replace(diary=entries)) for entries in latest}
    else:
        query.tab = "roster"
        rosters = rosters_of(campaign, diary=False)
        rosters.sort(key=lambda roster: not any("Player" in post.flags for post in roster.posts))
        posts = [(roster.name, post) for roster in rosters for post in roster.posts]
        posts, page.paging = page_of(posts, query.page, MOST_LINES, page_at)
        for name, group in groupby(posts, lambda each: each[0]):
            page.groups.append((name, [ChainLine(post, "", "", post.depth) for _, post in group]))
        page.rolls = [roll for roster in rosters for roll in (roster.missing, roster.fallen)]
    return render(page)


@routes.post("/table/hurt")
def hurt() -> Answer:
    """The one change that a player makes to the referee's saves."""
    form, device, referees = read(HurtForm), this_device(), site().barracks
    lost = read_number(form.points, 1, 9999, "The number of points lost", "points")
    refused = MusterError("That is not your character in a campaign that is open to you.")

    def hurt_in(saved: Document) -> undoable_changes.Change:
        # The file may have been closed, or the side hidden, since the page was made.
        if not isinstance(saved, Campaign) or not saved.open_to_players:
            raise refused
        person = next((each for each in characters_in(saved, device) if each.id == form.who), None)
        if person is None or saved.is_hidden(person.side):
            raise refused
        if not is_present(person):
            raise MusterError(f"{printable(person.name)} is not with the others now.")
        points = profile(person).points.get(form.place)
        if points is None or not points.left:
            raise MusterError("Choose a place that has points left.", "place")
        return apply_edit(saved, [person.id], Edit(hurt=[f"{form.place}={lost}"], author=device.player))

    if all(each.key != form.campaign for each in open_campaigns()):
        raise refused
    undoable_changes.change(referees.path_of(form.campaign or ""), hurt_in, memory=referees.memory)
    return TableQuery(campaign=form.campaign, tab="sheet", who=form.who).go_to("table.show")


@routes.post("/table/name")
def sign() -> Answer:
    form = read(NameForm)
    name = read_text(form.name, "name")
    with site().devices.changing(this_device().id) as device:
        device.name = name
    return go_to(form.back)


@routes.get("/table/characters")
def characters() -> Answer:
    device, campaigns = this_device(), open_campaigns()
    careers = [(entry, standing_of(entry.key, campaigns)) for entry in entries_in(barracks())]
    playing = [
        (
            printable(each.copy.name),
            Link(title_of(person), url_for("table.show", campaign=each.key, who=person.id)),
        )
        for each in campaigns
        for person in characters_in(each.copy, device)
    ]
    deleted = entries_in(barracks().deleted)
    revision = revision_of(device, careers, playing, deleted)
    new_career = url_for("play.show", seed=read_seed(None), house=mark_for_address())
    page = CharactersPage(
        revision=revision,
        playing=playing,
        careers=careers,
        deleted=deleted,
        new_career=new_career,
    )
    return if_unchanged(revision) or render(page)


def standing_of(key: str, campaigns: list[OpenCampaign]) -> str:
    """The end of a person's key is the start of their id."""
    device, id = this_device(), key[NAME_DIGITS:]
    waiting = entries_in(site().devices.handed_in(device))
    if any(entry.key.endswith(id) for entry in waiting):
        return "Handed in, and waiting for the referee"
    for each in campaigns:
        if any(person.id.startswith(id) for person in characters_in(each.copy, device)):
            return f"In {printable(each.copy.name)}"
    return "The referee has a copy" if any(each.startswith(id) for each in device.characters) else ""


@routes.get("/table/character")
def character() -> Answer:
    query = read(KeptQuery)
    kept = barracks().open(query.key)
    person = for_players(one_person(kept.saved))
    return download_of(person, person.name) or render(
        CharacterPage(
            toolbar=toolbar_of(kept, query, person),
            sheet=sheet_of(person, log=True),
            details=[
                field for field in fields_of(person, stored_rules(person.rules)) if field.key in OPEN_DETAILS
            ],
            standing=standing_of(kept.key, open_campaigns()),
            is_in_play=is_in_play(person),
            is_serving=isinstance(person, Life) and person.character.status == "serving",
        )
    )


def one_person(saved: Document) -> Member:
    if not isinstance(saved, Member):
        raise MusterError("This save is not one character.")
    return saved


@routes.post("/table/hand-in")
def hand_in() -> Answer:
    """The referee gets a copy, in place of any earlier one that is still waiting."""
    query, name, devices = read(KeptQuery), read(NameForm).name, site().devices
    person = one_person(barracks().open(query.key).saved)
    if is_in_play(person):
        raise MusterError("Finish the career, or stop it while still serving, before you hand it in.")
    with devices.changing(this_device().id) as device:
        device.name = read_text(name, "name") if name else device.name
        devices.hand_in(device, person)
    return go_to("table.characters", notice="handed")
