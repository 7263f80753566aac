"""An odds report as lines of a spreadsheet. Each line says what was assumed, so that files can be joined."""

from collections.abc import Iterator

from muster.chances import Z_95, Share, wilson
from muster.reports.summary import changed_tables
from muster.rulebook.rules import describe_house
from muster.simulation.report import Report, Row
from muster.text.csv_lines import Line

PLACES = 10


def report_lines(report: Report) -> Iterator[Line]:
    assumed = assumptions(report)
    for group, part in [("all", report), *report.by.items()]:
        for row in [*part.rows(), *(Row("averages", name) for name in part.averages)]:
            share = share_of(part, row)
            low, high = interval_of(part, row)
            line: Line = {"group": group, "chart": row.chart, "row": row.row, "count": share.hits}
            line |= {"of": share.lives, "share": round(share.ratio, PLACES)}
            line |= {"low": round(low, PLACES), "high": round(high, PLACES)}
            if part.vs:
                other = share_of(part.vs, row)
                line |= {"vs_count": other.hits, "vs_of": other.lives, "vs_share": round(other.ratio, PLACES)}
                line["beyond_noise"] = "yes" if row.row in part.beyond_noise.get(row.chart, ()) else "no"
            yield line | assumed


def share_of(report: Report, row: Row) -> Share:
    """An average is its total out of the survivors."""
    if row.chart != "averages":
        return report.share(*row)
    return Share(round(report.averages[row.row] * report.survivors), report.survivors)


def interval_of(report: Report, row: Row) -> tuple[float, float]:
    if row.chart != "averages":
        return wilson(*report.share(*row))
    mean = report.mean(row.row)
    half = Z_95 * mean.spread / (mean.lives or 1) ** 0.5
    return mean.value - half, mean.value + half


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
