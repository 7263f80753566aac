"""Putting someone in a post on the referee's word."""

from itertools import islice

from muster.campaigns.changed import Changed, label_for
from muster.campaigns.units.depot import Depot
from muster.campaigns.units.diary import entry_now
from muster.campaigns.units.seating import Seating
from muster.campaigns.units.succession import Succession
from muster.english import listed
from muster.errors import MusterError, printable, quoted
from muster.flavour.details import refresh_details
from muster.generate.post_needs import seniority
from muster.generate.replay import check_replays, live_on
from muster.model.life import Life, Order
from muster.model.marine import Marine
from muster.model.member import Member, rank_of, status_of
from muster.model.person import Incident
from muster.model.unit import Unit, checked_unit
from muster.rules.rulebook import Rules, stored_rules

# How each state reads after a name, in a refusal.
STATES = {
    "serving": "is still serving",
    "veteran": "has mustered out",
    "dead": "is dead",
    "civilian": "never served",
    "unfinished": "is still being played",
}
REMEDY = ' Roll again with "serving" in the want, or stop a played career before its end.'
MOST_SUGGESTED = 3


def assign(
    unit: Unit, post: str, who: str | Life | Marine, *, player: bool = False, leave_empty: bool = False
) -> Unit:
    """Move a member to a post, call back a former one, or seat a copy of someone from outside the unit.

    Two members change places if the chain of command allows. Otherwise the post's holder takes a vacancy that
    suits them, or is kept in `former`.

    Args:
        unit: It is not changed.
        post: The post, held or vacant, or the name of its holder.
        who: A member's or former member's post or name, or a serving life or Marine. For a unit of veterans,
            a veteran.
        player: Mark them as a player's too.
        leave_empty: Send no replacement for a gap that this leaves.

    Returns:
        The unit as it is afterwards.

    Raises:
        MusterError: The post or the person is not found; they are already there, or cannot serve in this
            unit; or they would report to a junior, or lead a senior.
    """
    return seat(unit, post, who, leave_empty, player).saved


def seat(
    unit: Unit, post: str, who: str | Life | Marine, leave_empty: bool = False, player: bool = False
) -> Changed[Unit]:
    """Do as `assign` does, and return what happened as well."""
    post = post_for(checked_unit(unit, "assign"), post, who)
    rules = stored_rules(unit.rules)
    person = outsider(who, unit, rules) if isinstance(who, Life | Marine) else unit.find(who)
    if person.left:
        person = recalled(person, unit, rules)
    elif person.post == post:
        raise MusterError(f"{printable(person.name)} already holds {printable(post)}.", "who")
    if any(member.name == person.name and member.id != person.id for member in unit.members):
        raise MusterError(
            f"A member is already named {quoted(person.name)}. Rename one of them first.", "who"
        )

    seating = Seating(unit, rules, entry_now(unit))
    old_post = seating.lift(person) if person.id in seating.posts_held else None
    holder = seating.unseat(post) if post in seating.holders else None
    check_fits(seating, person, post)
    seating.assign(person.replace(player=person.player or player), post)
    chosen = [post]
    if holder and old_post and not seating.clash(holder, old_post):
        seating.move(holder, old_post)
        chosen.append(old_post)
    Succession(seating, None if leave_empty else Depot(seating), chosen).run()
    after = seating.finish()
    return Changed(after, after.diary[-1:], label_for([], f"assigned {person.name} to {post}"))


def post_for(unit: Unit, typed: str, who: object) -> str:
    """A name and then a post is far more likely to be back to front than to mean what it says."""
    if isinstance(who, str) and unit.has_post(who) and not unit.has_post(typed):
        name = printable(unit.find(typed).name)
        raise MusterError(
            f"{name} is a person, not a post. Give the post first, and then who takes it.", "post"
        )
    return unit.post_meant(typed)


def check_can_serve(person: Member, unit: Unit) -> None:
    name, status = printable(person.name), status_of(person)
    if person.ruleset != unit.ruleset:
        raise MusterError(f"{name} is from the other game: Marines and Martel soldiers do not mix.", "who")
    if person.fate == "missing":
        raise MusterError(f"{name} is missing. `muster edit --returned` brings them back.", "who")
    if status != ("veteran" if unit.veterans else "serving"):
        takes = "veterans" if unit.veterans else "those who are serving"
        remedy = REMEDY if status == "veteran" and not person.left else ""
        raise MusterError(f"{name} {STATES[status]}, and this unit takes only {takes}.{remedy}", "who")


def rehired(person: Member) -> Member:
    if person.fate != "discharged":
        return person
    return person.replace(fate=None, incidents=[*person.incidents, Incident("return")])


def outsider(person: Member, unit: Unit, rules: Rules) -> Member:
    """A copy for this unit, whose life ends in the unit's present year."""
    check_can_serve(person, unit)
    name = printable(person.name)
    for known in unit.everyone():
        if known.id == person.id:
            where = (
                "has been in this unit before" if known.left else f"is already in this unit, as {known.post}"
            )
            raise MusterError(f"{name} {printable(where)}. Assign {quoted(known.name)} by name.", "who")
    other_rules = MusterError(f"{name} was made under other house rules than the unit's.", "who")
    if isinstance(person, Marine) and person.rules.get("marines") != unit.rules.get("marines"):
        raise other_rules
    if isinstance(person, Life):
        try:
            check_replays(person, rules)
        except MusterError as error:
            raise error if person.rules == unit.rules else other_rules from None
    copy = rehired(person.alone()).replace(rules=rules.house)
    return refresh_details(copy, copy, rules, unit.members, unit.present)


def recalled(person: Member, unit: Unit, rules: Rules) -> Member:
    """A former member, for whom the years away have passed as table years."""
    check_can_serve(person, unit)
    away = unit.years - person.left.year if person.left else 0
    if isinstance(person, Marine) or away <= 0:
        return rehired(person)
    check_replays(person, rules)
    served = person.character.years
    orders = [Order(served + year, "table", why="away from the unit") for year in range(away)]
    caught_up = live_on(person, rules, seed=person.id, orders=orders, years=served + away)
    check_can_serve(caught_up, unit)
    return refresh_details(person, caught_up, rules, unit.members, unit.present)


def check_fits(seating: Seating, person: Member, post: str) -> None:
    fault = seating.clash(person, post)
    if fault is None:
        return
    suited = (
        other
        for other, needs in seating.needs.items()
        if needs.lowest <= seniority(person) <= needs.highest and other != person.post
        if not seating.clash(person, other)
    )
    posts = list(islice(suited, MOST_SUGGESTED))
    remedy = f"Change a rank first with `muster edit`{f', or try {listed(posts)}' if posts else ''}."
    raise MusterError(
        printable(f"As {post}, {rank_of(person)} {person.name} would {fault}. {remedy}"), "post"
    )
