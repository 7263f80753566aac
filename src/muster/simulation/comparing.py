"""Setting two reports side by side, like with like."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any

from muster.chances import means_differ, shares_differ
from muster.rulebook.rules import Rules
from muster.simulation.report import CHARTS, Report
from muster.simulation.summarising import rank_names

# By chart, the row that a name is counted under, where that is not the name itself.
Rows = dict[str, dict[str, str]]


def compared(report: Report, other: Report, rules: Rules, other_rules: Rules) -> Report:
    """The first report with the second beside it, and the differences that are beyond noise marked."""
    names, other_names = names_of(rules), names_of(other_rules)
    rows: Rows = {}
    other_rows: Rows = {}
    for chart in names:
        rows[chart], other_rows[chart] = matched(names[chart], other_names[chart])
    return marked(counted_under(report, rows), counted_under(other, other_rows))


def names_of(rules: Rules) -> dict[str, dict[Hashable, str]]:
    """For the charts whose rows house rules can rename, each row's name by what the row is."""
    return {
        "branches": {branch.key: branch.name for branch in rules.tables.branches},
        "deaths": dict(zip(rules.document["assignments"], rules.words.assignments, strict=True)),
        "ranks": dict(rank_names(rules).items()),
    }


def matched(names: dict[Hashable, str], others: dict[Hashable, str]) -> tuple[dict[str, str], dict[str, str]]:
    """Each side's names that are counted under another. A row keeps the first side's name where it can."""
    rows = {name: name for name in names.values()}
    other_rows: dict[str, str] = {}
    for key in (key for key in others if key in names):
        row, joined = rows[names[key]], other_rows.setdefault(others[key], rows[names[key]])
        # Two ranks that share a title on one side, as the Line's and the Guards' may, are one row on both.
        for side in (rows, other_rows):
            side.update({name: joined for name, its_row in side.items() if its_row == row})
    taken = set(other_rows.values())
    for name in others.values():
        other_rows.setdefault(name, f"{name} (B)" if name in taken else name)
    return renamed(rows), renamed(other_rows)


def renamed(rows: dict[str, str]) -> dict[str, str]:
    return {name: row for name, row in rows.items() if name != row}


def counted_under(report: Report, rows: Rows) -> Report:
    return report.replace(
        counted_under={chart: names for chart, names in rows.items() if names},
        by={name: counted_under(part, rows) for name, part in report.by.items()},
    )


def marked(report: Report, other: Report) -> Report:
    rows = report.replace(vs=other).rows()
    comparisons = len(rows) + len(report.averages)
    differing = defaultdict(list)
    for row in rows:
        if shares_differ(report.share(*row), other.share(*row), comparisons):
            differing[row.chart].append(row.row)
    for name in report.averages:
        if means_differ(report.mean(name), other.mean(name), comparisons):
            differing["averages"].append(name)
    twins = other.parts()
    by = {
        name: marked(report.by.get(name) or nobody(report), twins.get(name) or nobody(other))
        for name in report.by | twins
    }
    return report.replace(vs=other, beyond_noise=dict(differing), by=by)


def nobody(side: Report) -> Report:
    """A side's report on a part that only the other side has anyone in."""
    zeros = dict.fromkeys(side.averages, 0.0)
    counts: dict[str, Any] = {chart: {} for chart in CHARTS} | {"status": dict.fromkeys(side.status, 0)}
    return Report(
        lives=0,
        service_years=0,
        served=0,
        survivors=0,
        officers=0,
        want=side.want and side.want.replace(hits=0, chance=0.0, low=0.0, high=1.0),
        characteristics={name: {} for name in side.characteristics},
        averages=zeros,
        spreads=zeros,
        order={},
        counted_under=side.counted_under,
        **counts,
    )
