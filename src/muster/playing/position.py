"""Where a game stands: its question, its options, and what they promise."""

from __future__ import annotations

from functools import cached_property

from muster.engine.chance.dice import Dice
from muster.engine.choosing.chooser import Chooser
from muster.errors import MusterError
from muster.planning.goal import Goal
from muster.planning.plans import Plan, usual_plan
from muster.planning.training import training_for
from muster.playing import looking_ahead
from muster.playing.advice import Option
from muster.playing.places import Place, end_of, events_from
from muster.playing.questions import QUESTIONS, RECURRING, choice_of, meaning, throw_prompt
from muster.playing.setup import Setup
from muster.progress import Progress, read_progress
from muster.records.events import Event
from muster.records.life import Mark, Question, Settings
from muster.rulebook.rules import Rules


class Position:
    """All that can be asked of a game. `Game` adds the moves."""

    def __init__(
        self, setup: Setup, dice: list[int], choices: list[str], standing: dict[str, str],
        marks: list[Mark],
    ) -> None:  # fmt: skip
        self._setup = setup
        self.standing = standing
        self.marks = marks
        chooser = Chooser(None, {kind: [option] for kind, option in standing.items()}, None)
        self._career = setup.career(Dice(None if setup.draw.own else setup.dice_seed), chooser)
        self.life = setup.as_saved(setup.live(self._career, dice, choices), standing, marks)

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._setup.rules

    @property
    def own_dice(self) -> bool:
        """Whether the player is asked for every throw."""
        return self._setup.draw.own

    @property
    def dice_seed(self) -> str:
        """The seed of the dice to come. It is the life's own, unless play went on from a rolled soldier."""
        return self._setup.dice_seed

    @property
    def goal(self) -> str | None:
        """The want that the advice and the autopilot play towards."""
        return self._setup.goal

    @cached_property
    def _goal(self) -> Goal | None:
        return self._setup.read_goal()

    @property
    def goal_missed(self) -> list[str]:
        """The goal's conditions that the soldier does not meet as things stand."""
        return self._goal.want.missed_by(self._career) if self._goal else []

    @property
    def goal_met(self) -> bool | None:
        """Whether the life met the goal. None if there is no goal, or a question is still waiting."""
        return None if self.goal is None or self.question else not self.goal_missed

    @property
    def fell_short(self) -> bool:
        """Whether the life has missed its goal, or with no goal has ended in death or refusal."""
        return (
            self.life.character.status in ("dead", "civilian")
            if self.goal is None
            else self.goal_met is False
        )

    @property
    def question(self) -> Question | None:
        """What the life waits for, or None if it has ended or stopped."""
        return self.life.question

    def waiting(self) -> Question:
        """Return the question, or raise MusterError if there is none."""
        if self.question is None:
            raise MusterError("This life is over, so there is nothing to answer.", "answer")
        return self.question

    @property
    def prompt(self) -> str:
        """The question in plain words. For dice, that is the throw with its target and DMs."""
        question = self.waiting()
        if question.kind != "dice":
            return QUESTIONS[question.kind]
        return throw_prompt(looking_ahead.coming_throw(self._setup, self.life, question), question.count)

    @property
    def recurring(self) -> bool:
        """Whether this question may be given a standing answer."""
        return self.question is not None and self.question.kind in RECURRING

    def standing_answers(self) -> list[str]:
        """Return the standing answers in words, as the log has them."""
        asked = {kind: choice_of(self._career, kind) for kind in self.standing if kind in RECURRING}
        return [
            f"{choice.label}: {choice.titles[choice.places[self.standing[kind]]]}"
            for kind, choice in asked.items()
            if self.standing[kind] in choice.places
        ]

    def news(self) -> list[Event]:
        """Return what has happened since the player last answered, or since the soldier went on serving."""
        saved, log, end = self._setup.saved, self.life.log, end_of(self.life)
        for mark in reversed(self.marks):
            place = Place(mark.dice, mark.choices) if isinstance(mark, Settings) else Place(*mark)
            # Other rules change the throw before their mark, so the news goes back to the answer that led to it.
            if place < end and not (isinstance(mark, Settings) and mark.options):
                break
        else:
            place = Place(0, 0)
        is_going_on = saved and saved.character.status == "serving" and log[: len(saved.log)] == saved.log
        if saved and is_going_on and place <= end_of(saved):
            return log[len(saved.log) :]
        return events_from(place, log) if any(place) else log

    def options(self) -> list[Option]:
        """Return each option, with its meaning and the exact chance of its throw. Empty unless a choice waits."""
        question = self.question
        if question is None or question.kind == "dice":
            return []
        choice = choice_of(self._career, question.kind)
        places = [choice.places[option] for option in question.options]
        stops = self._setup.years == self._career.years
        return [
            Option(choice.options[at], choice.titles[at], *meaning(self._career, question.kind, at, stops))
            for at in places
        ]

    @property
    def planned(self) -> bool:
        """Whether advice and the autopilot can begin at once, with no plan to make first."""
        return self._goal is None or training_for(self._goal).learned is not None

    def advice(self, progress: Progress | None = None) -> list[Option]:
        """Return the options, each with its outlook under the standing answers and the plan for any goal.

        `progress` hears the work done and its total. Raise in it to stop: a plan half made is kept.
        """
        if not (options := self.options()):
            return []
        ahead = looking_ahead.Ahead(self._setup, self._goal, self.standing, read_progress(progress))
        return ahead.advice(options, self.life, self._career)

    def plan(self, progress: Progress | None = None) -> Plan | None:
        """Return the plan for the goal, with a new recruit's chances. `progress` is as for `advice`."""
        return self._goal and usual_plan(self._goal, read_progress(progress))
