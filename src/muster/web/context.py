"""What one running app serves, to whom, and how much one request may ask for."""

import threading
import time
from collections.abc import Callable

from flask import current_app, g, request
from msgspec import Struct

from muster.errors import MusterError
from muster.model.document import MOST_BYTES
from muster.rules.rulebook import Rules
from muster.storage.barracks import Barracks
from muster.storage.devices import Device, Devices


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
        barracks: The referee's. A page that a player may open uses `barracks()` instead.
        rules: The rules that it was started with. The barracks' own house rules lie over them.
        host: The address that it listens on.
        token: What the referee must show, or None if anyone may come in.
        invitation: None if there is no players' link.
    """

    barracks: Barracks
    rules: Rules
    host: str
    token: str | None
    invitation: Invitation | None
    devices: Devices


def site() -> Site:
    settings: Site = current_app.extensions["muster"]
    return settings


def current_device() -> Device | None:
    """None for the referee."""
    device: Device | None = g.get("device")
    return device


def barracks() -> Barracks:
    """For a player's device, they hold only that device's careers. So Play needs no care of its own."""
    device = current_device()
    return site().devices.careers(device) if device else site().barracks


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
