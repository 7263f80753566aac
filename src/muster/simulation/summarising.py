"""Turning the engine's counts into a report."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from math import sqrt

from muster.chances import Share
from muster.engine import facts
from muster.planning.goal import chance_of
from muster.records.character import CHARACTERISTICS
from muster.rulebook.rules import Rules
from muster.simulation.report import Report
from muster.wants.vocabulary import grade_name
from muster.wants.want import Want

# By what is counted, which is a name or a slot, and its value.
Counts = Counter[tuple[str | int, int]]
CountsByValue = dict[int, int]

CASH_BANDS = (0, 1, 5_000, 10_000, 20_000, 50_000, 100_000)
AWARDS = (facts.DSM, facts.VSM, facts.CS, facts.WOUNDS, facts.COMBAT_RIBBONS, facts.COMMAND_RIBBONS)
CHARACTERISTIC_KEYS = {name.lower(): slot for slot, name in enumerate(CHARACTERISTICS)}


def summarise(counts: Counts, want: Want) -> Report:
    columns: dict[str | int, CountsByValue] = defaultdict(dict)
    for (what, value), count in sorted(counts.items(), key=lambda item: item[0][1]):
        columns[what][value] = count
    rules, words = want.rules, want.rules.words
    lives = sum(columns["status"].values())

    def holders(slot: int) -> int:
        return sum(count for level, count in columns[slot].items() if level)

    ranks = {rank_place(code): count for code, count in columns["ranks"].items()}
    numbers = {name: columns[name] for name in ("terms", "skill_levels", "cash")}
    numbers |= {name: columns[slot] for name, slot in CHARACTERISTIC_KEYS.items()}
    namers: dict[str, Callable[[int], str]] = {
        "ranks": rank_names(rules).__getitem__,
        "cash": cash_band,
        "terms": str,
    }
    namers |= dict.fromkeys(CHARACTERISTIC_KEYS, str)
    ordered = numbers | {"ranks": dict(sorted(ranks.items()))}
    charts = {chart: named(ordered[chart], name_of) for chart, name_of in namers.items()}
    return Report(
        lives=lives,
        service_years=counts["years", 0],
        served=sum(columns["branches"].values()),
        survivors=sum(columns["terms"].values()),
        want=chance_of(want, Share(counts["hits", 0], lives)) if want.text else None,
        status={
            facts.STATUSES[status]: columns["status"].get(status, 0) for status in range(facts.UNFINISHED)
        },
        deaths=commonest_first(named(columns["deaths"], lambda index: words.assignments[index])),
        branches=named(columns["branches"], lambda index: rules.tables.branches[index].name),
        officers=sum(
            count for code, count in columns["ranks"].items() if code % facts.GUARDS_TITLE > facts.OFFICER
        ),
        ranks=charts["ranks"],
        terms=charts["terms"],
        medals={words.names[slot]: holders(slot) for slot in AWARDS},
        skills=commonest_first({name: holders(slot) for name, slot in rules.skills.items()}),
        cash=charts["cash"],
        soc=charts["soc"],
        characteristics={name: charts[name] for name in CHARACTERISTIC_KEYS if name != "soc"},
        averages={name: mean_of(histogram) for name, histogram in numbers.items()},
        spreads={name: spread_of(histogram) for name, histogram in numbers.items()},
        order={
            chart: {name_of(value): value for value in ordered[chart]} for chart, name_of in namers.items()
        },
    )


def rank_place(code: int) -> int:
    """Ranks go by grade, with the Guards' title after the Line's."""
    in_guards, grade = divmod(code, facts.GUARDS_TITLE)
    return grade * 2 + in_guards


def rank_names(rules: Rules) -> dict[int, str]:
    """Each rank's row, by its place."""
    return {
        rank_place(code): f"{grade_name(code % facts.GUARDS_TITLE)} {title}"
        for code, title in rules.words.titles.items()
    }


def named(histogram: CountsByValue, name_of: Callable[[int], str]) -> dict[str, int]:
    """Values that share a name are added up."""
    counts: Counter[str] = Counter()
    for value, count in histogram.items():
        counts[name_of(value)] += count
    return dict(counts)


def commonest_first(counts: dict[str, int]) -> dict[str, int]:
    return {name: count for name, count in Counter(counts).most_common() if count}


def mean_of(histogram: CountsByValue) -> float:
    return sum(value * count for value, count in histogram.items()) / (sum(histogram.values()) or 1)


def spread_of(histogram: CountsByValue) -> float:
    """In whole numbers until the last step, so that every machine gives the same figure."""
    lives, total, squares = (
        sum(value**power * count for value, count in histogram.items()) for power in range(3)
    )
    return sqrt(lives * squares - total**2) / (lives or 1)


def cash_band(amount: int) -> str:
    band = bisect_right(CASH_BANDS, amount)
    if band == 1:
        return "None"
    if band == len(CASH_BANDS):
        return f"Cr{CASH_BANDS[-1]:,} and over"
    return f"Cr{CASH_BANDS[band - 1]:,} to {CASH_BANDS[band] - 1:,}"
