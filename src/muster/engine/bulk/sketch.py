"""A life in which each phase has dice of its own."""

from typing import Final

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.bulk.distance import STEP
from muster.engine.career import Career
from muster.engine.phases import PhaseListener
from muster.engine.rules.life import live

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
