"""The odds of anything, under one set of rules or two."""

from flask import Blueprint
from msgspec import Struct

from muster.analysis.odds import LIVES, odds
from muster.analysis.report import Report
from muster.arguments import read_seed
from muster.engine import COMPILED
from muster.errors import MusterError
from muster.render.game_view import PlanView, plan_view
from muster.render.job import format_named
from muster.render.odds_text import report_as
from muster.render.odds_view import (
    Chart,
    Difference,
    Headline,
    Overview,
    characteristics,
    charts_of,
    differences,
    headlines,
    introduction,
    no_difference,
    overview,
    plans_of,
)
from muster.render.terminal import Screen
from muster.rules.built_in import shipped
from muster.rules.rulebook import Rules, stored_rules
from muster.spelling import one_of
from muster.web.context import MOST_LIVES, time_limit
from muster.web.downloads import attachment
from muster.web.page import Answer, Page, Query, read, read_number, render
from muster.web.switches import OptionField, laid_over, option_form, rules_in_force
from muster.web.want_box import WantBox, want_box

routes = Blueprint("odds", __name__)

USUAL_LIVES = LIVES if COMPILED else LIVES // 20


class OddsQuery(Query):
    """The second set of rules in a comparison is those that `vs` names, under the changes in `vs_toml`.

    That is "these", "built-in" for the same sheet with no house rules, or the name of shipped rules.
    """

    want: str | None = None
    among: str | None = None
    aim: bool = False
    by: str | None = None
    lives: str | None = None
    upp: str | None = None
    seed: str | None = None
    vs: str | None = None
    vs_toml: str | None = None
    format: str | None = None


class Findings(Struct, kw_only=True):
    """A report as the page shows it.

    Attributes:
        differences: The largest, in a comparison, or else None.
        plans: The plan that each side played by, under its heading.
        parts: The charts of each part of a split.
    """

    introduction: list[str]
    headlines: list[Headline]
    differences: list[Difference] | None
    plans: dict[str, PlanView]
    tables: list[Overview]
    charts: list[Chart]
    parts: dict[str, list[Chart]]
    no_difference: str


class OddsPage(Page, kw_only=True):
    template = "odds.html"
    query: OddsQuery
    want: WantBox
    among: WantBox
    options: list[OptionField]
    second_sides: dict[str, str]
    findings: Findings | None = None


@routes.get("/odds")
def show() -> Answer:
    query = read(OddsQuery)
    page = OddsPage(
        query=query,
        want=want_box(query.want),
        among=want_box(query.among),
        options=option_form(),
        second_sides={"": "Nothing"} | second_sides(),
    )
    try:
        rules = rules_in_force()
        if query.seed is None:
            return query.replace(seed=str(read_seed(None))).go_to("odds.show")
        report = simulate(query, rules)
    except MusterError as error:
        page.error = error
        return render(page)
    if query.format:
        file = format_named(query.format).file
        return attachment(report_as(report, query.format, Screen()), f"odds{file.suffix}", file.media_type)
    page.findings = findings_of(report)
    return render(page)


def simulate(query: OddsQuery, rules: Rules) -> Report:
    check = time_limit()
    return odds(
        query.want,
        lives=read_number(query.lives, 1, MOST_LIVES, "The number of lives", "lives") or USUAL_LIVES,
        seed=query.seed,
        upp=query.upp,
        aim=query.aim and query.want is not None,
        among=query.among,
        by=query.by,
        rules=rules,
        vs=second_rules(query, rules),
        progress=check,
        planning=check,
    )


def second_sides() -> dict[str, str]:
    own = {"built-in": "The sheet, with no house rules", "these": "The rules in force"}
    return own | {name: name.capitalize() for name in shipped()}


def second_rules(query: OddsQuery, first: Rules) -> Rules | None:
    if query.vs is None:
        return None
    name = one_of(query.vs, second_sides(), "rules", "vs")
    start = {"these": first, "built-in": first.unchanged()}.get(name) or stored_rules({"base": name})
    try:
        return laid_over(start, query.vs_toml.encode(), "B") if query.vs_toml else start
    except MusterError as error:
        raise MusterError(str(error), "vs_toml") from None


def findings_of(report: Report) -> Findings:
    return Findings(
        introduction=introduction(report),
        headlines=headlines(report),
        differences=differences(report) if report.vs else None,
        no_difference=no_difference(report),
        plans={heading: plan_view(plan) for heading, plan in plans_of(report).items()},
        tables=[overview(report), characteristics(report)],
        charts=charts_of(report),
        parts={report.label("branches", name): charts_of(part) for name, part in report.by.items()},
    )
