"""What a want's steering and a plan's strategy have in common."""

from mypy_extensions import i64

from muster.engine.sheet.choices import Choice
from muster.engine.soldier import Soldier


class Guide:
    """Narrows each choice, and leaves the autopilot to draw among the rest. This one rules nothing out."""

    def narrow(self, soldier: Soldier, choice: Choice, offered: i64) -> i64:
        return offered
