"""One entry of a life's log, as it is shown and saved."""

from typing import Literal

from msgspec import Struct

Status = Literal["veteran", "serving", "dead", "civilian", "unfinished"]
Stage = Literal["before service", "year", "end of term", "after service"]
Kind = Literal[
    "roll",
    "choice",
    "milestone",
    "duty",
    "posting",
    "combat",
    "school",
    "wound",
    "death",
    "medal",
    "promotion",
    "skill",
    "change",
    "benefit",
]


class Event(Struct, gc=False):
    """A throw, a choice, or a result that needed no dice. `kind` says what sort of outcome it had."""

    stage: Stage
    term: int
    year: int
    label: str
    dice: list[int]
    dms: list[tuple[str, int]]
    target: int | None
    kind: Kind
    outcome: str
