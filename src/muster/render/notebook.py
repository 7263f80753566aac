"""How a record and an odds report show themselves in Jupyter."""

import re
from html import escape

from muster.analysis.report import Report
from muster.model.document import checked
from muster.model.record import Record
from muster.render.formats.html import style_sheet, template
from muster.render.job import Job, Layout
from muster.render.odds_view import (
    Chart,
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
from muster.render.papers import Papers


def notebook_html(record: Record) -> str:
    """The printed sheet as part of a page. Its styles are nested, so that they touch nothing around it."""
    style = re.sub(r"^(:root|body) ", "& ", style_sheet(), flags=re.MULTILINE)
    style = re.sub(r"^@font-face.*\n", "", style, flags=re.MULTILINE)
    return template("notebook.html").render(papers=Papers(Job(checked(record), Layout(), None)), style=style)


def report_html(report: Report) -> str:
    parts = [paragraph(" ".join(introduction(report)))]
    for line in headlines(report):
        words = (
            f"{escape(line.side + line.want)}: <b>{line.figure}</b> {line.whom}{' *' if line.marked else ''}"
        )
        parts.append(f"<p>{words}<br><small>{line.detail}. {escape(line.set_aside)}</small></p>")
    if report.vs:
        rows = [[each.label, each.a, each.b, each.whom] for each in differences(report)]
        parts.append(
            table(["The largest differences", "A", "B", ""], rows)
            if rows
            else paragraph(no_difference(report))
        )
    for heading, plan in plans_of(report).items():
        parts.append(table([heading], [[step] for step in plan.steps]))
    for figures in (overview(report), characteristics(report)):
        parts += [table(figures.header, figures.rows), paragraph(figures.note)]
    return f"<div>{''.join([*parts, *map(chart_html, charts_of(report))])}</div>"


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def table(header: list[str], rows: list[list[str]]) -> str:
    head = "".join(f"<th>{escape(cell)}</th>" for cell in header)
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><tr>{head}</tr>{body}</table>"


def chart_html(chart: Chart) -> str:
    rows = []
    for bar in chart.bars:
        figure = percent(bar.share)
        if bar.other is not None:
            figure = f"A {figure}, B {percent(bar.other)}{' *' if bar.marked else ''}"
        drawn = f'<div style="height:0.8em;width:{bar.length * 14:.2f}em;background:steelblue"></div>'
        rows.append(f"<tr><td>{escape(bar.label)}</td><td>{figure}</td><td>{drawn}</td></tr>")
    summary = f"<summary><b>{chart.title}</b> ({chart.base})</summary>"
    return f"<details>{summary}<table>{''.join(rows)}</table></details>"
