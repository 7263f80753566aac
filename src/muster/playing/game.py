"""One career, lived choice by choice."""

from __future__ import annotations

from collections.abc import Sequence

from muster.engine.chance.dice import seeded_dice
from muster.engine.log import AFTER_SERVICE
from muster.errors import MusterError
from muster.playing import looking_ahead
from muster.playing.answers import read_dice, read_option
from muster.playing.places import end_of, end_of_term
from muster.playing.position import Position
from muster.playing.setup import Setup
from muster.progress import Progress, read_progress
from muster.records.life import Mark, Settings
from muster.text.english import plural
from muster.text.matching import one_of
from muster.text.numbers import whole_number
from muster.wants.want import Want

# For each early end, the option that would have spared it.
REPRIEVES = {"draft": "failed_enlistment", "discharge": "failed_survival"}


class Game(Position):
    """A career in progress, as `muster.play` begins it. It never changes: each move returns a new game.

    Attributes:
        life: The life so far, which can be saved and resumed.
        standing: The answer that is always given, by kind of choice.
        question: What the life waits for, or None. `prompt` is the same in words.
        goal: The want that `advice`, `plan` and `autopilot` play towards. At the end, `goal_met` says if it was.
        marks: What undo needs of each move. It is empty if undo cannot go back.
    """

    def __repr__(self) -> str:
        state = f"asking {self.prompt!r}" if self.question else self.life.character.status
        return f"<Game of {self.life.name!r}, age {self.life.character.age}: {state}>"

    def __reduce__(self) -> tuple[type[Game], tuple[object, ...]]:
        return Game, (self._setup, self.life.dice, self.life.choices, self.standing, self.marks)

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
        return Game(self._setup, dice, choices, standing, [*self.marks, mark])

    def _changed(self, setup: Setup) -> Game:
        is_same = (setup.goal, setup.years) == (self.goal, self._setup.years)
        marks = self.marks if is_same else [*self.marks, self._settings()]
        return Game(setup, self.life.dice, self.life.choices, self.standing, marks)

    def _settings(self) -> Settings:
        return Settings(*end_of(self.life), self.goal, self._setup.years)

    def undo(self) -> Game:
        """Take back the last move, and with an answer any standing answers. Raises MusterError at the start."""
        if not self.marks:
            raise MusterError("There is nothing to undo.", "answer")
        *marks, last = self.marks
        dice, choices = self.life.dice, self.life.choices
        if not isinstance(last, Settings):
            return Game(self._setup, dice[: last[0]], choices[: last[1]], {}, marks)
        rules = self.rules.with_options(**last.options) if last.options else self.rules
        setup = self._setup._replace(rules=rules, goal=last.goal, years=last.years)
        return Game(setup, dice[: last.dice] + last.unused, choices[: last.choices], self.standing, marks)

    def autopilot(self, until: str = "career", progress: Progress | None = None) -> Game:
        """Let the autopilot finish the "career" or this "term", by the plan for any goal. It rolls any dice.

        `progress` is as for `advice`. Raises MusterError if the life is over.
        """
        self.waiting()
        until = one_of(until, ("career", "term"), "span")
        ahead = looking_ahead.Ahead(self._setup, self._goal, self.standing, read_progress(progress))
        life = ahead.autopilot(self.life)
        end = end_of_term(end_of(self.life), life) if until == "term" else end_of(life)
        return self._moved(life.dice[: end.dice], life.choices[: end.choices], self.standing)

    def aiming_for(self, goal: str | None) -> Game:
        """Return the game with this goal, or with none. Raises MusterError if the want cannot be read."""
        return self._changed(self._setup._replace(goal=read_goal_text(goal, self._setup)))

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
        setup = self._setup._replace(years=years)
        # At the end of a term, only one who signs on is still serving.
        if years == served and self.waiting().kind == "reenlist":
            choices = [*self.life.choices, "yes"]
            return Game(setup, self.life.dice, choices, self.standing, [*self.marks, self._settings()])
        return self._changed(setup)

    def serving_on(self, years: int | None = None) -> Game:
        """Go on from a stop, or call off one to come, until `years` are served in all or else to the end.

        Raises MusterError if the service is over, or the soldier has served that long already.
        """
        served = self.life.character.years
        if self.life.character.status != "serving" and not self.can_stop:
            raise MusterError("Only a soldier who is still serving can go on.", "answer")
        if years is not None and whole_number(years, 0, 999, "The stopping year", "years") <= served:
            raise MusterError(
                f"This soldier has served {plural(served, 'year')} already: stop later.", "years"
            )
        is_over = years is None and Want(self.goal, self.rules, "goal", check_tables=False).serving
        return self._changed(self._setup._replace(years=years, goal=None if is_over else self.goal))

    @property
    def reprieve(self) -> str | None:
        """Either "draft" or "discharge", if that option would have spared this life its early end."""
        thrown = {event.code for event in self.life.log if event.dice} if self.question is None else set()
        return "discharge" if "killed" in thrown else "draft" if "turned_away" in thrown else None

    def reprieved(self) -> Game:
        """Return the same dice and choices under the option that `reprieve` names, or raise MusterError."""
        if self.reprieve is None:
            raise MusterError("Neither a draft nor a discharge would change this life.", "answer")
        option = REPRIEVES[self.reprieve]
        setup = self._setup._replace(rules=self.rules.with_options(**{option: self.reprieve}))
        # A civilian's social status dice were rolled for other throws.
        kept = sum(len(event.dice) for event in self.life.log if event.stage != "after service")
        was, unused = {option: str(self.rules.options[option])}, self.life.dice[kept:]
        mark = Settings(kept, len(self.life.choices), self.goal, self._setup.years, was, unused)
        return Game(setup, self.life.dice[:kept], self.life.choices, self.standing, [*self.marks, mark])

    def next_recruit(self) -> Game:
        """Return someone new under the same rules and goal. After a life that fell short, a given name is kept."""
        same_name = self._setup.is_named_by_player and (self.fell_short or self.question is not None)
        return Game(self._setup.for_next_recruit(same_name), [], [], {}, [])

    def restored(
        self, dice: list[int], choices: list[str], standing: dict[str, str], marks: list[Mark]
    ) -> Game:
        """Return this recruit's game after these moves, for an interface that stores moves and not saves."""
        return Game(self._setup, dice, choices, standing, marks)


def read_goal_text(goal: str | None, setup: Setup) -> str | None:
    text = Want(goal, setup.rules, "goal").text or None
    setup._replace(goal=text).read_goal()
    return text
