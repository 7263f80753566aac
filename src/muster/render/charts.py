"""An odds report as charts, and those as text, JSON and CSV."""

from collections.abc import Iterator
from fractions import Fraction
from math import floor, log10

import msgspec
from msgspec import Struct

from muster.errors import MusterError
from muster.render.spreadsheet import Line, write_csv
from muster.render.terminal import Screen, pad
from muster.render.view import COLUMNS
from muster.simulation.chances import wilson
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
STATUSES = {"veteran": "Veteran", "serving": "Still serving", "dead": "Killed", "civilian": "Turned away"}
BAR = 28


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
    officers = sum(count for rank, count in report.ranks.items() if rank.startswith("O"))
    averages = report.averages
    of_survivors = {
        "Officers": percent(ratio(officers, report.survivors)),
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


def report_text(report: Report, screen: Screen, names: tuple[str, str]) -> str:
    lines = [screen.wrap("", f"{report.lives:,} lives, played by {report.policy}.")]
    if report.vs:
        lines.append(
            screen.wrap("", f"A is {names[0]}; B is {names[1]}. A * marks a difference beyond noise.")
        )
    elif report.rules:
        lines.append("House rules are in force.")
    for side, each in (("A: ", report), ("B: ", report.vs)) if report.vs else (("", report),):
        if each and each.want:
            figure, detail = headline(each.want, each.lives)
            mark = " *" if each is report.vs and "want" in report.beyond_noise else ""
            lines += [
                "",
                f"{side}{each.want.text}: {screen.paint(figure, 'medal')} of recruits{mark}",
                screen.wrap("  ", detail),
            ]
    header, *rows = overviews(report)
    lines += [
        "",
        *screen.columns(
            [[screen.paint(cell, "dim") for cell in header], *rows], tuple(range(1, len(header)))
        ),
    ]
    lines.append(screen.paint("From Officers on, the figures are for those who served and lived.", "dim"))
    for chart in charts_of(report):
        lines += ["", f"{screen.paint(chart.title, 'heading')} {screen.paint(f'({chart.base})', 'dim')}"]
        if report.by and not report.vs:
            lines += screen.columns(
                split_rows(chart, report, screen), tuple(range(1, len(report.by) + 2)), "  "
            )
        else:
            lines += screen.columns(bar_rows(chart, screen), (1, 2, 3) if report.vs else (1,), "  ")
    return "\n".join(lines) + "\n"


def split_rows(chart: Chart, report: Report, screen: Screen) -> list[list[str]]:
    """A column for each part that has anyone in this chart."""
    parts = {
        name: part for name, part in ({"All": report} | report.by).items() if part.share(chart.key, "")[1]
    }
    rows = [[screen.paint(name, "dim") for name in ("", *parts)]]
    for bar in chart.bars:
        shares = [ratio(*part.share(chart.key, bar.row)) for part in parts.values()]
        rows.append([bar.label, *(percent(share) if share else "-" for share in shares)])
    return rows


def bar_rows(chart: Chart, screen: Screen) -> list[list[str]]:
    longest = max(max(bar.share, bar.other or 0) for bar in chart.bars)
    rows = []
    for bar in chart.bars:
        row = [pad(bar.label, 24), percent(bar.share).rjust(7)]
        if bar.other is None:
            rows.append([*row, screen.paint(screen.bar(bar.length, BAR), "accent")])
        else:
            change = f"{(bar.other - bar.share) * 100:+6.1f}" + (" *" if bar.marked else "  ")
            both = [
                pad(screen.paint(screen.bar(bar.length, 11), "accent"), 11),
                screen.paint(screen.bar(bar.other / longest, 11), "medal"),
            ]
            rows.append(
                [
                    *row,
                    percent(bar.other).rjust(7),
                    screen.paint(change, "title" if bar.marked else "dim"),
                    *both,
                ]
            )
    header = [screen.paint(cell, "dim") for cell in ("", "A", "B", "B-A  ", "A", "B")]
    return rows if chart.bars[0].other is None else [header, *rows]


def report_lines(report: Report) -> Iterator[Line]:
    for group, part in ({"all": report} | report.by).items():
        for chart, row in part.shares() | (part.vs.shares() if part.vs else {}):
            count, base = part.share(chart, row)
            low, high = wilson(count, base)
            line: Line = {"group": group, "chart": chart, "row": row, "count": count, "of": base}
            line |= {"share": round(ratio(count, base), 10), "low": round(low, 10), "high": round(high, 10)}
            if report.vs:
                other, other_base = part.vs.share(chart, row) if part.vs else (0, 0)
                line |= {
                    "vs_count": other,
                    "vs_of": other_base,
                    "vs_share": round(ratio(other, other_base), 10),
                }
                line["beyond_noise"] = "yes" if row in part.beyond_noise.get(chart, ()) else "no"
            yield line


def report_as(
    report: Report, format: str, screen: Screen, names: tuple[str, str] = ("rules=", "vs=")
) -> bytes:
    if format == "text":
        return report_text(report, screen, names).encode()
    if format == "csv":
        return b"".join(write_csv(report_lines(report)))
    return as_json(report, format)


def as_json(odds: object, format: str) -> bytes:
    if format not in ("json", "jsonl"):
        raise MusterError(f"Odds come as text, json or csv, not {format}.", "format")
    return msgspec.json.format(msgspec.json.encode(odds), indent=2 if format == "json" else 0) + b"\n"


MarineOdds = dict[tuple[str, str], Fraction]


def marine_columns(odds: MarineOdds) -> dict[str, tuple[Fraction, dict[str, Fraction]]]:
    """Each column that can come up, with its chance and those of its ranks."""
    columns = {
        key: {rank: chance for (column, rank), chance in odds.items() if column == key} for key in COLUMNS
    }
    return {key: (sum(ranks.values(), Fraction()), ranks) for key, ranks in columns.items() if ranks}


def marine_odds_as(odds: MarineOdds, format: str, screen: Screen) -> bytes:
    if format == "text":
        longest = max(odds.values())
        rows = []
        for column, (total, ranks) in marine_columns(odds).items():
            rows.append(
                [
                    screen.paint(cell, "heading")
                    for cell in (COLUMNS[column], str(total), f"{float(total):.2%}", "")
                ]
            )
            rows += [
                [
                    f"  {rank}",
                    str(chance),
                    f"{float(chance):.2%}",
                    screen.paint(screen.bar(float(chance / longest), BAR), "accent"),
                ]
                for rank, chance in ranks.items()
            ]
        return ("\n".join(screen.columns(rows, (1, 2))) + "\n").encode()
    lines: list[Line] = [
        {
            "column": column,
            "rank": rank,
            "numerator": chance.numerator,
            "denominator": chance.denominator,
            "chance": float(chance),
        }
        for (column, rank), chance in odds.items()
    ]
    return b"".join(write_csv(lines)) if format == "csv" else as_json(lines, format)
