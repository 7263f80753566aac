"""A strategy in an old hand's words. Each sentence is a habit that it was seen to have."""

from collections import Counter
from collections.abc import Callable

from muster.engine.choosing.situation import MET, OUT_OF_REACH
from muster.engine.choosing.strategy import LEAVE
from muster.engine.choosing.watcher import Decision
from muster.engine.sheet import choices
from muster.planning.goal import Goal
from muster.planning.habits import CLOSE_FIT, GOAL_MET, Habit, cases_of, circumstances_of, habit_of, split_of
from muster.text.english import listed, plural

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
    steps = [f"{step[0].upper()}{step[1:]}." for step in steps if step]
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
    holds, fails = split.circumstance
    parts = [f"{holds}, {words(split.when_holds)}", f"{fails}, {words(split.when_fails)}"]
    return "; ".join(reversed(parts) if fails.startswith("until") else parts)


def action(kind: str, options: list[str], titles: dict[str, str]) -> str:
    names = [titles[option] for option in options]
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
            moves = [titles[option] for option in options if option != "stay"]
            return f"transfer to {listed(moves)} when you can" if moves else "turn down transfers"
    return ANSWERS[kind][options[0]]


def when_to_leave(made: list[Decision], goal: Goal) -> str:
    """Names the circumstances in which the strategy nearly always leaves, until few leavings are unexplained."""
    leaving = [each for each in made if each.kept == LEAVE]
    if len(leaving) >= CLOSE_FIT * len(made):
        return "leave as soon as you can"
    signs = signs_to_leave(made, goal)
    reasons: list[str] = []
    left = made
    while len(reasons) < 2:
        seen = {words: [each.kept == LEAVE for each in left if holds(each)] for words, holds in signs.items()}
        sure = [words for words, leaves in seen.items() if leaves and sum(leaves) >= CLOSE_FIT * len(leaves)]
        best = max(sure, key=lambda words: sum(seen[words]), default=None)
        if best is None or sum(seen[best]) < (1 - CLOSE_FIT) * len(leaving):
            break
        reasons.append(best)
        left = [each for each in left if not signs[best](each)]
    stays = Counter(each.kept != LEAVE for each in left)
    reenlist = "reenlist" if stays[True] >= CLOSE_FIT * len(left) else "mostly reenlist"
    if not reasons:
        return f"{reenlist} whenever you can"
    return f"leave {', or '.join(reasons)}; until then, {reenlist}"


def signs_to_leave(made: list[Decision], goal: Goal) -> dict[str, Callable[[Decision], bool]]:
    """Of two that explain as much, the earlier is said."""

    def after(terms: int) -> Callable[[Decision], bool]:
        return lambda decision: decision.terms >= terms

    def when(words: str) -> Callable[[Decision], bool]:
        return lambda decision: words in holding[decision]

    holding = {each: {found.holds for found in circumstances_of(each, goal.want)} for each in made}
    signs = {
        f"after {plural(terms, 'term')}": after(terms) for terms in sorted({each.terms for each in made})
    }
    signs[GOAL_MET.holds] = lambda decision: decision.standing == MET
    signs["if the goal is out of reach"] = lambda decision: decision.standing == OUT_OF_REACH
    return signs | {words: when(words) for words in sorted(set().union(*holding.values()) - set(signs))}
