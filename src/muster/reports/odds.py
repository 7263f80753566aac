"""An odds report as text, JSON and CSV."""

import msgspec

from muster.errors import MusterError
from muster.reports.charts import Chart, charts_of
from muster.reports.differences import differences, no_difference
from muster.reports.figures import percent
from muster.reports.odds_csv import report_lines
from muster.reports.plans import plan_lines
from muster.reports.summary import Overview, characteristics, headlines, introduction, overview, plans_of
from muster.simulation.report import Report
from muster.text.csv_lines import write_csv
from muster.text.screen import Screen, pad

BAR = 28


def report_text(report: Report, screen: Screen, names: tuple[str, str]) -> str:
    lines = [screen.wrap("", sentence) for sentence in introduction(report, names)]
    if not report.lives and not (report.vs and report.vs.lives):
        return "\n".join(lines) + "\n"
    for side, want, figure, whom, detail, marked, set_aside in headlines(report):
        line = f"{side}{want}: {screen.paint(figure, 'medal')} {whom}{' *' if marked else ''}"
        lines += [
            "",
            screen.wrap("", line),
            *(screen.wrap("  ", each) for each in (detail, set_aside) if each),
        ]
    if report.vs:
        lines += ["", screen.paint("The largest differences", "heading"), *difference_lines(report, screen)]
    for heading, plan in plans_of(report).items():
        lines += ["", screen.paint(heading, "heading"), *plan_lines(plan, screen)]
    for table in (overview(report), characteristics(report)):
        lines += ["", *table_lines(table, screen)]
    for chart in charts_of(report):
        lines += ["", f"{screen.paint(chart.title, 'heading')} {screen.paint(f'({chart.base})', 'dim')}"]
        if report.by and not report.vs:
            right = tuple(range(1, len(report.by) + 2))
            lines += screen.columns(split_rows(chart, report, screen), right, "  ")
        else:
            lines += screen.columns(bar_rows(chart, screen), (1, 2, 3) if report.vs else (1,), "  ")
    return "\n".join(lines) + "\n"


def difference_lines(report: Report, screen: Screen) -> list[str]:
    rows = [[each.label, each.a, each.b, screen.paint(each.whom, "dim")] for each in differences(report)]
    if not rows:
        return [screen.wrap("  ", no_difference(report))]
    return screen.columns([[screen.paint(cell, "dim") for cell in ("", "A", "B", "")], *rows], (1, 2), "  ")


def table_lines(table: Overview, screen: Screen) -> list[str]:
    header = [screen.paint(cell, "dim") for cell in table.header]
    rows = screen.columns([header, *table.rows], tuple(range(1, len(header))))
    return [*rows, screen.wrap("", table.note, "dim")]


def split_rows(chart: Chart, report: Report, screen: Screen) -> list[list[str]]:
    """A column for each part that has anyone in this chart."""
    parts = {
        name: part for name, part in ({"All": report} | report.by).items() if part.share(chart.key, "").lives
    }
    rows = [[screen.paint(name, "dim") for name in ("", *parts)]]
    for bar in chart.bars:
        shares = [part.share(chart.key, bar.row).ratio for part in parts.values()]
        rows.append([bar.label, *(percent(share) if share else "-" for share in shares)])
    return rows


def bar_rows(chart: Chart, screen: Screen) -> list[list[str]]:
    longest = max(max(bar.share, bar.other or 0) for bar in chart.bars)
    rows = []
    for bar in chart.bars:
        row = [pad(bar.label, 24), percent(bar.share).rjust(7)]
        if bar.other is None:
            row.append(screen.paint(screen.bar(bar.length, BAR), "accent"))
        else:
            change = f"{(bar.other - bar.share) * 100:+z6.1f}" + (" *" if bar.marked else "  ")
            row += [
                percent(bar.other).rjust(7),
                screen.paint(change, "title" if bar.marked else "dim"),
                pad(screen.paint(screen.bar(bar.length, 11), "accent"), 11),
                screen.paint(screen.bar(bar.other / longest, 11), "medal"),
            ]
        rows.append(row)
    header = [screen.paint(cell, "dim") for cell in ("", "A", "B", "B-A  ", "A", "B")]
    return rows if chart.bars[0].other is None else [header, *rows]


def report_as(report: Report, format: str, screen: Screen, names: tuple[str, str] = ("", "")) -> bytes:
    if format == "text":
        return report_text(report, screen, names).encode()
    if format == "csv":
        return b"".join(write_csv(report_lines(report)))
    return as_json(report, format)


def as_json(odds: object, format: str) -> bytes:
    if format not in ("json", "jsonl"):
        raise MusterError(f"Odds come as text, json or csv, not {format}.", "format")
    return msgspec.json.format(msgspec.json.encode(odds), indent=2 if format == "json" else 0) + b"\n"
