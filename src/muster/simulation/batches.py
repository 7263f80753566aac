"""Living batches of lives, here or in a pool of processes. A life's dice depend only on its number."""

import os
import signal
from collections import deque
from collections.abc import Generator, Iterable
from typing import Any, NamedTuple

from muster.engine.bulk.tally import tally_lives
from muster.engine.career import Career
from muster.engine.chance.dice import Dice
from muster.engine.choosing.chooser import Chooser
from muster.rulebook.rules import Rules, stored_rules
from muster.wants.want import Want

Batch = tuple[int, int]
Tallies = list[dict[tuple[str | int, int], int]]


class Job(NamedTuple):
    """Plain data, since compiled objects cannot be sent to another process."""

    house: dict[str, Any]
    want: str
    seed: str
    upp: list[int]
    fixed: dict[str, list[str]]
    aim: bool
    split: int


class Simulator:
    def __init__(self, job: Job, rules: Rules) -> None:
        self.split = job.split
        self.want = Want(job.want, rules)
        chooser = Chooser(job.seed, job.fixed, self.want.aim() if job.aim else None)
        self.career = Career(rules.tables, Dice(job.seed), chooser, job.upp)
        self.career.stop_at = self.want.stops()[0]

    def run(self, batch: Batch) -> Tallies:
        return [tally.counts() for tally in tally_lives(self.career, self.want.bounds, *batch, self.split)]


workers_own: list[Simulator] = []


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
    workers_own.append(Simulator(job, stored_rules(job.house)))


def run_in_worker(batch: Batch) -> Tallies:
    return workers_own[0].run(batch)


def run_in_pool(job: Job, batches: Iterable[Batch], jobs: int) -> Generator[Tallies, None, None]:
    """Results in order, with few batches in flight so that memory stays flat."""
    from concurrent.futures import Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=start_worker, initargs=(job,))
    waiting: deque[Future[Tallies]] = deque()
    try:
        for batch in batches:
            waiting.append(pool.submit(run_in_worker, batch))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
