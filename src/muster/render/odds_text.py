"""An odds report, and the Marines' exact odds, as text, JSON and CSV."""

from collections.abc import Iterator
from fractions import Fraction

import msgspec

from muster.analysis.probability import Z_95, Share, wilson
from muster.analysis.report import Report, Row
from muster.errors import MusterError
from muster.render.character_sheet import COLUMNS
from muster.render.game_view import plan_lines
from muster.render.odds_view import (
    Chart,
    changed_tables,
    characteristics,
    charts_of,
    differences,
    headlines,
    introduction,
    no_difference,
    overview,
    percent,
    plans_of,
)
from muster.render.spreadsheet import Line, write_csv
from muster.render.terminal import Screen, pad
from muster.rules.rulebook import describe_house

PLACES = 10


def report_lines(report: Report) -> Iterator[Line]:
    assumed = assumptions(report)
    for group, part in [("all", report), *report.by.items()]:
        for row in [*part.rows(), *(Row("averages", name) for name in part.averages)]:
            share, low, high = figures_of(part, row)
            line: Line = {"group": group, "chart": row.chart, "row": row.row, "count": share.hits}
            line |= {"of": share.lives, "share": round(share.ratio, PLACES)}
            line |= {"low": round(low, PLACES), "high": round(high, PLACES)}
            if part.vs:
                other, _, _ = figures_of(part.vs, row)
                line |= {"vs_count": other.hits, "vs_of": other.lives, "vs_share": round(other.ratio, PLACES)}
                line["beyond_noise"] = "yes" if row.row in part.beyond_noise.get(row.chart, ()) else "no"
            yield line | assumed


def figures_of(report: Report, row: Row) -> tuple[Share, float, float]:
    """A share and its interval. An average is its total out of the survivors."""
    if row.chart != "averages":
        return report.share(*row), *wilson(*report.share(*row))
    mean = report.mean(row.row)
    half = Z_95 * mean.spread / (mean.lives or 1) ** 0.5
    total = Share(round(report.averages[row.row] * report.survivors), report.survivors)
    return total, mean.value - half, mean.value + half


def assumptions(report: Report) -> Line:
    line: Line = {
        "seed": report.seed,
        "simulated": report.simulated or report.lives,
        "among": report.among.text if report.among else "",
        "set_aside": " | ".join(
            text for each in (report.want, report.among) if each for text in each.set_aside
        ),
        "policy": report.policy,
    }
    for prefix, side in {"": report, "vs_": report.vs}.items():
        if side:
            line[f"{prefix}options"] = " ".join(
                f"{name}={value}".lower() for name, value in side.options.items()
            )
            line[f"{prefix}house_rules"] = " | ".join(describe_house(changed_tables(side)))
    return line


BAR = 28


def report_text(report: Report, screen: Screen, names: tuple[str, str]) -> str:
    lines = [screen.wrap("", sentence) for sentence in introduction(report, names)]
    if not report.lives and not (report.vs and report.vs.lives):
        return "\n".join(lines) + "\n"
    for side, want, figure, whom, detail, marked, set_aside in headlines(report):
        line = f"{side}{want}: {screen.paint(figure, 'medal')} {whom}{' *' if marked else ''}"
        lines += ["", screen.wrap("", line)]
        lines += [screen.wrap("  ", each) for each in (detail, set_aside) if each]
    if report.vs:
        lines += screen.headed("The largest differences", difference_lines(report, screen))
    for heading, plan in plans_of(report).items():
        lines += screen.headed(heading, plan_lines(plan, screen))
    for table in (overview(report), characteristics(report)):
        lines += ["", *screen.table(table.header, table.rows), screen.wrap("", table.note, "dim")]
    for chart in charts_of(report):
        lines += ["", f"{screen.paint(chart.title, 'heading')} {screen.paint(f'({chart.base})', 'dim')}"]
        if report.by and not report.vs:
            lines += split_lines(chart, report, screen)
        else:
            lines += screen.columns(bar_rows(chart, screen), (1, 2, 3) if report.vs else (1,), "  ")
    return "\n".join(lines) + "\n"


def difference_lines(report: Report, screen: Screen) -> list[str]:
    rows = [[each.label, each.a, each.b, screen.paint(each.whom, "dim")] for each in differences(report)]
    if not rows:
        return [screen.wrap("  ", no_difference(report))]
    return screen.columns([[screen.paint(cell, "dim") for cell in ("", "A", "B", "")], *rows], (1, 2), "  ")


def split_lines(chart: Chart, report: Report, screen: Screen) -> list[str]:
    """A column for each part that has anyone in this chart."""
    parts = {
        name: part for name, part in ({"All": report} | report.by).items() if part.share(chart.key, "").lives
    }
    rows = []
    for bar in chart.bars:
        shares = [part.share(chart.key, bar.row).ratio for part in parts.values()]
        rows.append([bar.label, *(percent(share) if share else "-" for share in shares)])
    return screen.table(["", *parts], rows, "  ")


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


MarineOdds = dict[tuple[str, str], Fraction]


def marine_columns(odds: MarineOdds) -> dict[str, tuple[Fraction, dict[str, Fraction]]]:
    """Each column that can come up, with its chance and those of its ranks."""
    columns = {
        key: {rank: chance for (column, rank), chance in odds.items() if column == key} for key in COLUMNS
    }
    return {key: (sum(ranks.values(), Fraction()), ranks) for key, ranks in columns.items() if ranks}


def marine_odds_text(odds: MarineOdds, screen: Screen) -> str:
    rows = []
    for column, (total, ranks) in marine_columns(odds).items():
        heads = (COLUMNS[column], str(total), f"{float(total):.2%}", "")
        rows.append([screen.paint(cell, "heading") for cell in heads])
        for rank, chance in ranks.items():
            bar = screen.bar(float(chance / max(odds.values())), BAR)
            rows.append([f"  {rank}", str(chance), f"{float(chance):.2%}", screen.paint(bar, "accent")])
    return "\n".join(screen.columns(rows, (1, 2))) + "\n"


def marine_odds_as(odds: MarineOdds, format: str, screen: Screen) -> bytes:
    if format == "text":
        return marine_odds_text(odds, screen).encode()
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
