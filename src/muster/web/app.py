"""The Flask app: its pages, and the guards around them."""

import ipaddress
import re
import socket
from contextlib import suppress

import jinja2
from flask import Flask, Response, abort, render_template, request, send_from_directory
from werkzeug.exceptions import HTTPException

from muster.formats import printing
from muster.reports import advice, charts
from muster.rulebook.martel import OPTIONS
from muster.rulebook.rules import Rules
from muster.web import pages, play
from muster.web.visit import MOST_UPLOAD, as_view

EVERYWHERE = ("0.0.0.0", "::", "")
PAGES = {
    "roll": pages.roll,
    "play": play.play,
    "unit": pages.unit,
    "odds": pages.odds,
    "marines": pages.marines,
    "rules": pages.rules,
    "open": pages.opened,
}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
REFUSALS = {
    404: "There is no such page.",
    413: f"The web app opens files of up to {MOST_UPLOAD // 10**6} MB; `muster show` opens larger ones.",
}


def is_ours(header: str, host: str) -> bool:
    """Another site's name, pointed at this machine, must not reach the app."""
    name = re.sub(r":[0-9]+$", "", header.lower()).strip("[]")
    if host in EVERYWHERE:
        with suppress(ValueError):
            return bool(ipaddress.ip_address(name))
        machine = socket.gethostname().lower()
        return name in ("localhost", machine, f"{machine}.local")
    return name in ("localhost", "127.0.0.1", "::1", host.lower())


def create_app(rules: Rules, host: str = "127.0.0.1") -> Flask:
    app = Flask(__name__)
    app.config |= {"MAX_CONTENT_LENGTH": MOST_UPLOAD + 100_000, "SEND_FILE_MAX_AGE_DEFAULT": 0}
    app.jinja_env.loader = jinja2.ChoiceLoader(
        [jinja2.PackageLoader("muster.web"), jinja2.FileSystemLoader(printing.TEMPLATES)]
    )
    printing.equip(app.jinja_env)
    app.jinja_env.globals |= {
        "PAGES": PAGES,
        "OPTIONS": OPTIONS,
        "MOST_UPLOAD": MOST_UPLOAD,
        "advice": advice,
        "charts": charts,
    }
    for name, page in PAGES.items():
        app.add_url_rule(
            "/" if name == "roll" else f"/{name}", name, as_view(name, page, rules), methods=["GET", "POST"]
        )

    @app.get("/sheet/<name>")
    def sheet_file(name: str) -> Response:
        return send_from_directory(printing.STATIC, name)

    @app.before_request
    def check_host() -> None:
        if not is_ours(request.headers.get("Host", ""), host):
            abort(400, "This server does not answer to that host name. Use the address that it printed.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> tuple[str, int]:
        code = error.code or 400
        return render_template(
            "refusal.html", title=error.name, message=REFUSALS.get(code, error.description)
        ), code

    return app
