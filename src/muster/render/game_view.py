"""A game's news, advice and plan, as the terminal and the web both show them."""

from typing import NamedTuple

from muster.analysis.advice import Option, Outlook
from muster.analysis.plans import Plan
from muster.analysis.probability import Chance
from muster.english import listed, plural
from muster.errors import quoted
from muster.generate.game import Game
from muster.render.odds_view import Figure, chance_text, interval_text, percent, set_aside_text, who_count
from muster.render.terminal import Screen, cells
from muster.render.timeline import TimelineRow, rows_of
from muster.wants.want import Want

# A terminal's columns have less room than a page's rows.
SHORT_LABELS = {"Served and came home": "Came home", "An officer": "Officer", "Skill levels": "Skills"}


def news_of(game: Game) -> list[TimelineRow]:
    character = game.life.character
    return rows_of(game.news(), character.age - character.years, lines=True)


def ending(game: Game) -> str:
    """Whether a life that has ended or stopped met its goal."""
    if game.goal_met is None:
        return ""
    if game.goal_met:
        goal = Want(game.goal, game.rules, "goal", check_tables=False)
        return f"Goal met: {goal.counted}. {set_aside_text(goal.counted, goal.set_aside)}".strip()
    missed = listed([quoted(condition) for condition in game.goal_missed], "and")
    when = "not yet met" if game.life.character.status == "serving" else "missed"
    return f"Goal {when}: {game.goal}. This life lacks {missed}."


def rough(chance: float) -> str:
    """A simulated chance, which never claims to be certain."""
    return "<1%" if chance < 0.005 else ">99%" if chance > 0.995 else f"{chance:.0%}"


def throw_text(option: Option) -> str:
    return "" if option.chance is None else f"{option.throw}: {option.chance:.0%}"


def outlooks_of(options: list[Option]) -> list[Outlook]:
    return [option.outlook for option in options if option.outlook]


def figures(option: Option, options: list[Option]) -> list[Figure]:
    """Every option has the same figures. What came about in all of their lives, or in none, is left out."""
    outlook, outlooks = option.outlook, outlooks_of(options)
    if outlook is None:
        return []
    most_levels = max(each.skill_levels for each in outlooks) or 1
    most_cash = max(each.cash for each in outlooks) or 1
    return [
        *([Figure("Goal", chance_text(outlook.goal, "<"), outlook.goal.chance)] if outlook.goal else []),
        *(
            Figure(label, rough(chance), chance)
            for label, chance in chances_of(outlook).items()
            if {chances_of(each)[label] for each in outlooks} not in ({0}, {1})
        ),
        Figure("Skill levels", f"{outlook.skill_levels:.1f}", outlook.skill_levels / most_levels),
        Figure("Cash", f"Cr{round(outlook.cash, -2):,.0f}", outlook.cash / most_cash),
    ]


def chances_of(outlook: Outlook) -> dict[str, float]:
    return {
        "Served and came home": outlook.came_home,
        "Still serving": outlook.serving,
        "Turned away": outlook.turned_away,
        "Killed": outlook.killed,
        "An officer": outlook.officer,
    }


def verdict(options: list[Option]) -> str:
    """Which option is best for the goal, and any part of the goal that was not counted."""
    goals = [outlook.goal for outlook in outlooks_of(options) if outlook.goal]
    if not goals:
        return ""
    return f"{best_text(options, goals)} {set_aside_text(goals[0].text, goals[0].set_aside)}".strip()


def best_text(options: list[Option], goals: list[Chance]) -> str:
    if best := [option.title for option in options if option.best]:
        return f"Best for your goal: {best[0]}."
    close = [option for option in options if option.close]
    planned = "".join(f" The plan takes {option.title}." for option in close if option.planned)
    if not any(goal.hits for goal in goals):
        lives = sum(outlook.lives for outlook in outlooks_of(options))
        return f"None of {lives:,} lives met your goal, so the options cannot be told apart.{planned}"
    titles = "The options" if close == options else listed([option.title for option in close], "and")
    return f"{titles} cannot be told apart for your goal.{planned}"


def outlook_note(options: list[Option]) -> str:
    """The verdict, and whom the figures count."""
    basis = (
        "Chances are for the whole life from here. Skills and cash are averages for those who serve and live."
    )
    return f"{verdict(options)} {basis}".strip() if outlooks_of(options) else ""


def options_text(options: list[Option], screen: Screen) -> list[str]:
    lines = []
    for number, option in enumerate(options, 1):
        parts = [screen.paint(option.title, "title"), screen.paint(throw_text(option), "accent")]
        lines.append(f"  {screen.paint(str(number), 'heading')}  " + "  ".join(filter(None, parts)))
        lines.append(screen.wrap("     ", option.meaning))
    return lines


def outlook_text(options: list[Option], screen: Screen, explained: bool) -> list[str]:
    """A player who has had the figures `explained` once is told only the verdict."""
    labels = [SHORT_LABELS.get(figure.label, figure.label) for figure in figures(options[0], options)]
    header = [screen.paint(cell, "dim") for cell in ("Outlook", *labels)]

    def table(names: list[str]) -> list[str]:
        rows = [
            [name, *(figure.text for figure in figures(option, options))]
            for name, option in zip(names, options, strict=True)
        ]
        return screen.columns([header, *rows], tuple(range(1, len(header))), "  ")

    lines = table([option.title for option in options])
    if 0 < screen.width < max(map(cells, lines)):
        lines = table([str(number) for number in range(1, len(options) + 1)])
    note = verdict(options) if explained else outlook_note(options)
    style = "promotion" if explained and any(option.best for option in options) else "dim"
    return [*lines, *screen.wrap("  ", note, style).splitlines()]


class PlanView(NamedTuple):
    """`basis` says what the figures count."""

    goal: str
    steps: list[str]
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
    set_aside = set_aside_text(plan.want, plan.chance.set_aside)
    return PlanView(plan.want, plan.steps, figures, f"{set_aside} {basis}".strip())


def plan_text(plan: Plan, screen: Screen) -> str:
    heading = screen.wrap("", f"The best way found to {plan.want}", "heading")
    return "\n".join([heading, *plan_lines(plan, screen)]) + "\n"


def plan_lines(plan: Plan, screen: Screen) -> list[str]:
    view = plan_view(plan)
    goal, plain_goal, killed, plain_killed = (figure.text for figure in view.figures)
    rows = [
        [screen.paint(cell, "dim") for cell in ("", "Reach the goal", "Killed")],
        ["This plan", screen.paint(goal, "medal"), killed],
        ["The plain autopilot", plain_goal, plain_killed],
    ]
    return [
        *(screen.wrap("  - ", step) for step in view.steps),
        "",
        *screen.columns(rows, (1, 2)),
        screen.wrap("", view.basis, "dim"),
    ]
