"""Noting what a strategy does, so that it can be put into words."""

from mypy_extensions import i64

from muster.engine.choosing.guide import Guide
from muster.engine.choosing.situation import ENLISTMENT_DM, FEATURES, roll_for
from muster.engine.choosing.strategy import Strategy
from muster.engine.sheet.choices import Choice
from muster.engine.sheet.rolls import DM
from muster.engine.soldier import Soldier


class Decision:
    """`offered` and `kept` are masks of options. `dms` are those earned that the strategy can see."""

    def __init__(self, soldier: Soldier, choice: Choice, offered: i64, kept: i64, strategy: Strategy) -> None:
        self.choice = choice
        self.offered = offered
        self.kept = kept
        self.standing = strategy.situation.standing
        self.unmet = strategy.situation.unmet
        self.terms = soldier.terms
        self.mos = soldier.mos
        self.officer = soldier.is_officer() or soldier.commissioned
        self.branch = soldier.host if soldier.grade else None
        self.dms: list[DM] = []
        for feature in FEATURES[choice.kind]:
            if feature >= ENLISTMENT_DM:
                self.dms += [dm for dm in roll_for(soldier, feature).dms if soldier.earned(dm)]


class Watcher(Guide):
    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self.decisions: list[Decision] = []

    def narrow(self, soldier: Soldier, choice: Choice, offered: i64) -> i64:
        kept = self.strategy.narrow(soldier, choice, offered)
        self.decisions.append(Decision(soldier, choice, offered, kept, self.strategy))
        return kept
