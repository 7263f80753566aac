"""The coming year of a kept unit or serving soldier: its chances first, and then living it."""

from flask import Blueprint, Response, redirect, url_for

from muster.campaigns.forecast import forecast
from muster.campaigns.years import pass_years
from muster.model.campaign import Unit
from muster.render.forecast_view import ForecastTable, forecast_table
from muster.storage.changes import Stale
from muster.web.context import barracks, time_limit
from muster.web.kept import KeptQuery, Toolbar, after_change, change, item_of, toolbar_of
from muster.web.page import Answer, Link, Page, read, render
from muster.web.unit_parts import UnitHead, head_of

routes = Blueprint("year", __name__)


class YearQuery(KeptQuery):
    """What is chosen for the year. With no `assignment`, it is rolled."""

    assignment: str | None = None
    seed: str | None = None
    leave_empty: bool = False


class YearForm(YearQuery):
    revision: str = ""


class YearPage(Page, kw_only=True):
    """A soldier alone has no `head`."""

    template = "year.html"
    query: YearQuery
    toolbar: Toolbar
    table: ForecastTable
    head: UnitHead | None


@routes.get("/year")
def show() -> Response:
    query = read(YearQuery)
    kept = barracks().open(query.key)
    saved = item_of(kept.saved, query)
    unit = saved if isinstance(saved, Unit) else None
    back = None if unit else Link(saved.name, query.place().address("save.show"))
    page = YearPage(
        query=query,
        toolbar=toolbar_of(kept, query, saved, back),
        table=forecast_table(forecast(saved)),
        head=head_of(unit, query) if unit else None,
    )
    return render(page)


@routes.post("/year")
def advance() -> Answer:
    """A unit's report is the newest entry of its diary, and a soldier's is the last row of the record."""
    form = read(YearForm)
    try:
        made = change(
            form,
            lambda saved: pass_years(saved, 1, form.assignment, form.seed, form.leave_empty, time_limit()),
            form.revision,
        )
    except Stale:
        return redirect(url_for("year.show", **read(YearQuery).fields(), notice="stale"), 303)
    return after_change(form.replace(tab="diary.show" if isinstance(made, Unit) else "save.show"))
