"""An odds report as the terminal and the web both show it: its figures, overview, charts and differences."""

from math import asin, floor, log10, sqrt
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from muster.analysis.plans import Plan
from muster.analysis.probability import Chance, Share
from muster.analysis.report import CHARACTERISTIC_KEYS, CHARTS, KILLED, OFFICERS, SERVED, Report, Row
from muster.english import capitalised, listed, plural
from muster.errors import printable, quoted
from muster.rules.built_in import ALONE
from muster.rules.rulebook import base_of, has_house_rules, house_changes, stored_text

ENDINGS = {
    "veteran": "come home as veterans",
    "serving": "are still serving",
    "dead": "are killed",
    "civilian": "end as civilians",
}


class Figure(NamedTuple):
    """`length` is from 0 to 1, for a bar."""

    label: str
    text: str
    length: float


def percent(share: float) -> str:
    """Enough figures that a small share never reads as 0% nor a large one as 100%."""
    nearer = min(share, 1 - share)
    places = 1 if nearer <= 0 or nearer >= 0.01 else 1 - floor(log10(nearer * 100))
    return f"{share * 100:.{places}f}%"


def one_in(chance: float) -> str:
    lives = 1 / chance
    if lives < 10:
        return f"1 in {lives:.1f}".removesuffix(".0")
    return f"1 in {round(lives, min(0, 1 - floor(log10(lives)))):,.0f}"


def chance_text(chance: Chance, under: str = "under ") -> str:
    """With no hits, the most that it is likely to be."""
    return percent(chance.chance) if chance.hits else under + percent(chance.high)


def interval_text(chance: Chance, lives: int) -> str:
    if not chance.hits:
        return (
            f"none in {plural(lives, 'life', 'lives')}; at 95% confidence, rarer than {one_in(chance.high)}"
        )
    interval = f"95% interval {percent(chance.low)} to {percent(chance.high)}"
    # Above a half, "1 in 1.2" says less than the percentage does.
    return interval if chance.chance > 0.5 else f"about {one_in(chance.chance)}; {interval}"


def set_aside_text(counted: str, set_aside: list[str]) -> str:
    """A sentence, or nothing if all of the want was counted."""
    return f'Only "{counted}" is counted, and not {listed(set_aside, "or")}.' if set_aside else ""


def who_count(chance: Chance) -> str:
    """What those who meet a want have done, with the status that it may only imply."""
    if len(chance.statuses) > 2:
        return "meet it, whether or not they live"
    return f"{listed([ENDINGS[status] for status in chance.statuses])} and meet it"


def average_text(name: str, value: float) -> str:
    return f"Cr{value:,.0f}" if name == "cash" else f"{value:.1f}"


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
STATUSES = {
    "veteran": "Veteran",
    "serving": "Still serving",
    "dead": "Killed",
    "civilian": "Turned away or expelled",
}


class Bar(Struct):
    """`length` is against the chart's longest. `other` is the share under the rules compared."""

    row: str
    label: str
    share: float
    length: float
    other: float | None
    marked: bool


class Chart(Struct):
    """`base` says whom its shares are out of."""

    key: str
    title: str
    base: str
    bars: list[Bar]


def charts_of(report: Report) -> list[Chart]:
    """Where only one side of a comparison has anyone to count, the charts are that side's alone."""
    if report.vs and not (report.lives and report.vs.lives):
        side, alone = (
            ("A", report.replace(vs=None, by={})) if report.lives else ("B", report.vs.replace(by={}))
        )
        return [replace(chart, base=f"{chart.base}, under {side}") for chart in charts_of(alone)]
    rows = report.rows()
    charts = []
    for key, base in CHARTS.items():
        shares = {
            row.row: (report.share(*row).ratio, report.vs.share(*row).ratio if report.vs else None)
            for row in rows
            if row.chart == key
        }
        longest = max((max(share, other or 0) for share, other in shares.values()), default=0)
        labels = STATUSES if key == "status" else {row: capitalised(report.label(key, row)) for row in shares}
        bars = [
            Bar(row, labels[row], share, share / longest, other, row in report.beyond_noise.get(key, ()))
            for row, (share, other) in shares.items()
            if share or other
        ]
        whole = "all" if report.vs or report.by else f"{getattr(report, base):,}"
        if bars:
            charts.append(Chart(key, TITLES[key], f"of {whole} {BASES[base]}", bars))
    return charts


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
    elif "base" in report.rules:
        lines.append(f"This is {rules_name(report)}.")
    elif has_house_rules(report.rules):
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
            but = ", except those of the plan," if each.plan else ""
            counted = (
                f"Every figure below{but} counts only those recruits."
                if among.hits
                else "There is nobody to count."
            )
            met = f"{among.hits:,} of them ({percent(among.chance)}) {who_count(among)}"
            lines.append(f"{side}Among {among.text}: {met}. {counted}")
            if among.set_aside:
                lines.append(side + set_aside_text(among.text, among.set_aside))
    return lines


def changed_tables(report: Report) -> dict[str, object]:
    """The house rules proper. To switch an option is still to play by the built-in rules."""
    return {
        key: table
        for key, table in report.rules.items()
        if key != "options" or base_of(report.rules) == ALONE
    }


def rules_name(report: Report) -> str:
    changes = house_changes(report.rules)
    if "base" in report.rules:
        whole = f"the {printable(stored_text(report.rules, 'sheet', 'name'))} sheet"
    else:
        whole = "house rules" if has_house_rules(report.rules) else "the built-in rules"
    more = len(changes) - MOST_CHANGES_NAMED
    named = [" ".join(change.split()) for change in changes[:MOST_CHANGES_NAMED]]
    named += [f"and {plural(more, 'more change')}"] if more > 0 else []
    return f"{whole} with {', '.join(named)}" if named else whole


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


MOST_SHOWN = 6
OVERVIEW = {SERVED: "Got into {service}", KILLED: "Killed", OFFICERS: "Officers"}
OVERVIEW_BASES = {SERVED: "lives", KILLED: "served", OFFICERS: "survivors"}
# Shares of all recruits are left out. Whatever lets more of them in would also seem to kill more of them.
LABELS = {
    "deaths": "Killed in {}",
    "branches": "Last branch {}",
    "ranks": "Final rank {}",
    "terms": "Terms served: {}",
    "medals": "Any {}",
    "skills": "{}-1 or more",
    "cash": "Cash: {}",
    "soc": "SOC {}",
}
COMPARED_AVERAGES = {"terms": "terms", "skill_levels": "skill levels", "cash": "cash"}


class Difference(NamedTuple):
    """A figure under the first rules and under the second, and whom both count."""

    label: str
    whom: str
    a: str
    b: str


class Finding(NamedTuple):
    """`size` is in standard deviations, so that shares and means can be ranked together."""

    subject: object
    size: float
    difference: Difference


def differences(report: Report) -> list[Difference]:
    """Only the first finding on a subject is kept, so a mean or a total stands for the rows beneath it."""
    if report.vs is None:
        return []
    marked = report.beyond_noise
    rows = [row for row in OVERVIEW if row.row in marked.get(row.chart, ())]
    totals = [mean_finding(report, report.vs, name) for name in marked.get("averages", ())]
    totals += [share_finding(report, report.vs, row) for row in rows]
    parts = [
        share_finding(report, report.vs, Row(chart, row)) for chart in LABELS for row in marked.get(chart, ())
    ]
    kept: dict[object, Finding] = {}
    for finding in [*totals, *largest_first(parts)]:
        kept.setdefault(finding.subject, finding)
    return [finding.difference for finding in largest_first(list(kept.values()))[:MOST_SHOWN]]


def no_difference(report: Report) -> str:
    """What to say when `differences` finds none."""
    if report.lives and report.vs and report.vs.lives:
        return "No difference is beyond noise. More lives may show a small one."
    return "One side has nobody to count, so there is nothing to compare."


def largest_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.size, reverse=True)


def mean_finding(first: Report, second: Report, name: str) -> Finding:
    a, b = first.mean(name), second.mean(name)
    spread = sqrt((a.spread**2 + b.spread**2) / 2)
    texts = [average_text(name, mean.value) if name == "cash" else f"{mean.value:.2f}" for mean in (a, b)]
    difference = Difference(f"Average {COMPARED_AVERAGES.get(name, name.upper())}", whom("survivors"), *texts)
    return Finding(name, abs(a.value - b.value) / spread if spread else float("inf"), difference)


def share_finding(first: Report, second: Report, row: Row) -> Finding:
    a, b = first.share(*row).ratio, second.share(*row).ratio
    services = {printable(stored_text(side.rules, "sheet", "service")) for side in (first, second)}
    service = services.pop() if len(services) == 1 else "the service"
    label = (OVERVIEW.get(row) or LABELS[row.chart]).format(first.label(*row), service=service)
    difference = Difference(label, whom(OVERVIEW_BASES.get(row) or CHARTS[row.chart]), percent(a), percent(b))
    # Each skill and medal is a subject of its own. One row is enough for any other chart.
    subject = row if row.chart in ("overview", "skills", "medals") else row.chart
    # Cohen's h.
    size = 2 * abs(asin(sqrt(a)) - asin(sqrt(b)))
    return Finding(KILLED if subject == "deaths" else subject, size, difference)


def whom(base: str) -> str:
    return "of recruits" if base == "lives" else f"of those {BASES[base]}"
