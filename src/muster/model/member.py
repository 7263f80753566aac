"""One interface for everyone: a life, a Marine or an outsider."""

from typing import TypeVar, cast

from msgspec import Struct, structs

from muster.errors import MusterError, quoted
from muster.model.character import CHARACTERISTICS, Awards, levels_in
from muster.model.diary import CASH, Effect, EffectCode
from muster.model.life import Life, Outsider
from muster.model.marine import Marine, marine_numbers
from muster.model.person import Details, Person
from muster.spelling import fold

Member = Life | Marine
AnyMember = TypeVar("AnyMember", bound=Member)
# Hurts come off these.
PHYSICAL = CHARACTERISTICS[:3]


def years_served(person: Person) -> int:
    """A Marine has no years."""
    return person.character.years if isinstance(person, Life) else 0


def people_named(text: str, people: list[Member]) -> list[Member]:
    """Those with that whole name, or else that word or callsign, or else that part of a name."""
    wanted = fold(text) or text.strip()
    whole = [person for person in people if wanted in (fold(person.name), person.name)]
    if whole:
        # A newcomer may bear the name of someone who has left.
        return [person for person in whole if not person.left] or whole
    by_word = [
        person
        for person in people
        if wanted in map(fold, [*person.name.split(), person.details.callsign if person.details else ""])
    ]
    return by_word or [person for person in people if wanted in fold(person.name)]


def rank_of(person: Member) -> str:
    """The title, which is empty for a civilian. An irregular goes without an army's."""
    if person.irregular and not isinstance(person, Outsider):
        return ""
    return person.rank if isinstance(person, Marine) else person.character.rank or ""


def is_officer(person: Member) -> bool:
    if isinstance(person, Life):
        return (person.character.grade or "").startswith("O")
    return person.column == "officer"


def status_of(person: Person) -> str:
    """A life's status, with a death beside it counted. A living Marine is serving."""
    if person.fate == "killed":
        return "dead"
    return person.character.status if isinstance(person, Life) else "serving"


def drawn_details(person: Person) -> Details | None:
    """None for a bare record too, even one that has since been given a note."""
    return person.details if person.details and person.details.present is not None else None


def plain_role(role: str | None) -> str:
    """Without any remark at its end, as "Medic (attached)" has."""
    return (role or "").partition(" (")[0]


def is_present(person: Member) -> bool:
    """Whether they are alive and to hand: not missing, away or gone from their unit."""
    return not (person.fate or person.left) and status_of(person) != "dead"


def effect_on(person: Member, code: EffectCode, what: str = "", amount: int = 0) -> Effect:
    post, role = person.post or "", person.role or ""
    callsign = person.details.callsign if person.details and code == "killed" else ""
    return Effect(
        code, person.id, person.name, rank_of(person), post, role, what, amount, person.acting, callsign,
        side=person.side,
    )  # fmt: skip


class Points(Struct, frozen=True):
    """What someone has `left` in one place that can be hurt, of the `most` that they have when whole."""

    left: int
    most: int


class Profile(Struct, kw_only=True):
    """Anyone as they now stand: their record, with the effects beside it counted.

    Attributes:
        age: None for a Marine, and for an outsider whose line gave none.
        characteristics: Those of a UPP, by their short names. A Marine has none.
        points: By each place that can be hurt: STR, DEX and END, or a Marine's locations.
        skills: Levels, or a Marine's percentages.
        kit: How many of each thing they carry. `possessions` are those that mustering out gave.
    """

    age: int | None = None
    characteristics: dict[str, int] = {}
    points: dict[str, Points] = {}
    skills: dict[str, int] = {}
    cash: int = 0
    kit: dict[str, int] = {}
    possessions: dict[str, int] = {}

    @property
    def hurts(self) -> dict[str, Points]:
        """The places that are not whole."""
        return {place: points for place, points in self.points.items() if points.left < points.most}

    @property
    def is_down(self) -> bool:
        """Whether any place is hurt down to 0."""
        return any(not points.left for points in self.hurts.values())

    @property
    def items(self) -> dict[str, int]:
        """The kit and the possessions together."""
        return self.kit | {name: count + self.kit.get(name, 0) for name, count in self.possessions.items()}


def profile(person: Member) -> Profile:
    """Work out how someone now stands in a campaign.

    Args:
        person: A life, a Marine or an outsider.

    Returns:
        Their age, points, skills, cash and kit, with all that befell them at the table counted.

    Raises:
        MusterError: `person` is something else.
    """
    if not isinstance(person, Member):
        raise MusterError(f"Expected a life, a Marine or an outsider, not {quoted(person)}.")
    state, now = person.state, Profile()
    if isinstance(person, Life):
        character = person.character
        levels = zip(CHARACTERISTICS, levels_in(character.upp), strict=True)
        now.characteristics = {name: level or 0 for name, level in levels}
        now.age = character.age + state.years if character.age else None
        now.skills, now.cash = dict(character.skills), character.cash
        now.possessions = dict(character.possessions)
    else:
        now.skills = person.bought
    for what, amount in state.gains.items():
        if what == CASH:
            now.cash = max(now.cash + amount, 0)
        elif what in now.characteristics:
            now.characteristics[what] += amount
        elif now.skills.get(what, 0) + amount > 0 or not amount:
            now.skills[what] = now.skills.get(what, 0) + amount
        else:
            now.skills.pop(what, None)
    whole = (
        marine_numbers(person).hit_points
        if isinstance(person, Marine)
        else {name: now.characteristics[name] for name in PHYSICAL}
    )
    now.points = {
        place: Points(max(most - state.hurts.get(place, 0), 0), most) for place, most in whole.items()
    }
    now.kit = dict.fromkeys(person.details.kit, 1) if person.details else {}
    for item, change in state.items.items():
        things = now.possessions if item in now.possessions and item not in now.kit else now.kit
        things[item] = things.get(item, 0) + change
        if things[item] <= 0:
            del things[item]
    return now


def as_shown(person: AnyMember) -> AnyMember:
    """A copy for printing, whose character and kit count the effects beside them. It does not replay."""
    if not (person.effects or person.irregular):
        return person
    now, details = profile(person), person.details
    kit = [name if count == 1 else f"{name} x{count}" for name, count in now.kit.items()]
    changes: dict[str, object] = {
        "details": (details or Details()).replace(kit=kit) if kit or details else None
    }
    if isinstance(person, Life):
        character = person.character
        upp = "".join(f"{level:X}" if level else "?" for level in now.characteristics.values())
        character = character.replace(
            upp=upp, age=now.age or 0, skills=now.skills, cash=now.cash, possessions=now.possessions
        )
        if person.irregular:
            awards = Awards(dict.fromkeys(character.awards, 0))
            character = character.replace(rank=rank_of(person), grade=None, awards=awards)
        changes["character"] = character
    return cast(AnyMember, person.replace(**changes))


def with_reason_changed(person: Member, effect: Effect, entry: int, old: str, new: str) -> Member:
    """The person with a new reason for one effect of the diary's entry in that place."""
    if person.left and person.left.reason == old and person.left.why == effect.code:
        person = person.replace(left=structs.replace(person.left, reason=new))
    if effect.order is None:
        # An effect from a save of format 2 does not know its entry, so it goes by its words.
        person = person.with_effects(
            own.replace(why=new)
            if own.entry == entry or (own.entry is None and own.why == old != "")
            else own
            for own in person.effects
        )
    elif isinstance(person, Life) and effect.order < len(person.orders):
        person = with_order_reworded(person, effect.order, new)
    return person


def with_order_reworded(life: Life, place: int, why: str) -> Life:
    """A reason changes no die, so the life need not be lived again."""
    order, orders, log = life.orders[place], list(life.orders), list(life.log)
    orders[place] = structs.replace(order, why=why or None)
    earlier = sum((each.do, each.why) == (order.do, order.why) for each in life.orders[:place])
    alike = [
        at for at, event in enumerate(log) if (event.code, event.why) == (f"order_{order.do}", order.why)
    ]
    for at in alike[earlier : earlier + 1]:
        outcome = log[at].outcome.removesuffix(f" ({order.why})")
        log[at] = log[at].replace(why=why or None, outcome=f"{outcome} ({why})" if why else outcome)
    return life.replace(orders=orders, log=log)
