"""The top of an odds report: what it assumed, the want's chance, and the few figures that sum it up."""

from typing import NamedTuple

from muster.chances import Share
from muster.planning.plans import Plan
from muster.reports.figures import (
    average_text,
    chance_text,
    interval_text,
    percent,
    set_aside_text,
    who_count,
)
from muster.rulebook.rules import describe_house
from muster.simulation.report import KILLED, OFFICERS, SERVED, Report
from muster.simulation.summarising import CHARACTERISTIC_KEYS
from muster.text.english import listed, plural
from muster.text.quoting import quoted

AVERAGES = {"terms": "Terms", "skill_levels": "Skills", "cash": "Cash"}
MOST_CHANGES_NAMED = 3


class Headline(NamedTuple):
    """Read as "{side}{want}: {figure} {whom}". `marked` is for a difference beyond noise.

    `set_aside` is a sentence on what the figure leaves out of the want, or is empty.
    """

    side: str
    want: str
    figure: str
    whom: str
    detail: str
    marked: bool
    set_aside: str


class Overview(NamedTuple):
    """A table with a row for each part and side. `note` says whom its figures count."""

    header: list[str]
    rows: list[list[str]]
    note: str


def sides_of(report: Report) -> dict[str, Report]:
    """By what a line about each begins with."""
    return {"A: ": report, "B: ": report.vs} if report.vs else {"": report}


def introduction(report: Report, names: tuple[str, str] = ("", "")) -> list[str]:
    """Sentences. `names` are the files of the two sets of rules compared, if they have any."""
    lives = plural(report.simulated or report.lives, "life", "lives")
    lines = [f"{lives}{' on each side' if report.vs else ''}, played by {report.policy}."]
    if report.vs:
        first, second = names[0] or rules_name(report), names[1] or rules_name(report.vs)
        lines.append(f"A is {first}; B is {second}. A * marks a difference beyond noise.")
    elif changed_tables(report):
        lines.append("House rules are in force.")
    elif report.rules:
        lines.append(f"These are {rules_name(report)}.")
    for side, each in sides_of(report).items():
        if each.unknown:
            words = listed([quoted(text) for text in each.unknown], "and")
            lines.append(
                f"{side}These rules have no word for {words}, so they go by the other side's meaning."
            )
        if among := each.among:
            lines.append(
                f"{side}Among {among.text}: {among.hits:,} of them ({percent(among.chance)}) {who_count(among)}. "
                + (
                    f"Every figure below{', except those of the plan,' if each.plan else ''} "
                    "counts only those recruits."
                    if among.hits
                    else "There is nobody to count."
                )
            )
            if among.set_aside:
                lines.append(side + set_aside_text(among.text, among.set_aside))
    return lines


def changed_tables(report: Report) -> dict[str, object]:
    """The house rules proper. To switch an option is still to play by the built-in rules."""
    return {key: table for key, table in report.rules.items() if key != "options"}


def rules_name(report: Report) -> str:
    changes = describe_house(report.rules)
    if not changes:
        return "the built-in rules"
    more = len(changes) - MOST_CHANGES_NAMED
    named = [" ".join(change.split()) for change in changes[:MOST_CHANGES_NAMED]]
    return f"{'house' if changed_tables(report) else 'the built-in'} rules with " + ", ".join(
        [*named, f"and {plural(more, 'more change')}"] if more > 0 else named
    )


def headlines(report: Report) -> list[Headline]:
    lines = []
    for side, each in sides_of(report).items():
        if (want := each.want) and each.lives:
            whom = f"of {'these ' if each.among else ''}recruits {who_count(want)}"
            detail = interval_text(want, each.lives)
            veterans = Share(want.hits, each.status["veteran"])
            if want.statuses == ["veteran"] and 0 < want.hits < veterans.lives < each.lives:
                detail += f"; that is {percent(veterans.ratio)} of the veterans"
            marked = each is report.vs and "want" in report.beyond_noise
            set_aside = set_aside_text(want.text, want.set_aside)
            lines.append(Headline(side, want.text, chance_text(want), whom, detail, marked, set_aside))
    return lines


def parts_of(report: Report) -> dict[str, Report]:
    parts = {"All": report} | report.by
    if report.vs is None:
        return parts
    return {
        f"{report.label('branches', name)}, {side}": each
        for name, part in parts.items()
        for side, each in {"A": part, "B": part.vs}.items()
        if each and (each.lives or part is report)
    }


def plans_of(report: Report) -> dict[str, Plan]:
    """The plan that each side played by, under its heading."""
    return {f"{side}The plan": each.plan for side, each in sides_of(report).items() if each.plan}


def overview(report: Report) -> Overview:
    rows = []
    for name, part in parts_of(report).items():
        want = [chance_text(part.want, "<") if part.lives else "-"] if part.want else []
        shares = [share_text(part.share(*row)) for row in (SERVED, KILLED, OFFICERS)]
        rows.append([name, f"{part.lives:,}", *want, *shares, *means_of(part, list(AVERAGES))])
    header = ["", "Recruits", *(["Want"] if report.want else []), "Served", "Killed", "Officers"]
    note = (
        f"{'Want and Served are' if report.want else 'Served is'} out of the recruits, and Killed out of those "
        "who served. The rest are for those who served and lived."
    )
    return Overview([*header, *AVERAGES.values()], rows, note)


def characteristics(report: Report) -> Overview:
    rows = [[name, *means_of(part, list(CHARACTERISTIC_KEYS))] for name, part in parts_of(report).items()]
    note = "Average characteristics at the end, for those who served and lived."
    return Overview(["", *(name.upper() for name in CHARACTERISTIC_KEYS)], rows, note)


def share_text(share: Share) -> str:
    return percent(share.ratio) if share.lives else "-"


def means_of(report: Report, names: list[str]) -> list[str]:
    return [average_text(name, report.averages[name]) if report.survivors else "-" for name in names]
