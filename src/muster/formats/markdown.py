"""Soldiers and units as Markdown. It uses lists, not tables, because chat shows no tables."""

import re

from muster.views.roster import Roster
from muster.views.sheet import Sheet
from muster.views.story import Row

SPECIAL = re.compile(r"[\\`*_\[\]|~#$!@]|:(?=//|\w+:)|(?<=www)\.|^[-+=]|(?<=^\d)[.)]")


def escape(text: str) -> str:
    text = re.sub(r"&(?=#?\w+;)", "&amp;", text).replace("<", "&lt;").replace(">", "&gt;")
    return SPECIAL.sub(lambda match: "\\" + match[0], text)


def story(row: Row) -> str:
    results = ", ".join(result.text for result in row.results)
    return f"- **{row.heading}:** {escape('. '.join(filter(None, [row.duty, results])))}"


def soldier(sheet: Sheet) -> str:
    lines = [
        f"## {escape(sheet.title)}",
        "",
        " · ".join(([f"`{sheet.upp}`"] if sheet.upp else []) + list(map(escape, sheet.summary))),
        "",
    ]
    entries = {
        "Post": sheet.brief[0] if sheet.post else "",
        "Attributes" if sheet.kind == "marine" else "Characteristics": ", ".join(
            f"{stat.short} {stat.value or '?'}" for stat in sheet.stats
        ),
        "Skills": ", ".join(map(str, sheet.skills)),
        "Awards": ", ".join(award.text for award in sheet.awards),
    }
    lines += [f"- **{label}:** {escape(text)}" for label, text in (entries | sheet.facts).items() if text]
    if sheet.kind == "life":
        lines += [
            "",
            "### Service record",
            "",
            *(story(row) for row in sheet.rows if row.duty or row.results),
        ]
    for row in sheet.rows:
        if row.lines:
            lines += ["", f"### {row.heading}", "", *(f"- {escape(line.text)}" for line in row.lines)]
    return "\n".join([*lines, "", f"*{escape(sheet.footer)}*", ""])


def roster(unit: Roster) -> str:
    lines = [f"## {escape(unit.name)}", "", escape(". ".join(unit.summary)) + ".", ""]
    for post in unit.posts:
        sheet = post.sheet
        role = f"{post.element}: {sheet.role}" if post.element and post.depth else sheet.role
        stats = ", ".join(f"{stat.short} {stat.value}" for stat in sheet.stats)
        details = (
            [stats]
            if sheet.kind == "marine"
            else [sheet.upp, f"age {sheet.age}", sheet.best_skills, sheet.medals]
        )
        rest = " · ".join(escape(part) for part in [sheet.title, *details] if part)
        lines.append(f"{'  ' * post.depth}- **{escape(role)}** ({escape(sheet.post)}) {rest}")
    records = [
        "\n" + soldier(post.sheet) for post in unit.posts if post.sheet.kind == "life" and post.sheet.rows
    ]
    return "\n".join([*lines, "", f"*{escape(unit.footer)}*", ""]) + "".join(records)
