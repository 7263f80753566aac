"""`odds`: simulating many whole lives, never cut and relived ones, here or in other processes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from functools import cached_property, partial
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from muster.analysis import plans
from muster.analysis.comparison import TranslatedWant, compare_reports, naming_the_side, read_alike
from muster.analysis.pool import Batch, batches_of, cores, run_in_pool
from muster.analysis.probability import Counts, Share
from muster.analysis.report import Report, summarise
from muster.analysis.training import Goal, Learned, chance_of, learn, stop_year, while_serving
from muster.arguments import Progress, no_progress, read_progress, read_seed, read_upp, whole_number
from muster.engine import COMPILED, choices, tally
from muster.engine.career import Career
from muster.engine.outcome import upp_of
from muster.errors import MusterError
from muster.model.record import Seed
from muster.rules.rulebook import Choose, Rules, read_choose, rules_or_default
from muster.spelling import one_of
from muster.wants.want import Want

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
    if jobs is None:
        jobs = max(1, min(cores(), MOST_JOBS, lives // (BATCH * BATCHES_PER_JOB)))
    whole_number(jobs, 1, MOST_JOBS, "The number of jobs", "jobs")
    split = tally.UNSPLIT if by is None else SPLITS[one_of(by, SPLITS, "split", "by")]
    seed, progress, planning = read_seed(seed), read_progress(progress), read_progress(planning, "planning")
    compared = [rules_or_default(rules), *([] if vs is None else [rules_or_default(vs, "vs")])]
    sides = []
    for place, each in enumerate(compared):
        with naming_the_side(place, compared, "choose"):
            fixed = read_choose(choose, each.tables)
        sides.append(Side(Simulation(compared, place, want, among, seed, read_upp(upp), fixed, split)))
    if aim:
        for side in sides:
            side.aim(lives, planning)

    # The sides take turns, so that an interrupted comparison has lives of both.
    runs = [side.batches(lives, jobs) for side in sides]
    try:
        with closing(runs[0]), closing(runs[-1]):
            for _ in zip(*runs, strict=True):
                progress(sides[0].done)
    except KeyboardInterrupt:
        raise Interrupted(report_on(*sides)) from None
    return report_on(*sides)


def report_on(side: Side, other: Side | None = None) -> Report:
    return compare_reports(side.report(), other.report(), side.goal, other.goal) if other else side.report()


class Simulation(NamedTuple):
    """Plain data, since compiled objects cannot be sent to another process. `side` is a place in `sides`."""

    sides: list[Rules]
    side: int
    want: str | None
    among: str | None
    seed: Seed
    upp: list[int]
    fixed: dict[str, list[str]]
    split: int
    learned: Learned | None = None


class Side:
    """The lives under one set of rules. Each worker process makes its own, and only calls `run`."""

    def __init__(self, job: Simulation) -> None:
        def read(text: str | None, field: str) -> Want:
            return read_alike(text, job.sides, field)[job.side]

        want, among = read(job.want, "want"), read(job.among, "among")
        # If either is for a serving soldier, every life stops in that one's year.
        stop_at = stop_year(among, "among") if among.serving else stop_year(want)
        if among.serving and want.text:
            want = read(while_serving(want), "want")
        elif want.serving and among.text:
            among = read(while_serving(among), "among")
        self.job = job
        self.goal = Goal(want, job.sides[job.side], job.upp, job.fixed, stop_at)
        self.among = among if among.text else None
        self.plan: plans.Plan | None = None
        self.groups: list[Counts] = []
        self.done = 0

    def aim(self, lives: int, progress: Progress) -> None:
        if not self.goal.want.text:
            raise MusterError("There is nothing to aim for: give a want too.", "want")
        self.plan = plans.plan_for(self.goal, self.job.seed, min(lives, plans.LIVES), progress)
        self.job = self.job._replace(learned=learn(self.goal, no_progress))

    @cached_property
    def career(self) -> Career:
        learned = self.job.learned
        return self.goal.career(str(self.job.seed), learned.strategy(self.goal) if learned else None)

    def run(self, batch: Batch) -> list[Counts]:
        among = self.among.bounds if self.among else []
        tallies = tally.tally_groups(self.career, self.goal.want.bounds, among, *batch, self.job.split)
        return [Counter(each.counts()) for each in tallies]

    def batches(self, lives: int, jobs: int) -> Generator[None, None, None]:
        batches, jobs = batches_of(lives, BATCH), min(jobs, ceil(lives / BATCH))
        if jobs > 1:
            results = run_in_pool(partial(Side, self.job), batches, jobs)
        else:
            results = (self.run(batch) for batch in batches)
        with closing(results):
            for groups in results:
                totals = [old + new for old, new in zip_longest(self.groups, groups, fillvalue=Counts())]
                # One assignment, so that Ctrl-C cannot leave a batch half counted.
                self.groups, self.done = totals, min(lives, self.done + BATCH)
                yield

    def report(self) -> Report:
        job, rules, want, among = self.job, self.goal.rules, self.goal.want, self.among
        names = {
            tally.UNSPLIT: [],
            tally.BY_BRANCH: [*(branch.name for branch in rules.tables.branches), "Never served"],
            tally.BY_PATH: rules.tables.choices[choices.PATH].titles,
        }[job.split]
        parts = zip(names, self.groups, strict=False)
        translated = [each for each in (want, among) if isinstance(each, TranslatedWant)]
        policy = ["the plan, steering for the want" if job.learned else "the plain autopilot"]
        policy += [f"{kind} fixed as {', then '.join(options)}" for kind, options in job.fixed.items()]
        policy += [f"UPP {upp_of(job.upp)}"] if job.upp else []
        whole = summarise(sum(self.groups, Counts()), want)
        return whole.replace(
            among=chance_of(among, Share(whole.lives, self.done)) if among else None,
            simulated=self.done if among else None,
            unknown=[text for each in translated for text in each.unknown],
            seed=job.seed,
            policy="; ".join(policy),
            plan=self.plan,
            rules=rules.house,
            options=rules.options,
            by={name: summarise(group, want) for name, group in parts if group},
        )
