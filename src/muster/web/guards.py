"""Who may ask the app for what. Other sites may neither change anything nor start heavy work.

There are two tokens. The referee's opens everything, and the players' only the pages in `FOR_PLAYERS`.
"""

import hmac
import ipaddress
import re
import secrets
import socket
from contextlib import suppress
from urllib.parse import urlencode

from flask import Response, abort, g, redirect, request, url_for

from muster.storage.devices import MOST_CAREERS
from muster.storage.history import digest
from muster.web.context import barracks, site
from muster.web.page import Answer, Link, Refusal, render

EVERYWHERE = ("0.0.0.0", "::", "")
LOOPBACK = ("localhost", "127.0.0.1", "::1")
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
FILES = ("static", "sheet.static")
# Pages that take only milliseconds, unless their address has one of the fields below.
LIGHT_PAGES = ("roll.show", "marines.show", "play.show", "rules.show", "link.show", "table.show")
HEAVY_FIELDS = ("want", "goal", "format", "key")
COOKIE_SECONDS = 30 * 24 * 60 * 60
# It has no port in its name, so that a device is still known when Muster starts on another.
DEVICE_COOKIE = "muster-device"
DEVICE_SECONDS = 400 * 24 * 60 * 60

# All that a player's device may ask for. Only `table` pages look beyond the device's own careers.
FOR_PLAYERS = {
    *FILES,
    *("table.show", "table.hurt", "table.characters", "table.character", "table.sign", "table.hand_in"),
    *("play.show", "play.move", "play.begin", "want.typed", "link.show", "link.preview", "link.keep"),
    *("edits.rename", "edits.detail", "save.delete"),
    *("save.restore", "barracks.erase", "help.show"),
    *("marines.show", "marines.keep_it", "marines.skills", "marines.spend"),
}
OPEN_DETAILS = {"pronouns", "callsign", "look", "manner"}
# Where a player is led by a link to one of the referee's pages.
INSTEAD = {"roll.show": "table.show", "barracks.show": "table.characters", "save.show": "table.character"}
MOST_FROM_PLAYER = 100_000


def is_our_name(header: str, host: str) -> bool:
    """Another site's name, pointed at this machine, must not reach the app."""
    name = re.sub(r":[0-9]+$", "", header.lower()).strip("[]")
    if host in EVERYWHERE:
        with suppress(ValueError):
            return bool(ipaddress.ip_address(name))
    elif name in (*LOOPBACK, host.lower()):
        return True
    elif host.lower() in LOOPBACK or host.startswith("127."):
        return False
    # A machine that calls itself anns-mbp.lan is anns-mbp and anns-mbp.local to its neighbours too.
    machine = socket.gethostname().lower()
    short = machine.partition(".")[0]
    return name.removesuffix(".") in ("localhost", machine, short, f"{short}.local")


def check_host() -> None:
    if not is_our_name(request.headers.get("Host", ""), site().host):
        abort(400, "This server does not answer to that host name. Use the address that it printed.")


def check_token() -> Answer | None:
    """A token moves from the printed address to a cookie at once, so that no shared link holds it."""
    token, invitation = site().token, site().invitation
    if token is None or request.endpoint in FILES:
        return None
    # Cookies ignore the port, and two servers on one machine have two tokens.
    cookie = f"muster-{request.environ['SERVER_PORT']}"
    given = request.args.get("token", "") if request.method == "GET" else ""
    if matches(given, token):
        answer = redirect(this_address(), 303)
        answer.set_cookie(cookie, given, max_age=COOKIE_SECONDS, httponly=True, samesite="Strict")
        return answer
    secret = request.cookies.get(DEVICE_COOKIE)
    if invitation and matches(given, invitation.token):
        # A link in a chat is from another site. A strict cookie would not come with it, and would be replaced.
        answer, secret = redirect(this_address(), 303), secret or secrets.token_hex(16)
        answer.set_cookie(cookie, given, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
        answer.set_cookie(DEVICE_COOKIE, secret, max_age=DEVICE_SECONDS, httponly=True, samesite="Lax")
        return answer
    if matches(request.cookies.get(cookie), token):
        return None
    if invitation and secret and matches(request.cookies.get(cookie), invitation.token):
        g.device = site().devices.admit(digest(secret.encode())[:24])
        return check_open_to_players()
    g.is_stranger = True
    # A browser holds the cookie back from another site's link, and sends it for this page's button.
    gate = Refusal(
        heading="These barracks need their token",
        message="Open the address that Muster printed when it started, which holds the token. "
        "The token is new at each start.",
        way_on=Link("I have done that: go on", this_address()),
    )
    if invitation and secret:
        gate.heading = "Ask the referee for the new address"
        gate.message = (
            "The players' address is new each time that Muster starts. "
            "Scan the new code with this device, and your characters will be here."
        )
    return render(gate, 403)


def check_open_to_players() -> Answer | None:
    request.max_content_length = MOST_FROM_PLAYER
    if request.endpoint in INSTEAD:
        return redirect(
            f"{url_for(INSTEAD[request.endpoint])}?{request.query_string.decode('latin-1')}".rstrip("?")
        )
    if request.endpoint not in (*FOR_PLAYERS, None) or not OPEN_DETAILS.issuperset(
        request.values.getlist("detail")
    ):
        abort(403, "That is for the referee alone, who has an address of their own.")
    is_new_career = request.endpoint in ("link.keep", "marines.keep_it") or (
        request.endpoint == "play.move" and not request.values.get("key", "").strip()
    )
    if is_new_career and len(barracks().files() + barracks().deleted.files()) >= MOST_CAREERS:
        abort(400, f"A device keeps {MOST_CAREERS} characters at most. Delete and erase some first.")
    return None


def matches(given: str | None, token: str) -> bool:
    return hmac.compare_digest((given or "").encode(), token.encode())


def check_origin() -> Answer | None:
    if not is_from_another_site() or request.endpoint in FILES:
        return None
    if request.method not in ("GET", "HEAD"):
        abort(403, "Only Muster's own pages may change the barracks.")
    is_light = request.endpoint in LIGHT_PAGES and not any(request.args.get(name) for name in HEAVY_FIELDS)
    if is_light or request.endpoint is None:
        return None
    gate = Refusal(
        heading="Another site sent you here",
        message="This address may take a while to work out, so Muster waits for your word.",
        way_on=Link("Run it", this_address()),
    )
    return render(gate)


def is_from_another_site() -> bool:
    """Browsers send Sec-Fetch-Site only to loopback and HTTPS, and elsewhere say where they came from."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    source = request.headers.get("Origin") or request.referrer
    return source is not None and source.partition("://")[2].partition("/")[0].lower() != request.host.lower()


def this_address() -> str:
    """The address asked for, without any token."""
    fields = [(name, value) for name, value in request.args.items(multi=True) if name != "token"]
    path = request.path if request.endpoint else "/"
    return request.script_root + path + (f"?{urlencode(fields)}" if fields else "")


def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    # A kept page must never come from a cache, since another tab may have changed it.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
