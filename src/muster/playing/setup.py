"""What a game keeps from move to move, and how that turns dice and choices into a life."""

from __future__ import annotations

import re
from contextlib import suppress
from string import digits
from typing import NamedTuple

from muster.details.drawing import Drawer
from muster.details.editing import redraw_all
from muster.details.keeping import keep_true, own_copy
from muster.details.names import Names
from muster.engine.career import Career
from muster.engine.chance.dice import Dice
from muster.engine.choosing.chooser import Chooser
from muster.errors import MusterError
from muster.lives.arguments import read_seed, read_upp
from muster.lives.living_on import continued
from muster.lives.orders import read_orders
from muster.lives.recording import new_career, record
from muster.planning.goal import WHOLE_LIFE, Goal, while_serving
from muster.records.base import Seed
from muster.records.details import THEY
from muster.records.life import Draw, Life, Mark, Play
from muster.records.people import drawn_details
from muster.records.person import Origin, id_from
from muster.rulebook.rules import Rules
from muster.wants.want import Want


class Setup(NamedTuple):
    """`draw` is where new dice come from. `saved` is the life that play was resumed from, if it was."""

    rules: Rules
    seed: Seed
    name: str
    upp: str | None
    years: int | None
    draw: Draw
    goal: str | None
    pronouns: str | None
    details: bool
    saved: Life | None = None

    @property
    def dice_seed(self) -> str:
        return str(self.seed) if self.draw.seed is None else self.draw.seed

    @property
    def is_named_by_player(self) -> bool:
        is_recruit = self.saved is None or self.saved.search is None
        return is_recruit and self.name != drawn_name(self.seed, self.rules, self.pronouns)

    def read_goal(self) -> Goal | None:
        """If play is to stop with the soldier still serving, that is when the goal is judged.

        It was checked against the tables when it was set, and other rules since then are no reason to refuse it.
        """
        if self.goal is None:
            return None
        want = Want(self.goal, self.rules, "goal", check_tables=False)
        if self.years is not None:
            # Such as a pension, which no serving soldier has.
            with suppress(MusterError):
                want = Want(while_serving(want), self.rules, "goal", check_tables=False)
        elif want.serving:
            raise MusterError(
                'Leave "serving" out of the goal, and stop play in the year that you choose.',
                "goal",
            )
        return Goal(want, read_upp(self.upp), {}, WHOLE_LIFE if self.years is None else self.years)

    def career(self, dice: Dice, chooser: Chooser) -> Career:
        return new_career(self.rules, dice, chooser, self.upp, self.years)

    def live(self, career: Career, dice: list[int], choices: list[str]) -> Life:
        """The bare life, as far as the career's dice and choices go."""
        orders = read_orders(self.saved.orders, self.rules) if self.saved else []
        origin: Origin = "played with own dice" if self.draw.own else "played"
        return record(
            career, self.rules, dice, choices, orders, name=self.name, seed=self.seed, origin=origin
        )

    def as_saved(self, bare: Life, standing: dict[str, str], marks: list[Mark]) -> Life:
        """The life with its id, its details, and all that it takes to resume it."""
        play = Play(self.draw.own, self.goal, standing, marks, self.pronouns, self.details)
        if self.saved is None:
            life = bare.replace(id=id_from(self.seed, self.name, self.upp), play=play)
        else:
            life = continued(self.saved, bare, self.draw)
            life = life.replace(name=self.name, rules=bare.rules, play=play)
            if life.draws is not None and self.draw not in life.draws:
                # Resuming must know where the next die comes from, though none has been rolled yet.
                life.draws = (*life.draws, self.draw)
            life = keep_true(self.saved, life, self.rules)
        if self.details and drawn_details(life) is None and life.question is None:
            pronouns = self.pronouns or (THEY if self.is_named_by_player else None)
            drawer = Drawer(self.seed, self.rules, pronouns)
            drawn = drawer.draw(life, 0)
            if drawn and life.details:
                # What was typed during play stays, such as a note or the pronouns.
                drawn = own_copy(life.details)
                redraw_all(life, drawn, drawer, None)
            life.details = drawn or life.details
        return life

    def for_next_recruit(self, same_name: bool) -> Setup:
        """From the seed after this one."""
        text = str(self.seed)[-180:]
        numbered = text if text[-1] in digits else f"{text}-1"
        seed = read_seed(re.sub(r"[0-9]+$", lambda number: str(int(number[0]) + 1), numbered))
        name = self.name if same_name else drawn_name(seed, self.rules, self.pronouns)
        return self._replace(seed=seed, name=name, draw=Draw(0, own=self.draw.own), saved=None)


def drawn_name(seed: Seed, rules: Rules, pronouns: str | None) -> str:
    return Names(seed, rules=rules).draw(pronouns)
