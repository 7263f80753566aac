"""`play`: one career, lived choice by choice. The terminal and the web only ask and print."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from muster.analysis.advice import SEED, Option, advise
from muster.analysis.plans import Plan, usual_plan
from muster.analysis.training import Goal, learn, training_for
from muster.arguments import Progress, read_name, read_progress, read_seed, read_upp, whole_number
from muster.engine.career import Career
from muster.engine.choices import Choice
from muster.engine.dice import seeded_dice
from muster.engine.log import AFTER_SERVICE
from muster.english import plural
from muster.errors import MusterError, printable, quoted
from muster.flavour.fields import set_detail
from muster.flavour.names import read_pronouns
from muster.generate.game_setup import Place, Setup, drawn_name, end_of, end_of_term, events_from, steps_from
from muster.generate.order_parser import instructions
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
        question: What the life waits for, or None if it has ended or stopped. `prompt` is the same in words.
        rules: The rules in force.
        own_dice: Whether the player is asked for every throw.
        dice_seed: The seed of the dice to come. It is the life's own, unless play went on from a rolled soldier.
        standing: The answer that is always given, by kind of choice.
        goal: The want that `advice`, `plan` and `autopilot` play towards. At the end, `goal_met` says if it was.
        marks: What undo needs of each move. It is empty if undo cannot go back.
    """

    def __init__(
        self, setup: Setup, dice: list[int], choices: list[str], standing: dict[str, str],
        marks: list[Mark],
    ) -> None:  # fmt: skip
        self._setup = setup
        self.rules = setup.rules
        self.own_dice = setup.draw.own
        self.dice_seed = setup.dice_seed
        self.goal = setup.goal
        self.standing = standing
        self.marks = marks
        self._career = setup.career(None if self.own_dice else self.dice_seed, None, standing)
        self.life = setup.as_saved(setup.live(self._career, dice, choices), standing, marks)
        self.question = self.life.question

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
        if self.goal is None:
            return self.life.character.status in ("dead", "civilian")
        return self.goal_met is False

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
        return throw_prompt(self._coming_throw(), question.count)

    @property
    def needed(self) -> int | None:
        """What the dice must show for the waiting throw to succeed, after its DMs. None if it has no target."""
        if self.question is None or self.question.kind != "dice":
            return None
        throw = self._coming_throw()
        return None if throw.target is None else throw.target - sum(amount for _, amount in throw.dms)

    def _coming_throw(self) -> Event:
        """The throw that waits for dice, as it would be logged. Its target and DMs do not depend on the faces."""
        setup, life = self._setup, self.life
        thrown = setup.live(
            setup.career(None, None, {}), life.dice + [1] * self.waiting().count, life.choices
        )
        _, event = next(steps_from(end_of(life), thrown.log))
        return event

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
                *meaning(self._career, choice, at, stops),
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
        life, progress = self.life, read_progress(progress)
        career = self._on_autopilot(SEED, SEED, progress)
        # A life may end before a later order, which is no fault in a simulated one.
        orders = [each for each in life.orders if each.year is None or each.year <= life.character.years]
        career.orders = instructions(orders, self.rules)
        if strategy := career.chooser.guide:
            choice = choice_of(self._career, self.waiting().kind)
            offered = sum(1 << choice.places[each.option] for each in options)
            kept = choice.named(strategy.narrow(self._career, choice, offered))
            options = [each.replace(planned=kept == [each.option]) for each in options]
        return advise(
            options, life, career, self._goal.want if self._goal else Want(None, self.rules), progress
        )

    def _on_autopilot(self, dice_seed: str, choice_seed: str, progress: Progress) -> Career:
        """The advice and the autopilot share this one way of playing, so the advice is true of the autopilot."""
        strategy = learn(self._goal, progress).strategy(self._goal) if self._goal else None
        # A soldier who is to be stopped while serving stays in.
        answers = self.standing if self._setup.years is None else {"reenlist": "yes"} | self.standing
        return self._setup.career(dice_seed, choice_seed, answers, strategy)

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
            faces = read_faces(answer, question) or rolled
            return self._moved(life.dice + faces, life.choices, self.standing)
        option = read_option(answer, self.options(), choice_of(self._career, question.kind))
        standing = self.standing | {question.kind: option} if always else self.standing
        return self._moved(life.dice, [*life.choices, option], standing)

    def _moved(self, dice: list[int], choices: list[str], standing: dict[str, str]) -> Game:
        mark = (len(self.life.dice), len(self.life.choices))
        return Game(self._setup, dice, choices, standing, [*self.marks, mark])

    def _changed(self, setup: Setup, *answers: str) -> Game:
        """With another goal or stop, and any answers that go with it, as one move."""
        is_same = (setup.goal, setup.years) == (self.goal, self._setup.years) and not answers
        mark = Settings(*end_of(self.life), self.goal, self._setup.years)
        marks = self.marks if is_same else [*self.marks, mark]
        return Game(setup, self.life.dice, [*self.life.choices, *answers], self.standing, marks)

    def _under(self, option: str, value: str, kept: int) -> Game:
        """The same choices and the first `kept` dice, under another value of a rule option."""
        dice, choices = self.life.dice, self.life.choices
        setup = self._setup._replace(rules=self.rules.with_options(**{option: value}))
        was = {option: str(self.rules.options[option])}
        mark = Settings(kept, len(choices), self.goal, self._setup.years, was, dice[kept:])
        return Game(setup, dice[:kept], choices, self.standing, [*self.marks, mark])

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
        # It starts afresh at each place, or it would open every term with the same picks.
        choice_seed = f"{self.dice_seed} {len(self.life.choices)}"
        career = self._on_autopilot(self.dice_seed, choice_seed, read_progress(progress))
        life = self._setup.live(career, self.life.dice, self.life.choices)
        end = end_of_term(end_of(self.life), life) if until == "term" else end_of(life)
        return self._moved(life.dice[: end.dice], life.choices[: end.choices], self.standing)

    def aiming_for(self, goal: str | None) -> Game:
        """Return the game with this goal, or with none. Raises MusterError if the want cannot be read."""
        return self._changed(self._setup.aiming_for(goal))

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
            return self._changed(setup, "yes")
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
        # A civilian's social status dice were rolled for other throws.
        kept = sum(len(event.dice) for event in self.life.log if event.stage != "after service")
        return self._under(REPRIEVES[self.reprieve], self.reprieve, kept)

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
        return self._under("upp_dice", upp_dice, 0)

    def next_recruit(self) -> Game:
        """Return someone new under the same rules and goal. After a life that fell short, a given name is kept."""
        same_name = self._setup.is_named_by_player and (self.fell_short or self.question is not None)
        return Game(self._setup.for_next_recruit(same_name), [], [], {}, [])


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
        return Game(setup.aiming_for(goal), [], [], {}, [])
    life = playable(resume, upp, rules)
    if pronouns and life.details:
        life = set_detail(life, "pronouns", pronouns, stored_rules(life.rules))
    game = resumed(
        life, None if seed is None else read_seed(seed), bool(own_dice), name, pronouns, bool(details)
    )
    if life.character.status == "serving":
        game = game.serving_on(years)
    elif years is not None:
        game = game.stopping_after(years)
    if goal is not None:
        return game.aiming_for(goal)
    try:
        Want(game.goal, game.rules, "goal", check_tables=False)
    except MusterError as error:
        raise MusterError(f"The saved goal can no longer be read, so give another. {error}", "goal") from None
    return game


def as_it_stands(saved: Record) -> Game:
    """As `play(resume=saved)`, but a soldier who was stopped while serving stays stopped."""
    if isinstance(saved, Life) and saved.character.status == "serving":
        return resumed(playable(saved))
    return play(resume=saved)


def playable(saved: Record, upp: str | None = None, rules: Rules | None = None) -> Life:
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
    life: Life, seed: Seed | None = None, own_dice: bool = False, name: str | None = None,
    pronouns: str | None = None, details: bool = True,
) -> Game:  # fmt: skip
    # Dice that did not come from a game's seed count as the player's own.
    settings = life.play or Play(life.character.status != "serving", None, {}, [])
    draw = draw_for(life, settings, seed, own_dice)
    setup = Setup(
        rules=stored_rules(life.rules),
        seed=read_seed(fresh_seed(life) if seed is None else seed) if life.seed is None else life.seed,
        name=name or life.name,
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
    own, afresh = Draw(len(life.dice), own=True), Draw(len(life.dice), seed=fresh_seed(life))
    last = life.draws[-1] if life.draws else afresh
    if settings.own_dice and not last.own:
        last = own
    last_seed = last.seed or life.seed
    # A copy without secrets has lost the seed that it was played by.
    is_lost = last_seed is None and not last.own
    same_seed = seed is None or last_seed is None or str(seed) == str(last_seed)
    if life.character.status != "serving" and not is_lost:
        if not same_seed:
            raise must_keep("seed")
        if own_dice and not last.own:
            raise must_keep("dice mode")
        return last
    if own_dice:
        return last if last.own else own
    if life.play and same_seed and last.seed is None and not is_lost:
        return last
    if seed is not None and life.draws is None:
        raise MusterError("This save is too old to keep a second seed. Leave the seed out.", "seed")
    return afresh if seed is None else Draw(len(life.dice), seed=str(seed))
