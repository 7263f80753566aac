"""Living and counting one batch of lives, here or in another process."""

from typing import NamedTuple

from muster.engine.bulk.tally import tally_groups
from muster.planning.goal import Goal, stop_year, while_serving
from muster.planning.training import Learned
from muster.rulebook.rules import Rules
from muster.simulation.pool import Batch
from muster.simulation.reading_alike import read_alike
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
        self.goal = Goal(want, job.upp, job.fixed, stop_at)
        self.among = among if among.text else None
        self.career = self.goal.career(job.seed, job.learned.strategy(self.goal) if job.learned else None)

    def run(self, batch: Batch) -> Tallies:
        among = self.among.bounds if self.among else []
        tallies = tally_groups(self.career, self.goal.want.bounds, among, *batch, self.job.split)
        return [tally.counts() for tally in tallies]
