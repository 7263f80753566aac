"""The view of an odds report that the terminal and the web both draw."""

from math import floor, log10

from msgspec import Struct

from muster.simulation.report import CHARTS, Chance, Report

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
    key: str
    title: str
    base: str
    bars: list[Bar]


def percent(share: float) -> str:
    """Enough figures that a small share never reads as 0% nor a large one as 100%."""
    nearer = min(share, 1 - share)
    places = 1 if nearer <= 0 or nearer >= 0.01 else 1 - floor(log10(nearer * 100))
    return f"{share * 100:.{places}f}%"


def one_in(chance: float) -> str:
    lives = 1 / chance
    return (
        f"1 in {lives:.1f}".removesuffix(".0")
        if lives < 10
        else f"1 in {round(lives, min(0, 1 - floor(log10(lives)))):,.0f}"
    )


def headline(want: Chance, lives: int) -> tuple[str, str]:
    if not want.hits:
        return (
            f"under {percent(want.high)}",
            f"none in {lives:,} lives; at 95% confidence, rarer than {one_in(want.high)}",
        )
    return percent(
        want.chance
    ), f"about {one_in(want.chance)}; 95% interval {percent(want.low)} to {percent(want.high)}"


def ratio(count: int, base: int) -> float:
    return count / base if base else 0.0


def charts_of(report: Report) -> list[Chart]:
    charts = []
    for key, base in CHARTS.items():
        rows = getattr(report, key) | (getattr(report.vs, key) if report.vs else {})
        bars = [
            Bar(
                row,
                STATUSES[row] if key == "status" else row[:1].upper() + row[1:],
                ratio(*report.share(key, row)),
                0,
                ratio(*report.vs.share(key, row)) if report.vs else None,
                row in report.beyond_noise.get(key, ()),
            )
            for row in sorted(rows, key=lambda row: place_of(key, row))
        ]
        bars = [bar for bar in bars if bar.share or bar.other]
        longest = max([max(bar.share, bar.other or 0) for bar in bars], default=0)
        for bar in bars:
            bar.length = bar.share / longest
        whole = "all" if report.vs or report.by else f"{getattr(report, base):,}"
        if bars:
            charts.append(Chart(key, TITLES[key], f"of {whole} {BASES[base]}", bars))
    return charts


def place_of(chart: str, row: str) -> tuple[str, int]:
    """Where a row belongs, since one that only the other rules reach is added last."""
    if chart == "ranks":
        return row[0], int(row[1:].split()[0])
    if chart == "cash":
        return "", 0 if row == "None" else int(row[2:].split()[0].replace(",", ""))
    return "", int(row) if chart in ("terms", "soc") else 0


def overview(report: Report) -> dict[str, str]:
    """The few figures by which the parts of a split are compared."""
    averages = report.averages
    of_survivors = {
        "Officers": percent(ratio(report.officers, report.survivors)),
        "Terms": f"{averages['terms']:.1f}",
        "Skills": f"{averages['skill_levels']:.1f}",
        "Cash": f"Cr{averages['cash']:,.0f}",
        "SOC": f"{averages['soc']:.1f}",
    }
    return {
        "Recruits": f"{report.lives:,}",
        **({"Want": headline(report.want, report.lives)[0].replace("under ", "<")} if report.want else {}),
        "Killed": percent(ratio(report.status["dead"], report.lives)) if report.served else "-",
        **(of_survivors if report.survivors else dict.fromkeys(of_survivors, "-")),
    }


def overviews(report: Report) -> list[list[str]]:
    parts = {"All": report} | report.by
    if report.vs:
        others = {"All": report.vs} | report.vs.by
        pairs = [
            (f"{name}, {side}", each.get(name))
            for name in parts | others
            for side, each in (("A", parts), ("B", others))
        ]
        parts = {name: part for name, part in pairs if part}
    return [["", *overview(report)], *([name, *overview(part).values()] for name, part in parts.items())]
