"""Living a game's life past its question: for advice, for the autopilot, and to see what throw is coming."""

from muster.engine.career import Career
from muster.engine.chance.dice import Dice
from muster.engine.choosing.chooser import Chooser
from muster.lives.orders import instructions
from muster.lives.recording import listed_career
from muster.planning.goal import Goal
from muster.planning.training import learn
from muster.playing.advice import SEED, Option, advise
from muster.playing.places import end_of, steps_from
from muster.playing.questions import choice_of
from muster.playing.setup import Setup
from muster.progress import Progress
from muster.records.events import Event
from muster.records.life import Life, Question
from muster.wants.want import Want


class Ahead:
    """The advice and the autopilot share this one way of playing, so the advice is true of the autopilot."""

    def __init__(self, setup: Setup, goal: Goal | None, standing: dict[str, str], progress: Progress) -> None:
        self.setup = setup
        self.want = goal.want if goal else Want(None, setup.rules)
        self.progress = progress
        self.strategy = learn(goal, progress).strategy(goal) if goal else None
        # A soldier who is to be stopped while serving stays in.
        answers = standing if setup.years is None else {"reenlist": "yes"} | standing
        self.fixed = {kind: [option] for kind, option in answers.items()}

    def career(self, dice_seed: str, choice_seed: str) -> Career:
        return self.setup.career(Dice(dice_seed), Chooser(choice_seed, self.fixed, self.strategy))

    def autopilot(self, life: Life) -> Life:
        # It starts afresh at each place, or it would open every term with the same picks.
        career = self.career(self.setup.dice_seed, f"{self.setup.dice_seed} {len(life.choices)}")
        return self.setup.live(career, life.dice, life.choices)

    def advice(self, options: list[Option], life: Life, waiting: Career) -> list[Option]:
        career = self.career(SEED, SEED)
        # A life may end before a later order, which is no fault in a simulated one.
        orders = [each for each in life.orders if each.year is None or each.year <= life.character.years]
        career.orders = instructions(orders, self.setup.rules)
        if self.strategy and life.question:
            choice = choice_of(waiting, life.question.kind)
            offered = sum(1 << choice.places[each.option] for each in options)
            kept = choice.named(self.strategy.narrow(waiting, choice, offered))
            options = [each.replace(planned=kept == [each.option]) for each in options]
        return advise(options, life, career, self.want, self.progress)


def coming_throw(setup: Setup, life: Life, question: Question) -> Event:
    """The throw that waits for dice, as it would be logged. Its target and DMs do not depend on the faces."""
    career = listed_career(setup.rules, setup.upp, setup.years)
    thrown = setup.live(career, life.dice + [1] * question.count, life.choices)
    _, event = next(steps_from(end_of(life), thrown.log))
    return event
