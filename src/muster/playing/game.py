"""One career, lived choice by choice."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from muster.engine.chance.dice import Dice, seeded_dice
from muster.engine.choosing.chooser import Chooser
from muster.engine.log import AFTER_SERVICE
from muster.errors import MusterError
from muster.planning.goal import Goal
from muster.planning.plans import LIVES, Plan, plan_for
from muster.planning.training import Progress, no_progress, training_for
from muster.playing import looking_ahead
from muster.playing.advice import Option
from muster.playing.answers import read_dice, read_option
from muster.playing.places import Place, end_of, end_of_term, events_from
from muster.playing.questions import QUESTIONS, RECURRING, choice_of, meaning, throw_prompt
from muster.playing.start import Start
from muster.records.events import Event
from muster.records.life import Question
from muster.rulebook.rules import Rules
from muster.text.english import plural
from muster.text.matching import one_of
from muster.text.numbers import whole_number
from muster.wants.want import Want

# For each early end, the option that would have spared it.
REPRIEVES = {"draft": "failed_enlistment", "discharge": "failed_survival"}


class Game:
    """A career in progress, as `muster.play` begins it. It never changes: each move returns a new game.

    Attributes:
        life: The life so far, which can be saved and resumed.
        standing: The answer that is always given, by kind of choice.
        marks: The numbers of dice and choices at each question answered. It is empty if undo cannot go back.
    """

    def __init__(
        self, start: Start, dice: list[int], choices: list[str], standing: dict[str, str],
        marks: list[tuple[int, int]],
    ) -> None:  # fmt: skip
        self._start = start
        self.standing = standing
        self.marks = marks
        chooser = Chooser(None, {kind: [option] for kind, option in standing.items()}, None)
        self._career = start.career(Dice(None if start.draw.own else start.dice_seed), chooser)
        self.life = start.as_saved(start.live(self._career, dice, choices), standing, marks)

    def __repr__(self) -> str:
        state = f"asking {self.prompt!r}" if self.question else self.life.character.status
        return f"<Game of {self.life.name!r}, age {self.life.character.age}: {state}>"

    def __reduce__(self) -> tuple[type[Game], tuple[object, ...]]:
        return Game, (self._start, self.life.dice, self.life.choices, self.standing, self.marks)

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._start.rules

    @property
    def own_dice(self) -> bool:
        """Whether the player is asked for every throw."""
        return self._start.draw.own

    @property
    def dice_seed(self) -> str:
        """The seed of the dice to come. It is the life's own, unless play went on from a rolled soldier."""
        return self._start.dice_seed

    @property
    def goal(self) -> str | None:
        """The want that the advice and the autopilot play towards."""
        return self._start.goal

    @cached_property
    def _goal(self) -> Goal | None:
        return self._start.read_goal()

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
        return throw_prompt(looking_ahead.coming_throw(self._start, self.life, question), question.count)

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
        saved = self._start.saved
        if not self.marks and saved and saved.character.status == "serving":
            return self.life.log[len(saved.log) :]
        return events_from(Place(*self.marks[-1]), self.life.log) if self.marks else self.life.log

    def options(self) -> list[Option]:
        """Return each option, with its meaning and the exact chance of its throw. Empty unless a choice waits."""
        question = self.question
        if question is None or question.kind == "dice":
            return []
        choice = choice_of(self._career, question.kind)
        places = [choice.places[option] for option in question.options]
        return [
            Option(choice.options[at], choice.titles[at], *meaning(self._career, question.kind, at))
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
        ahead = looking_ahead.Ahead(self._start, self._goal, self.standing, progress or no_progress)
        return ahead.advice(options, self.life, self._career)

    def plan(self, progress: Progress | None = None) -> Plan | None:
        """Return the plan for the goal, with a new recruit's chances. `progress` is as for `advice`."""
        return self._goal and plan_for(self._goal, 0, LIVES, progress or no_progress)

    def answer(self, answer: str | int | Sequence[int], always: bool = False) -> Game:
        """Answer the question.

        Args:
            answer: An option's name or title. For dice, `[3, 4]` or "3 4"; "" has them rolled.
            always: Give this answer whenever this kind of question offers it, until an undo.

        Returns:
            The game at its next question.

        Raises:
            MusterError: The answer does not fit the question, or there is none.
        """
        question, life = self.waiting(), self.life
        if always and not self.recurring:
            raise MusterError("This question takes no standing answer.", "answer")
        if question.kind == "dice":
            rolled = seeded_dice(self.dice_seed, len(life.dice) + question.count)[len(life.dice) :]
            return self._moved(
                life.dice + (read_dice(answer, question) or rolled), life.choices, self.standing
            )
        option = read_option(answer, self.options())
        standing = self.standing | {question.kind: option} if always else self.standing
        return self._moved(life.dice, [*life.choices, option], standing)

    def _moved(self, dice: list[int], choices: list[str], standing: dict[str, str]) -> Game:
        mark = (len(self.life.dice), len(self.life.choices))
        return Game(self._start, dice, choices, standing, [*self.marks, mark])

    def _changed(self, start: Start) -> Game:
        return Game(start, self.life.dice, self.life.choices, self.standing, self.marks)

    def undo(self) -> Game:
        """Return to the last question answered, with no standing answers. Raises MusterError at the start."""
        if not self.marks:
            raise MusterError("There is nothing to undo.", "answer")
        dice, choices = self.marks[-1]
        return Game(self._start, self.life.dice[:dice], self.life.choices[:choices], {}, self.marks[:-1])

    def autopilot(self, until: str = "career", progress: Progress | None = None) -> Game:
        """Let the autopilot finish the "career" or this "term", by the plan for any goal. It rolls any dice.

        `progress` is as for `advice`. Raises MusterError if the life is over.
        """
        self.waiting()
        until = one_of(until, ("career", "term"), "span")
        ahead = looking_ahead.Ahead(self._start, self._goal, self.standing, progress or no_progress)
        life = ahead.autopilot(self.life)
        end = end_of_term(end_of(self.life), life) if until == "term" else end_of(life)
        return self._moved(life.dice[: end.dice], life.choices[: end.choices], self.standing)

    def aiming_for(self, goal: str | None) -> Game:
        """Return the game with this goal, or with none. Raises MusterError if the want cannot be read."""
        return self._changed(self._start._replace(goal=read_goal_text(goal, self._start)))

    @property
    def can_stop(self) -> bool:
        """Whether there is still time to stop with the soldier serving."""
        return self.question is not None and self._career.stage != AFTER_SERVICE

    def stopping_after(self, years: int | None = None) -> Game:
        """Return the game, set to stop once `years` are served in all, or else when this year ends.

        Raises MusterError if that year has passed, or the service is over.
        """
        served = self.life.character.years
        if not self.can_stop:
            raise MusterError("This soldier's service is over, so it is too late to stop.", "years")
        years = whole_number(served if years is None else years, served, 999, "The stopping year", "years")
        return self._changed(self._start._replace(years=years))

    def serving_on(self, years: int | None = None) -> Game:
        """Go on from a stop, until `years` are served in all or else to the end.

        Raises MusterError if the soldier is not stopped, or has served that long already.
        """
        served = self.life.character.years
        if self.life.character.status != "serving":
            raise MusterError("Only a soldier who is still serving can go on.", "answer")
        if years is not None and whole_number(years, 0, 999, "The stopping year", "years") <= served:
            raise MusterError(
                f"This soldier has served {plural(served, 'year')} already: stop later.", "years"
            )
        is_over = years is None and Want(self.goal, self.rules, "goal").serving
        return self._changed(self._start._replace(years=years, goal=None if is_over else self.goal))

    @property
    def reprieve(self) -> str | None:
        """Either "draft" or "discharge", if that option would have spared this life its early end."""
        thrown = {event.code for event in self.life.log if event.dice} if self.question is None else set()
        return "discharge" if "killed" in thrown else "draft" if "turned_away" in thrown else None

    def reprieved(self) -> Game:
        """Return the same dice and choices under the option that `reprieve` names, or raise MusterError."""
        if self.reprieve is None:
            raise MusterError("Neither a draft nor a discharge would change this life.", "answer")
        start = self._start._replace(
            rules=self.rules.with_options(**{REPRIEVES[self.reprieve]: self.reprieve})
        )
        # A civilian's social status dice were rolled for other throws.
        kept = sum(len(event.dice) for event in self.life.log if event.stage != "after service")
        marks = [(dice, choices) for dice, choices in self.marks if dice < kept or not self.own_dice]
        return Game(start, self.life.dice[:kept], self.life.choices, self.standing, marks)

    def next_recruit(self) -> Game:
        """Return someone new under the same rules and goal. After a life that fell short, a given name is kept."""
        same_name = self._start.is_named_by_player and (self.fell_short or self.question is not None)
        return Game(self._start.for_next_recruit(same_name), [], [], {}, [])

    def restored(
        self, dice: list[int], choices: list[str], standing: dict[str, str], marks: list[tuple[int, int]]
    ) -> Game:
        """Return this recruit's game after these moves, for an interface that stores moves and not saves."""
        return Game(self._start, dice, choices, standing, marks)


def read_goal_text(goal: str | None, start: Start) -> str | None:
    text = Want(goal, start.rules, "goal").text or None
    start._replace(goal=text).read_goal()
    return text


def __getattr__(name: str) -> object:
    if name != "play":
        raise AttributeError(name)
    from muster.playing.starting import play

    return play
