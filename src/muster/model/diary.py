"""What happens in a campaign, as facts: effects, the diary's entries, and the state that effects add up to."""

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from muster.model.record import CalendarYear, Data, Number, Whole

# Saves hold these, so a code never changes its name or its meaning.
EffectCode = Literal[
    # What befell someone.
    "killed", "spared", "wounded", "missing", "away", "returned", "hurt", "healed", "decorated",
    "promoted", "demoted", "reduced", "commissioned", "gained", "forgot", "item", "paid", "reenlisted", "spent",
    # How they spent a year. In a unit, those who served with it are not listed.
    "served", "special duty", "at the table", "still missing", "still away", "aged",
    # How they left. "parted" is what players see of someone who changes to a hidden side.
    "mustered out", "discharged", "transferred", "posted away", "replaced", "changed sides", "parted",
    # What became of a post.
    "took post", "confirmed", "joined", "left empty",
    # What became of the campaign.
    "added", "updated", "purse", "revealed",
    # For the referee: a post that a player would have had, a detail that had become untrue, someone who was
    # not there for their pay, and someone who was given a post without its skills.
    "next in line", "redrawn", "unpaid", "untrained",
]  # fmt: skip
# These follow from what else happened, and so have no part in its reason.
POST_CODES = (
    "took post", "confirmed", "joined", "left empty", "posted away", "parted", "next in line", "redrawn", "unpaid",
    "untrained",
)  # fmt: skip

Fate = Literal["killed", "missing", "away", "discharged"]
ABSENCES = ("missing", "away")
CASH = "cash"
# The `what` of someone who is missing, or discharged, in that way.
CAPTURED = "captured"
DISMISSED = "dismissed"
# That of a player's character for whom no post was left.
NO_POST = "no post"


class Effect(Data, gc=False, omit_defaults=True):
    """One thing that happened to one person, or to an empty post, a whole unit or the purse.

    Attributes:
        code: What sort of thing it was.
        id: The person's id, if it happened to a person.
        name: Their name at the time, or the unit's.
        rank: Their rank at the time, before any promotion that this tells of.
        post: The post that they held, took or were next in line for.
        role: That post's role.
        what: The medal, new rank, wound badge, duty, skill, item, place hurt or branch. For a post, its
            sub-unit. For an absence, its reason. For mustering out, the code of the event that ended the
            service. For a posting away, "outgrown" if that was why. For a detail, its key.
        amount: How much was gained, paid, hurt or healed, how many wounds they now have, how high a new rank
            or a medal stands, how many grades above their last a new post is, or how many years they had
            served when they died or left.
        acting: Whether they took the post with too low a grade for it.
        callsign: For the dead, what their friends called them.
        level: What a skill, a place that was hurt or healed, or the purse stood at afterwards.
        still_down: Whether they were down both before and after this hurt or healing.
        skills: For a Marine who spent their skill points, all that those now buy. `what` has it in words.
        other: The name of whoever an item or a sum was handed to, or came from.
        side: Their side at the time. Ours has no name.
        order: If an order in their life holds this, that order's place among them, from 0.
        entry: In a person's own `effects`, the place in the diary of its entry, from 0.
        why: In a person's own `effects`, that entry's reason.
        date: In a person's own `effects`, that entry's calendar year.
    """

    code: EffectCode
    id: str = ""
    name: str = ""
    rank: str = ""
    post: str = ""
    role: str = ""
    what: str = ""
    amount: int = 0
    acting: bool = False
    callsign: str = ""
    level: int | None = None
    other: str = ""
    side: str = ""
    order: Whole | None = None
    entry: Whole | None = None
    why: str = ""
    date: CalendarYear | None = None
    skills: dict[str, Number] = {}
    still_down: bool = False


# Its name in 0.2.0, after which an entry's effects are still saved as "happenings".
Happening = Effect


class DiaryEntry(Data, kw_only=True):
    """The start of a night, some text of the referee's, one change, or a year that passed.

    Attributes:
        year: How many years the campaign had lived, or for a unit's year that unit. For a soldier alone,
            their years of service.
        date: The calendar year, if there is a calendar.
        night: The game night that it was made in, from 1. It is 0 before the first.
        title: If it starts that night, the night's title. `when` is its date, in any words.
        text: What the referee wrote.
        secret: Whether the text is for the referee alone.
        author: The player who made the change, if the referee did not.
        assignment: For a year, its assignment, such as "Raid", or empty if it had none. Otherwise None.
        unit: The name of the unit whose year it was, if the campaign has several. `side` is its side.
        combat: Whether the assignment was combat.
        action: The name of the year's action, as it reads inside a sentence, if it has one.
        place: Where that action was fought.
        why: The reason for a change.
        strength: How many held a post beforehand. None for a soldier alone.
        happenings: Its effects, in roster order and then in the order that posts were filled.
    """

    year: Number
    date: CalendarYear | None = None
    night: Number = 0
    title: str = ""
    when: str = ""
    text: str = ""
    secret: bool = False
    author: str = ""
    assignment: str | None = None
    unit: str = ""
    side: str = ""
    combat: bool = False
    action: str = ""
    place: str = ""
    why: str = ""
    strength: Number | None = None
    happenings: list[Effect] = []

    @property
    def is_empty(self) -> bool:
        """Whether it tells nothing, as when it has been struck out."""
        return not (self.happenings or self.text or self.title) and self.assignment is None

    def is_rest_of(self, other: "DiaryEntry") -> bool:
        """Whether it tells of everyone else, in a year that `other` has told of for a unit."""
        is_same_year = self.year == other.year if self.date is None else self.date == other.date
        return self.assignment == "" and bool(other.assignment) and is_same_year

    def with_each_effect(self, change: Callable[[Effect], Effect]) -> "DiaryEntry":
        """Return a copy in which each effect is what `change` makes of it."""
        return self.replace(happenings=list(map(change, self.happenings)))


class State(Struct):
    """What the effects beside a life add up to.

    Attributes:
        absence: For someone who is away, the reason, and for someone missing, whether they were captured.
        hurts: The points that are lost for now, by place.
        gains: The levels of each skill and characteristic, and the cash, that no order holds.
        items: How many of each item were gained, or if negative lost.
        years: Those that have passed outside the service.
        spent: What a Marine last spent their skill points on, if they ever did.
    """

    fate: Fate | None = None
    absence: str = ""
    hurts: dict[str, int] = {}
    gains: dict[str, int] = {}
    items: dict[str, int] = {}
    wounds: int = 0
    years: int = 0
    spent: dict[str, int] | None = None


def state_after(effects: Iterable[Effect]) -> State:
    state, is_discharged = State(), False
    for effect in effects:
        what, amount = effect.what, effect.amount
        match effect.code:
            case _ if effect.order is not None:
                # The order that ended the service holds this, and it ended an absence too.
                state.fate, state.absence = None, ""
            case "missing" | "away":
                state.fate, state.absence = effect.code, what
            case "killed" | "discharged":
                state.fate, state.absence = effect.code, ""
                is_discharged |= effect.code == "discharged"
            case "spared":
                state.fate = "discharged" if is_discharged else None
            case "returned":
                state.fate, state.absence, is_discharged = None, "", False
            case "wounded":
                state.wounds += 1
            case "hurt":
                state.hurts[what] = state.hurts.get(what, 0) + amount
            case "healed":
                state.hurts[what] = state.hurts.get(what, 0) - amount
                if state.hurts[what] <= 0:
                    del state.hurts[what]
            case "gained" | "paid":
                state.gains[what] = state.gains.get(what, 0) + amount
            case "forgot":
                state.gains.pop(what, None)
            case "item":
                state.items[what] = state.items.get(what, 0) + amount
            case "spent":
                state.spent = effect.skills
            case "aged":
                state.years += amount
    return state
