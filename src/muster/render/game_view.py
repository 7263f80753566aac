"""A game's story, goals, advice and plan in plain words, as the terminal and the web both show them."""

import re
from contextlib import suppress
from functools import lru_cache
from math import isclose
from typing import NamedTuple

from muster.analysis.advice import Option, Outlook
from muster.analysis.plans import Plan
from muster.analysis.probability import Chance
from muster.english import listed, plural
from muster.errors import MusterError, printable, quoted
from muster.generate.game import Game
from muster.model.character import IN_FULL
from muster.render.odds_view import (
    Figure,
    chance_text,
    interval_text,
    one_in,
    percent,
    set_aside_text,
    who_count,
)
from muster.render.terminal import Screen, cells
from muster.render.year_story import Passage, story_of
from muster.rules.rulebook import Rules
from muster.rules.sheet_words import words_of
from muster.wants.want import VETERAN, Want


def news_of(game: Game) -> list[Passage]:
    """A stop at the end of a term throws no dice, so the year that led to it is told again."""
    life = game.life
    news = story_of(game.news(), life)
    if news or life.character.status != "serving":
        return news
    return story_of([event for event in life.log if event.year == life.character.years], life)


class Way(NamedTuple):
    """One of a few things to pick from."""

    label: str
    about: str


def upp_dice_ways(rules: Rules) -> dict[str, Way]:
    """Each value of the option `upp_dice`, in words."""
    means = {}
    for short, name in IN_FULL.items():
        dice, plus = re.findall(r"([0-9]+)D([+-][0-9]+)?", rules.document["characteristics"][short])[0]
        means[name] = 3.5 * int(dice) + int(plus or 0)
    leanings = {
        "low": [name for name, mean in means.items() if mean <= 5],
        "high": [name for name, mean in means.items() if mean >= 9],
    }
    runs = [f"{way} {listed(names, 'and')}" for way, names in leanings.items() if names]
    return {
        "sheet": Way("By the book", f"Expect {', but '.join(runs)}." if runs else "The game's own dice."),
        "2D": Way("Two dice each", "An even spread, with 7 the average."),
        "3D drop lowest": Way("Best two of three dice", "Abler recruits, with 8 or 9 the average."),
    }


@lru_cache(maxsize=8)
def goals_of(rules: Rules) -> dict[str, str]:
    """The goals to pick from that the rules allow, as each one's want and its plain name."""
    tables = rules.tables
    offered = {
        "come home alive": "Come home alive",
        "officer": "Become an officer",
        "decorated": "Win a medal",
    }
    offered |= {
        medal.key: f"Win the {tables.titles.award_names[medal.key]}"
        for medal in tables.service.medals[1:][-1:]
    }
    offered |= {branch.name: f"Join {words_of(rules).branch(branch.name)}" for branch in tables.elite}
    offered |= {"pension": "Earn a pension", "rich": "Leave rich"}
    goals = {}
    for want, name in offered.items():
        with suppress(MusterError):
            goals[Want(want, rules, offer=False).text] = printable(name)
    return goals


def goal_name(game: Game) -> str:
    return goals_of(game.rules).get(game.goal, game.goal) if game.goal else ""


def stop_note(game: Game) -> str:
    """What is left to do before a stop that is to come."""
    years = game.life.years
    if years is None or not game.can_stop:
        return ""
    if years > game.life.character.years:
        return f"Play will stop after year {years}, if you are still serving then."
    if not years:
        return "Play will stop as soon as you have joined. Answer what is left first."
    return (
        "Play will stop when this year ends. The year must be finished first, so answer what is left of it."
    )


def farewell(game: Game) -> Way:
    """A headline for a life that has ended or stopped, and a sentence on where that leaves its soldier."""
    name, character = printable(game.life.name), game.life.character
    served = plural(character.years, "year")
    match character.status:
        case "dead":
            return Way("Killed in service.", f"{name} died at {character.age}, in year {character.years}.")
        case "civilian":
            return Way("A civilian's life, then.", f"{name} never served. The next recruit may do better.")
        case "serving":
            ready = "is ready to join a unit or to play on"
            return Way("Play has stopped.", f"{name} is still serving, after {served}, and {ready}.")
    pension = f", and a pension of Cr{character.pension:,} a year" if character.pension else ""
    cash = f", with Cr{character.cash:,}" if character.cash or pension else ""
    return Way("Home alive.", f"{name} leaves at {character.age}, after {served}{cash}{pension}.")


REPRIEVES = {
    "discharge": ("Live instead", "lives, and is sent home wounded"),
    "draft": ("Be drafted instead", "is taken all the same"),
}


def reprieve_of(game: Game) -> Way | None:
    """What the same dice would give under a gentler rule."""
    if not game.reprieve:
        return None
    label, outcome = REPRIEVES[game.reprieve]
    return Way(
        label,
        f'The same dice under the gentler rule "{game.reprieve}": {printable(game.life.name)} {outcome}.',
    )


def ending(game: Game) -> str:
    """Whether a life that has ended or stopped met its goal. It names only what the player asked for."""
    if game.goal_met is None:
        return ""
    goal = Want(game.goal, game.rules, "goal", check_tables=False)
    status = game.life.character.status
    if game.goal_met:
        met = goal.counted if goal.set_aside else goal_name(game)
        so_far = " so far" if status == "serving" else ""
        return f"Goal met{so_far}: {met}. {set_aside_text(goal.counted, goal.set_aside)}".strip()
    opening = f"Goal {'not yet met' if status == 'serving' else 'missed'}: {goal_name(game)}."
    asked = {each.text for each in goal.goals} | set(goal.lacking)
    missed = [quoted(condition) for condition in game.goal_missed if condition in asked]
    if missed:
        return opening if len(asked) == 1 else f"{opening} This life lacks {listed(missed, 'and')}."
    is_implied = goal.conditions[-1] is VETERAN and status == "dead"
    return f"{opening} It counts only for one who comes home alive." if is_implied else opening


def rough(chance: float) -> str:
    """A simulated chance, which never claims to be certain."""
    return "<1%" if chance < 0.005 else ">99%" if chance > 0.995 else f"{chance:.0%}"


# What an option's throw is for, by the kind of question.
STAKES = {"buck": "of a command", "heroics": "to live"} | dict.fromkeys(
    ("path", "branch", "transfer"), "to get in"
)


def throw_text(option: Option, game: Game) -> str:
    if option.chance is None:
        return ""
    stake = STAKES.get(game.waiting().kind, "to succeed")
    return f"{'Sure' if option.chance == 1 else f'{option.chance:.0%} chance'} {stake}"


class Measure(NamedTuple):
    """One figure of an outlook: its field, its column's heading, and how it reads alone.

    Options differ in it once they are `step` apart, which for an average is a share of the greatest.
    The step is well beyond the noise of the lives that advice counts. A figure with no step never stands alone.
    """

    field: str
    label: str
    phrase: str
    step: float = 0


CHANCES = (
    Measure("came_home", "Came home", "come home"),
    Measure("serving", "Still serving", "still serving"),
    Measure("turned_away", "Turned away", "never serve", 0.06),
    Measure("killed", "Killed", "die in service", 0.04),
    Measure("officer", "Officer", "end as officers", 0.05),
)
AVERAGES = (
    Measure("skill_levels", "Skills", "skill levels in all", 0.08),
    Measure("cash", "Cash", "on leaving", 0.15),
)
GOAL = Measure("goal", "Goal", "reach your goal")
MOST_FIGURES = 2
BASIS = (
    "Muster lives the rest of your life many times over for each answer, and counts how those lives end. "
    "Skills and cash are averages for those who serve and live."
)


class OptionView(NamedTuple):
    """`figures` are the one or two in which the options differ most, and `row` has them all."""

    option: Option
    throw: str
    figures: list[Figure]
    row: list[str]


class AdviceView(NamedTuple):
    """`header` is that of each option's `row`. It is empty if the options have no outlooks."""

    options: list[OptionView]
    header: list[str]
    verdict: str
    basis: str = BASIS


def advice_view(game: Game, options: list[Option]) -> AdviceView:
    """A chance that came about in all of the lives of every option, or in none, is left out."""
    outlooks = outlooks_of(options)
    if not outlooks:
        return AdviceView([OptionView(each, throw_text(each, game), [], []) for each in options], [], "")
    columns = [each for each in CHANCES if set(values_of(each, outlooks)) not in ({0}, {1})] + [*AVERAGES]
    telling = [each for each in columns if each.step and difference(each, outlooks) >= 1]
    telling.sort(key=lambda each: -difference(each, outlooks))
    if outlooks[0].goal:
        columns.insert(0, GOAL)
        # Where the goal is only to live, a figure for the killed would say the same again.
        if all(each.goal and isclose(each.goal.chance + each.killed, 1) for each in outlooks):
            telling = [each for each in telling if each.field != "killed"]
        telling = [GOAL] * (not all(option.close for option in options)) + telling
    if not any(each.goal and each.goal.hits for each in outlooks):
        # The plan's pick is no advice where no life reached the goal.
        options = [option.replace(planned=False) for option in options]
    views = []
    for option, outlook in zip(options, outlooks, strict=True):
        is_last = ends_service(option, game)
        row = {each: figure_of(each, outlook, outlooks, is_last) for each in columns}
        # One who leaves now runs no more risk, and is an officer or not already.
        shown = [row[each] for each in telling[:MOST_FIGURES] if not (is_last and each in CHANCES)]
        views.append(
            OptionView(option, throw_text(option, game), shown, [each.text for each in row.values()])
        )
    same = "" if telling or outlooks[0].goal else "In the long run these come out much the same."
    basis = (
        f"{BASIS} After this answer, those lives keep to the plan for your goal."
        if outlooks[0].goal
        else BASIS
    )
    return AdviceView(views, [each.label for each in columns], verdict(options) or same, basis)


def outlooks_of(options: list[Option]) -> list[Outlook]:
    return [option.outlook for option in options if option.outlook]


def values_of(measure: Measure, outlooks: list[Outlook]) -> list[float]:
    return [getattr(outlook, measure.field) for outlook in outlooks]


def difference(measure: Measure, outlooks: list[Outlook]) -> float:
    """How far apart the options are, in steps."""
    values = values_of(measure, outlooks)
    return (max(values) - min(values)) / measure.step / (1 if measure in CHANCES else max(values) or 1)


def ends_service(option: Option, game: Game) -> bool:
    is_stopping = game.life.years == game.life.character.years
    return game.waiting().kind == "reenlist" and (option.option == "no" or is_stopping)


def figure_of(measure: Measure, outlook: Outlook, outlooks: list[Outlook], is_last: bool) -> Figure:
    """If the option `is_last`, a thing that happened in all of its lives, or in none, is settled."""
    value = outlook.goal.chance if measure is GOAL and outlook.goal else getattr(outlook, measure.field)
    if measure in AVERAGES:
        text = f"Cr{round(value, -2):,.0f}" if measure.field == "cash" else f"{value:.1f}"
        return Figure(measure.phrase, text, value / (max(values_of(measure, outlooks)) or 1))
    if is_last and value in (0, 1):
        return Figure(measure.phrase, "All" if value else "None", value)
    return Figure(measure.phrase, rough(value), value)


def verdict(options: list[Option]) -> str:
    """Which option is best for the goal, and any part of the goal that was not counted."""
    goals = [outlook.goal for outlook in outlooks_of(options) if outlook.goal]
    if not goals:
        return ""
    return f"{best_text(options, goals)} {set_aside_text(goals[0].text, goals[0].set_aside)}".strip()


def best_text(options: list[Option], goals: list[Chance]) -> str:
    if best := [option.title for option in options if option.best]:
        return f"Best for your goal: {best[0]}."
    if all(goal.chance == 1 for goal in goals):
        return "Your goal looks safe, whichever you pick."
    if not any(goal.hits for goal in goals):
        return "Your goal is a very long shot from here. The figures are for one who keeps trying, whichever you pick."
    close = [option.title for option in options if option.close]
    return f"For your goal, {'these' if len(close) == len(options) else listed(close, 'and')} are too close to call."


def options_text(options: list[Option], game: Game, screen: Screen) -> list[str]:
    lines = []
    for number, option in enumerate(options, 1):
        parts = [screen.paint(option.title, "title"), screen.paint(throw_text(option, game), "accent")]
        lines.append(f"  {screen.paint(str(number), 'heading')}  " + "  ".join(filter(None, parts)))
        lines.append(screen.wrap("     ", option.meaning))
    return lines


def outlook_text(view: AdviceView, screen: Screen) -> list[str]:
    """The figures that differ most, and the verdict."""
    lines = []
    for number, (option, _, figures, _) in enumerate(view.options, 1):
        words = [f"{figure.text} {figure.label}" for figure in figures]
        words += [screen.paint("the plan's pick", "promotion")] * (option.planned and option.close)
        if words:
            lines += screen.fill(f"  {number}  {option.title}: ", words).splitlines()
    heading = [screen.paint("By the end of the career:", "dim")] if lines else []
    style = "promotion" if any(each.option.best for each in view.options) else "dim"
    return [*heading, *lines, *screen.wrap("", view.verdict, style).splitlines()] or [""]


def figures_text(view: AdviceView, screen: Screen) -> list[str]:
    """Every figure and throw, for a player who asks."""

    def table(names: list[str]) -> list[str]:
        rows = [[name, *each.row] for name, each in zip(names, view.options, strict=True)]
        return screen.table(["", *view.header], rows, "  ")

    lines = table([each.option.title for each in view.options])
    if 0 < screen.width < max(map(cells, lines)):
        lines = table([str(number) for number in range(1, len(view.options) + 1)])
    throws = [
        screen.wrap("  ", f"{each.option.title}: {each.option.throw}") for each in view.options if each.throw
    ]
    return [*lines, *throws, screen.wrap("  ", view.basis, "dim")]


class PlanView(NamedTuple):
    """`outcome` is the gist of the `figures`, and `basis` says what they count."""

    goal: str
    steps: list[str]
    outcome: str
    figures: list[Figure]
    basis: str


def plan_view(plan: Plan) -> PlanView:
    figures = [
        Figure("Goal, by this plan", chance_text(plan.chance), plan.chance.chance),
        Figure("Goal, by the plain autopilot", chance_text(plan.plain), plan.plain.chance),
        Figure("Killed, by this plan", percent(plan.killed), plan.killed),
        Figure("Killed, by the plain autopilot", percent(plan.plain_killed), plan.plain_killed),
    ]
    basis = (
        f"Each figure is out of {plural(plan.lives, 'new recruit')}, some of whom never get in. "
        f"The goal counts those who {who_count(plan.chance)}: by this plan, "
        f"{interval_text(plan.chance, plan.lives)}."
    )
    if not plan.chance.hits:
        basis += " So the plan rests on the lives that came close."
    chance = plan.chance.chance
    reach = f"{chance:.0%}" if chance >= 0.02 else f"about {one_in(chance)}" if chance else "hardly any"
    outcome = (
        f"Of new recruits who follow this plan, {reach} reach the goal, and {rough(plan.killed)} are killed."
    )
    set_aside = set_aside_text(plan.want, plan.chance.set_aside)
    return PlanView(plan.want, plan.steps, outcome, figures, f"{set_aside} {basis}".strip())


def plan_text(plan: Plan, screen: Screen) -> str:
    heading = screen.wrap("", f"The best way found to {plan.want}", "heading")
    return "\n".join([heading, *plan_lines(plan, screen)]) + "\n"


def plan_lines(plan: Plan, screen: Screen) -> list[str]:
    return [*(screen.wrap("  - ", step) for step in plan.steps), "", *plan_figures(plan, screen)]


def plan_figures(plan: Plan, screen: Screen) -> list[str]:
    view = plan_view(plan)
    goal, plain_goal, killed, plain_killed = (figure.text for figure in view.figures)
    rows = [
        ["This plan", screen.paint(goal, "medal"), killed],
        ["The plain autopilot", plain_goal, plain_killed],
    ]
    return [*screen.table(["", "Reach the goal", "Killed"], rows), screen.wrap("", view.basis, "dim")]
