"""`odds`: simulating many whole lives, never cut and relived ones, here or in other processes."""

from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from muster.analysis import plans
from muster.analysis.comparison import TranslatedWant, compare_reports, naming_the_side, read_alike
from muster.analysis.pool import Batch, batches_of, cores, run_in_pool
from muster.analysis.probability import Share
from muster.analysis.report import Counts, Report, summarise
from muster.analysis.training import Goal, Learned, chance_of, learn, stop_year, while_serving
from muster.arguments import Progress, read_progress, read_seed, read_upp, whole_number
from muster.engine import COMPILED, choices, tally
from muster.engine.outcome import upp_of
from muster.engine.tally import tally_groups
from muster.errors import MusterError
from muster.model.record import Seed
from muster.rules.rulebook import Choose, Rules, read_choose, rules_or_default
from muster.spelling import one_of
from muster.wants.want import Want

Tallies = list[dict[tuple[str | int, int], int]]


class Simulation(NamedTuple):
    """Plain data, since compiled objects cannot be sent to another process. `side` is a place in `sides`."""

    sides: list[Rules]
    side: int
    want: str | None
    among: str | None
    seed: str
    upp: list[int]
    fixed: dict[str, list[str]]
    split: int
    learned: Learned | None = None

    @property
    def rules(self) -> Rules:
        return self.sides[self.side]

    def read(self, text: str | None, field: str) -> Want:
        return read_alike(text, self.sides, field)[self.side]


class Simulator:
    """If either the want or `among` is for a serving soldier, every life stops in that one's year."""

    def __init__(self, job: Simulation) -> None:
        self.job = job
        want, among = job.read(job.want, "want"), job.read(job.among, "among")
        stop_at = stop_year(among, "among") if among.serving else stop_year(want)
        if among.serving and want.text:
            want = job.read(while_serving(want), "want")
        elif want.serving and among.text:
            among = job.read(while_serving(among), "among")
        self.goal = Goal(want, job.rules, job.upp, job.fixed, stop_at)
        self.among = among if among.text else None
        self.career = self.goal.career(job.seed, job.learned.strategy(self.goal) if job.learned else None)

    def run(self, batch: Batch) -> Tallies:
        among = self.among.bounds if self.among else []
        tallies = tally_groups(self.career, self.goal.want.bounds, among, *batch, self.job.split)
        return [tally.counts() for tally in tallies]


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
        want: Count the recruits who meet this, such as "O3+, decorated". With no status, it means a veteran.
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
    compared_rules = (
        [rules_or_default(rules)] if vs is None else [rules_or_default(rules), rules_or_default(vs, "vs")]
    )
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
        return compare_reports(first, others[0], *compared_rules) if others else first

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
            unknown=[
                text for each in (want, among) if isinstance(each, TranslatedWant) for text in each.unknown
            ],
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
