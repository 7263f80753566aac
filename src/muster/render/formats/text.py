"""The text format, and a person's sheet in it."""

from collections.abc import Iterator

from muster.render.character_sheet import MarineSheet, Sheet, SoldierSheet
from muster.render.job import FileType, Format, Job
from muster.render.sheet_parts import AwardList, Fact, Section
from muster.render.terminal import Screen, cells, pad
from muster.render.timeline import Timeline, TimelineRow
from muster.render.views import views_of

LABEL = 13
UNDER_DUTY = " " * (LABEL + 2)
# On a screen narrower than this, one long duty does not widen the whole column.
ROOMY_SCREEN = 110
NARROW_DUTY = 26


def write(job: Job) -> Iterator[bytes]:
    screen = job.layout.screen
    for number, view in enumerate(views_of(job)):
        if isinstance(view, Sheet):
            text = soldier(view, screen)
        else:
            from muster.render.roster_text import group_text

            text = group_text(view, screen)
        yield (("\n" if number or job.layout.continues else "") + text).encode()


def label(name: str, screen: Screen) -> str:
    return pad(screen.paint(name, "dim"), LABEL)


def fact_lines(facts: list[Fact], screen: Screen) -> list[str]:
    return [screen.wrap(label(fact.label, screen), fact.text) for fact in facts]


def section_lines(section: Section, screen: Screen) -> list[str]:
    """A list wraps between its items, never inside one."""
    items = section.items()
    if isinstance(section, AwardList):
        items = [screen.paint(award.text, "medal" if award.medal else "") for award in section.awards]
    if items:
        return [screen.fill(label(section.title, screen), items)]
    # The first line already gives the cash.
    return fact_lines([fact for fact in section.as_facts() if fact.label != "Cash"], screen)


def compact(sheet: Sheet, screen: Screen) -> list[str]:
    """The stat block that Traveller players know."""
    upp = [screen.paint(sheet.upp, "heading")] if isinstance(sheet, SoldierSheet) else []
    lines = [screen.fill("", [screen.paint(sheet.title, "title"), *upp, *sheet.summary], "  ")]
    lines += fact_lines(sheet.notices, screen)
    if isinstance(sheet, MarineSheet):
        stats = [f"{stat.name} {stat.value}" for stat in sheet.stats]
        lines.append(screen.fill(label(sheet.stats_title, screen), stats))
    for section in sheet.in_play + sheet.sections:
        lines += section_lines(section, screen)
    return lines + fact_lines(sheet.caveats, screen)


def under(name: str, texts: list[str]) -> list[Fact]:
    """Only the first has the label."""
    return [Fact("" if at else name, text) for at, text in enumerate(texts)]


def portrait(sheet: Sheet, screen: Screen) -> list[str]:
    facts = sheet.portrait() + under(sheet.notes_title, sheet.notes)
    return ["", *fact_lines(facts, screen)] if facts else []


def results(row: TimelineRow, screen: Screen) -> list[str]:
    painted = [screen.paint(result.text, result.kind) for result in row.results]
    return painted + [ribbon.short if screen.width else ribbon.text for ribbon in row.ribbons]


def year_lines(row: TimelineRow, width: int, screen: Screen) -> list[str]:
    """A duty that is wider than its column runs on below, and so does an action on a narrow screen."""
    duties = Screen(width=width + 1).fill("", row.duty.split(", ")).split("\n")
    first, *rest = [screen.paint(duty, row.mark) for duty in duties]
    when = screen.paint(f"{row.term if row.opens else '':>4} {row.year:>4} {row.age:>3}", "dim")
    lines = [screen.fill(f"{when}  {pad(first, width)}  ", results(row, screen))]
    lines += [UNDER_DUTY + duty for duty in rest]
    if row.action and 0 < screen.width < cells(lines[0]) + len(row.action) + 4:
        lines.append(screen.wrap(UNDER_DUTY, row.action, "dim"))
    elif row.action:
        lines[0] += "  " + screen.paint(f"({row.action})", "dim")
    return lines


def service_record(career: Timeline, screen: Screen) -> list[str]:
    width = max((cells(row.duty) for row in career.rows), default=0)
    if 0 < screen.width < ROOMY_SCREEN:
        width = min(width, NARROW_DUTY)
    lines = []
    first_year = next((row for row in career.rows if row.stage == "year"), None)
    for row in career.rows:
        if row is first_year:
            lines.append(screen.paint(" ".join(career.heads[:3]), "dim"))
        if row.stage == "year":
            lines += year_lines(row, width, screen)
        elif row.results:
            name = row.label.rjust(LABEL) if row.stage in ("end of term", "orders") else row.label
            lines.append(screen.fill(f"{label(name, screen)}  ", results(row, screen)))
    return screen.headed(career.title, lines)


def log(rows: list[TimelineRow], screen: Screen) -> list[str]:
    lines = []
    for row in rows:
        lines += screen.headed(row.heading, [screen.wrap("  ", line.text, line.kind) for line in row.lines])
    return lines


def soldier(sheet: SoldierSheet | MarineSheet, screen: Screen) -> str:
    """The log is there if the sheet was made with one."""
    lines = compact(sheet, screen)
    if isinstance(sheet, SoldierSheet):
        lines += portrait(sheet, screen) + service_record(sheet.career, screen) + log(sheet.throws, screen)
    else:
        throws = [line.text for row in sheet.throws for line in row.lines] or [sheet.working]
        lines += fact_lines(under(sheet.throws_title, throws), screen) + portrait(sheet, screen)
    return "\n".join(lines) + "\n"


FORMAT = Format(
    name="text",
    label="Text",
    write=write,
    file=FileType(".txt", "text/plain"),
    long_list=1000,
)
