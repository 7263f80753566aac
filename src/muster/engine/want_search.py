"""The search for a life that meets a want: whole lives first, then the closest life cut and relived."""

from collections.abc import Callable
from typing import Any, Final

from msgspec import json
from mypy_extensions import i64

from muster.engine import COMPILED, facts
from muster.engine.career import Career
from muster.engine.dice import Stream
from muster.engine.distance import distance
from muster.engine.outcome import life_of
from muster.engine.procedure.whole_life import live
from muster.engine.throws import Bound
from muster.model.life import Conditions, Draw, Life, Search
from muster.model.person import Origin
from muster.model.record import Seed

FIRST_PATIENCE: Final = 150
MOST_PATIENCE: Final = 6000
NO_DICE: Final[list[int]] = []
NO_CHOICES: Final[list[str]] = []


class Trail:
    """The dice and choices of one life. `places` has the number of dice rolled at each choice."""

    def __init__(
        self,
        dice: list[int],
        choices: list[str],
        places: list[int],
        draws: list[Draw],
        stop_at: i64,
        gap: i64,
    ) -> None:
        self.dice = dice
        self.choices = choices
        self.places = places
        self.draws = draws
        self.stop_at = stop_at
        self.gap = gap


NO_TRAIL: Final = Trail([], [], [], [], -1, facts.UNBOUNDED)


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
        self.takes_anyone = all(is_any_status(condition) for condition in conditions)
        self.stream = Stream(seed, "search")
        self.first_stop = first_stop
        self.last_stop = last_stop
        self.whole_lives = whole_lives
        self.person: i64 = 0
        self.tries: i64 = 0
        self.died: i64 = 0
        self.turned_away: i64 = 0
        # The closest life so far. While that is a whole life, its number is all that need be kept.
        self.gap: i64 = facts.UNBOUNDED
        self.attempt: i64 = 0
        self.stop_at: i64 = -1
        self.closest = self.current = NO_TRAIL
        self.stuck: i64 = 0
        self.patience: i64 = FIRST_PATIENCE

    def begin(self, person: i64) -> None:
        self.person = person
        self.tries = self.died = self.turned_away = self.stuck = self.attempt = 0
        self.gap = facts.UNBOUNDED
        self.closest = self.current = NO_TRAIL
        self.patience = FIRST_PATIENCE
        if self.takes_anyone:
            # The first life will do, so it is lived only once, for its record.
            self.tries, self.gap = 1, 0
        else:
            self.stream.start(person, 0)

    def run(self, until: i64) -> bool:
        """Go on until the want is met or `until` lives have been tried in all."""
        self.career.follow(NO_DICE, NO_CHOICES, False, False)
        while self.gap and self.tries < until:
            if self.tries < self.whole_lives:
                self.try_whole_life()
            else:
                self.try_cut_life()
            self.tries += 1
        return self.gap == 0

    def relive_closest(self, logging: bool) -> tuple[Draw, ...]:
        """Leave the career as the closest life left it, and say where its dice came from."""
        career = self.career
        career.stop_at = self.stop_at
        career.follow(self.closest.dice, self.closest.choices, True, logging)
        live(career, self.person, self.attempt)
        return (
            (Draw(0, self.person, self.attempt),) if self.closest is NO_TRAIL else tuple(self.closest.draws)
        )

    def try_whole_life(self) -> None:
        self.career.stop_at = self.draw_stop()
        live(self.career, self.person, self.tries)
        self.judge(distance(self.career, self.conditions), whole=True)

    def try_cut_life(self) -> None:
        """Follow the current life up to a random point, and live the rest afresh. Start over when stuck."""
        career = self.career
        if self.tries == self.whole_lives:
            self.relive_closest(False)
            self.current = self.trail_lived([Draw(0, self.person, self.attempt)], self.gap)
        if self.stuck > self.patience:
            self.current = NO_TRAIL
            self.patience = min(self.patience + self.patience // 4, MOST_PATIENCE)
        current = self.current
        cut = self.stream.below(len(current.dice))
        choices: i64 = 0
        while choices < len(current.places) and current.places[choices] < cut:
            choices += 1
        career.dice.follow(current.dice, cut, True)
        career.chooser.follow(current.choices, choices, True)
        # Another stopping year is a way out of one that was too early or too late.
        career.stop_at = current.stop_at if cut and self.stream.below(4) else self.draw_stop()
        live(career, self.person, self.tries)

        gap = distance(career, self.conditions)
        self.stuck = 0 if gap < current.gap else self.stuck + 1
        if gap <= current.gap:
            kept = [draw for draw in current.draws if draw.start < cut]
            self.current = self.trail_lived([*kept, Draw(cut, self.person, self.tries)], gap)
        if gap < self.gap:
            self.closest = self.current
        self.judge(gap, whole=cut == 0)

    def trail_lived(self, draws: list[Draw], gap: i64) -> Trail:
        career = self.career
        return Trail(
            career.dice.faces, career.chooser.made, career.chooser.places, draws, career.stop_at, gap
        )

    def draw_stop(self) -> i64:
        return self.first_stop + self.stream.below(self.last_stop - self.first_stop + 1)

    def judge(self, gap: i64, whole: bool) -> None:
        if gap < self.gap:
            self.gap, self.attempt, self.stop_at = gap, self.tries, self.career.stop_at
        if gap and whole:
            if self.career.status == facts.DEAD:
                self.died += 1
            elif self.career.status == facts.CIVILIAN:
                self.turned_away += 1


def is_any_status(bound: Bound) -> bool:
    return bound.fact == facts.STATUS and bound.low <= facts.VETERAN and bound.high >= facts.CIVILIAN


BETWEEN_REPORTS: Final[i64] = 2_000 if COMPILED else 100
NO_HOUSE_RULES: Final = b"{}"


class Supply:
    """`origin` is that of a whole life. `house` is the house rules as JSON, so that no two lives share them."""

    def __init__(
        self,
        finder: Finder,
        seed: Seed,
        origin: Origin,
        want: str,
        conditions: Conditions,
        house: bytes,
        no_match: Callable[[Life, int], Exception],
    ) -> None:
        self.finder = finder
        self.seed = seed
        self.origin = origin
        self.want = want
        self.conditions = conditions
        self.no_match = no_match
        self.house = None if house == NO_HOUSE_RULES else house
        # What makes a life's details on first use, if it is to have any; and its log, if none is to be kept.
        self.make_details: Any = None
        self.make_log: Any = None
        # Whether even a life with no gap falls short, as for a stat line with a skill that the sheet lacks.
        self.always_misses = False

    def find(self, person: i64, name: str, tries: i64, progress: Callable[[int], None] | None) -> Life:
        """The life that meets the want. If none does, it raises what `no_match` makes of the closest."""
        finder = self.finder
        finder.begin(person)
        while not finder.run(min(finder.tries + BETWEEN_REPORTS, tries)) and finder.tries < tries:
            if progress is not None:
                progress(finder.tries)
        draws = finder.relive_closest(self.make_log is None)
        life = life_of(finder.career, None, name, self.seed, "steered" if len(draws) > 1 else self.origin)
        life.draws = draws
        life.search = Search(
            self.want, finder.tries, finder.died, finder.turned_away, self.conditions, life.years
        )
        life._details = self.make_details
        if self.make_log is not None:
            life._log = self.make_log
        if self.house is not None:
            life.rules = json.decode(self.house)
        if finder.gap or self.always_misses:
            raise self.no_match(life, tries)
        return life
