"""Soldiers and units as text."""

from muster.text.screen import COLOUR, Screen, cells, pad
from muster.views.roster import Roster
from muster.views.sheet import Sheet
from muster.views.story import Result, Row

LABEL = 13
TREES = {True: ("├ ", "└ ", "│ "), False: ("|- ", "`- ", "|  ")}


def compact(sheet: Sheet, screen: Screen) -> list[str]:
    """The form that Traveller players know."""
    first = [screen.paint(sheet.title, "title"), screen.paint(sheet.upp, "heading"), *sheet.summary]
    lines = [screen.fill("", [part for part in first if part], "  ")]
    entries = {
        "Post": sheet.brief[:1] if sheet.post else [],
        "Attributes": [f"{stat.name} {stat.value}" for stat in sheet.stats] if sheet.kind == "marine" else [],
        "Skills": list(map(str, sheet.skills)),
        "Awards": [
            screen.paint(award.text, "medal" if award.key.isupper() else "") for award in sheet.awards
        ],
    }
    lines += [screen.fill(label(name, screen), items) for name, items in entries.items() if items]
    return lines + [
        screen.wrap(label(name, screen), text) for name, text in sheet.facts.items() if name != "Cash"
    ]


def label(name: str, screen: Screen) -> str:
    return pad(screen.paint(name, "dim"), LABEL)


def painted(results: list[Result], screen: Screen) -> list[str]:
    return [screen.paint(result.text, result.kind) for result in results]


def service_record(rows: list[Row], screen: Screen) -> list[str]:
    width = min(max((cells(row.duty) for row in rows if row.stage == "year"), default=0), 26)
    lines = ["", screen.paint("Service record", "heading")]
    term = None
    for row in rows:
        if row.stage == "year":
            if term is None:
                lines.append(screen.paint("Term Year Age", "dim"))
            when = screen.paint(
                f"{'' if row.term == term else row.term:>4} {row.year:>4} {row.age:>3}", "dim"
            )
            term = row.term
            lines.append(
                screen.fill(
                    f"{when}  {pad(screen.paint(row.duty, row.mark), width)}  ", painted(row.results, screen)
                )
            )
        elif row.results:
            name = {
                "before service": "Before",
                "end of term": "     Term end",
                "after service": "On leaving",
            }[row.stage]
            lines.append(screen.fill(f"{label(name, screen)}  ", painted(row.results, screen)))
    return lines


def log(rows: list[Row], screen: Screen) -> list[str]:
    lines = []
    for row in rows:
        lines += ["", screen.paint(row.heading, "heading")]
        lines += [screen.wrap("  ", line.text, line.kind) for line in row.lines]
    return lines


def soldier(sheet: Sheet, screen: Screen) -> str:
    """The log is there if the sheet was made with one."""
    lines = compact(sheet, screen)
    if sheet.kind == "marine":
        lines += [
            screen.wrap(label("" if at else "Rank roll", screen), line.text)
            for row in sheet.rows
            for at, line in enumerate(row.lines)
        ]
    else:
        lines += service_record(sheet.rows, screen) + log([row for row in sheet.rows if row.lines], screen)
    return "\n".join(lines) + "\n"


def roster(unit: Roster, screen: Screen) -> str:
    tee, corner, pipe = TREES[screen.drawing]
    stems: list[str] = []
    rows = []
    for post in unit.posts:
        sheet = post.sheet
        stems[max(post.depth - 1, 0) :] = []
        tree = screen.paint("".join(stems) + (corner if post.last else tee), "dim") if post.depth else ""
        if post.depth:
            stems.append(" " * len(pipe) if post.last else pipe)
        role = screen.paint(sheet.role, "title" if post.element else "")
        who = [sheet.rank, screen.paint(sheet.name, "title")]
        if sheet.kind == "marine":
            who += ["", "", " ".join(f"{stat.short} {stat.value:<2}" for stat in sheet.stats)]
        else:
            who += [
                screen.paint(sheet.upp, "accent"),
                str(sheet.age),
                f"{sheet.best_skills}  {screen.paint(sheet.medals, 'medal')}",
            ]
        rows.append([tree + role, screen.paint(sheet.post, "dim"), *who])
    lines = screen.columns(rows)
    if screen.width and max(map(cells, lines)) > screen.width:
        lines = narrow(rows, unit, screen)
    head = [screen.paint(unit.name, "heading"), screen.wrap("", ". ".join(unit.summary) + "."), ""]
    logs = [
        "\n" + soldier(post.sheet, screen)
        for post in unit.posts
        if post.sheet.kind == "life" and post.sheet.rows
    ]
    return "\n".join(head + lines) + "\n" + "".join(logs)


def narrow(rows: list[list[str]], unit: Roster, screen: Screen) -> list[str]:
    """Two lines a soldier, where one would wrap and break the tree."""
    tee, corner, pipe = TREES[screen.drawing]
    lines = []
    for (role, post_name, rank, name, *rest), post in zip(rows, unit.posts, strict=True):
        tree = COLOUR.sub("", role)[: post.depth * len(pipe)]
        stem = tree.replace(tee, pipe).replace(corner, " " * len(pipe)) + (
            pipe if post.reports else " " * len(pipe)
        )
        lines.append(f"{role}: {rank} {name}  {post_name}")
        lines.append(screen.paint(stem, "dim") + "  ".join(filter(None, rest)).rstrip())
    return lines
