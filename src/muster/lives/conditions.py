"""A want's conditions as a save keeps them, so that checking one never means reading its words again."""

from functools import lru_cache

from muster.engine import facts
from muster.engine.sheet.rolls import Bound
from muster.engine.soldier import Soldier
from muster.records.life import Conditions, Range
from muster.rulebook.rules import Rules


@lru_cache(maxsize=8)
def fact_names(rules: Rules) -> dict[int, str]:
    """A skill and a school may share a name, so a slot's name has its group too."""
    slots = zip(rules.words.groups, rules.words.names, strict=True)
    return facts.OTHER_NAMES | {slot: f"{group}:{name}" for slot, (group, name) in enumerate(slots)}


@lru_cache(maxsize=8)
def named_facts(rules: Rules) -> dict[str, int]:
    return {name: fact for fact, name in fact_names(rules).items()}


def conditions_of(bounds: list[Bound], rules: Rules) -> Conditions:
    names = fact_names(rules)

    def ranges(bound: Bound | None) -> tuple[Range, ...]:
        if bound is None:
            return ()
        high = None if bound.high >= facts.UNBOUNDED else bound.high
        return (Range(names[bound.fact], bound.low, high), *ranges(bound.alternative))

    return tuple(map(ranges, bounds))


def first_unmet(conditions: Conditions, soldier: Soldier, rules: Rules) -> str | None:
    """The name of the fact in the first condition that this soldier does not meet."""
    known = named_facts(rules)

    def holds(span: Range) -> bool:
        if span.fact not in known:
            return False
        value = soldier.fact(known[span.fact])
        return value >= span.low and (span.high is None or value <= span.high)

    for condition in conditions:
        if not any(map(holds, condition)):
            return condition[0].fact.rpartition(":")[2]
    return None
