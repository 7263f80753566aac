"""A soldier as a life left them."""

from typing import Annotated, Literal

from msgspec import Meta

from muster.model.record import Data, Small, Whole

Status = Literal["veteran", "serving", "dead", "civilian", "unfinished"]

CHARACTERISTICS = ("STR", "DEX", "END", "INT", "EDU", "SOC")
# The lowest first.
MEDALS = ("DSM", "VSM", "CS")
RIBBONS = ("combat_ribbons", "command_ribbons")


class Awards(Data, gc=False):
    """How many of each medal, wound and ribbon."""

    DSM: Small
    VSM: Small
    CS: Small
    wounds: Small
    combat_ribbons: Small
    command_ribbons: Small


class Estate(Data, gc=False):
    """What social status allows or grants. `income` is in credits a year."""

    children: Whole
    acres_may_buy: Whole
    acres_granted: Whole
    income: Whole


class Character(Data, gc=False):
    """A soldier as the life left them.

    Attributes:
        upp: STR, DEX, END, INT, EDU and SOC, one character each; "?" for one not yet rolled.
        branch: The branch's key, such as "cavalry". Like `grade` and `rank`, it is None for a civilian.
        grade: Such as "E4" or "O2". `rank` is its title.
        terms: Whole terms served. `years` counts every year begun.
        schools: Each school or special duty, and how many times.
        rights: What the soldier's SOC gives, once the life is over.
        award_titles: The full name of each award that is held.
    """

    status: Status
    upp: Annotated[str, Meta(pattern=r"^[1-9A-F?]{6}$", max_length=6)]
    age: Small
    branch: str | None
    grade: Annotated[str, Meta(pattern=r"^[EO][1-9][0-9]?$")] | None
    rank: str | None
    terms: Small
    years: Small
    skills: dict[str, Whole]
    awards: Awards
    cash: Whole
    pension: Whole
    possessions: dict[str, Whole]
    estate: Estate
    branch_name: str | None
    schools: dict[str, Whole]
    honors: str | None
    rights: list[str]
    award_titles: dict[str, str]


def levels_in(upp: str) -> list[int | None]:
    """Each characteristic's level, or None for one that is not yet rolled."""
    return [None if digit == "?" else int(digit, 16) for digit in upp]
