"""What a game keeps from move to move, and finding the place of a move in its life."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from string import digits
from typing import NamedTuple

from muster.analysis.training import WHOLE_LIFE, Goal, statuses_of, while_serving
from muster.arguments import read_seed, read_upp
from muster.engine.career import Career
from muster.engine.chooser import Chooser, Guide
from muster.engine.dice import Dice
from muster.errors import MusterError
from muster.flavour.details import DetailGenerator, mutable_copy, refresh_details
from muster.flavour.fields import redraw_all
from muster.flavour.names import NameGenerator
from muster.generate.order_parser import read_orders
from muster.generate.replay import continued, new_career, record_life
from muster.model.events import Event
from muster.model.life import Draw, Life, Mark, Play
from muster.model.member import drawn_details
from muster.model.person import THEY, Origin, id_from
from muster.model.record import Seed
from muster.rules.rulebook import Rules
from muster.wants.want import VETERAN, Want


class Place(NamedTuple):
    dice: int
    choices: int


def end_of(life: Life) -> Place:
    return Place(len(life.dice), len(life.choices))


def steps_from(start: Place, log: list[Event]) -> Iterator[tuple[Place, Event]]:
    """Each throw or choice that is not wholly before `start`, with the place where it begins."""
    place = Place(0, 0)
    for event in log:
        after = Place(place.dice + len(event.dice), place.choices + (event.code == "chose"))
        if after != place and (after.dice > start.dice or after.choices > start.choices):
            yield place, event
        place = after


def events_from(start: Place, log: list[Event]) -> list[Event]:
    first = next((event for _, event in steps_from(start, log)), None)
    return next((log[index:] for index, event in enumerate(log) if event is first), [])


def end_of_term(start: Place, life: Life) -> Place:
    """Where the player takes over again: at the choices that end the term in progress at `start`."""
    (_, first), *later = steps_from(start, life.log)
    if first.stage == "after service":
        return end_of(life)
    # A choice at the end of a term leads into the next, while a throw there is the last of its own.
    is_opening = first.stage == "before service" or (first.stage == "end of term" and first.code == "chose")
    term = first.term + is_opening
    for place, event in later:
        is_closing_choice = event.stage == "end of term" and event.code == "chose" and event.term == term
        if is_closing_choice or event.term > term or event.stage == "after service":
            return place
    return end_of(life)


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
                want = Want(alive_at_the_stop(want), self.rules, "goal", check_tables=False)
        elif want.serving:
            raise MusterError(
                'Leave "serving" out of the goal, and stop play in the year that you choose.', "goal"
            )
        stop_at = WHOLE_LIFE if self.years is None else self.years
        return Goal(want, self.rules, read_upp(self.upp), {}, stop_at)

    def aiming_for(self, goal: str | None) -> Setup:
        """Raises MusterError unless the goal can be played towards."""
        aiming = self._replace(goal=Want(goal, self.rules, "goal").text or None)
        aiming.read_goal()
        return aiming

    def career(
        self,
        dice_seed: str | None,
        choice_seed: str | None,
        standing: dict[str, str],
        guide: Guide | None = None,
    ) -> Career:
        """With no seed for its dice or its choices, it waits for them."""
        chooser = Chooser(choice_seed, {kind: [option] for kind, option in standing.items()}, guide)
        return new_career(self.rules, Dice(dice_seed), chooser, self.upp, self.years)

    def live(self, career: Career, dice: list[int], choices: list[str]) -> Life:
        """The bare life, as far as the career's dice and choices go."""
        orders = read_orders(self.saved.orders, self.rules) if self.saved else []
        origin: Origin = "played with own dice" if self.draw.own else "played"
        return record_life(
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
            life = refresh_details(self.saved, life, self.rules)
        if self.details and drawn_details(life) is None and life.question is None:
            pronouns = self.pronouns or (THEY if self.is_named_by_player else None)
            drawer = DetailGenerator(self.seed, self.rules, pronouns)
            drawn = drawer.draw(life, 0)
            if drawn and life.details:
                # What was typed during play stays, such as a note or the pronouns.
                drawn = mutable_copy(life.details)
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


def alive_at_the_stop(goal: Want) -> str:
    """For a goal that asks in so many words to come home, it is enough to have lived until the stop."""
    if goal.conditions[-1] is VETERAN or statuses_of(goal) != ["veteran"]:
        return while_serving(goal)
    return ", ".join([*(each.text for each in goal.goals), "serving"])


def drawn_name(seed: Seed, rules: Rules, pronouns: str | None) -> str:
    return NameGenerator(seed, rules=rules).draw(pronouns)
