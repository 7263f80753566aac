"""A character that has come from a player, by a link or by hand: looking it over, and taking it in."""

from flask import Blueprint, Response

from muster.campaigns.people import bring_in, campaign
from muster.english import listed
from muster.errors import MusterError, printable
from muster.generate.verify import verify
from muster.model.life import Life
from muster.model.marine import Marine
from muster.model.member import Member
from muster.render.character_sheet import Sheet, sheet_of
from muster.rules.rulebook import rules_difference
from muster.storage.link import unpack
from muster.web.context import barracks, current_device
from muster.web.downloads import is_in_play
from muster.web.kept_saves import KeptQuery, change
from muster.web.listing import campaigns_in
from muster.web.page import Answer, Page, Query, go_to, read, render
from muster.web.switches import barracks_rules

routes = Blueprint("link", __name__)


class LinkForm(Query):
    """`into` is a campaign's key, or None for a new campaign."""

    link: str = ""
    into: str | None = None


class PastePage(Page, kw_only=True):
    template = "link.html"


class ArrivalPage(Page, kw_only=True):
    """A character who is not kept yet.

    Attributes:
        sender: The player who handed them in, if they did not come by a link.
        fields: What each button sends, to say who is meant.
        warnings: What a referee would want to know before taking them. `notes` are the rest of the check.
        campaigns: Those that they could join, by key.
    """

    template = "arrival.html"
    sheet: Sheet
    sender: str | None
    fields: dict[str, str]
    warnings: list[str]
    notes: list[str]
    campaigns: dict[str, str]
    is_in_play: bool


@routes.get("/character")
def show() -> Response:
    """A browser keeps what follows the `#` to itself, so the page's script sends that on."""
    return render(PastePage())


@routes.post("/character")
def preview() -> Response:
    link = read(LinkForm).link
    return render(arrival_of(unpack(link), {"link": link}))


@routes.post("/character/keep")
def keep() -> Answer:
    key = barracks().keep(unpack(read(LinkForm).link))
    return go_to("save.show", key=key, notice="kept")


@routes.post("/character/bring")
def bring() -> Answer:
    form = read(LinkForm)
    key = bring_into(form.into, unpack(form.link))
    return go_to("save.show", key=key, notice="brought")


def arrival_of(person: Member, fields: dict[str, str], sender: str | None = None) -> ArrivalPage:
    verdict = verify(person)
    warnings = [f"It does not verify: {verdict.difference}."] if verdict.difference else []
    warnings += chosen_in(person)
    if rules_difference(person.rules, barracks_rules()):
        warnings.append("It was made under other rules than those in force here, and keeps them.")
    campaigns = {}
    for entry in [] if current_device() else campaigns_in(barracks()):
        updates = f" (updates {entry.names[person.id]})" if person.id in entry.names else ""
        campaigns[entry.key] = entry.title + updates
    return ArrivalPage(
        sheet=sheet_of(person, log=True),
        sender=sender,
        fields=fields,
        warnings=warnings,
        notes=verdict.notes,
        campaigns=campaigns | {"": "A new campaign"},
        is_in_play=is_in_play(person),
    )


def chosen_in(person: Member) -> list[str]:
    """What its maker settled, in place of the dice."""
    chosen = []
    if isinstance(person, Marine):
        # An order that the first roll met leaves no other sign than the origin.
        is_ordered = person.origin == "to order" and (
            not person.given or not person.draw or person.draw.attempt
        )
        chosen += [f"the rank of {person.rank}"] if is_ordered else []
        chosen += [name.capitalize() for name in person.given]
    elif person.origin in ("to order", "steered"):
        chosen.append("the outcome of the career")
    if isinstance(person, Life) and person.upp:
        chosen.append(f"the starting UPP, {person.upp}")
    warnings = [printable(f"Chosen, and not rolled: {listed(chosen, 'and')}.")] if chosen else []
    return warnings + (["Its dice were typed in."] if person.origin == "played with own dice" else [])


def bring_into(key: str | None, person: Member) -> str:
    """Add a player's character to our side, or update them there. Give the campaign's key."""
    if is_in_play(person):
        raise MusterError("This career is still being played, so it cannot join a campaign yet.")
    if key is None:
        return barracks().keep(bring_in(campaign(rules=barracks_rules()), [person], player=True).saved)
    place = KeptQuery(key=key)
    change(place, lambda saved: bring_in(saved, [person], player=True))
    return place.key
