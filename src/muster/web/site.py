"""What one running app serves, and to whom."""

from flask import current_app, request
from msgspec import Struct

from muster.barracks.folder import Barracks
from muster.barracks.listing import Listing
from muster.rulebook.rules import Rules


class Site(Struct):
    """Settings that last as long as the app.

    Attributes:
        rules: The rules that it was started with. The barracks' own house rules lie over them.
        host: The address that it listens on.
        token: What a visitor must show, or None on loopback.
    """

    barracks: Barracks
    listing: Listing
    deleted: Listing
    rules: Rules
    host: str
    token: str | None


def current_site() -> Site:
    site: Site = current_app.extensions["muster"]
    return site


def barracks() -> Barracks:
    return current_site().barracks


def in_browser() -> bool:
    """Whether the app is running inside the visitor's browser, with no server."""
    return bool(request.environ.get("muster.in_browser"))
