"""Finding the simplest rule that fits what a strategy was seen to do."""

from collections import Counter
from typing import NamedTuple

from muster.engine.choosing.situation import MET, UNMET_BITS
from muster.engine.choosing.watcher import Decision
from muster.wants.want import Want

# A rule that fits this share of the decisions is stated without a "mostly".
CLOSE_FIT = 0.85
# A circumstance is named only if knowing it explains this much more of them.
LEAST_GAIN = 0.1
# Rarer cases than this share are left unsaid.
LEAST_CASES = 0.08


class Circumstance(NamedTuple):
    """Words for when something holds, for when it does not, and for when it comes to hold."""

    holds: str
    fails: str
    begins: str


def reached(what: str) -> Circumstance:
    return Circumstance(f"once {what}", f"until {what}", f"once {what}")


def branch_name(key: str, title: str) -> str:
    return f"the {title}" if key in ("grenadiers", "guards") else title


class Case(NamedTuple):
    """A decision by its options' names. `kept` has several if the autopilot draws among them."""

    offered: frozenset[str]
    kept: frozenset[str]
    circumstances: frozenset[Circumstance]


class Habit(NamedTuple):
    """Take the first of `options` that is on offer. That explains `fitted` of the `cases`."""

    options: list[str]
    fitted: float
    cases: int

    @property
    def is_close(self) -> bool:
        return self.fitted >= CLOSE_FIT * self.cases


class Split(NamedTuple):
    circumstance: Circumstance
    when_holds: Habit
    when_fails: Habit

    @property
    def fitted(self) -> float:
        return self.when_holds.fitted + self.when_fails.fitted


GOAL_MET = reached("you have met the goal")


def circumstances_of(decision: Decision, want: Want) -> frozenset[Circumstance]:
    earned = [dm.reason.removeprefix("per ") for dm in decision.dms]
    found = [Circumstance(f"with {what}", "otherwise", f"once you have {what}") for what in earned]
    if decision.standing == MET and want.goals:
        found.append(GOAL_MET)
    if 1 < len(want.goals) <= UNMET_BITS:
        met = [goal.text for place, goal in enumerate(want.goals) if not decision.unmet >> place & 1]
        found += [reached(f'"{text}" is met') for text in met]
    if decision.mos >= 2:
        found.append(reached("you have MOS 2+"))
    if decision.officer:
        found.append(Circumstance("as an officer", "in the ranks", "once you are an officer"))
    if decision.branch is not None:
        name = branch_name(decision.branch.key, decision.branch.name)
        found.append(Circumstance(f"in {name}", "elsewhere", f"once you are in {name}"))
    return frozenset(found)


def cases_of(decisions: list[Decision], want: Want) -> Counter[Case]:
    return Counter(
        Case(
            frozenset(each.choice.named(each.offered)),
            frozenset(each.choice.named(each.kept)),
            circumstances_of(each, want),
        )
        for each in decisions
    )


def habit_of(cases: Counter[Case]) -> Habit:
    """The option most often taken when on offer comes first, then the same among the cases that lack it."""
    options: list[str] = []
    fitted = 0.0
    left = cases
    while left.total() > LEAST_CASES * cases.total():
        offers: Counter[str] = Counter()
        takes: dict[str, float] = {}
        for case, count in left.items():
            offers.update(dict.fromkeys(case.offered, count))
            for option in case.kept:
                takes[option] = takes.get(option, 0) + count / len(case.kept)
        common = [option for option in sorted(takes) if offers[option] > LEAST_CASES * cases.total()]
        if not common:
            break
        best = max(common, key=lambda option: takes[option] / offers[option])
        options.append(best)
        fitted += takes[best]
        left = Counter({case: count for case, count in left.items() if best not in case.offered})
    return Habit(options, fitted, cases.total() - left.total())


def split_of(cases: Counter[Case], habit: Habit) -> Split | None:
    """The circumstance that best explains where one habit does not fit, if any does."""
    splits = []
    for circumstance in sorted({each for case in cases for each in case.circumstances}):
        holding = Counter(
            {case: count for case, count in cases.items() if circumstance in case.circumstances}
        )
        splits.append(Split(circumstance, habit_of(holding), habit_of(cases - holding)))
    best = max(splits, key=lambda split: split.fitted, default=None)
    return best if best and best.fitted - habit.fitted >= LEAST_GAIN * cases.total() else None
