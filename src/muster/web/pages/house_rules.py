"""The barracks' house rules in a plain text box: load, check, save and undo."""

from flask import Blueprint, Response, request

from muster.errors import MusterError, printable
from muster.rules.built_in import DEFAULT_SHEET, exported_text, shipped
from muster.rules.lint import lint_rules
from muster.rules.overlay import MOST_BYTES, decoded
from muster.rules.rulebook import house_changes, shipped_house
from muster.rules.toml_reader import RulesError
from muster.spelling import one_of
from muster.storage import undoable_changes
from muster.storage.barracks import HOUSE_RULES, house_bytes, house_path, set_house_rules
from muster.storage.history import digest
from muster.web.context import barracks, site
from muster.web.downloads import attachment
from muster.web.page import Answer, Page, Query, go_to, read, render
from muster.web.switches import Shipped, laid_over, shipped_rules

routes = Blueprint("house_rules", __name__)


class HouseQuery(Query):
    """`format` asks for a file: "toml" for these rules, or "built-in" for every table."""

    format: str | None = None
    done: bool = False


class HouseForm(Query):
    """`revision` is that of the file when the page was opened. `base` names shipped rules to use."""

    toml: str = ""
    revision: str = ""
    base: str = ""


class HousePage(Page, kw_only=True):
    """The text, and what it does.

    Attributes:
        is_draft: Whether the text has only been checked, and is not in force.
        outline: For any sheet but the default, its name and what it has.
        doubts: What is no mistake, but may not do what was meant.
        started: The changes that the app was started with, which lie under these.
        last_change: What Undo would take back.
        done: Whether that has only just happened.
    """

    template = "house_rules.html"
    toml: str
    revision: str
    is_draft: bool = False
    outline: str = ""
    shipped: list[Shipped] = []
    changes: list[str] = []
    doubts: list[str] = []
    started: list[str] = []
    last_change: str | None = None
    done: bool = False


@routes.get("/house-rules")
def show() -> Response:
    query, toml = read(HouseQuery), house_bytes(barracks())
    if query.format == "built-in":
        return attachment(exported_text().encode(), "built-in-rules.toml", "application/toml")
    if query.format:
        return attachment(toml or b"", HOUSE_RULES, "application/toml")
    page = HousePage(toml="", revision=digest(toml), done=query.done)
    return render(described(page, toml or b""))


@routes.post("/house-rules")
def check() -> Response:
    """It changes nothing, and is a POST only because the text is too long for an address."""
    form = read(HouseForm)
    page = HousePage(toml=form.toml, revision=form.revision, is_draft=True)
    return render(described(page, form.toml.encode()))


@routes.post("/house-rules/save")
def save() -> Answer:
    form = read(HouseForm)
    try:
        return put_in_force(form.toml, form.revision)
    except RulesError:
        return check()


@routes.post("/house-rules/load")
def load() -> Answer:
    upload = request.files["file"]
    source, data = printable((upload.filename or "The file")[:100]), upload.read(MOST_BYTES + 1)
    laid_over(site().rules, data, source)
    return put_in_force(decoded(data, source).strip(), read(HouseForm).revision)


@routes.post("/house-rules/use")
def use() -> Answer:
    form = read(HouseForm)
    name = one_of(form.base, shipped(), "rules", "rules")
    is_as_started = shipped_house(name) == site().rules.house
    return put_in_force("" if is_as_started else f'base = "{name}"', form.revision)


@routes.post("/house-rules/undo")
def undo() -> Answer:
    undoable_changes.undo(house_path(barracks()), read(HouseForm).revision)
    return go_to("house_rules.show", notice="undone")


def put_in_force(text: str, revision: str) -> Answer:
    toml = f"{text}\n".encode() if text else None
    laid_over(site().rules, toml)
    set_house_rules(barracks(), toml, revision)
    return go_to("house_rules.show", done=1)


def described(page: HousePage, toml: bytes) -> HousePage:
    page.started, page.shipped = site().rules.changes(), shipped_rules()
    page.last_change = undoable_changes.last_change(house_path(barracks()), digest(house_bytes(barracks())))
    try:
        page.toml = decoded(toml, HOUSE_RULES)
        checked = lint_rules(toml, HOUSE_RULES, over=site().rules)
    except MusterError as error:
        page.error = error
        return page
    page.changes = [line for line in house_changes(checked.rules.house) if line not in page.started]
    page.outline = "" if checked.rules.base == DEFAULT_SHEET else checked.rules.outline()
    page.doubts = [str(problem) for problem in checked.doubts]
    return page
