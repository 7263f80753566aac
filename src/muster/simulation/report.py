"""What became of many lives."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from typing import Any

from muster.engine import facts
from muster.records.base import Data, Seed
from muster.rulebook.rules import Rules
from muster.simulation.chances import beyond_noise, wilson
from muster.wants.vocabulary import grade_name

Counts = Counter[tuple[str | int, int]]

CASH_BANDS = (0, 1, 5_000, 10_000, 20_000, 50_000, 100_000)
AWARDS = (facts.DSM, facts.VSM, facts.CS, facts.WOUNDS, facts.COMBAT_RIBBONS, facts.COMMAND_RIBBONS)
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


class Chance(Data):
    """The share of recruits who met the want, with its 95% Wilson interval."""

    text: str
    hits: int
    chance: float
    low: float
    high: float

    @classmethod
    def of(cls, text: str, hits: int, lives: int) -> Chance:
        return cls(text, hits, hits / lives if lives else 0.0, *wilson(hits, lives))


class Report(Data, kw_only=True, omit_defaults=True):
    """`survivors` served and lived. `medals` and `skills` count those with any; `averages` are theirs too."""

    lives: int
    service_years: int
    served: int
    survivors: int
    want: Chance | None = None
    seed: Seed | None = None
    policy: str = ""
    rules: dict[str, Any] = {}
    status: dict[str, int]
    deaths: dict[str, int]
    branches: dict[str, int]
    ranks: dict[str, int]
    terms: dict[str, int]
    medals: dict[str, int]
    skills: dict[str, int]
    cash: dict[str, int]
    soc: dict[str, int]
    averages: dict[str, float]
    by: dict[str, Report] = {}
    vs: Report | None = None
    beyond_noise: dict[str, list[str]] = {}

    @property
    def officers(self) -> int:
        return sum(count for rank, count in self.ranks.items() if rank.startswith("O"))

    def shares(self) -> dict[tuple[str, str], tuple[int, int]]:
        """Every row of every chart, as its count and what that is out of."""
        rows = {("want", self.want.text): (self.want.hits, self.lives)} if self.want else {}
        for chart, base in CHARTS.items():
            rows |= {
                (chart, row): (count, getattr(self, base)) for row, count in getattr(self, chart).items()
            }
        return rows

    def share(self, chart: str, row: str) -> tuple[int, int]:
        if chart == "want":
            return self.want.hits if self.want else 0, self.lives
        return getattr(self, chart).get(row, 0), getattr(self, CHARTS[chart])

    def against(self, other: Report) -> Report:
        rows = self.shares() | other.shares()
        marked = defaultdict(list)
        for chart, row in rows:
            if beyond_noise(*self.share(chart, row), *other.share(chart, row), len(rows)):
                marked[chart].append(row)
        by = {
            name: part.against(other.by[name]) if name in other.by else part for name, part in self.by.items()
        }
        return self.replace(vs=other, beyond_noise=dict(marked), by=by)


def summarise(counts: Counts, rules: Rules, want: str | None) -> Report:
    columns: dict[str | int, dict[int, int]] = defaultdict(dict)
    for (what, value), count in sorted(counts.items(), key=lambda item: item[0][1]):
        columns[what][value] = count
    words = rules.words
    lives, survivors = sum(columns["status"].values()), sum(columns["terms"].values())

    def holders(slot: int) -> int:
        return sum(count for level, count in columns[slot].items() if level)

    def mean(*whats: str | int) -> float:
        return sum(value * count for what in whats for value, count in columns[what].items()) / (
            survivors or 1
        )

    ranks: Counter[str] = Counter()
    for code in sorted(columns["ranks"], key=lambda code: (code % facts.GUARDS_TITLE, code)):
        ranks[f"{grade_name(code % facts.GUARDS_TITLE)} {words.titles[code]}"] += columns["ranks"][code]
    cash: Counter[str] = Counter()
    for amount, count in columns["cash"].items():
        cash[cash_band(amount)] += count
    deaths: Counter[str] = Counter()
    for index, count in columns["deaths"].items():
        deaths[words.assignments[index]] += count
    skills = Counter({name: holders(slot) for name, slot in rules.skills.items()})
    return Report(
        lives=lives,
        service_years=counts["years", 0],
        served=sum(columns["branches"].values()),
        survivors=survivors,
        want=Chance.of(want, counts["hits", 0], lives) if want else None,
        status={
            facts.STATUSES[status]: columns["status"].get(status, 0) for status in range(facts.UNFINISHED)
        },
        deaths=dict(deaths.most_common()),
        branches={rules.tables.branches[index].name: count for index, count in columns["branches"].items()},
        ranks=dict(ranks),
        terms={str(terms): count for terms, count in columns["terms"].items()},
        medals={words.names[slot]: holders(slot) for slot in AWARDS},
        skills=dict((+skills).most_common()),
        cash=dict(cash),
        soc={str(soc): count for soc, count in columns[facts.SOC].items()},
        averages={
            "terms": mean("terms"),
            "skill_levels": mean(*rules.skills.values()),
            "cash": mean("cash"),
            "soc": mean(facts.SOC),
        },
    )


def cash_band(amount: int) -> str:
    band = bisect_right(CASH_BANDS, amount)
    if band == 1:
        return "None"
    if band == len(CASH_BANDS):
        return f"Cr{CASH_BANDS[-1]:,} and over"
    return f"Cr{CASH_BANDS[band - 1]:,} to {CASH_BANDS[band] - 1:,}"
