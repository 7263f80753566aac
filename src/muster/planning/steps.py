"""A strategy in an old hand's words. Each sentence is a habit that it was seen to have."""

from collections.abc import Collection

from muster.engine.choosing.situation import OUT_OF_REACH
from muster.engine.choosing.strategy import LEAVE
from muster.engine.choosing.watcher import Decision
from muster.engine.sheet import choices
from muster.planning.goal import Goal, statuses_of
from muster.planning.habits import (
    CLOSE_FIT,
    GOAL_MET,
    Habit,
    branch_name,
    cases_of,
    circumstances_of,
    habit_of,
    split_of,
)
from muster.text.english import capitalised, listed, plural

# In the order that a life meets them.
KINDS = (
    *("path", "rotc", "branch", "buck", "assignment", "skill_table", "cross_train", "transfer", "reenlist"),
    *("muster", "repeat_weapon"),
)
SCHOOLS = {"college": "college", "academy": "the Academy"}
ANSWERS = {
    "rotc": {"yes": "try for a commission through ROTC", "no": "stay out of ROTC"},
    "buck": {"yes": "buck for command", "no": "do not buck for command"},
    "muster": {"cash": "take cash when you muster out", "benefit": "take benefits when you muster out"},
    "repeat_weapon": {"skill": "take a second weapon as skill", "weapon": "keep a second weapon"},
}
# Past this many options, an order of preference says little.
MOST_NAMED = 3


def steps_of(decisions: list[Decision], goal: Goal, matters: list[bool]) -> list[str]:
    if not goal.want.goals and {"veteran", "dead", "civilian"} <= set(statuses_of(goal.want)):
        return ["Every recruit meets this goal, whatever they choose."]
    steps = []
    for kind in KINDS:
        number = choices.KINDS.index(kind)
        made = [each for each in decisions if each.choice.kind == number]
        if kind in goal.fixed:
            continue
        if kind == "reenlist" and made:
            steps.append(when_to_leave(made, goal))
        elif made and matters[number]:
            steps.append(habit_text(kind, made, goal))
    steps = [f"{capitalised(step)}." for step in steps if step]
    return [*steps, "Nothing else makes much difference." if steps else "No choice makes much difference."]


def habit_text(kind: str, made: list[Decision], goal: Goal) -> str:
    titles = {
        key: title
        for each in made
        for key, title in zip(each.choice.options, each.choice.titles, strict=True)
    }

    def words(habit: Habit) -> str:
        return ("" if habit.is_close else "mostly ") + action(kind, habit.options[:MOST_NAMED], titles)

    cases = cases_of(made, goal.want)
    habit = habit_of(cases)
    split = split_of(cases, habit)
    if split is None:
        return words(habit) if habit.options else ""
    sides = {split.circumstance.holds: split.when_holds, split.circumstance.fails: split.when_fails}
    # Where one side is firm and the other loose, the loose one is where the choice matters little.
    if split.when_holds.is_close != split.when_fails.is_close:
        sides = {when: habit for when, habit in sides.items() if habit.is_close}
    if list(sides) == ["otherwise"]:
        return f"unless {split.circumstance.begins.removeprefix('once ')}, {words(split.when_fails)}"
    parts = [f"{when}, {words(habit)}" for when, habit in sides.items()]
    return "; ".join(reversed(parts) if split.circumstance.fails.startswith("until") else parts)


def action(kind: str, options: list[str], titles: dict[str, str]) -> str:
    names = [branch_name(option, titles[option]) for option in options]
    match kind:
        case "path":
            schools = [SCHOOLS[option] for option in options if option in SCHOOLS]
            if not schools:
                return "enlist at once"
            return f"try {', then '.join(schools)}" + (", then enlist" if len(schools) == 1 else "")
        case "branch":
            return f"join {names[0]}" + (f" (if refused, {', then '.join(names[1:])})" if names[1:] else "")
        case "assignment":
            return f"after a year as aide, choose {names[0]}"
        case "skill_table":
            return f"roll skills on {', or else '.join(names)}"
        case "cross_train":
            return f"cross-train with {', or else '.join(names[:2])}"
        case "transfer":
            moves = [name for option, name in zip(options, names, strict=True) if option != "stay"]
            return f"transfer to {listed(moves)} when you can" if moves else "turn down transfers"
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
    reenlist = "reenlist" if leavings(left) <= (1 - CLOSE_FIT) * len(left) else "mostly reenlist"
    return (
        f"leave {', or '.join(reasons)}; until then, {reenlist}"
        if reasons
        else f"{reenlist} whenever you can"
    )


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
        for circumstance in sorted(circumstances_of(decision, goal.want)):
            signs.setdefault(circumstance.begins, set()).add(decision)
    return signs
