"""What one running app serves, to whom, and how much one request may ask for."""

import time
from collections.abc import Callable

from flask import current_app, g, request
from msgspec import Struct

from muster.errors import MusterError
from muster.model.document import MOST_BYTES
from muster.rules.rulebook import Rules
from muster.storage.barracks import Barracks
from muster.web.listing import Listing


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


MOST_SECONDS = 10
MOST_TRIES = 300_000
MOST_LIVES = 1_000_000
MOST_PRINTED = 500
# Any save that Muster can open may be added. A regiment passes 100 MB in 30 years.
MOST_UPLOAD = MOST_BYTES
# A server may put a function here in the WSGI environ, for long work to call between its steps.
PAUSE = "muster.pause"


def time_limit() -> Callable[..., None]:
    """A progress callback for long work. It lets other requests through, and raises once this one's time is up."""
    deadline: float = g.setdefault("deadline", time.monotonic() + MOST_SECONDS)
    pause = request.environ.get(PAUSE)
    # In a browser the work holds up nobody else, and the page has a button to cancel it.
    is_limited = not in_browser()

    def check(*progress: object) -> None:
        if pause:
            pause()
        if is_limited and time.monotonic() > deadline:
            raise MusterError(
                f"This takes over {MOST_SECONDS} seconds, the web app's limit. The command line has none."
            )

    return check
