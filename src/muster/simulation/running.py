"""The odds of anything: whole lives only, never cut and relived ones."""

from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial

from muster.chances import Share
from muster.engine import COMPILED
from muster.engine.bulk import tally
from muster.engine.outcome import upp_of
from muster.engine.sheet import choices
from muster.errors import MusterError
from muster.lives.arguments import Choose, read_choose, read_seed, read_upp
from muster.planning import plans
from muster.planning.goal import chance_of
from muster.planning.training import learn
from muster.progress import Progress, read_progress
from muster.records.base import Seed
from muster.rulebook.rules import Rules, in_force
from muster.simulation.batches import Simulation, Simulator
from muster.simulation.comparing import compared
from muster.simulation.pool import batches_of, cores, run_in_pool
from muster.simulation.reading_alike import Borrowed, naming_the_side
from muster.simulation.report import Report
from muster.simulation.summarising import Counts, summarise
from muster.text.matching import one_of
from muster.text.numbers import whole_number

LIVES = 100_000
MOST_LIVES = 2_000_000_000
# About a twentieth of a second, so that Ctrl-C is prompt.
BATCH = 25_000 if COMPILED else 1_000
# Fewer batches than this for each process do not repay starting it.
BATCHES_PER_JOB = 4
# Windows allows no more workers than this.
MOST_JOBS = 61
SPLITS = {"branch": tally.BY_BRANCH, "path": tally.BY_PATH}


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. `report` covers the lives that were done."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report


def odds(
    want: str | None = None,
    *,
    lives: int = LIVES,
    seed: Seed | None = None,
    jobs: int | None = 1,
    upp: str | None = None,
    choose: Choose | None = None,
    aim: bool = False,
    among: str | None = None,
    by: str | None = None,
    vs: Rules | None = None,
    rules: Rules | None = None,
    progress: Callable[[int], None] | None = None,
    planning: Progress | None = None,
) -> Report:
    """Simulate many recruits' lives, and report what became of them.

    Args:
        want: Count the recruits who meet this, such as "Guards, O3+". With no status, it means a veteran.
        lives: How many recruits to simulate.
        seed: Any number or word. One seed gives one report, however many jobs. A fresh one by default.
        jobs: How many processes to use. None uses every core that the work can gain from.
        upp: Start every recruit from these characteristics, such as "7A6894".
        choose: Choices to fix, as in `{"branch": ["cavalry"]}`.
        aim: Play by the plan for the want, and not by the plain autopilot. The report has the plan.
        among: Another want. The whole report then counts only the recruits who meet it.
        by: "branch" or "path", to split the report by first branch or by school.
        vs: Other rules, to simulate the same recruits under and compare.
        rules: What `load_rules` returns. The built-in rules by default.
        progress: Called often with the number of lives done. Raise in it to stop.
        planning: With `aim`, called while the plan is made, with the work done and its total.

    Returns:
        The report.

    Raises:
        MusterError: A want cannot be read, the two sets of rules read it differently, or another
            argument is not allowed.
        KeyboardInterrupt: After Ctrl-C. Once lives have begun, its `report` covers those that were done.
    """
    whole_number(lives, 1, MOST_LIVES, "The number of lives", "lives")
    jobs = whole_number(jobs_for(lives) if jobs is None else jobs, 1, MOST_JOBS, "The number of jobs", "jobs")
    split = tally.UNSPLIT if by is None else SPLITS[one_of(by, SPLITS, "split", "by")]
    seed, progress, planning = read_seed(seed), read_progress(progress), read_progress(planning, "planning")
    compared_rules = [in_force(rules)] if vs is None else [in_force(rules), in_force(vs, "vs")]
    sides = []
    for place, each in enumerate(compared_rules):
        with naming_the_side(place, compared_rules, "choose"):
            fixed = read_choose(choose, each.tables)
        job = Simulation(compared_rules, place, want, among, str(seed), read_upp(upp), fixed, split)
        sides.append(Side(job, seed))
    if aim:
        for side in sides:
            side.aim(lives, planning)

    def report() -> Report:
        first, *others = [side.report() for side in sides]
        return compared(first, others[0], *compared_rules) if others else first

    # The sides take turns, so that an interrupted comparison has lives of both.
    runs = [side.batches(lives, jobs) for side in sides]
    try:
        with closing(runs[0]), closing(runs[-1]):
            for _ in zip(*runs, strict=True):
                progress(sides[0].done)
    except KeyboardInterrupt:
        raise Interrupted(report()) from None
    return report()


def jobs_for(lives: int) -> int:
    return max(1, min(cores(), MOST_JOBS, lives // (BATCH * BATCHES_PER_JOB)))


class Side:
    """The lives under one set of rules."""

    def __init__(self, job: Simulation, seed: Seed) -> None:
        self.simulator = Simulator(job)
        self.seed = seed
        self.groups: list[Counts] = []
        self.done = 0
        self.plan: plans.Plan | None = None

    def aim(self, lives: int, progress: Progress) -> None:
        goal = self.simulator.goal
        if not goal.want.text:
            raise MusterError("There is nothing to aim for: give a want too.", "want")
        self.plan = plans.plan_for(goal, self.seed, min(lives, plans.LIVES), progress)
        self.simulator = Simulator(self.simulator.job._replace(learned=learn(goal, read_progress(None))))

    def batches(self, lives: int, jobs: int) -> Generator[None, None, None]:
        batches = batches_of(lives, BATCH)
        if jobs > 1 and lives > BATCH:
            results = run_in_pool(
                partial(Simulator, self.simulator.job), batches, min(jobs, -(-lives // BATCH))
            )
        else:
            results = (self.simulator.run(batch) for batch in batches)
        with closing(results):
            for tallies in results:
                so_far = self.groups or [Counter() for _ in tallies]
                groups = [old + Counter(new) for old, new in zip(so_far, tallies, strict=True)]
                # One assignment, so that Ctrl-C cannot leave a batch half counted.
                self.groups, self.done = groups, min(lives, self.done + BATCH)
                yield

    def report(self) -> Report:
        job, want, among = self.simulator.job, self.simulator.goal.want, self.simulator.among
        tables = job.rules.tables
        names = {
            tally.UNSPLIT: [],
            tally.BY_BRANCH: [*(branch.name for branch in tables.branches), "Never served"],
            tally.BY_PATH: tables.choices[choices.PATH].titles,
        }[job.split]
        whole = summarise(sum(self.groups, Counter()), want)
        return whole.replace(
            among=chance_of(among, Share(whole.lives, self.done)) if among else None,
            simulated=self.done if among else None,
            unknown=[text for each in (want, among) if isinstance(each, Borrowed) for text in each.unknown],
            seed=self.seed,
            policy=policy_of(job),
            plan=self.plan,
            rules=job.rules.house,
            options=job.rules.options,
            by={
                name: summarise(group, want) for name, group in zip(names, self.groups, strict=False) if group
            },
        )


def policy_of(job: Simulation) -> str:
    parts = ["the plan, steering for the want" if job.learned else "the plain autopilot"]
    parts += [f"{kind} fixed as {', then '.join(options)}" for kind, options in job.fixed.items()]
    return "; ".join([*parts, f"UPP {upp_of(job.upp)}"] if job.upp else parts)
