"""Giving a stat line a history: the search for it, and what differs when it falls short."""

from muster.engine import facts
from muster.engine.career import Career
from muster.engine.fitter import Fitter
from muster.engine.outcome import upp_of
from muster.engine.soldier import Soldier
from muster.english import listed
from muster.errors import quoted
from muster.wants.conditions import Condition
from muster.wants.vocabulary import Vocabulary
from muster.wants.want import Want


def fitter_for(want: Want, career: Career, seed: str) -> Fitter:
    """The search for a want that has a UPP. If the career has one too, the life starts with that."""
    listed_facts = {span.fact for each in want.conditions for span in each.spans}
    unlisted = [slot for slot in want.rules.tables.titles.skills if slot not in listed_facts]
    return Fitter(career, want.bounds, seed, *want.stops(), want.levels, unlisted)


def shortfall(want: Want, soldier: Soldier) -> str:
    """How the closest life differs from a stat line, and why where the tables can say."""
    words = want.rules.words
    missed = [each for each in want.conditions if not soldier.meets(each.bound())]
    ends_with = upp_of([soldier.level(slot) for slot in range(facts.SOC + 1)])
    lines = [f"UPP {ends_with}, for {want.upp}"] if ends_with != want.upp else []
    lines += [
        f"{held(each, soldier, words)}, for {quoted(each.text)}"
        for each in missed
        if each not in want.conditions[: len(want.levels)]
    ]
    sentences = [f"The closest life has {'; '.join(lines)}."] if lines else []
    if want.lacking:
        sentences.append(f"The sheet has no {listed([quoted(each) for each in want.lacking])}.")
    opening = (
        "No life was found that ends just as this line does."
        if missed
        else "This life matches all of the line that it can."
    )
    return " ".join([opening, *sentences, *want.obstacles])


def held(condition: Condition, soldier: Soldier, words: Vocabulary) -> str:
    """What the soldier has of the thing that a condition is about."""
    fact = condition.spans[0].fact
    group, value = words.group_of(fact), soldier.fact(fact)
    if group == "status":
        return f"the status {facts.STATUSES[value]}"
    if group in ("branch", "rank") and not soldier.grade:
        return f"no {group}"
    if group == "branch":
        return f"the branch {soldier.branch.name}"
    if group == "rank":
        return f"the rank {words.titles[soldier.fact(facts.RANK)]}"
    name = (
        words.names[fact]
        if fact >= 0
        else next(word.name for word in words.words.values() if word.fact == fact)
    )
    if value == 0:
        return f"no {name}"
    return f"{name}-{value}" if group == "skill" else f"{name} {value:,}"
