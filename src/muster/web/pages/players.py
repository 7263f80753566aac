"""The referee's view of the players: their address, their devices, what they hand in, and the handout."""

from flask import Blueprint, Response
from msgspec import Struct

from muster.campaigns.draft import checked_campaign
from muster.campaigns.edits import Edit, apply_edit
from muster.errors import MusterError, printable
from muster.model.campaign import OURS
from muster.model.member import Member
from muster.model.secrets import for_players
from muster.render.character_sheet import title_of
from muster.render.job import Layout, format_named
from muster.spelling import file_stem
from muster.storage.devices import Device
from muster.web.context import barracks, site, time_limit
from muster.web.downloads import attachment
from muster.web.kept_saves import KeptQuery, change, item_of
from muster.web.listing import Listed, campaigns_in, entries_in, time_in_words
from muster.web.page import Answer, Page, Query, go_to, if_unchanged, read, render, revision_of
from muster.web.pages.link import arrival_of, bring_into
from muster.web.pages.table import one_person

routes = Blueprint("players", __name__)


class PlayersQuery(Query):
    """`network` is the place of the address to show, where the machine has several."""

    network: int = 0


class DeviceForm(Query):
    """One device, and what is meant of it.

    Attributes:
        key: A copy that it has handed in. `into` is the campaign for that, or None for a new one.
        who: The id of a character.
    """

    device: str = ""
    key: str = ""
    into: str | None = None
    who: str = ""


class OpenForm(KeptQuery):
    open: bool = False


class SeenDevice(Struct):
    """`characters` has the name of each that it plays, by id."""

    device: Device
    joined: str
    characters: dict[str, str]
    handed_in: list[Listed]


class PlayersPage(Page, kw_only=True):
    """There are no `codes` unless Muster was started with the players' link.

    Attributes:
        codes: The QR code of each of the players' addresses. `address` is the one that is shown.
        choices: By each open campaign's name, the people of our side there, by id.
    """

    template = "players.html"
    revision: str
    codes: dict[str, str]
    address: str
    devices: list[SeenDevice]
    campaigns: list[Listed]
    choices: list[tuple[str, dict[str, str]]]


@routes.get("/players")
def show() -> Response:
    campaigns = sorted(campaigns_in(barracks()), key=lambda entry: (entry.title, entry.key))
    names = {id: name for entry in [*entries_in(barracks()), *campaigns] for id, name in entry.names.items()}
    devices, invitation = [seen(device, names) for device in site().devices.all()], site().invitation
    revision = revision_of(devices, [(entry.key, entry.changed) for entry in campaigns])
    if unchanged := if_unchanged(revision):
        return unchanged
    codes = invitation.codes if invitation else {}
    page = PlayersPage(
        revision=revision,
        codes=codes,
        address=[*codes][read(PlayersQuery).network % len(codes)] if codes else "",
        devices=devices,
        campaigns=campaigns,
        choices=[
            (entry.title, choices_among(entry.opened.copy.active())) for entry in campaigns if entry.opened
        ],
    )
    return render(page)


def seen(device: Device, names: dict[str, str]) -> SeenDevice:
    characters = {id: printable(names.get(id, "Someone who is no longer here")) for id in device.characters}
    return SeenDevice(
        device, time_in_words(device.joined), characters, entries_in(site().devices.handed_in(device))
    )


def choices_among(people: list[Member]) -> dict[str, str]:
    ours = sorted((person for person in people if person.side == OURS), key=lambda person: not person.player)
    return {person.id: title_of(person) + (" (a player's)" if person.player else "") for person in ours}


def back(notice: str | None = None) -> Answer:
    return go_to("players.show", notice=notice)


@routes.post("/players/open")
def open_campaign() -> Answer:
    form = read(OpenForm)
    change(form, lambda saved: apply_edit(saved, [], Edit(open_to_players=form.open)))
    return back()


@routes.get("/players/handout")
def handout() -> Response:
    query = read(KeptQuery)
    campaign = for_players(checked_campaign(item_of(barracks().open(query.key).saved, query)))
    played = [person for person in campaign.everyone() if person.player]
    pieces = format_named("html").render([campaign, *played], Layout(between_parts=time_limit()))
    return attachment(b"".join(pieces), f"{file_stem(campaign.name)}-handout.html", "text/html")


def handed_in(form: DeviceForm) -> tuple[Device, Member]:
    devices = site().devices
    device = devices.find(form.device)
    if all(entry.key != form.key for entry in entries_in(devices.handed_in(device))):
        raise MusterError(f"{device.player} has handed in a newer copy, or this one has been dealt with.")
    return device, one_person(devices.handed_in(device).open(form.key).saved)


@routes.get("/players/character")
def character() -> Response:
    form = read(DeviceForm)
    device, person = handed_in(form)
    return render(arrival_of(person, {"device": device.id, "key": form.key}, device.player))


@routes.post("/players/keep")
def keep() -> Answer:
    form = read(DeviceForm)
    _, person = handed_in(form)
    barracks().keep(person)
    # A link may claim any id, and only joining a campaign checks that it is the same person.
    is_new = all(person.id not in entry.names for entry in campaigns_in(barracks()))
    site().devices.settle(form.device, person, plays=is_new)
    return back("kept")


@routes.post("/players/bring")
def bring() -> Answer:
    form, devices = read(DeviceForm), site().devices
    device, person = handed_in(form)
    for other in devices.all():
        if person.id in other.characters and person.id not in device.characters:
            raise MusterError(
                f"{other.player} already plays this character. Take it from their device first."
            )
    bring_into(form.into, person)
    devices.settle(device.id, person, plays=True)
    return back("brought")


@routes.post("/players/decline")
def decline() -> Answer:
    form = read(DeviceForm)
    site().devices.settle(form.device, handed_in(form)[1], plays=False)
    return back()


@routes.post("/players/give")
def give() -> Answer:
    """Point a device at someone in an open campaign, who is a player's character from then on."""
    form, devices = read(DeviceForm), site().devices
    devices.find(form.device)
    found = [
        (each.key, person)
        for each in campaigns_in(barracks())
        for person in (each.opened.copy.active() if each.opened else ())
        if person.id == form.who
    ]
    if not found:
        raise MusterError("Choose someone in a campaign that is open to the players.", "who")
    for key, person in found:
        if not person.player:
            change(KeptQuery(key=key), lambda saved: apply_edit(saved, [form.who], Edit(player=True)))
    with devices.changing(form.device) as device:
        device.characters = list(dict.fromkeys([*device.characters, form.who]))
    return back()


@routes.post("/players/take")
def take() -> Answer:
    form = read(DeviceForm)
    with site().devices.changing(form.device) as device:
        device.characters = [id for id in device.characters if id != form.who]
    return back()


@routes.post("/players/forget")
def forget() -> Answer:
    site().devices.forget(read(DeviceForm).device)
    return back("forgotten")
