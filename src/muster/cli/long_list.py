"""Rolling a long list to JSON lines on every core. The bytes are those that one process would write."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from typing import NamedTuple

from muster.cli.effort import Effort
from muster.cli.output import Output
from muster.lives.rolling import Asked, People
from muster.rulebook.rules import Rules
from muster.saves.document import json_lines
from muster.simulation.pool import Batch, batches_of, cores, run_in_pool
from muster.wants.want import Want

# About 2 MB of lines.
BATCH = 100
# One process writes them all, and cannot keep up with more.
MOST_JOBS = 8


class Lines(NamedTuple):
    text: bytes
    effort: Effort


class LineMaker:
    def __init__(self, want: str | None, rules: Rules, asked: Asked) -> None:
        self.people = People(Want(want, rules), asked)
        self.reached = 0

    def run(self, batch: Batch) -> Lines:
        self.people.skip(batch.first - self.reached)
        self.reached = batch.first + batch.lives
        effort = Effort()
        return Lines(b"".join(json_lines(map(effort.add, islice(self.people.lives, batch.lives)))), effort)


def write_on_every_core(
    output: Output, want: str | None, rules: Rules, asked: Asked, count: int, effort: Effort
) -> None:
    def texts() -> Iterator[bytes]:
        for lines in results:
            effort.include(lines.effort)
            yield lines.text

    make_worker = partial(LineMaker, want, rules, asked)
    with closing(run_in_pool(make_worker, batches_of(count, BATCH), min(cores(), MOST_JOBS))) as results:
        output.write(texts())
