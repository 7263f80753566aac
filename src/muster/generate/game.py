"""`play`: one career, lived choice by choice. The terminal and the web only ask and print."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from muster.analysis.advice import Option
from muster.analysis.plans import Plan, usual_plan
from muster.analysis.training import Goal, training_for
from muster.arguments import Progress, read_name, read_progress, read_seed, read_upp, whole_number
from muster.engine.choices import Choice
from muster.engine.chooser import Chooser
from muster.engine.dice import Dice, seeded_dice
from muster.engine.log import AFTER_SERVICE
from muster.english import plural
from muster.errors import MusterError, printable, quoted
from muster.flavour.fields import set_detail
from muster.flavour.names import read_pronouns
from muster.generate.game_setup import (
    Lookahead,
    Place,
    Setup,
    coming_throw,
    drawn_name,
    end_of,
    end_of_term,
    events_from,
)
from muster.generate.questions import RECURRING, choice_of, meaning, prompt_for, throw_prompt, title_of
from muster.generate.replay import check_replays
from muster.model.events import Event
from muster.model.life import Draw, Life, Mark, Outsider, Play, Question, Settings
from muster.model.record import Record, Seed
from muster.rules.rulebook import Rules, rules_difference, rules_or_default, stored_rules
from muster.spelling import fold, one_of, suggestion
from muster.wants.want import Want

# For each early end, the option that would have spared it.
REPRIEVES = {"draft": "failed_enlistment", "discharge": "failed_survival"}


class Game:
    """A career in progress, as `muster.play` begins it. It never changes: each move returns a new game.

    Attributes:
        life: The life so far, which can be saved and resumed.
        standing: The answer that is always given, by kind of choice.
        question: What the life waits for, or None. `prompt` is the same in words.
        goal: The want that `advice`, `plan` and `autopilot` play towards. At the end, `goal_met` says if it was.
        marks: What undo needs of each move. It is empty if undo cannot go back.
    """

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
            return prompt_for(self._career, question.kind)
        return throw_prompt(coming_throw(self._setup, self.life, question), question.count)

    @property
    def needed(self) -> int | None:
        """What the dice must show for the waiting throw to succeed, after its DMs. None if it has no target."""
        if self.question is None or self.question.kind != "dice":
            return None
        throw = coming_throw(self._setup, self.life, self.question)
        return None if throw.target is None else throw.target - sum(amount for _, amount in throw.dms)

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
        is_going_on = saved and saved.character.status == "serving" and self.life.years != saved.years
        if saved and is_going_on and log[: len(saved.log)] == saved.log and place <= end_of(saved):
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
            Option(
                choice.options[at],
                title_of(self._career, choice, at),
                *meaning(self._career, question.kind, at, stops),
            )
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
        ahead = Lookahead(self._setup, self._goal, self.standing, read_progress(progress))
        return ahead.advice(options, self.life, self._career)

    def plan(self, progress: Progress | None = None) -> Plan | None:
        """Return the plan for the goal, with a new recruit's chances. `progress` is as for `advice`."""
        return self._goal and usual_plan(self._goal, read_progress(progress))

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
                life.dice + (read_faces(answer, question) or rolled), life.choices, self.standing
            )
        option = read_option(answer, self.options(), choice_of(self._career, question.kind))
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
        ahead = Lookahead(self._setup, self._goal, self.standing, read_progress(progress))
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

    @property
    def can_reroll(self) -> bool:
        """Whether the characteristics come from dice, and no choice has yet rested on them."""
        return self._setup.upp is None and not (self.life.choices or self.life.character.years)

    def rerolled(self, upp_dice: str) -> Game:
        """Begin again under this value of the option `upp_dice`. Raises MusterError unless `can_reroll`."""
        if not self.can_reroll:
            raise MusterError(
                "Only dice can be rolled another way, and only before the first answer.", "answer"
            )
        setup = self._setup._replace(rules=self.rules.with_options(upp_dice=upp_dice))
        was = {"upp_dice": str(self.rules.options["upp_dice"])}
        mark = Settings(0, 0, self.goal, self._setup.years, was, self.life.dice)
        return Game(setup, [], [], self.standing, [*self.marks, mark])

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


def read_option(answer: object, options: list[Option], choice: Choice) -> str:
    for option in options:
        names = (option.option, option.title, choice.titles[choice.places[option.option]])
        if isinstance(answer, str) and fold(answer) in map(fold, names):
            return option.option
    hint = suggestion(str(answer), [option.option for option in options])
    raise MusterError(f"No option {quoted(answer)} here. {hint}", "answer")


def read_faces(answer: object, question: Question) -> list[int]:
    """The faces, or none if the player leaves the throw to Muster."""
    text = (" ".join(map(str, answer)) if isinstance(answer, list | tuple) else str(answer)).strip()
    if question.count == 2 and text in ("11", "12"):
        total = "5 6" if text == "11" else "6 6"
        raise MusterError(
            f'"{text}" could be a total or two faces. '
            f'Put a space or a comma between the faces: "{total}" or "1 {text[1]}".',
            "answer",
        )
    faces = re.sub(r"[\s,+]", "", text)
    if text and not re.fullmatch(f"[1-6]{{{question.count}}}", faces):
        need = "one face" if question.count == 1 else f"{question.count} faces, each"
        example = " ".join("3456"[place % 4] for place in range(question.count))
        raise MusterError(
            f'{question.throw} takes {need} from 1 to 6, such as "{example}", not {quoted(text)}.', "answer"
        )
    return [int(face) for face in faces]


def play(
    *,
    seed: Seed | None = None,
    upp: str | None = None,
    name: str | None = None,
    own_dice: bool = False,
    goal: str | None = None,
    years: int | None = None,
    pronouns: str | None = None,
    details: bool = True,
    resume: Record | None = None,
    rules: Rules | None = None,
) -> Game:
    """Begin a career that is lived one choice at a time, or go on with a saved one.

    Args:
        seed: Any number or word. One seed gives the same dice, whatever is chosen. A fresh one by default.
        upp: Start from these characteristics, such as "7A6894", instead of rolling them.
        name: The soldier's name. One is drawn by default.
        own_dice: Ask for every throw, so that a player can roll real dice.
        goal: A want, such as "O3+, decorated", for the advice and the autopilot to play towards.
        years: Stop once this many years are served in all, with the soldier still serving.
        pronouns: Such as "she". A drawn name suits them.
        details: Whether the soldier gains a look, a manner and the rest once the life ends or stops.
        resume: A life to go on with, which keeps its id, UPP, rules, orders and details. An unfinished one
            keeps its dice too. A serving one serves on, by `seed` or `own_dice` if either is given.
        rules: What `load_rules` returns. The built-in rules by default.

    Returns:
        The game, waiting at its first question unless the life is over.

    Raises:
        MusterError: An argument is not allowed or contradicts `resume`, or `resume` cannot be played on.
    """
    name, pronouns = read_name(name), read_pronouns(pronouns)
    if resume is None:
        rules, seed = rules_or_default(rules), read_seed(seed)
        name = name or drawn_name(seed, rules, pronouns)
        draw = Draw(0, own=bool(own_dice))
        setup = Setup(rules, seed, name, upp, years, draw, None, pronouns, bool(details))
        return Game(setup._replace(goal=read_goal_text(goal, setup)), [], [], {}, [])
    life = playable(resume, upp, rules)
    if pronouns and life.details:
        life = set_detail(life, "pronouns", pronouns, stored_rules(life.rules))
    game = resumed(life, seed, bool(own_dice), name or life.name, pronouns, bool(details))
    if life.character.status == "serving":
        game = game.serving_on(years)
    elif years is not None:
        game = game.stopping_after(years)
    if goal is None and game.goal is not None:
        check_saved_goal(game)
    return game if goal is None else game.aiming_for(goal)


def as_it_stands(saved: Record) -> Game:
    """As `play(resume=saved)`, but a soldier who was stopped while serving stays stopped."""
    if isinstance(saved, Life) and saved.character.status == "serving":
        return resumed(playable(saved, None, None), None, False, saved.name, None, True)
    return play(resume=saved)


def check_saved_goal(game: Game) -> None:
    try:
        Want(game.goal, game.rules, "goal", check_tables=False)
    except MusterError as error:
        raise MusterError(f"The saved goal can no longer be read, so give another. {error}", "goal") from None


def playable(saved: Record, upp: str | None, rules: Rules | None) -> Life:
    if not isinstance(saved, Life) or isinstance(saved, Outsider):
        raise MusterError(
            "Only one career can be played on, not a Marine, an outsider, a unit or a list.", "resume"
        )
    if saved.fate is not None:
        raise MusterError(
            f"{printable(saved.name)} cannot be played on, being recorded as {saved.fate}.", "resume"
        )
    if upp is not None and read_upp(upp) != read_upp(saved.upp):
        raise must_keep("UPP")
    if rules is not None and rules_difference(saved.rules, rules_or_default(rules)):
        raise must_keep("rules")
    check_replays(saved, stored_rules(saved.rules))
    return saved.alone()


def must_keep(what: str) -> MusterError:
    return MusterError(f"A resumed life keeps the {what} that it began with.", "resume")


def resumed(
    life: Life, seed: Seed | None, own_dice: bool, name: str, pronouns: str | None, details: bool
) -> Game:
    # Dice that did not come from a game's seed count as the player's own.
    settings = life.play or Play(life.character.status != "serving", None, {}, [])
    draw = draw_for(life, settings, None if seed is None else read_seed(seed), own_dice)
    setup = Setup(
        rules=stored_rules(life.rules),
        seed=read_seed(fresh_seed(life) if seed is None else seed) if life.seed is None else life.seed,
        name=name,
        upp=life.upp,
        years=life.years,
        draw=draw,
        goal=settings.goal,
        pronouns=pronouns or settings.pronouns,
        details=details and (settings.details or pronouns is not None),
        saved=life,
    )
    # Undo must not reach back past a referee's order, nor into years that were lived by other dice.
    is_as_played = life.question is not None or not life.orders
    marks = settings.marks_from(draw.start) if is_as_played else []
    return Game(setup, life.dice, life.choices, settings.standing, marks)


def fresh_seed(life: Life) -> str:
    """From the id, so that it is the same each time, even for a save that has nowhere to keep it."""
    return f"{life.id} played on"


def draw_for(life: Life, settings: Play, seed: Seed | None, own_dice: bool) -> Draw:
    """Where the dice come from now: the game's own source, or a new one for a soldier who serves on."""
    afresh = Draw(len(life.dice), seed=fresh_seed(life))
    last = life.draws[-1] if life.draws else afresh
    if life.seed is None and life.draws and last.seed is None and not (last.own or settings.own_dice):
        # A copy without secrets has lost the seed that it was played by.
        if own_dice:
            return Draw(len(life.dice), own=True)
        return afresh if seed is None else Draw(len(life.dice), seed=str(seed))
    if settings.own_dice and not last.own:
        last = Draw(len(life.dice), own=True)
    same_seed = (
        seed is None
        or (life.seed is None and last.seed is None)
        or str(seed) == (last.seed or str(life.seed))
    )
    if life.character.status != "serving":
        if not same_seed:
            raise must_keep("seed")
        if own_dice and not last.own:
            raise must_keep("dice mode")
        return last
    if own_dice and not last.own:
        return Draw(len(life.dice), own=True)
    if life.play and same_seed and last.seed is None:
        return last
    if seed is not None and life.draws is None:
        raise MusterError("This save is too old to keep a second seed. Leave the seed out.", "seed")
    return afresh if seed is None else Draw(len(life.dice), seed=str(seed))
