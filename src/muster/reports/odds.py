"""An odds report as text, JSON and CSV."""

from collections.abc import Iterator

import msgspec

from muster.errors import MusterError
from muster.reports.charts import Chart, charts_of, headline, overviews, percent, ratio
from muster.simulation.chances import wilson
from muster.simulation.report import Report
from muster.text.csv_lines import Line, write_csv
from muster.text.screen import Screen, pad

BAR = 28


def report_text(report: Report, screen: Screen, names: tuple[str, str]) -> str:
    lines = [
        screen.wrap(
            "", f"{report.lives:,} {'life' if report.lives == 1 else 'lives'}, played by {report.policy}."
        )
    ]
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
