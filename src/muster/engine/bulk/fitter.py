"""The search for a life that ends as a stat line says.

A line fixes too much for cutting and reliving, which throws away everything after the cut. Here each phase
of a life has dice of its own, so one year can be lived afresh while the rest fall as they did. The starting
UPP is given, not rolled: it is the line's, less whatever the career adds.
"""

from typing import Final

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.bulk.distance import STEP, distance
from muster.engine.bulk.finder import NO_CHOICES, NO_DICE, Finder
from muster.engine.bulk.sketch import EXTRA, Sketch, Sketcher
from muster.engine.career import Career
from muster.engine.phases import PHASES
from muster.engine.rules.life import live
from muster.engine.sheet.rolls import Bound, clamp
from muster.records.life import Draw

# A life this much worse is taken in one try of ODDS_OF_WORSE, as a way out of a dead end.
LEEWAY: Final = STEP + EXTRA
ODDS_OF_WORSE: Final = 60
# The search starts over after the first of these many lives with no gain, and ends after the others.
RESTART_AFTER: Final = 30_000
PATIENCE_WHEN_MET: Final = 8_000
PATIENCE_WHEN_MISSED: Final = 120_000


class Fitter(Finder):
    """`upp` is the UPP to end with, and `unlisted` the skills to have as little of as may be."""

    def __init__(
        self,
        career: Career,
        conditions: list[Bound],
        seed: str,
        first_stop: i64,
        last_stop: i64,
        upp: list[int],
        unlisted: list[int],
    ) -> None:
        super().__init__(career, conditions, seed, first_stop, last_stop, 0)
        self.upp = upp
        self.unlisted = unlisted
        self.start_is_fixed = bool(career.upp)
        self.first_upp = career.upp or upp
        self.sketcher = Sketcher(career)
        self.best = self.working = Sketch([], upp, -1)
        self.last_gain: i64 = 0

    def begin(self, person: i64) -> None:
        super().begin(person)
        self.best = self.working = Sketch([], self.upp, -1)
        self.last_gain = 0

    def run(self, until: i64) -> bool:
        """Go on until no better life is to be expected, or `until` lives have been tried in all."""
        self.career.follow(NO_DICE, NO_CHOICES, False, False)
        while not self.is_done() and self.tries < until:
            if not self.working.phases or self.stuck > RESTART_AFTER:
                self.working, self.stuck = Sketch([], self.upp, -1), 0
                self.consider(self.fresh_sketch())
            else:
                self.consider(self.varied_sketch())
            self.tries += 1
        return self.is_done()

    def is_done(self) -> bool:
        if self.gap:
            return self.tries - self.last_gain > PATIENCE_WHEN_MISSED
        return self.best.extras == 0 or self.tries - self.last_gain > PATIENCE_WHEN_MET

    def fresh_sketch(self) -> Sketch:
        attempts: list[int] = [self.stream.below(1 << 30) for _ in range(PHASES)]
        return Sketch(attempts, self.first_upp, self.draw_stop())

    def varied_sketch(self) -> Sketch:
        """The working life with a phase or two lived afresh, or with two years swapped."""
        working, stream = self.working, self.stream
        sketch = Sketch(working.attempts.copy(), working.upp, working.stop_at)
        kind = stream.below(8)
        one, other = self.draw_phase(), self.draw_phase()
        if kind == 0:
            sketch.attempts[one], sketch.attempts[other] = working.attempts[other], working.attempts[one]
            return sketch
        sketch.attempts[one] = self.tries
        if kind == 1:
            sketch.attempts[other] = stream.below(1 << 30)
            sketch.stop_at = self.draw_stop()
        return sketch

    def draw_phase(self) -> i64:
        phases = self.working.phases
        return phases[self.stream.below(len(phases))]

    def consider(self, sketch: Sketch) -> None:
        allowed = self.working.cost()
        if self.stream.below(ODDS_OF_WORSE) == 0:
            allowed += LEEWAY
        self.live_sketch(sketch)
        off = self.points_off()
        # Another start changes DMs, and so perhaps the life, which must then be lived again.
        if off and not self.start_is_fixed and sketch.cost() - STEP * off <= allowed:
            sketch.upp = self.better_start(sketch.upp)
            self.live_sketch(sketch)
        self.stuck += 1
        if sketch.cost() <= allowed:
            self.working = sketch
        if sketch.gap < self.gap or (sketch.gap == self.gap and sketch.extras < self.best.extras):
            self.best, self.gap = sketch, sketch.gap
            self.last_gain = self.tries
            self.stuck = 0

    def points_off(self) -> i64:
        off: i64 = 0
        for slot in range(facts.SOC + 1):
            level: i64 = self.upp[slot]
            off += abs(level - self.career.level(slot))
        return off

    def better_start(self, start: list[int]) -> list[int]:
        career = self.career
        return [
            clamp(start[slot] + self.upp[slot] - career.level(slot), 1, 15) for slot in range(facts.SOC + 1)
        ]

    def live_sketch(self, sketch: Sketch) -> None:
        """Lives it, and scores the result."""
        career = self.career
        self.sketcher.live(sketch, self.person)
        sketch.gap = distance(career, self.conditions)
        sketch.extras = 0
        for skill in self.unlisted:
            sketch.extras += career.level(skill)

    def relive_closest(self, logging: bool) -> tuple[Draw, ...]:
        """Finds the best life's dice and choices, and then lives it as any other life is lived."""
        career, best = self.career, self.best
        career.follow(NO_DICE, NO_CHOICES, True, False)
        self.live_sketch(best)
        career.follow(career.dice.faces, career.chooser.made, True, logging)
        live(career, self.person, 0)
        return tuple(
            Draw(start, self.person, best.attempts[phase], afresh=True)
            for start, phase in zip(self.sketcher.starts, best.phases, strict=True)
        )
