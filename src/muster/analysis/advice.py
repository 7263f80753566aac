"""The outlook from here under each option, by living the rest of the life many times."""

from muster.analysis.probability import Chance, Counts, Share, shares_differ
from muster.analysis.report import summarise
from muster.arguments import Progress
from muster.engine import COMPILED
from muster.engine.career import Career
from muster.engine.learner import YEARS_BESIDE_SERVICE
from muster.engine.tally import tally_lives
from muster.model.life import Life
from muster.model.record import Data
from muster.wants.want import Want

BATCH = 500 if COMPILED else 50
FIRST_BATCHES = 2
# With no goal there is nothing to tell apart, and more lives than this would not change the figures shown.
BATCHES_WITHOUT_A_GOAL = 4
# In service years.
MOST_WORK = 140_000 if COMPILED else 8_000
# Comparing after every batch gives luck more tries, so the test is as strict as for this many comparisons.
LOOKS = 4
# No player can type this seed, so advice never sees the dice still to come.
SEED = "\0advice"


class Outlook(Data):
    """What became of simulated lives that took one option.

    Attributes:
        lives: How many there were. Every chance is out of these.
        came_home: The chance of serving and coming home. With `serving`, `turned_away` and `killed`, it makes 1.
        serving: The chance of still serving when play stops, if it has a year to stop in.
        turned_away: The chance of never serving, whether refused or expelled.
        killed: The chance of dying in service.
        alive: The chance of not being killed, which counts those who were turned away.
        officer: The chance of living, and as an officer.
        skill_levels: With `cash`, the mean for those who serve and live.
        goal: The chance of meeting the goal, if there is one.
    """

    lives: int
    came_home: float
    serving: float
    turned_away: float
    killed: float
    alive: float
    officer: float
    skill_levels: float
    cash: float
    goal: Chance | None


class Option(Data):
    """One answer to the question that a game is waiting at.

    Attributes:
        option: Its name, as `Game.answer` takes it. `title` is the same for people.
        meaning: What it would mean for this soldier, in words.
        throw: The throw that it leads to, if any, and `chance` the exact chance of making that.
        outlook: What came of it in simulated lives. Only `Game.advice` fills in this and what follows.
        best: Whether it leads every other option towards the goal, beyond noise.
        close: Whether it is one of several leaders that could not be told apart.
        planned: Whether the plan for the goal takes it, and no other.
    """

    option: str
    title: str
    meaning: str
    throw: str | None
    chance: float | None
    outlook: Outlook | None = None
    best: bool = False
    close: bool = False
    planned: bool = False


class Future:
    """The lives that go on from one option."""

    def __init__(self, option: Option) -> None:
        self.option = option
        self.counts = Counts()
        self.lives = 0
        self.last_work = 0

    @property
    def share(self) -> Share:
        return Share(self.counts["hits", 0], self.lives)

    def live_more(self, career: Career, life: Life, want: Want) -> None:
        career.follow(life.dice, [*life.choices, self.option.option], False, False)
        tally = tally_lives(career, want.bounds, self.lives, BATCH)
        self.counts.update(tally.counts())
        self.lives += BATCH
        self.last_work = tally.years + YEARS_BESIDE_SERVICE * BATCH

    def outlook(self, want: Want) -> Outlook:
        report = summarise(self.counts, want)
        chances = {status: count / self.lives for status, count in report.status.items()}
        return Outlook(
            lives=self.lives,
            came_home=chances["veteran"],
            serving=chances["serving"],
            turned_away=chances["civilian"],
            killed=chances["dead"],
            alive=1 - chances["dead"],
            officer=report.officers / self.lives,
            skill_levels=report.averages["skill_levels"],
            cash=report.averages["cash"],
            goal=report.want,
        )


def advise(options: list[Option], life: Life, career: Career, want: Want, progress: Progress) -> list[Option]:
    """After the first lives, the rest go only to the options that may yet be best for the goal."""
    futures = leaders = [Future(option) for option in options]
    work = batches = 0
    while True:
        for future in leaders:
            progress(min(work, MOST_WORK - 1), MOST_WORK)
            future.live_more(career, life, want)
            work += future.last_work
        batches += 1
        if batches < FIRST_BATCHES:
            continue
        if want.text:
            leaders = leaders_of(leaders, LOOKS * (len(options) - 1))
            is_settled = len(leaders) == 1 or all(future.share.ratio == 1 for future in leaders)
        else:
            is_settled = batches == BATCHES_WITHOUT_A_GOAL
        if is_settled or work + sum(future.last_work for future in leaders) > MOST_WORK:
            break
    progress(MOST_WORK, MOST_WORK)
    leading = leaders if want.text else []
    return [
        future.option.replace(
            outlook=future.outlook(want),
            best=leading == [future],
            close=len(leading) > 1 and future in leading,
        )
        for future in futures
    ]


def leaders_of(futures: list[Future], comparisons: int) -> list[Future]:
    top = max(futures, key=lambda future: future.share.ratio)
    return [future for future in futures if not shares_differ(top.share, future.share, comparisons)]
