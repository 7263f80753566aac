"""Comparing two sets of rules: reading a want alike under both, and setting their reports side by side."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress

from muster.analysis.probability import Counts, means_differ, shares_differ
from muster.analysis.report import Report, award_names, rank_names, summarise
from muster.analysis.training import Goal
from muster.engine import facts
from muster.errors import MusterError, quoted
from muster.rules.rulebook import Rules
from muster.wants.conditions import Condition, read_condition
from muster.wants.vocabulary import CareerRules, Span, grade_name
from muster.wants.want import Want

NO_BRANCH, NO_RANK = -1, 0
# No rules have such a tech level.
NOBODY = Span(facts.TECH_LEVEL, facts.UNBOUNDED, facts.UNBOUNDED)
EVERYBODY = Span(facts.TECH_LEVEL, 0, facts.UNBOUNDED)


def translate_condition(condition: Condition, source: CareerRules, target: CareerRules) -> Condition:
    """Its spans are in one form, so that two conditions which mean the same have the same."""
    spans = {each for span in condition.spans for each in translate_span(span, source, target)}
    if any(span.fact == facts.BRANCH and span.low == NO_BRANCH for span in spans):
        # Only "not" lets in those with no branch, and it lets in the target's own branches too.
        known = branch_places(source, target).values()
        spans |= {
            exactly(facts.BRANCH, each.index) for each in target.tables.branches if each.index not in known
        }
    return Condition(condition.text, [EVERYBODY] if EVERYBODY in spans else sorted(spans) or [NOBODY])


def translate_span(span: Span, source: CareerRules, target: CareerRules) -> list[Span]:
    if span.fact == facts.BRANCH:
        places = branch_places(source, target) | {NO_BRANCH: NO_BRANCH}
        return [exactly(facts.BRANCH, new) for old, new in places.items() if span.low <= old <= span.high]
    if span.fact in (facts.GRADE, facts.RANK):
        return [exactly(facts.RANK, code) for code in ranks_in(span, target)]
    fact = span.fact if span.fact < len(facts.SLOT_NAMES) else translate_slot(span.fact, source, target)
    if fact is None:
        # Under the target's rules, everyone has none of this.
        return [EVERYBODY] if span.low == 0 else []
    is_open_below = span.low <= source.words.limit(span.fact)[0]
    is_open_above = span.high >= source.words.limit(span.fact)[1]
    return [Span(fact, 0 if is_open_below else span.low, facts.UNBOUNDED if is_open_above else span.high)]


def exactly(fact: int, value: int) -> Span:
    return Span(fact, value, value)


def ranks_in(span: Span, rules: CareerRules) -> list[int]:
    """The codes of the ranks, on any ladder, that a span of grades or of ranks takes in."""
    return [
        code
        for code in [NO_RANK, *rules.words.titles]
        if span.low <= (code % facts.LADDER if span.fact == facts.GRADE else code) <= span.high
    ]


def branch_places(source: CareerRules, target: CareerRules) -> dict[int, int]:
    """Branches are matched by key. Two that have no such match are the same if their names are."""
    keys = {branch.key for branch in source.tables.branches}
    by_key = {branch.key: branch.index for branch in target.tables.branches}
    by_name = {branch.name: branch.index for branch in target.tables.branches if branch.key not in keys}
    places = {each.index: by_key.get(each.key, by_name.get(each.name)) for each in source.tables.branches}
    return {old: new for old, new in places.items() if new is not None}


def translate_slot(slot: int, source: CareerRules, target: CareerRules) -> int | None:
    """The target's slot for the same skill, possession, school, honor or service, if it has one."""
    name, group = source.words.names[slot], source.words.groups[slot]
    if group == "served":
        places = branch_places(source, target)
        return {source.words.served[old]: target.words.served[new] for old, new in places.items()}.get(slot)
    # A school that is renamed still answers to its key.
    spellings = [spelling for spelling, word in source.words.words.items() if word.fact == slot]
    namesakes = [target.words.words[each].fact for each in spellings if each in target.words.words]
    for place, (its_name, its_group) in enumerate(zip(target.words.names, target.words.groups, strict=True)):
        if its_group == group and (its_name == name or place in namesakes):
            return place
    if group == "honors":
        raise MusterError(f'No honor {quoted(name)}, though another may stand for it. Ask for "honors".')
    return None


SIDES = ("A", "B")


class TranslatedWant(Want):
    """A want that only the other side can read. `unknown` has the conditions that this side has no word for."""

    def __init__(self, original: Want, rules: Rules) -> None:
        self.original = original
        self.unknown: list[str] = []
        super().__init__(original.text, rules, check_tables=False)

    def read(self, text: str) -> None:
        original = self.original
        self.reading, self.reworded = original.reading, original.reworded
        self.counted, self.set_aside = original.counted, original.set_aside
        self.serving, self.upp, self.lacking = original.serving, None, original.lacking
        self.conditions = [self.own(condition) for condition in original.conditions]
        self.goals = [each for each in self.conditions if not each.only(facts.STATUS)]
        self.unknown = self.unknown or [text]

    def own(self, condition: Condition) -> Condition:
        try:
            return read_condition(condition.text, self.rules.words)
        except MusterError:
            self.unknown.append(condition.text)
            return translate_condition(condition, self.original.rules, self.rules)


@contextmanager
def naming_the_side(place: int, sides: list[Rules], field: str) -> Iterator[None]:
    try:
        yield
    except MusterError as error:
        if len(sides) == 1:
            raise
        raise MusterError(f"Under {SIDES[place]}'s rules: {error}", field) from None


def read_alike(text: str | None, sides: list[Rules], field: str) -> list[Want]:
    """The want under each of one or two sets of rules. Raises MusterError if the two would count different things."""
    if len(sides) == 1:
        return [Want(text, sides[0], field)]
    wants: dict[int, Want] = {}
    errors: dict[int, MusterError] = {}
    for place, rules in enumerate(sides):
        try:
            # A want may be impossible on one side only.
            wants[place] = Want(text, rules, field, check_tables=False)
        except MusterError as error:
            errors[place] = error
    if not wants:
        if str(errors[0]) == str(errors[1]):
            raise errors[0]
        raise MusterError(f"Under A's rules: {errors[0]} Under B's rules: {errors[1]}", field)
    for place in errors:
        with naming_the_side(place, sides, field):
            wants[place] = TranslatedWant(wants[1 - place], sides[place])
    if not (means_the_same(wants[0], wants[1]) or means_the_same(wants[1], wants[0])):
        raise MusterError(
            f"A reads {quoted(wants[0].text)} as {spelt_out(wants[0])}, but B reads it as {spelt_out(wants[1])}. "
            "A comparison must count the same thing on both sides, so write the one that you mean, "
            "and give a rank by its grade.",
            field,
        )
    return [wants[0], wants[1]]


def means_the_same(want: Want, other: Want) -> bool:
    """Whether the first want, carried to the other's rules, is the other."""

    def meaning(each: Want) -> set[tuple[Span, ...]]:
        return {
            tuple(translate_condition(condition, each.rules, other.rules).spans)
            for condition in each.conditions
        }

    with suppress(MusterError):
        return meaning(want) == meaning(other)
    return False


def spelt_out(want: Want) -> str:
    """With grades for titles, so that either side would read it the same."""
    conditions = [
        grades_of(each, want.rules) if each.only(facts.GRADE, facts.RANK) else each.text
        for each in want.goals
    ]
    groups = dict.fromkeys(want.rules.words.group_of(span.fact) for each in want.goals for span in each.spans)
    return f'"{", ".join(conditions)}" ({" and ".join(groups)})' if conditions else "anyone"


def grades_of(condition: Condition, rules: CareerRules) -> str:
    codes = {code for span in condition.spans for code in ranks_in(span, rules)} - {NO_RANK}
    if not codes:
        return condition.text
    grades = {code % facts.LADDER for code in codes}
    firsts = sorted(grade for grade in grades if grade - 1 not in grades)
    lasts = sorted(grade for grade in grades if grade + 1 not in grades)
    text = " or ".join(
        grade_name(first) if first == last else f"{grade_name(first)}-{grade_name(last)}"
        for first, last in zip(firsts, lasts, strict=True)
    )
    ladder = rules.tables.ladders[min(codes) // facts.LADDER]
    branches = " or ".join(branch.name for branch in rules.tables.branches if branch.ladder is ladder)
    return f"{branches}, {text}" if min(codes) > facts.LADDER else text


# By chart, the row that each name is counted under.
Rows = dict[str, dict[str, str]]


def compare_reports(report: Report, other: Report, goal: Goal, other_goal: Goal) -> Report:
    """The first report with the second beside it, and the differences that are beyond noise marked."""
    names, other_names = names_of(goal.rules), names_of(other_goal.rules)
    rows: Rows = {}
    other_rows: Rows = {}
    for chart in names:
        rows[chart], other_rows[chart] = matched(names[chart], other_names[chart])
    report, other = counted_under(report, rows), counted_under(other, other_rows)
    # For a part that only one side has anyone in.
    nobody = counted_under(summarise(Counts(), goal.want), rows)
    nobody_else = counted_under(summarise(Counts(), other_goal.want), other_rows)
    twins = other.parts()
    by = {
        name: marked(report.by.get(name, nobody), twins.get(name, nobody_else)) for name in report.by | twins
    }
    return marked(report, other).replace(by=by)


def names_of(rules: Rules) -> dict[str, dict[Hashable, str]]:
    """For the charts whose rows house rules can rename, each row's name by what the row is."""
    return {
        "branches": {branch.key: branch.name for branch in rules.tables.branches},
        "deaths": dict(zip(rules.document["assignments"], rules.words.assignments, strict=True)),
        "ranks": dict(rank_names(rules).items()),
        "medals": dict(award_names(rules).items()),
    }


def matched(names: dict[Hashable, str], others: dict[Hashable, str]) -> tuple[dict[str, str], dict[str, str]]:
    """The row that each side's names count under. A row keeps the first side's name where it can."""
    rows = {name: name for name in names.values()}
    other_rows: dict[str, str] = {}
    for key in (key for key in others if key in names):
        row, joined = rows[names[key]], other_rows.setdefault(others[key], rows[names[key]])
        # Two ranks that share a title on one side, as those of two ladders may, are one row on both.
        for side in (rows, other_rows):
            side.update({name: joined for name, its_row in side.items() if its_row == row})
    taken = set(other_rows.values())
    for name in others.values():
        other_rows.setdefault(name, f"{name} (B)" if name in taken else name)
    return rows, other_rows


def counted_under(report: Report, rows: Rows) -> Report:
    renamed = {chart: {name: row for name, row in rows[chart].items() if name != row} for chart in rows}
    return report.replace(
        counted_under={chart: names for chart, names in renamed.items() if names},
        by={name: counted_under(part, rows) for name, part in report.by.items()},
    )


def marked(report: Report, other: Report) -> Report:
    rows = report.replace(vs=other).rows()
    comparisons = len(rows) + len(report.averages)
    differing = defaultdict(list)
    for row in rows:
        if shares_differ(report.share(*row), other.share(*row), comparisons):
            differing[row.chart].append(row.row)
    for name in report.averages:
        if means_differ(report.mean(name), other.mean(name), comparisons):
            differing["averages"].append(name)
    return report.replace(vs=other, beyond_noise=dict(differing))
