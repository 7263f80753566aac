"""Sharing work among processes: batches of lives, or the parts of a PDF. The result is the same as from one."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol, TypeVar

Task = TypeVar("Task", contravariant=True)
Result = TypeVar("Result", covariant=True)


class Batch(NamedTuple):
    first: int
    lives: int


class Worker(Protocol[Task, Result]):
    def run(self, task: Task, /) -> Result: ...


# In a worker process, the one worker that runs all of its batches, in order.
workers: list[Worker[Any, Any]] = []


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batches_of(lives: int, size: int) -> Iterator[Batch]:
    return (Batch(first, min(size, lives - first)) for first in range(0, lives, size))


def in_flight(jobs: int) -> int:
    """The most batches that have been handed out, and whose results have not been used."""
    return 2 * jobs + 1


def start_worker(make_worker: Callable[[], Worker[Any, Any]]) -> None:
    import multiprocessing
    import threading

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    # Ctrl-C is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
    workers.append(make_worker())


def run_in_worker(batch: object) -> Any:
    return workers[0].run(batch)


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


def run_in_pool(
    make_worker: Callable[[], Worker[Task, Result]],
    batches: Iterable[Task],
    jobs: int,
    start_method: str | None = None,
) -> Generator[Result, None, None]:
    """Results in order, with few batches in flight so that memory stays flat."""
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(
        jobs, get_context(start_method), initializer=start_worker, initargs=(make_worker,)
    )
    waiting: deque[Future[Result]] = deque()
    try:
        for batch in batches:
            with ctrl_c_held():
                waiting.append(pool.submit(run_in_worker, batch))
            if len(waiting) == in_flight(jobs):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        # A second Ctrl-C in the middle of this would leave the workers waiting for ever.
        with ctrl_c_held():
            pool.shutdown(cancel_futures=True)
