"""The outlook from here under each option, by living the rest of the life many times."""

from collections import Counter

from muster.engine import COMPILED
from muster.engine.bulk import tally
from muster.engine.career import Career
from muster.engine.chance.dice import Dice
from muster.engine.choosing.chooser import Chooser
from muster.lives.arguments import read_upp
from muster.records.base import Data
from muster.records.life import Life
from muster.rulebook.rules import Rules
from muster.simulation.chances import beyond_noise
from muster.simulation.report import Chance, summarise
from muster.wants.want import Want

LIVES = 2000 if COMPILED else 100
# No player can type this seed, so advice never sees the dice still to come.
SEED = "\0advice"


class Outlook(Data):
    """`alive` and `officer` are chances. `skill_levels` and `cash` are means over those who come home from service."""

    lives: int
    alive: float
    officer: float
    skill_levels: float
    cash: float
    goal: Chance | None


class Option(Data):
    """`chance` is exact, for `throw`. `best` marks a lead towards the goal that is beyond noise."""

    option: str
    title: str
    meaning: str
    throw: str | None
    chance: float | None
    outlook: Outlook | None = None
    best: bool = False


def advise(options: list[Option], life: Life, rules: Rules, goal: Want | None) -> list[Option]:
    career = Career(
        rules.tables, Dice(SEED), Chooser(SEED, {}, goal.aim() if goal else None), read_upp(life.upp)
    )
    career.stop_at = -1 if life.years is None else life.years
    outlooks = []
    for option in options:
        career.follow(life.dice, [*life.choices, option.option], False, False)
        outlooks.append(look_ahead(career, rules, goal))
    hits = sorted(outlook.goal.hits for outlook in outlooks if outlook.goal)
    clear = len(hits) > 1 and beyond_noise(hits[-1], LIVES, hits[-2], LIVES, len(hits) - 1)
    return [
        option.replace(
            outlook=outlook, best=clear and outlook.goal is not None and outlook.goal.hits == hits[-1]
        )
        for option, outlook in zip(options, outlooks, strict=True)
    ]


def look_ahead(career: Career, rules: Rules, goal: Want | None) -> Outlook:
    counts = tally.tally_lives(career, goal.bounds if goal else [], 0, LIVES, tally.UNSPLIT)[0].counts()
    report = summarise(Counter(counts), rules, goal.text if goal else None)
    return Outlook(
        lives=LIVES,
        alive=(LIVES - report.status["dead"]) / LIVES,
        officer=report.officers / LIVES,
        skill_levels=report.averages["skill_levels"],
        cash=report.averages["cash"],
        goal=report.want,
    )
