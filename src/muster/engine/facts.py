"""Numbers for everything that a DM or a want can ask about a soldier.

A fact of 0 or more is a slot in `Soldier.slots`. A sheet adds a slot for each medal, school, skill,
possession, branch and honor after these.
"""

from typing import Final

from muster.model.character import Status

STR: Final = 0
DEX: Final = 1
END: Final = 2
INT: Final = 3
EDU: Final = 4
SOC: Final = 5
WOUNDS: Final = 6
COMBAT_RIBBONS: Final = 7
COMMAND_RIBBONS: Final = 8
HONORS: Final = 9
MEDALS: Final = 10

SLOT_NAMES: Final = (
    *("STR", "DEX", "END", "INT", "EDU", "SOC"),
    *("wounds", "combat ribbons", "command ribbons", "honors", "medals"),
)

MOS: Final = -1
GRADE: Final = -2
TECH_LEVEL: Final = -3
MEDAL_THIS_YEAR: Final = -4
TERMS: Final = -5
STATUS: Final = -6
BRANCH: Final = -7
RANK: Final = -8
AGE: Final = -9
YEARS: Final = -10
CASH: Final = -11
PENSION: Final = -12
# How a save names each of those. It holds their values too, so a status, grade or rank keeps its number.
OTHER_NAMES: Final = {
    **{MOS: "MOS", GRADE: "grade", TECH_LEVEL: "tech level", MEDAL_THIS_YEAR: "medal this year"},
    **{TERMS: "terms", STATUS: "status", BRANCH: "branch", RANK: "rank", AGE: "age", YEARS: "years"},
    **{CASH: "cash", PENSION: "pension"},
}

VETERAN: Final = 0
SERVING: Final = 1
DEAD: Final = 2
CIVILIAN: Final = 3
UNFINISHED: Final = 4
STATUSES: Final[tuple[Status, ...]] = ("veteran", "serving", "dead", "civilian", "unfinished")

# A grade is 0 for a civilian, n for En and OFFICER + n for On. A RANK adds LADDER for each ladder before its own.
OFFICER: Final = 32
LADDER: Final = 64
MOST_LADDERS: Final = 8
GRADE_NAMES: Final = [f"{half}{number}" for half in "EO" for number in range(OFFICER)]

# MEDAL_THIS_YEAR is 0 for none, and counts up from this for the lowest medal.
LOWEST_MEDAL: Final = 6

UNBOUNDED: Final = 10**15
TERM_YEARS: Final = 4
MOST_TERMS: Final = 20
