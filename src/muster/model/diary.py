"""A unit's diary, as facts. `campaign/telling/` puts them into words."""

from typing import Literal

from muster.model.person import CalendarYear, Number
from muster.model.record import Data

HappeningCode = Literal[
    # What befell someone.
    "killed",
    "spared",
    "wounded",
    "missing",
    "returned",
    "decorated",
    "promoted",
    "demoted",
    "commissioned",
    "gained",
    "reenlisted",
    # How they spent a year. In a unit, those who served with it are not listed.
    "served",
    "special duty",
    "at the table",
    "still missing",
    # How they left.
    "mustered out",
    "discharged",
    "transferred",
    "posted away",
    "replaced",
    # What became of a post.
    "took post",
    "confirmed",
    "joined",
    "left empty",
    # For the referee: a post that a player would have had, and a detail that had become untrue.
    "next in line",
    "redrawn",
]


class Happening(Data, gc=False, omit_defaults=True):
    """One thing that happened to one person, or to an empty post.

    Attributes:
        code: What sort of thing it was.
        id: The person's id. Like `name` and `rank`, it is empty for a post that was left empty.
        name: Their name at the time.
        rank: Their rank at the time, before any promotion that this tells of.
        post: The post that they held, took or were next in line for.
        role: That post's role.
        what: The medal, new rank, wound badge, duty, skill or branch, as the rules name it. For a post,
            its sub-unit. For mustering out, the code of the event that ended the service. For a posting
            away, "outgrown" if that was why. For a detail, its key.
        amount: How much was gained, how many wounds they now have, how high a new rank or a medal stands, how
            many grades above their last a new post is, or how many years they had served when they died or left.
        acting: Whether they took the post with too low a grade for it.
        callsign: For the dead, what their friends called them.
    """

    code: HappeningCode
    id: str = ""
    name: str = ""
    rank: str = ""
    post: str = ""
    role: str = ""
    what: str = ""
    amount: int = 0
    acting: bool = False
    callsign: str = ""


class DiaryEntry(Data, kw_only=True):
    """A year that passed, or one change that the referee made.

    Attributes:
        year: How many years the unit had lived. For a soldier alone, their years of service.
        date: The calendar year, if there is a calendar.
        assignment: The year's assignment, such as "Raid". None for a change by the referee.
        combat: Whether the assignment was combat.
        action: The name of the year's action, as it reads inside a sentence, if it has one.
        place: Where that action was fought.
        why: The referee's reason for a change.
        strength: How many held a post beforehand. None for a soldier alone.
        happenings: What happened, in roster order and then in the order that posts were filled.
    """

    year: Number
    date: CalendarYear | None = None
    assignment: str | None = None
    combat: bool = False
    action: str = ""
    place: str = ""
    why: str = ""
    strength: Number | None = None
    happenings: list[Happening] = []
