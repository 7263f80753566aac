"""What became of many lives."""

from __future__ import annotations

from collections import Counter
from importlib import import_module
from typing import Any, NamedTuple

from muster.chances import Chance, Mean, Share
from muster.planning.plans import Plan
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
        plan: With `aim=`, the plan that the recruits played by. Its own figures are for new recruits.
        by: A report for each part, if it was split. In a comparison, a part that only the other side has is
            here too, with no lives, and each part has its own `vs`.
        vs: The report under the other rules, if there were any.
        beyond_noise: The rows that really differ from `vs`, by chart. Means are under "averages".
        counted_under: In a comparison, by chart, this side's names that count under another row. A branch,
            rank or assignment that the second side renames counts under the first side's name.
        unknown: In a comparison, the conditions that only the other side's rules have the words for.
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
    plan: Plan | None = None
    by: dict[str, Report] = {}
    vs: Report | None = None
    beyond_noise: dict[str, list[str]] = {}
    counted_under: dict[str, dict[str, str]] = {}
    unknown: list[str] = []

    def rows(self) -> list[Row]:
        """Return the name of every count that this report or the one that it is compared with has."""
        rows = [Row("want", self.want.text)] if self.want else []
        for chart in [*CHARTS, *self.characteristics]:
            names = list(self._counts(chart) | (self.vs._counts(chart) if self.vs else {}))
            places = self._places(chart) | (self.vs._places(chart) if self.vs else {})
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

    def label(self, chart: str, row: str) -> str:
        """Return a row's name, and after it any other that either side of a comparison has for it."""
        sides = [self, self.vs] if self.vs else [self]
        others = [
            name
            for side in sides
            for name, under in side.counted_under.get(chart, {}).items()
            if under == row and row != f"{name} (B)"
        ]
        return " / ".join(dict.fromkeys([row, *others]))

    def parts(self) -> dict[str, Report]:
        """Return `by`, with a branch under the name of the row that it counts under."""
        return {self._row("branches", name): part for name, part in self.by.items()}

    def _row(self, chart: str, name: str) -> str:
        return self.counted_under.get(chart, {}).get(name, name)

    def _counts(self, chart: str) -> dict[str, int]:
        own: dict[str, int] = getattr(self, chart) if chart in CHARTS else self.characteristics[chart]
        counts: Counter[str] = Counter()
        for name, count in own.items():
            counts[self._row(chart, name)] += count
        return dict(counts)

    def _places(self, chart: str) -> dict[str, int]:
        return {self._row(chart, name): place for name, place in self.order.get(chart, {}).items()}

    def _repr_html_(self) -> str:
        """What Jupyter shows. A report knows nothing of its views, so this one is found by name."""
        html: str = import_module("muster.reports.notebook").report_html(self)
        return html

    def __repr__(self) -> str:
        want = f", {self.want.chance:.2%} meet {self.want.text!r}" if self.want else ""
        return f"<Report on {self.lives:,} recruits: {self.served:,} served, {self.survivors:,} lived{want}>"
