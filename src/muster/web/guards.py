"""Who may ask the app for what. Other sites may neither change anything nor start heavy work."""

import hmac
import ipaddress
import re
import socket
from contextlib import suppress
from urllib.parse import urlencode

from flask import Response, abort, redirect, request

from muster.web.context import current_site
from muster.web.page import Answer, Gate, render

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
LIGHT_PAGES = ("roll.show", "marines.show", "play.show", "rules.show")
HEAVY_FIELDS = ("want", "goal", "format", "key")
COOKIE_SECONDS = 30 * 24 * 60 * 60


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
    if not is_our_name(request.headers.get("Host", ""), current_site().host):
        abort(400, "This server does not answer to that host name. Use the address that it printed.")


def check_token() -> Answer | None:
    """The token moves from the printed address to a cookie at once, so that no shared link holds it."""
    token = current_site().token
    if token is None or request.endpoint in FILES:
        return None
    # Cookies ignore the port, and two servers on one machine have two tokens.
    cookie = f"muster-{request.environ['SERVER_PORT']}"
    if request.method == "GET" and matches(request.args.get("token"), token):
        answer = redirect(this_address(), 303)
        answer.set_cookie(cookie, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Strict")
        return answer
    if not matches(request.cookies.get(cookie), token):
        # A browser holds the cookie back from another site's link, and sends it for this page's button.
        gate = Gate(
            heading="These barracks need their token",
            message="Open the address that Muster printed when it started, which holds the token. "
            "The token is new at each start.",
            button="I have done that: go on",
            address=this_address(),
        )
        return render(gate, 403)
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
    gate = Gate(
        heading="Another site sent you here",
        message="This address may take a while to work out, so Muster waits for your word.",
        button="Run it",
        address=this_address(),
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
