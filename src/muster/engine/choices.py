"""The kinds of choice in a life. A set of options is a bit mask, so that asking builds nothing."""

from typing import Final

from mypy_extensions import i64

PATH: Final = 0
COMMISSION: Final = 1
BRANCH: Final = 2
ASSIGNMENT: Final = 3
BUCK: Final = 4
SKILL_TABLE: Final = 5
CROSS_TRAIN: Final = 6
REENLIST: Final = 7
TRANSFER: Final = 8
MUSTER: Final = 9
REPEAT_WEAPON: Final = 10
HEROICS: Final = 11

KINDS: Final = (
    *("path", "commission", "branch", "assignment", "buck", "skill_table"),
    *("cross_train", "reenlist", "transfer", "muster", "repeat_weapon", "heroics"),
)

BOTH: Final = 0b11
YES: Final = 0
COMMAND: Final = 0
STAFF: Final = 1
SPECIAL: Final = 2
STAY: Final = 0
CASH: Final = 0
SKILL: Final = 0


def bit(option: i64) -> i64:
    one: i64 = 1
    return one << option


class Choice:
    """Every option that a question can have, in order. `titles` are the same options as a log names them.

    `name` is what saves and `--choose` call the question: its kind's name, unless the sheet has its own.
    """

    def __init__(self, kind: i64, label: str, options: list[str], titles: list[str], name: str = "") -> None:
        self.kind = kind
        self.name = name or KINDS[kind]
        self.label = label
        self.options = options
        self.titles = titles
        self.size: i64 = len(options)
        self.all: i64 = bit(len(options)) - 1
        self.places = {option: place for place, option in enumerate(options)}

    def named(self, offered: i64) -> list[str]:
        return [self.options[option] for option in range(self.size) if offered & bit(option)]
