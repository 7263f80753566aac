"""The search for a life that meets a want: whole lives first, then the closest life cut and relived."""

from typing import Final

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.bulk.distance import distance
from muster.engine.career import Career
from muster.engine.chance.stream import Stream
from muster.engine.rules.life import live
from muster.engine.sheet.rolls import Bound

FIRST_PATIENCE: Final = 150
MOST_PATIENCE: Final = 6000


class Path:
    """The dice and choices of one life."""

    def __init__(
        self, dice: list[int], choices: list[str], places: list[int], stop_at: i64, gap: i64
    ) -> None:
        self.dice = dice
        self.choices = choices
        self.places = places
        self.stop_at = stop_at
        self.gap = gap


def no_path() -> Path:
    return Path([], [], [], -1, facts.UNBOUNDED)


class Finder:
    """A serving soldier stops after `first_stop` to `last_stop` years; both are -1 for a whole life."""

    def __init__(
        self,
        career: Career,
        conditions: list[Bound],
        seed: str,
        first_stop: i64,
        last_stop: i64,
        whole_lives: i64,
    ) -> None:
        self.career = career
        self.conditions = conditions
        self.stream = Stream(seed, "search")
        self.first_stop = first_stop
        self.last_stop = last_stop
        self.whole_lives = whole_lives
        self.person: i64 = 0
        self.tries: i64 = 0
        self.died: i64 = 0
        self.turned_away: i64 = 0
        self.steered = False
        self.closest = self.current = no_path()
        self.stuck: i64 = 0
        self.patience: i64 = FIRST_PATIENCE

    def begin(self, person: i64) -> None:
        self.person = person
        self.stream.start(person, 0)
        self.tries = self.died = self.turned_away = self.stuck = 0
        self.steered = False
        self.closest = self.current = no_path()
        self.patience = FIRST_PATIENCE
        self.career.follow([], [], True, False)

    def run(self, until: i64) -> bool:
        """Go on until the want is met or `until` lives have been tried in all."""
        while self.closest.gap and self.tries < until:
            cut = self.tries >= self.whole_lives and self.prepare_cut()
            if not cut:
                self.career.stop_at = self.draw_stop()
            live(self.career, self.person, self.tries)
            self.tries += 1
            self.judge(cut)
        return self.closest.gap == 0

    def draw_stop(self) -> i64:
        return self.first_stop + self.stream.below(self.last_stop - self.first_stop + 1)

    def prepare_cut(self) -> bool:
        """Set the next life to follow the current one up to a random point. Start over when stuck."""
        if self.stuck > self.patience:
            self.current = no_path()
            self.patience = min(self.patience + self.patience // 4, MOST_PATIENCE)
        current = self.current
        cut = self.stream.below(len(current.dice))
        choices: i64 = 0
        while choices < len(current.places) and current.places[choices] < cut:
            choices += 1
        self.career.dice.follow(current.dice, cut, True)
        self.career.chooser.follow(current.choices, choices, True)
        # Another stopping year is a way out of one that was too early or too late.
        self.career.stop_at = current.stop_at if self.stream.below(4) else self.draw_stop()
        return cut > 0

    def judge(self, cut: bool) -> None:
        career = self.career
        gap = distance(career, self.conditions)
        self.stuck = 0 if gap < self.current.gap else self.stuck + 1
        if gap <= self.current.gap:
            self.current = Path(
                career.dice.faces, career.chooser.made, career.chooser.places, career.stop_at, gap
            )
            if gap < self.closest.gap:
                self.closest = self.current
                self.steered = cut
        if gap and not cut:
            if career.status == facts.DEAD:
                self.died += 1
            elif career.status == facts.CIVILIAN:
                self.turned_away += 1
