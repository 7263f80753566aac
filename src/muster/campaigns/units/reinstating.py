"""Giving someone their post back, when they are spared or return."""

from muster.campaigns.units.seating import Seating
from muster.generate.post_needs import seniority
from muster.model.life import Life
from muster.model.member import Member


def could_return(seating: Seating, person: Member) -> bool:
    """Whether a former member's rank suits their last post, and those who now serve above and beneath it."""
    post = person.post or ""
    steps_down_to_serve = seating.came_from(post) in seating.chain.beneath[post]
    if steps_down_to_serve and seniority(seating.holders[post]) > seniority(person):
        return False
    return seating.clash(person, post) is None


def reinstate(seating: Seating, person: Member) -> str | None:
    """Seat a former member in their last post, and step down again those who moved up behind them.

    Returns:
        The post, or None if a player has it now or the person's service ended while they were away.
    """
    if isinstance(person, Life) and person.character.status == "veteran" and not seating.unit.veterans:
        seating.send_away(person, "mustered out")
        return None
    seating.lift(person)
    seating.unseated.append(person)
    step_into(seating, person, person.post or "")
    return seating.posts_held.get(person.id)


def step_into(seating: Seating, person: Member, post: str) -> None:
    """Whoever has the post goes back to the junior one that they came from, or else is left without one."""
    holder, came_from = seating.holders.get(post), seating.came_from(post)
    if holder and holder.player:
        return
    if holder:
        seating.unseat(post)
    seating.move(person, post)
    if holder and came_from in seating.needs and seating.needs[came_from].lowest < seating.needs[post].lowest:
        step_into(seating, holder, came_from)
