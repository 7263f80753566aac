"""The phases of a life, for a search that gives each its own dice."""

from typing import Final

from mypy_extensions import i64

from muster.engine import facts

SCHOOLING: Final = 0
ENLISTMENT: Final = 1
LEAVING: Final = 2
# Each year of service is two phases: the year itself, and the end of any term.
FIRST_YEAR: Final = 3
PHASES: Final = FIRST_YEAR + 2 * facts.MOST_TERMS * facts.TERM_YEARS


class PhaseListener:
    def enter(self, phase: i64) -> None:
        """Called as a phase begins."""
