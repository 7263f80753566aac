"""College, the Academy and the special assignments."""

from typing import Final

from mypy_extensions import i64

from muster.engine.sheet.gains import Gain, Stake
from muster.engine.sheet.rolls import Column, Roll, Throw

# The kinds of special assignment.
SCHOOL: Final = 0
SPECIALIST_SCHOOL: Final = 1
CROSS_TRAINING: Final = 2
COMMANDO_SCHOOL: Final = 3
OCS: Final = 4
AIDE_ATTACHE: Final = 5


class Honors:
    """A result of an honors throw. `slot` is -1 for one that is no honor."""

    def __init__(self, title: str, slot: i64, branch_dm: i64, choice: bool, edu: i64, cheating: bool) -> None:
        self.title = title
        self.slot = slot
        self.branch_dm = branch_dm
        self.choice_of_branch = choice
        self.edu = edu
        self.cheating = cheating


class College:
    def __init__(
        self,
        admission: Throw,
        success: Throw,
        classes: list[Gain],
        rotc: Throw,
        honors_throw: Throw,
        honors: Honors,
        edu: Roll,
    ) -> None:
        self.admission = admission
        self.success = success
        self.classes = classes
        self.rotc = rotc
        self.honors_throw = honors_throw
        self.honors = honors
        self.edu = edu


class AcademyYear:
    def __init__(self, title: str, levels: i64, honors: i64, ejected: bool) -> None:
        self.title = title
        self.levels = levels
        self.honors = honors
        self.ejected = ejected


class Academy:
    def __init__(
        self,
        admission: Throw,
        classes: list[Gain],
        success: Column[AcademyYear],
        honors: Column[Honors],
        edu: Roll,
    ) -> None:
        self.admission = admission
        self.classes = classes
        self.success = success
        self.honors = honors
        self.edu = edu


class Special:
    """A special assignment. A school teaches each of its `lessons` whose throw succeeds."""

    def __init__(self, key: str, name: str, slot: i64, kind: i64, lessons: list[Stake]) -> None:
        self.key = key
        self.name = name
        self.slot = slot
        self.kind = kind
        self.lessons = lessons
