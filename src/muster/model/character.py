"""A soldier as a life left them."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from muster.model.record import Data, Small, Whole

Status = Literal["veteran", "serving", "dead", "civilian", "unfinished"]

CHARACTERISTICS = ("STR", "DEX", "END", "INT", "EDU", "SOC")
IN_FULL = dict(
    zip(
        CHARACTERISTICS,
        ("Strength", "Dexterity", "Endurance", "Intelligence", "Education", "Social Standing"),
        strict=True,
    )
)
RIBBONS = ("combat_ribbons", "command_ribbons")
# Every sheet has these awards. Its medals are its own.
COMMON_AWARDS = ("wounds", *RIBBONS)


class Awards(dict[str, int]):
    """How many of each award, by key or as an attribute: `awards["wounds"]` or `awards.wounds`.

    The keys are the sheet's medals, lowest first, then `wounds`, `combat_ribbons` and `command_ribbons`.
    """

    __slots__ = ()

    def __getattr__(self, key: str) -> int:
        if key not in self:
            raise AttributeError(f"No award {key!r}. These are {', '.join(self)}.")
        return self[key]

    def __setattr__(self, key: str, count: int) -> None:
        self[key] = count

    @property
    def medals(self) -> dict[str, int]:
        """The medals alone, lowest first."""
        return {key: count for key, count in self.items() if key not in COMMON_AWARDS}

    def to_dict(self) -> dict[str, int]:
        """Return a plain dict."""
        return dict(self)

    def replace(self, **counts: int) -> "Awards":
        """Return a copy with these counts changed."""
        return Awards(self | counts)


if TYPE_CHECKING:
    SavedAwards = Awards
else:
    SavedAwards = dict[str, Small]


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
        branch: The branch's key, as the sheet has it. Like `grade` and `rank`, it is None for a civilian.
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
    awards: SavedAwards
    cash: Whole
    pension: Whole
    possessions: dict[str, Whole]
    estate: Estate
    branch_name: str | None
    schools: dict[str, Whole]
    honors: str | None
    rights: list[str]
    award_titles: dict[str, str]

    def __post_init__(self) -> None:
        if type(self.awards) is not Awards:
            if missing := [key for key in COMMON_AWARDS if key not in self.awards]:
                raise ValueError(f"`awards` is missing `{missing[0]}`")
            self.awards = Awards(self.awards)


def levels_in(upp: str) -> list[int | None]:
    """Each characteristic's level, or None for one that is not yet rolled."""
    return [None if digit == "?" else int(digit, 16) for digit in upp]
