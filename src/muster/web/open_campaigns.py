"""The campaigns in the referee's barracks, and what players may see of each.

A player's page gets a campaign only from `open_campaigns`, so no secret is ever within its reach.
"""

import threading
from typing import NamedTuple

import msgspec
from flask import Response, current_app, request

from muster.errors import MusterError
from muster.model.campaign import Campaign
from muster.model.secrets import for_players
from muster.storage.barracks import NAME_DIGITS
from muster.storage.history import digest
from muster.web.context import referees_site
from muster.web.listing import Listed


class OpenCampaign(NamedTuple):
    """A copy without secrets.

    Attributes:
        key: It names only the file, since the rest of a key is made from the seed.
        revision: A digest of the copy, so that a secret change does not show as one.
    """

    key: str
    copy: Campaign
    revision: str


class KnownCampaign(NamedTuple):
    """`names` has everyone in it, by id. `opened` is None unless the referee has opened it to the players."""

    entry: Listed
    names: dict[str, str]
    opened: OpenCampaign | None


# Every phone asks at once after a change, and one reading of the file does for all.
reading = threading.Lock()


def known_campaigns() -> list[KnownCampaign]:
    """The latest changed first. A file is read again only when the listing has had to read it."""
    site = referees_site()
    with reading:
        before: dict[str, KnownCampaign] = current_app.extensions.get("muster.campaigns", {})
        known = {}
        for entry in site.listing.entries():
            if entry.key in before and before[entry.key].entry is entry:
                known[entry.key] = before[entry.key]
            elif entry.kind in ("unit", "campaign") and (campaign := read_campaign(entry)):
                known[entry.key] = campaign
        current_app.extensions["muster.campaigns"] = known
    return list(known.values())


def read_campaign(entry: Listed) -> KnownCampaign | None:
    try:
        saved = referees_site().barracks.open(entry.key).saved
    except MusterError:
        # It has been deleted or damaged since it was listed.
        return None
    if not isinstance(saved, Campaign):
        return None
    opened = None
    if saved.open_to_players:
        copy = for_players(saved)
        opened = OpenCampaign(entry.key[:NAME_DIGITS], copy, digest(msgspec.json.encode(copy)))
    return KnownCampaign(entry, {person.id: person.name for person in saved.everyone()}, opened)


def open_campaigns() -> list[OpenCampaign]:
    """By name, since the order of their changes would tell of secret ones."""
    opened = [each.opened for each in known_campaigns() if each.opened]
    return sorted(opened, key=lambda each: (each.copy.name, each.key))


def revision_of(*parts: object) -> str:
    """Stands for all that a page shows. One that follows changes asks for itself again with `since` that."""
    return digest(msgspec.json.encode(parts))[:12]


def if_unchanged(revision: str) -> Response | None:
    return Response(status=204) if request.args.get("since") == revision else None
