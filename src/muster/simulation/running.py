"""The odds of anything: whole lives only, never cut and relived ones."""

import os
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing

from muster.engine import COMPILED
from muster.engine.bulk import tally
from muster.engine.sheet import choices
from muster.errors import MusterError
from muster.lives.arguments import Choose, read_choose, read_seed, read_upp
from muster.records.base import Seed
from muster.rulebook.rules import Rules, in_force
from muster.simulation.batches import Job, Simulator, run_in_pool
from muster.simulation.report import Counts, Report, summarise
from muster.text.matching import one_of
from muster.text.numbers import whole_number
from muster.wants.want import Want

LIVES = 100_000
MOST_LIVES = 2_000_000_000
# About a twentieth of a second, so that Ctrl-C is prompt.
BATCH = 25_000 if COMPILED else 1_000
# Fewer batches than this for each process do not repay starting it.
BATCHES_PER_JOB = 4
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
    by: str | None = None,
    vs: Rules | None = None,
    rules: Rules | None = None,
    progress: Callable[[int], None] | None = None,
) -> Report:
    """Live many recruits' lives and report on them. `jobs=None` uses every core that the job can gain from."""
    whole_number(lives, 1, MOST_LIVES, "The number of lives", "lives")
    if jobs is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        # Windows allows no more than 61 workers.
        jobs = max(1, min(cores, 61, lives // (BATCH * BATCHES_PER_JOB)))
    whole_number(jobs, 1, 61, "The number of jobs", "jobs")
    split = tally.UNSPLIT if by is None else SPLITS[one_of(by, SPLITS, "split", "by")]
    seed = read_seed(seed)
    sides = [Run(in_force(rules), want, seed, upp, choose, aim, split)]
    if vs is not None:
        sides.append(Run(in_force(vs), want, seed, upp, choose, aim, split))

    def report() -> Report:
        first, *others = [side.report() for side in sides]
        return first.against(others[0]) if others else first

    # The sides take turns, so that an interrupted comparison has lives of both.
    runs = [side.batches(lives, jobs) for side in sides]
    try:
        with closing(runs[0]), closing(runs[-1]):
            for _ in zip(*runs, strict=True):
                if progress:
                    progress(sides[0].done)
    except KeyboardInterrupt:
        raise Interrupted(report()) from None
    return report()


class Run:
    """The lives under one set of rules."""

    def __init__(
        self,
        rules: Rules,
        want: str | None,
        seed: Seed,
        upp: str | None,
        choose: Choose | None,
        aim: bool,
        split: int,
    ) -> None:
        self.want = Want(want, rules)
        first, last = self.want.stops()
        if first != last:
            raise MusterError(
                'The odds of a serving soldier need the year to stop in, as in "serving, years = 8".', "want"
            )
        if aim and not self.want.text:
            raise MusterError("There is nothing to aim for: give a want too.", "want")
        self.rules = rules
        self.seed = seed
        self.upp = upp
        self.job = Job(
            rules.house,
            self.want.text,
            str(seed),
            read_upp(upp),
            read_choose(choose, rules.tables),
            aim,
            split,
        )
        self.groups: list[Counts] = []
        self.done = 0

    def batches(self, lives: int, jobs: int) -> Generator[None, None, None]:
        batches = ((first, min(BATCH, lives - first)) for first in range(0, lives, BATCH))
        if jobs > 1 and lives > BATCH:
            results = run_in_pool(self.job, batches, min(jobs, -(-lives // BATCH)))
        else:
            simulator = Simulator(self.job, self.rules)
            results = (simulator.run(batch) for batch in batches)
        with closing(results):
            for tallies in results:
                so_far = self.groups or [Counter() for _ in tallies]
                # One assignment, so that Ctrl-C cannot leave a batch half counted.
                self.groups = [old + Counter(new) for old, new in zip(so_far, tallies, strict=True)]
                self.done = min(lives, self.done + BATCH)
                yield

    def report(self) -> Report:
        tables = self.rules.tables
        names = {
            tally.UNSPLIT: [],
            tally.BY_BRANCH: [*(branch.name for branch in tables.branches), "Never served"],
            tally.BY_PATH: tables.choices[choices.PATH].titles,
        }[self.job.split]
        parts = {
            name: summarise(group, self.rules, self.want.text)
            for name, group in zip(names, self.groups, strict=False)
            if group
        }
        whole = summarise(sum(self.groups, Counter()), self.rules, self.want.text)
        return whole.replace(seed=self.seed, policy=self.policy(), rules=self.rules.house, by=parts)

    def policy(self) -> str:
        steers = self.job.aim and self.want.goals
        parts = ["the autopilot, steering for the want" if steers else "the plain autopilot"]
        parts += [f"{kind} fixed as {', then '.join(options)}" for kind, options in self.job.fixed.items()]
        return "; ".join(parts + ([f"UPP {self.upp.strip().upper()}"] if self.upp else []))
