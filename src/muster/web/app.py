"""The Flask app: its pages, and the guards around them."""

import mimetypes
from pathlib import Path
from typing import Any

import jinja2
from flask import Blueprint, Flask, Response
from werkzeug.exceptions import HTTPException

from muster.barracks.folder import Barracks, NoSuchSave
from muster.barracks.listing import Listing
from muster.errors import MusterError
from muster.formats import html
from muster.reports.figures import percent
from muster.rulebook.house_file import MOST_BYTES as MOST_RULES
from muster.rulebook.rules import Rules, in_force
from muster.web import guards, want_box
from muster.web.frame import frame_of_request
from muster.web.in_force import switches
from muster.web.limits import MOST_UPLOAD
from muster.web.page import Refusal, render
from muster.web.pages import (
    barracks,
    diary,
    edits,
    house_rules,
    marines,
    moves,
    odds,
    paperwork,
    party,
    play,
    roll,
    rules,
    save,
    seating,
    unit,
    year,
)
from muster.web.site import Site

PAGES = (roll, play, moves, unit, marines, odds, rules, house_rules, want_box)
KEPT_PAGES = (barracks, save, party, edits, paperwork, year, diary, seating)
# Windows takes these from its registry, which can call a script plain text.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
REFUSALS = {
    404: "There is no such page.",
    413: f"The web app takes files of up to {MOST_UPLOAD // 10**6} MB, and house rules of up to 1 MB.",
}


def create_app(
    folder: Path, rules: Rules | None = None, *, host: str = "127.0.0.1", token: str | None = None
) -> Flask:
    """Make the web app, which any WSGI server can run. It uses no threads or processes.

    Args:
        folder: The barracks. It is made when something is first kept.
        rules: The rules that the barracks' own house rules lie over.
        host: The address that the server listens on. The app answers to no other name.
        token: What every visitor must show once, as `?token=`. None asks for nothing.
    """
    app = Flask(__name__)
    kept = Barracks(Path(folder))
    app.extensions["muster"] = Site(kept, Listing(kept), Listing(kept.deleted), in_force(rules), host, token)
    app.config |= {"MAX_CONTENT_LENGTH": MOST_UPLOAD + 100_000, "MAX_FORM_MEMORY_SIZE": 2 * MOST_RULES}
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)

    app.jinja_env.loader = jinja2.ChoiceLoader(
        [jinja2.PackageLoader("muster.web"), jinja2.FileSystemLoader(html.TEMPLATES)]
    )
    html.add_sheet_macros(app.jinja_env)
    app.jinja_env.globals |= {"MOST_UPLOAD": MOST_UPLOAD, "MOST_RULES": MOST_RULES}
    app.add_template_filter(percent)
    app.context_processor(lambda: {"frame": frame_of_request()})
    app.url_defaults(carry_switches)

    app.register_blueprint(Blueprint("sheet", __name__, static_folder=html.STATIC, static_url_path="/sheet"))
    for module in (*PAGES, *KEPT_PAGES):
        app.register_blueprint(module.routes)

    for guard in (guards.check_host, guards.check_token, guards.check_origin):
        app.before_request(guard)
    app.after_request(guards.add_headers)
    app.register_error_handler(HTTPException, refuse_request)
    app.register_error_handler(MusterError, refuse_mistake)
    return app


def carry_switches(endpoint: str, fields: dict[str, Any]) -> None:
    if endpoint not in guards.FILES:
        fields.update(switches() | fields)


def refuse_request(error: HTTPException) -> Response:
    code = error.code or 400
    return render(Refusal(heading=error.name, message=REFUSALS.get(code, error.description or "")), code)


def refuse_mistake(error: MusterError) -> Response:
    page = Refusal(heading="That cannot be done", message=str(error), field=error.field)
    return render(page, 404 if isinstance(error, NoSuchSave) else 400)
