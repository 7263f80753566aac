"""A plan, as the terminal and the web both show it."""

from typing import NamedTuple

from muster.planning.plans import Plan
from muster.reports.figures import Figure, chance_text, interval_text, percent, set_aside_text, who_count
from muster.text.english import plural
from muster.text.screen import Screen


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
