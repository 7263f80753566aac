"""Keeping details true as a campaign changes the record."""

from collections.abc import Iterable

from muster.details.actions import actions_of
from muster.details.comrades import Comrades
from muster.details.dealing import Someone
from muster.details.drawing import Drawer
from muster.details.facts import facts_of
from muster.details.setting import setting_of
from muster.records.details import Action, Details
from muster.records.life import Life
from muster.records.people import years_served
from muster.records.person import Person
from muster.rulebook.rules import Rules

# A line is drawn again only when it has become plainly untrue, since the players know this person by it.
LEEWAY = 2


def keep_true(
    before: Person, after: Someone, rules: Rules, among: Iterable[Person] = (), present: int | None = None
) -> Someone:
    """`after`, with its details carried on from the record `before` to the record that it has now.

    New combat years are named, new skills get specialties, the kit follows the post, and a drawn line that
    is no longer true is drawn again. What the user set stays, and a bare record stays bare. The life's last
    year is the calendar year `present`, or else the calendar moves on by the years served since `before`.
    """
    if after.details is None or after.details.present is None:
        return after
    details = own_copy(after.details)
    details.present = (
        after.details.present + years_served(after) - years_served(before) if present is None else present
    )
    if isinstance(after, Life):
        # Someone who is seated in a unit with another calendar takes on its history.
        enlisted = details.present - after.character.years
        known = [action for action in details.actions if action.date == enlisted + action.year]
        details.actions = actions_of(after, setting_of(rules), details.present, known)
    lost = [action for action in after.details.actions if action not in details.actions]
    untrue = untrue_parts(after, details, lost)
    comrades = Comrades(among, [after]) if untrue else None
    drawer = Drawer(seed_for(after, details.present), rules, comrades=comrades)
    if untrue:
        drawer.draw_lines(after, details, untrue, facts_of(after))
    drawer.equip(after, details)
    return after.replace(details=details)


def seed_for(person: Person, occasion: int) -> str:
    """A player's copy has the id but not the seed, so it cannot draw the referee's next hook."""
    return f"{person.seed} {person.id} {occasion}"


def own_copy(details: Details) -> Details:
    """A copy that can be changed in place, leaving the first as it was."""
    return details.replace(
        specialties=dict(details.specialties),
        weapons=dict(details.weapons),
        sources=dict(details.sources),
        given=list(details.given),
    )


def untrue_parts(person: Person, details: Details, lost: list[Action]) -> list[str]:
    """Those whose fact no longer holds, or which name an action that is `lost` from the record."""
    facts = {"any", *facts_of(person, LEEWAY)}
    untrue = []
    for part, source in details.sources.items():
        # A callsign outlives its reason, the dead stay as they were known, and a player's character is theirs.
        is_fixed = part == "callsign" or "dead" in facts or person.player
        is_outgrown = source.fact not in facts and not is_fixed
        line = getattr(details, part, details.look)
        if is_outgrown or any(action.place in line or action.name in line for action in lost):
            untrue.append(part)
    return untrue
