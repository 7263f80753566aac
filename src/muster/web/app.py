"""What surrounds every page."""

import mimetypes
from contextlib import suppress
from pathlib import Path
from typing import Any

import jinja2
from flask import Blueprint, Flask, Response, abort, g, request
from msgspec import Struct
from werkzeug.exceptions import HTTPException

from muster.english import with_article
from muster.errors import MusterError
from muster.render.formats import html
from muster.render.odds_view import percent
from muster.rules.overlay import MOST_BYTES as MOST_RULES
from muster.rules.rulebook import Rules, person_words, rules_or_default
from muster.storage.barracks import Barracks, NoSuchSave
from muster.storage.devices import Device, Devices
from muster.web import guards, want_box
from muster.web.context import (
    MOST_UPLOAD,
    Invitation,
    Site,
    current_device,
    end_long_job,
    in_browser,
    site,
)
from muster.web.page import Refusal, render
from muster.web.pages import (
    barracks,
    diary,
    edits,
    fight,
    help,
    house_rules,
    link,
    marines,
    odds,
    party,
    people,
    play,
    players,
    roll,
    rules,
    save,
    table,
    unit,
    year,
)
from muster.web.switches import barracks_rules, sign_of, switches, switches_in_words

# A redirect names one of these in its address, so that no other text can be put into a page that way.
NOTICES = {
    "kept": "Kept in the barracks.",
    "added": "A copy is now in the barracks.",
    "present": "That file is in the barracks already, so no copy was made.",
    "beside": "A copy is now in the barracks, beside a different version of the same save.",
    "restored": "Brought back to the barracks.",
    "erased": "The deleted saves are gone for good.",
    "handed": "Handed to the referee.",
    "brought": "Brought into the campaign.",
    "forgotten": "Forgotten. Any careers that it had are among the deleted saves in the barracks.",
    "undone": "Undone.",
    "stale": "This had already changed, so nothing was done. Here it is as it stands.",
}
PLAYERS_NOTICES = NOTICES | {
    "kept": "Kept with your characters.",
    "restored": "Brought back to your characters.",
}


MENU = {
    f"{name}.show": name.capitalize()
    for name in ("roll", "play", "unit", "marines", "odds", "rules", "barracks")
}
PLAYERS_MENU = {"table.show": "Campaign", "play.show": "Play", "table.characters": "Characters"}
# For a sheet that has no examples of its own.
WANTS, GOALS = ["NCO, wounded", "officer, INT 9+", "serving, enlisted"], ["officer", "decorated", "terms 5+"]


class Frame(Struct):
    """Every template knows this as `frame`.

    Attributes:
        house_sign: The sign that another sheet or house rules are in force, if they are.
        one_person: As in "a soldier", in the sheet's word.
        wants: With `goals`, the sheet's examples.
        switches: The options switched from those rules, as fields.
        notice: A word on what the last request did.
        device: The player's, or None for the referee.
        waiting: How many characters the players have handed in.
        menu: The label of each page in the bar, by its endpoint.
    """

    house_sign: str | None
    switches: dict[str, str]
    notice: str | None
    in_browser: bool
    device: Device | None
    waiting: int
    menu: dict[str, str]
    wants: list[str]
    goals: list[str]
    one_person: str

    @property
    def player(self) -> str | None:
        return self.device.player if self.device else None


def frame_of_request() -> Frame:
    try:
        sign, sheet = sign_of(barracks_rules()), barracks_rules().document["sheet"]
    except MusterError:
        sign, sheet = "The house rules have a mistake", {}
    device, devices, menu, waiting = current_device(), site().devices, MENU, 0
    if device:
        menu = PLAYERS_MENU
    elif site().invitation and not g.get("is_stranger"):
        menu = MENU | {"players.show": "Players"}
        # The Players page itself says if the list is damaged.
        with suppress(MusterError):
            waiting = sum(len(devices.handed_in(each).files()) for each in devices.all())
    notice = (PLAYERS_NOTICES if device else NOTICES).get(request.args.get("notice", ""))
    one = with_article(person_words({"sheet": sheet})[0])
    wants, goals = sheet.get("wants") or WANTS, sheet.get("goals") or GOALS
    return Frame(sign, switches(), notice, in_browser(), device, waiting, menu, wants, goals, one)


PAGES = (roll, play, unit, marines, odds, rules, house_rules, want_box, help)
KEPT_PAGES = (barracks, save, party, edits, year, diary, people, fight)
PLAYERS_PAGES = (link, players, table)
# Windows takes these from its registry, which can call a script plain text.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
REFUSALS = {
    404: "There is no such page.",
    413: f"The web app takes files of up to {MOST_UPLOAD // 10**6} MB, and house rules of up to 1 MB.",
}


def create_app(
    folder: Path,
    rules: Rules | None = None,
    *,
    host: str = "127.0.0.1",
    token: str | None = None,
    invitation: Invitation | None = None,
) -> Flask:
    """Make the web app, which any WSGI server can run. It uses no threads or processes.

    Args:
        folder: The barracks. It is made when something is first kept.
        rules: The rules that the barracks' own house rules lie over.
        host: The address that the server listens on. The app answers to no other name.
        token: What the referee must show once, as `?token=`. None asks for nothing.
        invitation: A second token, for players. It needs the first.
    """
    if invitation and not token:
        raise MusterError("The players' link needs a token for the referee too.", "token")
    app = Flask(__name__)
    kept = Barracks(Path(folder))
    app.extensions["muster"] = Site(kept, rules_or_default(rules), host, token, invitation, Devices(kept))
    app.config |= {"MAX_CONTENT_LENGTH": MOST_UPLOAD + 100_000, "MAX_FORM_MEMORY_SIZE": 2 * MOST_RULES}
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)

    app.jinja_env.loader = jinja2.ChoiceLoader(
        [jinja2.PackageLoader("muster.web"), jinja2.FileSystemLoader(html.TEMPLATES)]
    )
    html.add_sheet_macros(app.jinja_env)
    app.jinja_env.globals |= {"MOST_UPLOAD": MOST_UPLOAD, "MOST_RULES": MOST_RULES}
    app.add_template_filter(percent)
    app.add_template_global(switches_in_words)
    app.context_processor(lambda: {"frame": frame_of_request()})
    app.url_defaults(carry_switches)

    # These come before any hook that a page adds.
    for guard in (guards.check_host, guards.check_token, guards.check_origin):
        app.before_request(guard)
    app.register_blueprint(Blueprint("sheet", __name__, static_folder=html.STATIC, static_url_path="/sheet"))
    for module in (*PAGES, *KEPT_PAGES, *PLAYERS_PAGES):
        app.register_blueprint(module.routes)

    app.before_request(refuse_first_addresses)
    app.teardown_request(end_long_job)
    app.after_request(guards.add_headers)
    app.register_error_handler(HTTPException, refuse_request)
    app.register_error_handler(MusterError, refuse_mistake)
    return app


def carry_switches(endpoint: str, fields: dict[str, Any]) -> None:
    if endpoint not in guards.FILES:
        fields.update(switches() | fields)


def refuse_first_addresses() -> None:
    """Without these fields such an address would show something else, and say nothing."""
    if request.method == "GET" and request.args.keys() & {"choices", "marks", "file", "replaced"}:
        abort(410, "Muster 0.1 made this address. Open it in Muster 0.2, and keep what it shows.")


def refuse_request(error: HTTPException) -> Response:
    code = error.code or 400
    message = REFUSALS.get(code, error.description or "")
    if code == 413 and current_device():
        message = f"A player's device may send {guards.MOST_FROM_PLAYER // 1000} kB at a time."
    return render(Refusal(heading=error.name, message=message), code)


def refuse_mistake(error: MusterError) -> Response:
    page = Refusal(heading="That cannot be done", message=str(error), field=error.field)
    return render(page, 404 if isinstance(error, NoSuchSave) else 400)
