"""The coming year of a campaign or a serving soldier: its chances first, and then living it."""

from flask import Blueprint, Response

from muster.campaigns.forecast import forecast
from muster.campaigns.years import MOST_YEARS, pass_years, thrown_units
from muster.model.campaign import Campaign
from muster.model.document import Saved
from muster.render.forecast_view import ForecastTable, forecast_table
from muster.storage.undoable_changes import Change, Stale
from muster.web.context import barracks, time_limit
from muster.web.kept_saves import KeptQuery, Toolbar, after_change, change, item_of, toolbar_of
from muster.web.page import Answer, Link, Page, read, read_number, render
from muster.web.screen import Head, head_of

routes = Blueprint("year", __name__)


class YearQuery(KeptQuery):
    """What is chosen for the year. With no `assignment`, it is rolled, and with no `unit`, for our side's."""

    assignment: str | None = None
    seed: str | None = None
    leave_empty: bool = False
    throw_players: bool = False
    years: str | None = None
    unit: list[str] = []


class YearPage(Page, kw_only=True):
    """A soldier alone has no `head`.

    Attributes:
        table: The chances for the first unit whose year is thrown on a sheet's tables, which is `forecast_for`.
        units: Whether each unit's year is thrown, by its name.
    """

    template = "year.html"
    query: YearQuery
    toolbar: Toolbar
    table: ForecastTable | None = None
    head: Head | None = None
    forecast_for: str = ""
    units: dict[str, bool] = {}


@routes.get("/year")
def show() -> Response:
    query = read(YearQuery)
    kept = barracks().open(query.key)
    saved = item_of(kept.saved, query)
    if not isinstance(saved, Campaign):
        toolbar = toolbar_of(kept, query, saved, Link(saved.name, query.place().address("save.show")))
        return render(YearPage(query=query, toolbar=toolbar, table=forecast_table(forecast(saved))))
    page = YearPage(query=query, toolbar=toolbar_of(kept, query, saved), head=head_of(saved, query))
    thrown = thrown_units(saved, query.unit)
    page.units = {unit.name: False for unit in saved.all_units()} | {unit.name: True for unit in thrown}
    if first := next((unit for unit in thrown if unit.has_years), None):
        page.table, page.forecast_for = forecast_table(forecast(saved, None, first.name)), first.name
    return render(page)


@routes.post("/year")
def advance() -> Answer:
    """A campaign's report is tonight's newest entry, and a soldier's is the last row of the record."""
    form = read(YearQuery)
    years = read_number(form.years, 1, MOST_YEARS, "The number of years", "years") or 1

    def lived(saved: Saved) -> Change:
        return pass_years(
            saved,
            years,
            form.assignment,
            form.seed,
            form.leave_empty,
            time_limit(),
            form.unit,
            form.throw_players,
        )

    try:
        change(form, lived, form.revision)
    except Stale:
        return form.replace(revision="").go_to("year.show", notice="stale")
    return after_change(form)
