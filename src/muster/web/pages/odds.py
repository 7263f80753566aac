"""The odds of anything, under one set of rules or two."""

from typing import Literal

from flask import Blueprint, redirect

from muster.engine import COMPILED
from muster.errors import MusterError
from muster.formats.registry import format_named
from muster.lives.arguments import read_seed
from muster.reports.charts import Chart, charts_of
from muster.reports.odds import report_as
from muster.simulation import running
from muster.simulation.report import Report
from muster.text.screen import Screen
from muster.web.downloads import attachment
from muster.web.frame import OptionField, options_form
from muster.web.in_force import house_rules, rules_in_force
from muster.web.limits import MOST_LIVES, time_limit
from muster.web.page import Answer, Page, render
from muster.web.queries import Query, read, read_number
from muster.web.want_box import WantBox, want_box

routes = Blueprint("odds", __name__)

USUAL_LIVES = running.LIVES if COMPILED else running.LIVES // 20
SIDE_B = "vs_"


class OddsQuery(Query):
    """Side B of a comparison starts from the rules that `vs` names, under `vs_toml` and options such as vs_ageing."""

    want: str | None = None
    among: str | None = None
    aim: bool = False
    by: str | None = None
    lives: str | None = None
    upp: str | None = None
    seed: str | None = None
    vs: Literal["built-in", "these"] | None = None
    vs_toml: str | None = None
    format: str | None = None


class OddsPage(Page, kw_only=True):
    """`parts` has the charts of each part of a split."""

    template = "odds.html"
    query: OddsQuery
    want: WantBox
    options: list[OptionField]
    vs_options: list[OptionField]
    report: Report | None = None
    charts: list[Chart] = []
    parts: dict[str, list[Chart]] = {}


@routes.get("/odds")
def show() -> Answer:
    query, rules = read(OddsQuery), house_rules()
    page = OddsPage(
        query=query,
        want=want_box(query.want, rules),
        options=options_form(rules),
        vs_options=options_form(rules, SIDE_B),
    )
    try:
        if query.seed is None:
            rules_in_force()
            return redirect(query.replace(seed=str(read_seed(None))).address("odds.show"))
        page.report = report = simulate(query)
    except MusterError as error:
        page.error = error
        return render(page)
    if query.format:
        file = format_named(query.format).file
        return attachment(report_as(report, query.format, Screen()), f"odds{file.suffix}", file.media_type)
    page.charts = charts_of(report)
    page.parts = {name: charts_of(part) for name, part in report.by.items()}
    return render(page)


def simulate(query: OddsQuery) -> Report:
    return running.odds(
        query.want,
        lives=read_number(query.lives, 1, MOST_LIVES, "The number of lives", "lives") or USUAL_LIVES,
        seed=query.seed,
        upp=query.upp,
        aim=query.aim and query.want is not None,
        by=query.by,
        rules=rules_in_force(),
        progress=time_limit(),
    )
