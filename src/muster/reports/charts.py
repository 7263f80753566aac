"""The charts of an odds report, as the terminal and the web both draw them."""

from msgspec import Struct
from msgspec.structs import replace

from muster.simulation.report import CHARTS, Report
from muster.text.english import capitalised

TITLES = {
    "status": "What becomes of a recruit",
    "deaths": "Killed, by assignment",
    "branches": "Last branch",
    "ranks": "Final rank",
    "terms": "Terms served",
    "medals": "At least one",
    "skills": "Skills, at level 1 or more",
    "cash": "Cash",
    "soc": "Social Standing",
}
BASES = {"lives": "recruits", "served": "who served", "survivors": "who served and lived"}
STATUSES = {
    "veteran": "Veteran",
    "serving": "Still serving",
    "dead": "Killed",
    "civilian": "Turned away or expelled",
}


class Bar(Struct):
    """`length` is against the chart's longest. `other` is the share under the rules compared."""

    row: str
    label: str
    share: float
    length: float
    other: float | None = None
    marked: bool = False


class Chart(Struct):
    """`base` says whom its shares are out of."""

    key: str
    title: str
    base: str
    bars: list[Bar]


def charts_of(report: Report) -> list[Chart]:
    """Where only one side of a comparison has anyone to count, the charts are that side's alone."""
    if report.vs and not (report.lives and report.vs.lives):
        side, alone = (
            ("A", report.replace(vs=None, by={})) if report.lives else ("B", report.vs.replace(by={}))
        )
        return [replace(chart, base=f"{chart.base}, under {side}") for chart in charts_of(alone)]
    rows = report.rows()
    charts = []
    for key, base in CHARTS.items():
        bars = [bar_of(report, key, row.row) for row in rows if row.chart == key]
        bars = [bar for bar in bars if bar.share or bar.other]
        longest = max([max(bar.share, bar.other or 0) for bar in bars], default=0)
        for bar in bars:
            bar.length = bar.share / longest
        whole = "all" if report.vs or report.by else f"{getattr(report, base):,}"
        if bars:
            charts.append(Chart(key, TITLES[key], f"of {whole} {BASES[base]}", bars))
    return charts


def bar_of(report: Report, chart: str, row: str) -> Bar:
    return Bar(
        row=row,
        label=STATUSES[row] if chart == "status" else capitalised(report.label(chart, row)),
        share=report.share(chart, row).ratio,
        length=0,
        other=report.vs.share(chart, row).ratio if report.vs else None,
        marked=row in report.beyond_noise.get(chart, ()),
    )
