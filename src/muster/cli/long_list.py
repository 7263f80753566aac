"""Rolling a long list: on every core, with the bytes that one process would write."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from multiprocessing.sharedctypes import RawArray
from typing import NamedTuple, Protocol

from muster.analysis.pool import Batch, batches_of, cores, in_flight, run_in_pool
from muster.cli.output import Effort, Output
from muster.model.member import Member
from muster.render.job import Layout, format_named

BATCHES_IN_THE_SHORTEST = 50
# One process writes them all, and cannot keep up with more.
MOST_JOBS = 8
TRAY_BYTES = 2_000_000


class People(Protocol):
    def __iter__(self) -> Iterator[Member]: ...

    def skip(self, people: int) -> None: ...


class LongList(NamedTuple):
    """What to roll and how to print it, in a form that another process can be sent."""

    people: Callable[[], People]
    format: str
    layout: Layout


class Trays:
    """Memory that the processes share, with a tray for each batch in flight. A pipe takes four times as long."""

    def __init__(self, jobs: int) -> None:
        self.count = in_flight(jobs)
        self.memory = RawArray("B", self.count * TRAY_BYTES)

    def tray(self, batch: int) -> memoryview:
        start = batch % self.count * TRAY_BYTES
        return memoryview(self.memory).cast("B")[start : start + TRAY_BYTES]


class Printed(NamedTuple):
    """A batch's text is the first `length` bytes of its tray, and then `rest`."""

    length: int
    rest: bytes
    effort: Effort


class Printer:
    def __init__(self, wanted: LongList, size: int, trays: Trays) -> None:
        self.people = wanted.people()
        self.format = format_named(wanted.format)
        self.layout = wanted.layout
        self.size = size
        self.trays = trays
        self.reached = 0

    def run(self, batch: Batch) -> Printed:
        self.people.skip(batch.first - self.reached)
        self.reached = batch.first + batch.lives
        effort = Effort()
        people = list(map(effort.add, islice(self.people, batch.lives)))
        tray, length, rest = self.trays.tray(batch.first // self.size), 0, bytearray()
        for piece in self.format.render(people, self.layout._replace(continues=batch.first > 0)):
            if rest or length + len(piece) > TRAY_BYTES:
                rest += piece
            else:
                tray[length : length + len(piece)] = piece
                length += len(piece)
        return Printed(length, bytes(rest), effort)


def on_every_core(wanted: LongList, count: int, effort: Effort) -> Generator[bytes, None, None]:
    size = (format_named(wanted.format).long_list or count) // BATCHES_IN_THE_SHORTEST
    jobs = min(cores(), MOST_JOBS)
    trays = Trays(jobs)
    with closing(run_in_pool(partial(Printer, wanted, size, trays), batches_of(count, size), jobs)) as parts:
        for number, part in enumerate(parts):
            effort.include(part.effort)
            yield bytes(trays.tray(number)[: part.length]) + part.rest


def write_long_list(
    people: Callable[[], People],
    count: int,
    output: Output,
    layout: Layout,
    effort: Effort,
    has_secrets: bool,
) -> None:
    wanted = LongList(people, output.format, output.dressed(layout))
    with closing(on_every_core(wanted, count, effort)) as parts:
        output.write(parts)
    if has_secrets:
        output.note_secrets(wanted.layout)
