"""A game's news and advice, as the terminal and the web both show them."""

from typing import NamedTuple

from muster.playing.advice import Option
from muster.playing.game import Game
from muster.text.screen import Screen
from muster.views.story import Row, rows_of


class Figure(NamedTuple):
    """`length` is from 0 to 1, for a bar."""

    label: str
    text: str
    length: float


def news_of(game: Game) -> list[Row]:
    character = game.life.character
    return rows_of(game.news(), character.age - character.years, lines=True)


def rough(chance: float) -> str:
    """A simulated chance, which never claims to be certain."""
    return "<1%" if chance < 0.005 else ">99%" if chance > 0.995 else f"{chance:.0%}"


def throw_text(option: Option) -> str:
    return "" if option.chance is None else f"{option.throw}: {option.chance:.0%}"


def figures(option: Option, options: list[Option]) -> list[Figure]:
    outlook = option.outlook
    if outlook is None:
        return []
    outlooks = [each.outlook for each in options if each.outlook]
    shown = [
        Figure("Comes home", rough(outlook.alive), outlook.alive),
        Figure("An officer", rough(outlook.officer), outlook.officer),
        Figure(
            "Skill levels",
            f"{outlook.skill_levels:.1f}",
            outlook.skill_levels / (max(each.skill_levels for each in outlooks) or 1),
        ),
        Figure(
            "Cash",
            f"Cr{round(outlook.cash, -2):,.0f}",
            outlook.cash / (max(each.cash for each in outlooks) or 1),
        ),
    ]
    if goal := outlook.goal:
        text = f"{goal.chance:.1%}" if goal.hits > 1 else f"<{goal.high:.1%}"
        shown.append(Figure("Goal", text, goal.chance))
    return shown


def options_text(options: list[Option], screen: Screen) -> list[str]:
    lines = []
    for number, option in enumerate(options, 1):
        parts = [screen.paint(option.title, "title"), screen.paint(throw_text(option), "accent")]
        parts += [screen.paint("* best for your goal", "promotion")] * option.best
        lines.append(f"  {screen.paint(str(number), 'heading')}  " + "  ".join(filter(None, parts)))
        lines.append(screen.wrap("     ", option.meaning))
    if options and options[0].outlook:
        header = ["Outlook", *(figure.label for figure in figures(options[0], options))]
        rows = [[option.title, *(figure.text for figure in figures(option, options))] for option in options]
        dimmed = [screen.paint(cell, "dim") for cell in header]
        lines += ["", *screen.columns([dimmed, *rows], tuple(range(1, len(header))), "     ")]
    return lines
