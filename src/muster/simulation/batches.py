"""Living batches of lives, here or in a pool of processes. A life's dice depend only on its number."""

import os
import signal
import sys
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from muster.engine.bulk.tally import tally_groups
from muster.planning.goal import Goal, stop_year, while_serving
from muster.planning.training import Learned
from muster.rulebook.rules import Rules
from muster.simulation.reading_alike import read_alike
from muster.wants.want import Want

Tallies = list[dict[tuple[str | int, int], int]]


class Batch(NamedTuple):
    first: int
    lives: int


class Job(NamedTuple):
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

    def __init__(self, job: Job) -> None:
        self.job = job
        want, among = job.read(job.want, "want"), job.read(job.among, "among")
        stop_at = stop_year(among, "among") if among.serving else stop_year(want)
        if among.serving and want.text:
            want = job.read(while_serving(want), "want")
        elif want.serving and among.text:
            among = job.read(while_serving(among), "among")
        self.goal = Goal(want, job.upp, job.fixed, stop_at)
        self.among = among if among.text else None
        self.career = self.goal.career(job.seed, job.learned.strategy(self.goal) if job.learned else None)

    def run(self, batch: Batch) -> Tallies:
        among = self.among.bounds if self.among else []
        tallies = tally_groups(self.career, self.goal.want.bounds, among, *batch, self.job.split)
        return [tally.counts() for tally in tallies]


# In a worker process, the one simulator that runs all of its batches.
worker_simulators: list[Simulator] = []


def start_worker(job: Job) -> None:
    import multiprocessing
    import threading

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    # Ctrl-C is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
    worker_simulators.append(Simulator(job))


def run_in_worker(batch: Batch) -> Tallies:
    return worker_simulators[0].run(batch)


@contextmanager
def ctrl_c_held() -> Iterator[None]:
    """A worker started meanwhile inherits the hold, so Ctrl-C cannot reach it before `start_worker` has run."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def run_in_pool(job: Job, batches: Iterable[Batch], jobs: int) -> Generator[Tallies, None, None]:
    """Results in order, with few batches in flight so that memory stays flat."""
    from concurrent.futures import Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=start_worker, initargs=(job,))
    waiting: deque[Future[Tallies]] = deque()
    try:
        for batch in batches:
            with ctrl_c_held():
                waiting.append(pool.submit(run_in_worker, batch))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
