"""The few largest real differences between two sets of rules, like for like."""

from math import asin, sqrt
from typing import NamedTuple

from muster.reports.charts import BASES
from muster.reports.figures import average_text, percent
from muster.simulation.report import CHARTS, KILLED, OFFICERS, SERVED, Report, Row

MOST_SHOWN = 6
OVERVIEW = {SERVED: "Got into the army", KILLED: "Killed", OFFICERS: "Officers"}
OVERVIEW_BASES = {SERVED: "lives", KILLED: "served", OFFICERS: "survivors"}
# Shares of all recruits are left out. Whatever lets more of them in would also seem to kill more of them.
LABELS = {
    "deaths": "Killed in {}",
    "branches": "Last branch {}",
    "ranks": "Final rank {}",
    "terms": "Terms served: {}",
    "medals": "Any {}",
    "skills": "{}-1 or more",
    "cash": "Cash: {}",
    "soc": "SOC {}",
}
AVERAGES = {"terms": "terms", "skill_levels": "skill levels", "cash": "cash"}
# One row is enough for each of these. The others have a row for each thing, such as each skill.
SUMMED_UP_BY = {"deaths": KILLED}


class Difference(NamedTuple):
    """A figure under the first rules and under the second, and whom both count."""

    label: str
    whom: str
    a: str
    b: str


class Finding(NamedTuple):
    """`size` is in standard deviations, so that shares and means can be ranked together."""

    subject: object
    size: float
    difference: Difference


def differences(report: Report) -> list[Difference]:
    """Only the first finding on a subject is kept, so a mean or a total stands for the rows beneath it."""
    if report.vs is None:
        return []
    marked = report.beyond_noise
    rows = [row for row in OVERVIEW if row.row in marked.get(row.chart, ())]
    totals = [mean_finding(report, report.vs, name) for name in marked.get("averages", ())]
    totals += [share_finding(report, report.vs, row) for row in rows]
    parts = [
        share_finding(report, report.vs, Row(chart, row)) for chart in LABELS for row in marked.get(chart, ())
    ]
    kept: dict[object, Finding] = {}
    for finding in [*totals, *largest_first(parts)]:
        kept.setdefault(finding.subject, finding)
    return [finding.difference for finding in largest_first(list(kept.values()))[:MOST_SHOWN]]


def no_difference(report: Report) -> str:
    """What to say when `differences` finds none."""
    if report.lives and report.vs and report.vs.lives:
        return "No difference is beyond noise. More lives may show a small one."
    return "One side has nobody to count, so there is nothing to compare."


def largest_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.size, reverse=True)


def mean_finding(first: Report, second: Report, name: str) -> Finding:
    a, b = first.mean(name), second.mean(name)
    spread = sqrt((a.spread**2 + b.spread**2) / 2)
    texts = [average_text(name, mean.value) if name == "cash" else f"{mean.value:.2f}" for mean in (a, b)]
    difference = Difference(f"Average {AVERAGES.get(name, name.upper())}", whom("survivors"), *texts)
    return Finding(name, abs(a.value - b.value) / spread if spread else float("inf"), difference)


def share_finding(first: Report, second: Report, row: Row) -> Finding:
    a, b = first.share(*row).ratio, second.share(*row).ratio
    label = OVERVIEW.get(row) or LABELS[row.chart].format(first.label(*row))
    difference = Difference(label, whom(OVERVIEW_BASES.get(row) or CHARTS[row.chart]), percent(a), percent(b))
    subject = row if row.chart in ("overview", "skills", "medals") else SUMMED_UP_BY.get(row.chart, row.chart)
    # Cohen's h.
    return Finding(subject, 2 * abs(asin(sqrt(a)) - asin(sqrt(b))), difference)


def whom(base: str) -> str:
    return "of recruits" if base == "lives" else f"of those {BASES[base]}"
