"""The report on many lives, and making one from the engine's counts."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from math import sqrt
from typing import Any, NamedTuple, TypeVar

from muster.analysis.plans import Plan
from muster.analysis.probability import Chance, Counts, Mean, Share
from muster.analysis.training import chance_of
from muster.engine import facts
from muster.model.character import CHARACTERISTICS, RIBBONS
from muster.model.record import Data, Seed
from muster.rules.built_in import DEFAULT_SHEET
from muster.wants.vocabulary import CareerRules, grade_name
from muster.wants.want import Want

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
        served: Those who joined up. `deaths` and `branches` count among them.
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
            if places:
                names.sort(key=places.__getitem__)
            rows += [Row(chart, name) for name in names]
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
        return named(own, lambda name: self._row(chart, name))

    def _places(self, chart: str) -> dict[str, int]:
        return {self._row(chart, name): place for name, place in self.order.get(chart, {}).items()}

    def _repr_html_(self) -> str:
        """What Jupyter shows. A report knows nothing of its views, but Jupyter looks for this on the object."""
        from muster.render.notebook import report_html

        return report_html(self)

    def __repr__(self) -> str:
        want = f", {self.want.chance:.2%} meet {self.want.text!r}" if self.want else ""
        return f"<Report on {self.lives:,} recruits: {self.served:,} served, {self.survivors:,} lived{want}>"


CountsByValue = dict[int, int]
Value = TypeVar("Value")

CASH_BANDS = (0, 1, 5_000, 10_000, 20_000, 50_000, 100_000)
CHARACTERISTIC_KEYS = {name.lower(): slot for slot, name in enumerate(CHARACTERISTICS)}


def summarise(counts: Counts, want: Want) -> Report:
    columns: dict[str | int, CountsByValue] = defaultdict(dict)
    for (what, value), count in sorted(counts.items(), key=lambda item: item[0][1]):
        columns[what][value] = count
    rules, words = want.rules, want.rules.words
    lives = sum(columns["status"].values())

    def holders(slot: int) -> int:
        return sum(count for level, count in columns[slot].items() if level)

    ranks = {rank_place(code): count for code, count in columns["ranks"].items()}
    numbers = {name: columns[name] for name in ("terms", "skill_levels", "cash")}
    numbers |= {name: columns[slot] for name, slot in CHARACTERISTIC_KEYS.items()}
    namers: dict[str, Callable[[int], str]] = {
        "ranks": rank_names(rules).__getitem__,
        "cash": cash_band,
        "terms": str,
    }
    namers |= dict.fromkeys(CHARACTERISTIC_KEYS, str)
    ordered = numbers | {"ranks": dict(sorted(ranks.items()))}
    charts = {chart: named(ordered[chart], name_of) for chart, name_of in namers.items()}
    return Report(
        lives=lives,
        service_years=counts["years", 0],
        served=sum(columns["branches"].values()),
        survivors=sum(columns["terms"].values()),
        want=chance_of(want, Share(counts["hits", 0], lives)) if want.text else None,
        status={
            facts.STATUSES[status]: columns["status"].get(status, 0) for status in range(facts.UNFINISHED)
        },
        deaths=commonest_first(named(columns["deaths"], lambda index: words.assignments[index])),
        branches=named(columns["branches"], lambda index: rules.tables.branches[index].name),
        officers=sum(
            count for code, count in columns["ranks"].items() if code % facts.LADDER > facts.OFFICER
        ),
        ranks=charts["ranks"],
        terms=charts["terms"],
        medals={name: holders(rules.tables.titles.awards[key]) for key, name in award_names(rules).items()},
        skills=commonest_first(
            {words.names[slot]: holders(slot) for slot in sorted(rules.tables.titles.skills)}
        ),
        cash=charts["cash"],
        soc=charts["soc"],
        characteristics={name: charts[name] for name in CHARACTERISTIC_KEYS if name != "soc"},
        averages={name: mean_of(histogram) for name, histogram in numbers.items()},
        spreads={name: spread_of(histogram) for name, histogram in numbers.items()},
        order={
            chart: {name_of(value): value for value in ordered[chart]} for chart, name_of in namers.items()
        },
    )


def rank_place(code: int) -> int:
    """Ranks go by grade, and then by ladder."""
    ladder, grade = divmod(code, facts.LADDER)
    return grade * facts.MOST_LADDERS + ladder


def rank_names(rules: CareerRules) -> dict[int, str]:
    """Each rank's row, by its place."""
    return {
        rank_place(code): f"{grade_name(code % facts.LADDER)} {title}"
        for code, title in rules.words.titles.items()
    }


def award_names(rules: CareerRules) -> dict[str, str]:
    """Each award's row, by its key. Only Martel calls its ribbons by the words that every want has for them."""
    titles = rules.tables.titles
    names = {key: rules.words.names[slot] for key, slot in titles.awards.items()}
    titled = names | {key: titles.award_names[key] for key in RIBBONS}
    is_ambiguous = len(set(titled.values())) < len(titled)
    return names if is_ambiguous or rules.tables.heading.key == DEFAULT_SHEET else titled


def named(histogram: dict[Value, int], name_of: Callable[[Value], str]) -> dict[str, int]:
    """Values that share a name are added up."""
    counts: Counter[str] = Counter()
    for value, count in histogram.items():
        counts[name_of(value)] += count
    return dict(counts)


def commonest_first(counts: dict[str, int]) -> dict[str, int]:
    return {name: count for name, count in Counter(counts).most_common() if count}


def mean_of(histogram: CountsByValue) -> float:
    return sum(value * count for value, count in histogram.items()) / (sum(histogram.values()) or 1)


def spread_of(histogram: CountsByValue) -> float:
    """In whole numbers until the last step, so that every machine gives the same figure."""
    lives, total, squares = (
        sum(value**power * count for value, count in histogram.items()) for power in range(3)
    )
    return sqrt(lives * squares - total**2) / (lives or 1)


def cash_band(amount: int) -> str:
    band = bisect_right(CASH_BANDS, amount)
    if band == 1:
        return "None"
    if band == len(CASH_BANDS):
        return f"Cr{CASH_BANDS[-1]:,} and over"
    return f"Cr{CASH_BANDS[band - 1]:,} to {CASH_BANDS[band] - 1:,}"
