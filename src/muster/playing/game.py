"""One career, lived choice by choice. A game never changes: each move returns a new one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from string import digits
from typing import NamedTuple

from muster.details.names import Names
from muster.engine.career import Career
from muster.engine.chance.dice import Dice, seeded_dice
from muster.engine.choosing.chooser import Chooser
from muster.engine.log import AFTER_SERVICE
from muster.errors import MusterError
from muster.lives.arguments import read_name, read_seed, read_upp
from muster.lives.comparing import replay_difference
from muster.lives.recording import record
from muster.playing.advice import Option, advise
from muster.playing.questions import QUESTIONS, RECURRING, choice_of, meaning
from muster.records.base import Record, Seed
from muster.records.events import Event
from muster.records.life import Life, Play, Question
from muster.records.person import Origin, id_from
from muster.rulebook.rules import Rules, in_force, stored_rules
from muster.text.matching import fold, one_of, suggestion
from muster.text.quoting import printable, quoted
from muster.wants.want import Want

# For each early end, the option that would have spared it and the value that does.
REPRIEVES = {"draft": "failed_enlistment", "discharge": "failed_survival"}


class Start(NamedTuple):
    """What a game keeps from move to move."""

    rules: Rules
    seed: Seed
    name: str
    upp: str | None
    years: int | None
    own_dice: bool
    goal: Want | None


class Game:
    def __init__(
        self,
        start: Start,
        dice: list[int],
        choices: list[str],
        standing: dict[str, str],
        marks: list[tuple[int, int]],
    ) -> None:
        self.start = start
        self.standing = standing
        self.marks = marks
        self.career, self.life = self.live(dice, choices, autopilot=False)

    def live(self, dice: list[int], choices: list[str], autopilot: bool) -> tuple[Career, Life]:
        start, seed = self.start, str(self.start.seed)
        fixed = {kind: [option] for kind, option in self.standing.items()}
        aim = start.goal.aim() if start.goal and autopilot else None
        # The autopilot starts afresh at each place, or it would open every term with the same picks.
        chooser = Chooser(f"{seed} {len(choices)}" if autopilot else None, fixed, aim)
        career = Career(
            start.rules.tables,
            Dice(None if start.own_dice and not autopilot else seed),
            chooser,
            read_upp(start.upp),
        )
        career.stop_at = -1 if start.years is None else start.years
        progress = Play(start.own_dice, start.goal.text if start.goal else None, self.standing, self.marks)
        origin: Origin = "played with own dice" if start.own_dice else "played"
        life = record(career, start.rules, dice, choices, name=start.name, seed=start.seed, origin=origin)
        life.id, life.play = id_from(start.seed, start.name, start.upp), progress
        return career, life

    @property
    def question(self) -> Question | None:
        return self.life.question

    @property
    def prompt(self) -> str:
        """The question in plain words."""
        question = self.waiting()
        return f"{question.throw}, {question.count}D" if question.kind == "dice" else QUESTIONS[question.kind]

    @property
    def recurring(self) -> bool:
        """Whether this question may be given a standing answer."""
        return self.question is not None and self.question.kind in RECURRING

    def standing_answers(self) -> list[str]:
        """In words, as the log has them."""
        asked = [
            (choice_of(self.career, kind), option)
            for kind, option in self.standing.items()
            if kind in RECURRING
        ]
        return [
            f"{choice.label}: {choice.titles[choice.places[option]]}"
            for choice, option in asked
            if option in choice.places
        ]

    def waiting(self) -> Question:
        if self.question is None:
            raise MusterError("This life is over, so there is nothing to answer.", "answer")
        return self.question

    def options(self) -> list[Option]:
        """What each option means, with the exact chance of its throw. Empty if no choice is waiting."""
        question = self.question
        if question is None or question.kind == "dice":
            return []
        choice = choice_of(self.career, question.kind)
        places = [choice.places[option] for option in question.options]
        return [
            Option(choice.options[at], choice.titles[at], *meaning(self.career, question.kind, at))
            for at in places
        ]

    def advice(self) -> list[Option]:
        """The options, each with its simulated outlook."""
        return advise(self.options(), self.life, self.start.rules, self.start.goal)

    def news(self) -> list[Event]:
        """What has happened since the player last answered."""
        dice, choices = self.marks[-1] if self.marks else (0, 0)
        for place, event in enumerate(self.life.log):
            dice -= len(event.dice)
            choices -= event.kind == "choice"
            if dice < 0 or choices < 0:
                return self.life.log[place:]
        return []

    def marked(self) -> list[tuple[int, int]]:
        return [*self.marks, (len(self.life.dice), len(self.life.choices))]

    def answer(self, answer: str | int | Sequence[int], always: bool = False) -> Game:
        """Give an option's name, or dice as `[3, 4]` or `"3 4"`; `""` rolls them for you."""
        question, life = self.waiting(), self.life
        if always and not self.recurring:
            raise MusterError("This question takes no standing answer.", "answer")
        if question.kind == "dice":
            return Game(
                self.start,
                life.dice + self.read_dice(answer, question),
                life.choices,
                self.standing,
                self.marked(),
            )
        option = self.read_option(answer)
        standing = self.standing | {question.kind: option} if always else self.standing
        return Game(self.start, life.dice, [*life.choices, option], standing, self.marked())

    def read_option(self, answer: object) -> str:
        options = self.options()
        for option in options:
            if isinstance(answer, str) and fold(answer) in (fold(option.option), fold(option.title)):
                return option.option
        hint = suggestion(str(answer), [option.option for option in options])
        raise MusterError(f"No option {quoted(answer)} here. {hint}", "answer")

    def read_dice(self, answer: object, question: Question) -> list[int]:
        text = " ".join(map(str, answer)) if isinstance(answer, list | tuple) else str(answer)
        if not text.strip():
            return seeded_dice(str(self.start.seed), len(self.life.dice) + question.count)[-question.count :]
        faces = re.sub(r"[\s,+]", "", text)
        if not re.fullmatch(f"[1-6]{{{question.count}}}", faces):
            need = "one face" if question.count == 1 else f"{question.count} faces, each"
            example = " ".join("3456"[place % 4] for place in range(question.count))
            raise MusterError(
                f'{question.throw} takes {need} from 1 to 6, such as "{example}", not {quoted(text)}.',
                "answer",
            )
        return [int(face) for face in faces]

    def undo(self) -> Game:
        """Back to the last question that the player answered, with no standing answers in force."""
        if not self.marks:
            raise MusterError("There is nothing to undo.", "answer")
        dice, choices = self.marks[-1]
        return Game(self.start, self.life.dice[:dice], self.life.choices[:choices], {}, self.marks[:-1])

    def autopilot(self, until: str = "career") -> Game:
        """Let the autopilot, steered by the goal, finish the `career` or this `term`. It rolls any dice."""
        self.waiting()
        career, life = self.live(self.life.dice, self.life.choices, autopilot=True)
        dice, choices = life.dice, life.choices
        if one_of(until, ("career", "term"), "span") == "term":
            asked = [event for event in life.log if event.kind == "choice"]
            for place in range(len(self.life.choices), len(choices)):
                if self.is_past_this_term(asked[place]):
                    dice, choices = dice[: career.chooser.places[place]], choices[:place]
                    break
        return Game(self.start, dice, choices, self.standing, self.marked())

    def is_past_this_term(self, event: Event) -> bool:
        if event.stage == "after service":
            return self.career.stage != AFTER_SERVICE
        return event.term > self.life.character.terms + (event.stage == "year")

    def aiming_for(self, goal: str | None) -> Game:
        start = self.start._replace(goal=read_goal(goal, self.start.rules))
        return Game(start, self.life.dice, self.life.choices, self.standing, self.marks)

    @property
    def reprieve(self) -> str | None:
        """`draft` or `discharge`, if that option would have spared this life its early end."""
        if self.life.character.status == "dead":
            return "discharge"
        refused = any(event.code == "turned_away" for event in self.life.log)
        return "draft" if self.question is None and refused else None

    def reprieved(self) -> Game:
        """The same dice and choices under the option that `reprieve` names."""
        if self.reprieve is None:
            raise MusterError("Neither a draft nor a discharge would change this life.", "answer")
        rules = self.start.rules.with_options(**{REPRIEVES[self.reprieve]: self.reprieve})
        start = self.start._replace(
            rules=rules, goal=read_goal(self.start.goal.text if self.start.goal else None, rules)
        )
        # A civilian's social status dice were rolled for other throws.
        kept = sum(len(event.dice) for event in self.life.log if event.stage != "after service")
        return Game(
            start,
            self.life.dice[:kept],
            self.life.choices,
            self.standing,
            [mark for mark in self.marks if mark[0] < kept or not start.own_dice],
        )

    def next_recruit(self) -> Game:
        """Someone new, under the same rules and goal, from the seed after this one."""
        text = str(self.start.seed)[-180:]
        seed = read_seed(
            re.sub(
                r"[0-9]+$",
                lambda number: str(int(number[0]) + 1),
                text if text[-1] in digits else f"{text}-1",
            )
        )
        return Game(self.start._replace(seed=seed, name=Names(seed).draw()), [], [], {}, [])


def read_goal(goal: str | None, rules: Rules) -> Want | None:
    want = Want(goal, rules, "goal")
    if want.serving:
        raise MusterError("A played life runs to its end, so a goal cannot be a serving soldier.", "goal")
    return want if want.text else None


def play(
    *,
    seed: Seed | None = None,
    upp: str | None = None,
    name: str | None = None,
    own_dice: bool = False,
    goal: str | None = None,
    resume: Record | None = None,
    rules: Rules | None = None,
) -> Game:
    """Begin a career, or `resume` a saved one, which keeps its own seed, UPP, dice mode and rules."""
    if resume is None:
        rules, seed = in_force(rules), read_seed(seed)
        start = Start(
            rules,
            seed,
            read_name(name) or Names(seed).draw(),
            upp,
            None,
            bool(own_dice),
            read_goal(goal, rules),
        )
        return Game(start, [], [], {}, [])
    if not isinstance(resume, Life):
        raise MusterError("Only one Martel life can be played on, not a Marine, a unit or a list.")
    # Dice that did not come from a game's seed count as the player's own.
    progress = resume.play or Play(True, None, {}, [])
    for what, changed in (
        ("seed", seed is not None and resume.seed not in (None, read_seed(seed))),
        ("UPP", upp is not None and read_upp(upp) != read_upp(resume.upp)),
        ("dice mode", own_dice and not progress.own_dice),
        ("rules", rules is not None and in_force(rules).house != resume.rules),
    ):
        if changed:
            raise MusterError(f"A resumed life keeps the {what} that it began with.")
    rules = stored_rules(resume.rules)
    if difference := replay_difference(resume, rules):
        raise MusterError(
            f"This life no longer replays as it was saved by Muster {printable(resume.version)}: {difference}."
        )
    start = Start(
        rules,
        read_seed(seed if resume.seed is None else resume.seed),
        read_name(name) or resume.name,
        resume.upp,
        resume.years,
        progress.own_dice,
        read_goal(progress.goal if goal is None else goal, rules),
    )
    return Game(start, resume.dice, resume.choices, progress.standing, progress.marks)
