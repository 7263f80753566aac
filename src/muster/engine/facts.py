"""Numbers for everything that a DM or a want can ask about a soldier.

A fact of 0 or more is a slot in `Soldier.slots`. The rulebook adds a slot for each skill, possession,
school, honor and branch after these.
"""

from typing import Final

from muster.model.character import Status

STR: Final = 0
DEX: Final = 1
END: Final = 2
INT: Final = 3
EDU: Final = 4
SOC: Final = 5
DSM: Final = 6
VSM: Final = 7
CS: Final = 8
WOUNDS: Final = 9
COMBAT_RIBBONS: Final = 10
COMMAND_RIBBONS: Final = 11
COLLEGE: Final = 12
ACADEMY: Final = 13
HONORS: Final = 14
ROTC: Final = 15
AIDE: Final = 16
ATTACHE: Final = 17
GRENADIER_TERMS: Final = 18
MEDALS: Final = 19

SLOT_NAMES: Final = (
    *("STR", "DEX", "END", "INT", "EDU", "SOC", "DSM", "VSM", "CS", "wounds", "combat ribbons"),
    *("command ribbons", "College", "Academy", "honors", "ROTC", "Aide", "Attache", "Grenadier terms"),
    "medals",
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

# A grade is 0 for a civilian, n for En and OFFICER + n for On. A RANK adds GUARDS_TITLE on that ladder.
OFFICER: Final = 32
GUARDS_TITLE: Final = 64
GRADE_NAMES: Final = [f"{half}{number}" for half in "EO" for number in range(OFFICER)]

UNBOUNDED: Final = 10**15
TERM_YEARS: Final = 4
MOST_TERMS: Final = 20
