"""Carrying a condition from one set of rules to another, so that it means the same whatever things are called."""

from muster.engine import facts
from muster.errors import MusterError
from muster.rulebook.rules import Rules
from muster.text.quoting import quoted
from muster.wants.conditions import Condition
from muster.wants.vocabulary import Span

NO_BRANCH, NO_RANK = -1, 0
# No rules have such a tech level.
NOBODY = Span(facts.TECH_LEVEL, facts.UNBOUNDED, facts.UNBOUNDED)
EVERYBODY = Span(facts.TECH_LEVEL, 0, facts.UNBOUNDED)


def carried(condition: Condition, source: Rules, target: Rules) -> Condition:
    """Its spans are in one form, so that two conditions which mean the same have the same."""
    spans = {each for span in condition.spans for each in carried_span(span, source, target)}
    if any(span.fact == facts.BRANCH and span.low == NO_BRANCH for span in spans):
        # Only "not" lets in those with no branch, and it lets in the target's own branches too.
        known = branch_places(source, target).values()
        spans |= {
            exactly(facts.BRANCH, each.index) for each in target.tables.branches if each.index not in known
        }
    return Condition(condition.text, [EVERYBODY] if EVERYBODY in spans else sorted(spans) or [NOBODY])


def carried_span(span: Span, source: Rules, target: Rules) -> list[Span]:
    if span.fact == facts.BRANCH:
        places = branch_places(source, target) | {NO_BRANCH: NO_BRANCH}
        return [exactly(facts.BRANCH, new) for old, new in places.items() if span.low <= old <= span.high]
    if span.fact in (facts.GRADE, facts.RANK):
        return [exactly(facts.RANK, code) for code in ranks_in(span, target)]
    fact = span.fact if span.fact < len(facts.SLOT_NAMES) else carried_slot(span.fact, source, target)
    if fact is None:
        # Under the target's rules, everyone has none of this.
        return [EVERYBODY] if span.low == 0 else []
    is_open_below = span.low <= source.words.limit(span.fact)[0]
    is_open_above = span.high >= source.words.limit(span.fact)[1]
    return [Span(fact, 0 if is_open_below else span.low, facts.UNBOUNDED if is_open_above else span.high)]


def exactly(fact: int, value: int) -> Span:
    return Span(fact, value, value)


def ranks_in(span: Span, rules: Rules) -> list[int]:
    """The codes of the ranks, on either ladder, that a span of grades or of ranks takes in."""
    return [
        code
        for code in [NO_RANK, *rules.words.titles]
        if span.low <= (code % facts.GUARDS_TITLE if span.fact == facts.GRADE else code) <= span.high
    ]


def branch_places(source: Rules, target: Rules) -> dict[int, int]:
    """Branches are matched by key. Two that have no such match are the same if their names are."""
    keys = {branch.key for branch in source.tables.branches}
    by_key = {branch.key: branch.index for branch in target.tables.branches}
    by_name = {branch.name: branch.index for branch in target.tables.branches if branch.key not in keys}
    places = {each.index: by_key.get(each.key, by_name.get(each.name)) for each in source.tables.branches}
    return {old: new for old, new in places.items() if new is not None}


def carried_slot(slot: int, source: Rules, target: Rules) -> int | None:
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
