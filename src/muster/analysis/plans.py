"""A plan: the strategy for a goal in words, with its chance."""

from weakref import WeakKeyDictionary

from muster.analysis.plan_steps import steps_of
from muster.analysis.pool import batches_of
from muster.analysis.probability import Chance, Counts, Share
from muster.analysis.training import Goal, Learned, Training, chance_of, learn, stop_year, training_for
from muster.arguments import Progress, read_progress, read_seed, read_upp, whole_number
from muster.engine import COMPILED, facts
from muster.engine.learner import successes
from muster.engine.procedure.whole_life import live
from muster.engine.strategy import Decision, Watcher
from muster.engine.tally import tally_lives
from muster.errors import MusterError
from muster.model.record import Data, Seed
from muster.rules.rulebook import Choose, Rules, read_choose, rules_or_default
from muster.wants.want import Want

LIVES = 20_000
MOST_LIVES = 100_000_000
BATCH = 5_000 if COMPILED else 200
# The words come from these many lives as they fall, and from the successes among the next number.
WATCHED, SEARCHED = 600, 4_000
MOST_SUCCESSES = 100
WATCHING_SEED = "\0watching"
# The part of a progress bar, in 100, that training takes. Measuring takes the rest.
TRAINING_SHARE = 80


class Plan(Data):
    """The best way that was found to a goal.

    Attributes:
        want: The goal in plain words, without whatever `chance` has set aside.
        steps: What to do, as sentences. They are drawn from the choices that the plan was seen to make.
        chance: The share of recruits who reach the goal by this plan, in lives that it was not trained on.
        killed: The share of those same recruits who were killed.
        plain: With `plain_killed`, the same two figures under the plain autopilot.
        lives: How many recruits each figure is out of.
        seed: The seed of their dice. The plan itself is the same for every seed.
    """

    want: str
    steps: list[str]
    chance: Chance
    killed: float
    plain: Chance
    plain_killed: float
    lives: int
    seed: Seed

    def __repr__(self) -> str:
        return f"<Plan for {self.want!r}, {self.chance.chance:.2%}: {' '.join(self.steps)}>"


def plan(
    want: str,
    *,
    seed: Seed | None = None,
    upp: str | None = None,
    choose: Choose | None = None,
    lives: int = LIVES,
    rules: Rules | None = None,
    progress: Progress | None = None,
) -> Plan:
    """Find the best way to a goal. A new goal takes about two seconds to learn, and is then remembered.

    Args:
        want: The goal, such as "O3+, decorated". Unless it names a status, the recruit must come home.
        seed: For the lives that measure the plan. A fresh one by default.
        upp: Plan for these characteristics, such as "7A6894", and not for whatever the dice give.
        choose: Choices that the plan must keep, as in `{"branch": ["cavalry"]}`.
        lives: How many recruits to measure it on.
        rules: What `load_rules` returns. The built-in rules by default.
        progress: Called often with the work done and its total. Raise in it to stop.

    Returns:
        The plan's steps in words, its chance and risk of death, and those of the plain autopilot.

    Raises:
        MusterError: The want is empty or cannot be read, or another argument is not allowed.
    """
    rules = rules_or_default(rules)
    wanted = Want(want, rules)
    if not wanted.text:
        raise MusterError('A plan needs a goal, such as "pension" or "O3+, decorated".', "want")
    whole_number(lives, 1, MOST_LIVES, "The number of lives", "lives")
    goal = Goal(wanted, rules, read_upp(upp), read_choose(choose, rules.tables), stop_year(wanted))
    return plan_for(goal, read_seed(seed), lives, read_progress(progress))


def plan_for(goal: Goal, seed: Seed, lives: int, progress: Progress) -> Plan:
    learned = learn(goal, lambda done, total: progress(TRAINING_SHARE * done // total, 100))
    planned, plain = Counts(), Counts()
    trials = [
        (goal.career(str(seed), learned.strategy(goal)), planned),
        (goal.career(str(seed), None), plain),
    ]
    for batch in batches_of(lives, BATCH):
        progress(TRAINING_SHARE + (100 - TRAINING_SHARE) * batch.first // lives, 100)
        for career, counts in trials:
            counts.update(tally_lives(career, goal.want.bounds, *batch).counts())
    steps = steps_of(watch(goal, learned), goal, learned.matters)
    progress(100, 100)
    return Plan(
        want=goal.want.counted,
        steps=steps,
        chance=chance_of(goal.want, Share(planned["hits", 0], lives)),
        killed=planned["status", facts.DEAD] / lives,
        plain=chance_of(goal.want, Share(plain["hits", 0], lives)),
        plain_killed=plain["status", facts.DEAD] / lives,
        lives=lives,
        seed=seed,
    )


# Each is forgotten with its training.
usual_plans: WeakKeyDictionary[Training, Plan] = WeakKeyDictionary()


def usual_plan(goal: Goal, progress: Progress) -> Plan:
    """Measured once, on a fixed seed, for a game that shows its plan at every question."""
    training = training_for(goal)
    if training not in usual_plans:
        usual_plans[training] = plan_for(goal, 0, LIVES, progress)
    # Goals that are worded differently may share a training.
    usual = usual_plans[training]
    return usual.replace(
        want=goal.want.counted,
        chance=chance_of(goal.want, Share(usual.chance.hits, usual.lives)),
        plain=chance_of(goal.want, Share(usual.plain.hits, usual.lives)),
    )


def watch(goal: Goal, learned: Learned) -> list[Decision]:
    """The strategy's choices. Successes are sought out, since only they show the last steps to a rare goal."""
    strategy = learned.strategy(goal)
    found = successes(goal.career(WATCHING_SEED, strategy), goal.want.bounds, SEARCHED, MOST_SUCCESSES)
    watcher = Watcher(strategy)
    career = goal.career(WATCHING_SEED, watcher)
    for person in sorted({*range(WATCHED), *found}):
        live(career, person, 0)
    return watcher.decisions
