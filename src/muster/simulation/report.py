"""What became of many lives."""

from __future__ import annotations

from collections import defaultdict
from importlib import import_module
from typing import Any, NamedTuple

from muster.chances import Chance, Mean, Share, means_differ, shares_differ
from muster.records.base import Data, Seed

# Each chart, and the count that its rows are shares of.
CHARTS = {
    "status": "lives",
    "deaths": "served",
    "branches": "served",
    "ranks": "survivors",
    "terms": "survivors",
    "medals": "survivors",
    "skills": "survivors",
    "cash": "survivors",
    "soc": "survivors",
}


class Row(NamedTuple):
    """Names one count. Beside CHARTS, `chart` may be "want", "overview" or a characteristic such as "str"."""

    chart: str
    row: str


SERVED, KILLED, OFFICERS = Row("overview", "served"), Row("overview", "killed"), Row("overview", "officers")


class Report(Data, kw_only=True, omit_defaults=True):
    """What became of many simulated recruits. Each dict of counts maps a row's name to a number of lives.

    Attributes:
        lives: The recruits counted. With `among`, only those who met it.
        service_years: The years that they served in all.
        served: Those who joined the army. `deaths` and `branches` count among them.
        survivors: Those who served and lived. `officers`, `ranks` and all after them count among these.
        want: The share of `lives` who met the want, if there was one.
        among: The share of the `simulated` recruits who met `among=`, if it was given.
        seed: With `policy`, `rules` and `options`, what the report assumed. `rules` is the house rules.
        status: Veterans, the serving, the dead and civilians, among all `lives`.
        medals: Those with at least one of each. `skills` is the same for level 1 or more.
        characteristics: For "str", "dex", "end", "int" and "edu", counts by level, as `soc` has.
        averages: Means of `terms`, `skill_levels`, `cash` and each characteristic, such as `soc`.
        spreads: The standard deviation of each of those.
        order: For the charts whose rows have an order, a number to sort each row by.
        by: A report for each part, if it was split.
        vs: The report under the other rules, if there were any.
        beyond_noise: The rows that really differ from `vs`, by chart. Means are under "averages".
    """

    lives: int
    service_years: int
    served: int
    survivors: int
    want: Chance | None = None
    among: Chance | None = None
    simulated: int | None = None
    seed: Seed | None = None
    policy: str = ""
    rules: dict[str, Any] = {}
    options: dict[str, Any] = {}
    status: dict[str, int]
    deaths: dict[str, int]
    branches: dict[str, int]
    officers: int
    ranks: dict[str, int]
    terms: dict[str, int]
    medals: dict[str, int]
    skills: dict[str, int]
    cash: dict[str, int]
    soc: dict[str, int]
    characteristics: dict[str, dict[str, int]]
    averages: dict[str, float]
    spreads: dict[str, float]
    order: dict[str, dict[str, int]]
    by: dict[str, Report] = {}
    vs: Report | None = None
    beyond_noise: dict[str, list[str]] = {}

    def rows(self) -> list[Row]:
        """Return the name of every count that this report or the one that it is compared with has."""
        rows = [Row("want", self.want.text)] if self.want else []
        for chart in [*CHARTS, *self.characteristics]:
            names = list(self._counts(chart) | (self.vs._counts(chart) if self.vs else {}))
            places = self.order.get(chart, {}) | (self.vs.order.get(chart, {}) if self.vs else {})
            rows += [
                Row(chart, name) for name in (sorted(names, key=places.__getitem__) if places else names)
            ]
        return [*rows, SERVED, KILLED, OFFICERS]

    def share(self, chart: str, row: str) -> Share:
        """Return a count with the number that it is out of. A row that never came up has a count of 0."""
        if chart == "want":
            return Share(self.want.hits if self.want else 0, self.lives)
        if chart == "overview":
            return {
                SERVED: Share(self.served, self.lives),
                KILLED: Share(self.status["dead"], self.served),
                OFFICERS: Share(self.officers, self.survivors),
            }[Row(chart, row)]
        return Share(self._counts(chart).get(row, 0), getattr(self, CHARTS.get(chart, "survivors")))

    def mean(self, name: str) -> Mean:
        """Return one of the `averages`, with its spread and the number of survivors."""
        return Mean(self.averages[name], self.spreads[name], self.survivors)

    def _counts(self, chart: str) -> dict[str, int]:
        counts: dict[str, int] = getattr(self, chart) if chart in CHARTS else self.characteristics[chart]
        return counts

    def _repr_html_(self) -> str:
        """What Jupyter shows. A report knows nothing of its views, so this one is found by name."""
        html: str = import_module("muster.reports.notebook").report_html(self)
        return html

    def __repr__(self) -> str:
        want = f", {self.want.chance:.2%} meet {self.want.text!r}" if self.want else ""
        return f"<Report on {self.lives:,} recruits: {self.served:,} served, {self.survivors:,} lived{want}>"


def compared(report: Report, other: Report) -> Report:
    """The first report with the second beside it, and the differences that are beyond noise marked."""
    rows = report.replace(vs=other).rows()
    comparisons = len(rows) + len(report.averages)
    marked = defaultdict(list)
    for row in rows:
        if shares_differ(report.share(*row), other.share(*row), comparisons):
            marked[row.chart].append(row.row)
    for name in report.averages:
        if means_differ(report.mean(name), other.mean(name), comparisons):
            marked["averages"].append(name)
    by = {
        name: compared(part, other.by[name]) if name in other.by else part for name, part in report.by.items()
    }
    return report.replace(vs=other, beyond_noise=dict(marked), by=by)
