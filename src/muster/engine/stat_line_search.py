"""The search for a life that ends as a stat line says.

A line fixes too much for cutting and reliving, which throws away everything after the cut. Here each phase
of a life has dice of its own, so one year can be lived afresh while the rest fall as they did. The starting
UPP is given, not rolled: it is the line's, less whatever the career adds.
"""

from typing import Final

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.career import PHASES, Career, PhaseListener
from muster.engine.distance import STEP, distance
from muster.engine.procedure.whole_life import live
from muster.engine.throws import Bound, clamp
from muster.engine.want_search import NO_CHOICES, NO_DICE, Finder
from muster.model.life import Draw

# What a level in a skill that the line does not list costs, beside STEP for a level that it does.
EXTRA: Final = STEP // 2


class Sketch:
    """All that decides one life. `attempts` picks each phase's dice and choices, and `phases` are those lived."""

    def __init__(self, attempts: list[int], upp: list[int], stop_at: i64) -> None:
        self.attempts = attempts
        self.upp = upp
        self.stop_at = stop_at
        self.phases: list[int] = []
        self.gap: i64 = facts.UNBOUNDED
        self.extras: i64 = 0

    def cost(self) -> i64:
        return self.gap + EXTRA * self.extras


class Sketcher(PhaseListener):
    """Lives sketches. If the career keeps its dice, `starts` says where each phase's began in the last."""

    def __init__(self, career: Career) -> None:
        self.career = career
        self.guide = career.chooser.guide
        self.sketch = Sketch([], [], -1)
        self.person: i64 = 0
        self.starts: list[int] = []

    def live(self, sketch: Sketch, person: i64) -> None:
        career = self.career
        self.sketch, self.person = sketch, person
        sketch.phases, self.starts = [], []
        career.upp, career.stop_at = sketch.upp, sketch.stop_at
        career.listener = self
        live(career, person, 0)
        career.listener = None

    def enter(self, phase: i64) -> None:
        career = self.career
        attempt: i64 = self.sketch.attempts[phase]
        self.sketch.phases.append(phase)
        career.dice.stream.start(self.person, attempt)
        career.chooser.stream.start(self.person, attempt)
        # Steering never makes some of the choices that the line's own life may have made, so half go without.
        career.chooser.guide = self.guide if attempt & 1 else None
        if career.dice.keeping:
            self.starts.append(career.dice.used)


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
