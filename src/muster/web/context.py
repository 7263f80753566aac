"""What one running app serves, to whom, and how much one request may ask for."""

import threading
import time
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from flask import current_app, g, request
from msgspec import Struct, structs

from muster.errors import MusterError
from muster.model.document import MOST_BYTES
from muster.rules.rulebook import Rules
from muster.storage.barracks import Barracks
from muster.storage.devices import MOST_DEVICES, Device, Devices
from muster.web.listing import Listing


class Invitation(Struct):
    """The players' link.

    Attributes:
        codes: Each address that may lead to this machine, the likeliest first, with its QR code as SVG.
    """

    token: str
    codes: dict[str, str] = {}


class Site(Struct):
    """Settings that last as long as the app.

    Attributes:
        rules: The rules that it was started with. The barracks' own house rules lie over them.
        host: The address that it listens on.
        token: What the referee must show, or None if anyone may come in.
        invitation: None if there is no players' link.
    """

    barracks: Barracks
    listing: Listing
    deleted: Listing
    rules: Rules
    host: str
    token: str | None
    invitation: Invitation | None
    devices: Devices


def referees_site() -> Site:
    site: Site = current_app.extensions["muster"]
    return site


def current_site() -> Site:
    """For a player's device, its barracks hold only that device's careers. So Play needs no care of its own."""
    site: Site = g.get("site") or referees_site()
    return site


def current_device() -> Device | None:
    """None for the referee."""
    device: Device | None = g.get("device")
    return device


def act_for(device: Device) -> None:
    """Make the rest of this request a player's."""
    site = referees_site()
    careers = site.devices.careers(device)
    g.device = device
    g.site = structs.replace(
        site, barracks=careers, listing=listing_of(careers.folder), deleted=listing_of(careers.deleted.folder)
    )


@lru_cache(maxsize=3 * MOST_DEVICES)
def listing_of(folder: Path) -> Listing:
    """It is remembered, since a listing reads only the files that are new to it."""
    return Listing(Barracks(folder))


def barracks() -> Barracks:
    return current_site().barracks


# A browser puts this in each request's WSGI environment: a progress callback that raises once the work is cancelled.
IN_BROWSER = "muster.in_browser"


def in_browser() -> bool:
    """Whether the app is running inside the visitor's browser, with no server."""
    return IN_BROWSER in request.environ


MOST_SECONDS = 10
MOST_TRIES = 300_000
MOST_LIVES = 1_000_000
MOST_PRINTED = 500
# Any save that Muster can open may be added. A regiment passes 100 MB in 30 years.
MOST_UPLOAD = MOST_BYTES
# A request that has worked for this many seconds is a long job. Half the server's threads are kept for the others.
QUICK = 0.15
MOST_LONG = 8
# The threads that are on one.
long_jobs: set[int] = set()


def time_limit() -> Callable[..., None]:
    """A progress callback for long work. It lets other requests through, and raises once this one's time is up."""
    if in_browser():
        # There the work holds up nobody else, and the page has a button to cancel it.
        check_wanted: Callable[..., None] = request.environ[IN_BROWSER]
        return check_wanted
    began: float = g.setdefault("began", time.monotonic())
    step_began = time.thread_time()

    def check(*progress: object) -> None:
        nonlocal step_began
        taken = time.monotonic() - began
        if taken > MOST_SECONDS:
            raise MusterError(
                f"This takes over {MOST_SECONDS} seconds, the web app's limit. The command line has none."
            )
        if taken > QUICK:
            others = len(long_jobs - {threading.get_ident()})
            if others >= MOST_LONG:
                raise MusterError(f"Muster is busy with {MOST_LONG} long jobs. Try again in a moment.")
            long_jobs.add(threading.get_ident())
            # Python runs one thread at a time, so resting while the others take a step costs nothing.
            # A quick page then competes with about one job, however many there are.
            time.sleep(others * (time.thread_time() - step_began))
        step_began = time.thread_time()

    return check


def end_long_job(error: BaseException | None) -> None:
    long_jobs.discard(threading.get_ident())
