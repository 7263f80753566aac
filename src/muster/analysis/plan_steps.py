"""A strategy in words: the simplest rules that fit the choices that it was seen to make."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from muster.analysis.training import Goal, statuses_of
from muster.engine import choices
from muster.engine.question_kinds import AS_A_LIFE_MEETS_THEM
from muster.engine.strategy import LEAVE, MET, OUT_OF_REACH, UNMET_BITS, Decision
from muster.engine.tables import Branch
from muster.english import capitalised, listed, plural
from muster.rules.rulebook import Rules
from muster.rules.sheet_words import words_of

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


def branch_name(branch: Branch, rules: Rules) -> str:
    return words_of(rules).branch(branch.name) if branch.elite else branch.name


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


def circumstances_of(decision: Decision, goal: Goal) -> frozenset[Circumstance]:
    want = goal.want
    earned = [dm.reason.removeprefix("per ") for dm in decision.dms]
    found = [Circumstance(f"with {what}", "otherwise", f"once you have {what}") for what in earned]
    if decision.standing == MET and want.goals:
        found.append(GOAL_MET)
    if 1 < len(want.goals) <= UNMET_BITS:
        met = [each.text for place, each in enumerate(want.goals) if not decision.unmet >> place & 1]
        found += [reached(f'"{text}" is met') for text in met]
    if decision.mos >= 2:
        found.append(reached("a skill of your trade is at level 2"))
    if decision.officer:
        found.append(Circumstance("as an officer", "in the ranks", "once you are an officer"))
    if decision.branch is not None:
        name = branch_name(decision.branch, goal.rules)
        found.append(Circumstance(f"in {name}", "elsewhere", f"once you are in {name}"))
    return frozenset(found)


def cases_of(decisions: list[Decision], goal: Goal) -> Counter[Case]:
    return Counter(
        Case(
            frozenset(each.choice.named(each.offered)),
            frozenset(each.choice.named(each.kept)),
            circumstances_of(each, goal),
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


ANSWERS = {
    "buck": {"yes": "push for a command", "no": "do not push for a command"},
    "heroics": {"none": "keep your head down in danger"},
    "muster": {"cash": "take cash when you leave", "benefit": "take benefits, not cash, when you leave"},
    "repeat_weapon": {"skill": "take training in place of a second weapon", "weapon": "keep a second weapon"},
}
# Past this many options, an order of preference says little.
MOST_NAMED = 3


def steps_of(decisions: list[Decision], goal: Goal, matters: list[bool]) -> list[str]:
    if not goal.want.goals and {"veteran", "dead", "civilian"} <= set(statuses_of(goal.want)):
        return ["Every recruit meets this goal, whatever they choose."]
    steps = []
    free = [each for each in decisions if each.choice.name not in goal.fixed]
    for kind in AS_A_LIFE_MEETS_THEM:
        made = [each for each in free if each.choice.kind == kind.number]
        if made and kind.number == choices.REENLIST:
            steps.append(when_to_leave(made, goal))
        elif made and matters[kind.number]:
            steps.append(habit_text(choices.KINDS[kind.number], made, goal))
    steps = [f"{capitalised(step)}." for step in steps if step]
    return [*steps, "Nothing else makes much difference." if steps else "No choice makes much difference."]


def habit_text(kind: str, made: list[Decision], goal: Goal) -> str:
    titles = {key: each.choice.titles[place] for each in made for key, place in each.choice.places.items()}

    def words(habit: Habit) -> str:
        text = action(kind, habit.options[:MOST_NAMED], titles, goal.rules)
        return text if habit.is_close else f"mostly {text}"

    cases = cases_of(made, goal)
    habit = habit_of(cases)
    split = split_of(cases, habit)
    if split is None:
        return words(habit) if habit.options else ""
    sides = {split.circumstance.holds: split.when_holds, split.circumstance.fails: split.when_fails}
    # Where one side is firm and the other loose, the loose one is where the choice matters little.
    if split.when_holds.is_close != split.when_fails.is_close:
        sides = {when: habit for when, habit in sides.items() if habit.is_close}
    if list(sides) in (["otherwise"], ["elsewhere"]):
        # These words need something before them.
        return f"unless {split.circumstance.begins.removeprefix('once ')}, {words(split.when_fails)}"
    parts = [f"{when}, {words(habit)}" for when, habit in sides.items()]
    return "; ".join(reversed(parts) if split.circumstance.fails.startswith("until") else parts)


def action(kind: str, options: list[str], titles: dict[str, str], rules: Rules) -> str:
    tables = rules.tables
    branches = {each.key: branch_name(each, rules) for each in tables.branches if kind == "transfer"}
    names = [branches.get(option, titles[option]) for option in options]
    match kind:
        case "path":
            schools = [each.in_text for option in options for each in tables.schools if each.key == option]
            if not schools:
                return "enlist at once"
            return f"try {', then '.join(schools)}" + (", then enlist" if len(schools) == 1 else "")
        case "commission":
            course = listed([each.commission.name for each in tables.schools if each.commission])
            if options[0] == "yes":
                return f"try to become an officer through {course}"
            return f"stay out of {course}"
        case "branch":
            return f"join {names[0]}" + (f" (if refused, {', then '.join(names[1:])})" if names[1:] else "")
        case "assignment":
            posts = [
                post.name.lower() for each in tables.specials for post in each.every_post() if post.chooses
            ]
            return f"choose {names[0]} after a year as {listed(posts)}"
        case "skill_table":
            trade = tables.service.skill_tables[tables.service.mos_table].name
            sources = ["your trade" if name == trade else name for name in names]
            return f"take new skills from {', or else '.join(sources)}"
        case "cross_train":
            return f"pick {', or else '.join(names[:2])}, if sent to another branch for a year"
        case "heroics" if options[0] != "none":
            return f"take {names[0]} in danger, for a better chance of a medal"
        case "transfer":
            moves = [name for option, name in zip(options, names, strict=True) if option != "stay"]
            return f"move to {listed(moves)} when you can" if moves else "stay in your branch"
    return ANSWERS[kind][options[0]]


def when_to_leave(made: list[Decision], goal: Goal) -> str:
    hopeful = [each for each in made if each.standing != OUT_OF_REACH]
    if not hopeful or nearly_all_leave(hopeful):
        return "leave as soon as you can"
    signs = signs_of(hopeful, goal)
    reasons = reasons_to_leave(hopeful, signs)
    left = set(hopeful).difference(*(signs[words] for words in reasons))
    if nearly_all_leave([each for each in made if each.standing == OUT_OF_REACH]):
        reasons.append("if the goal is out of reach")
    reenlist = "sign on again" if leavings(left) <= (1 - CLOSE_FIT) * len(left) else "mostly sign on again"
    if not reasons:
        return f"{reenlist} whenever you can"
    return f"leave {', or '.join(reasons)}; until then, {reenlist}"


def leavings(decisions: Collection[Decision]) -> int:
    return sum(each.kept == LEAVE for each in decisions)


def nearly_all_leave(decisions: Collection[Decision]) -> bool:
    return leavings(decisions) >= CLOSE_FIT * len(decisions) > 0


def reasons_to_leave(made: list[Decision], signs: dict[str, set[Decision]]) -> list[str]:
    """The signs at which the strategy nearly always leaves, until few of its leavings are unexplained."""
    reasons: list[str] = []
    left = set(made)
    while len(reasons) < MOST_NAMED:
        explained = {
            words: leavings(seen & left) for words, seen in signs.items() if nearly_all_leave(seen & left)
        }
        best = max(explained, key=explained.__getitem__, default=None)
        if best is None or explained[best] < (1 - CLOSE_FIT) * leavings(made):
            # A rare goal is seldom met, but what to do then is always worth saying.
            if GOAL_MET.begins not in explained:
                break
            best = GOAL_MET.begins
        reasons.append(best)
        left -= signs[best]
    return sorted(reasons, key=lambda words: words != GOAL_MET.begins)


def signs_of(made: list[Decision], goal: Goal) -> dict[str, set[Decision]]:
    """Each sign that it may be time to leave, and where it was seen. Of two that fit as well, the first is said."""
    signs = {
        f"after {plural(terms, 'term')}": {each for each in made if each.terms >= terms}
        for terms in sorted({each.terms for each in made})
    }
    signs[GOAL_MET.begins] = set()
    for decision in made:
        for circumstance in sorted(circumstances_of(decision, goal)):
            signs.setdefault(circumstance.begins, set()).add(decision)
    return signs
