"""A referee's check that a save is what its seed, dice, choices, orders and rules give."""

from collections import Counter

from muster.campaign.marines import with_incidents
from muster.errors import MusterError
from muster.lives.comparing import parts_difference, replay_difference
from muster.lives.orders import describe_order
from muster.lives.origins import origin_difference, unchecked
from muster.marines.checking import rolled_again, seed_difference
from muster.records.base import Data
from muster.records.life import Life
from muster.records.marine import Marine
from muster.records.people import Member
from muster.records.unit import Unit
from muster.rulebook.comparing import rules_difference
from muster.rulebook.rules import Rules, describe_house, in_force, stored_rules
from muster.saves.document import Saved, checked, everyone_in
from muster.text.english import listed
from muster.text.quoting import printable, quoted
from muster.units.checking import check_posts
from muster.version import VERSION


class Verdict(Data):
    """What `verify` found. It is true if all holds.

    Attributes:
        name: The soldier's or the unit's.
        difference: The first thing that does not hold, or None if all do.
        notes: What a referee should know either way: the origin, orders, house rules and what was not checked.
    """

    name: str
    difference: str | None
    notes: list[str]

    def __bool__(self) -> bool:
        return self.difference is None


def verify(saved: Saved, rules: Rules | None = None) -> Verdict:
    """Replay a save under its own rules, and check its dice against its seed and that its want was met.

    A copy without secrets has no seed, so it is only replayed, and a note says so.

    Args:
        saved: A life, a Marine or a unit.
        rules: If given, the save must also have been made under these rules.

    Returns:
        The verdict. A save that fails has a `difference`; nothing is raised for it.

    Raises:
        MusterError: `saved` is not a record.
    """
    people = everyone_in(checked(saved))
    notes = notes_on(saved, people)
    try:
        its_rules = stored_rules(saved.rules)
        unlike = None if rules is None else rules_difference(saved.rules, in_force(rules))
        difference = unlike or first_difference(saved, people, its_rules)
        if isinstance(saved, Unit):
            posts = check_posts(saved, its_rules)
            difference, notes = difference or posts.difference, notes + posts.notes
    except MusterError as error:
        difference = str(error).split("\n")[0].rstrip(".")
    return Verdict(printable(saved.name), difference and printable(difference), list(map(printable, notes)))


def notes_on(saved: Saved, people: list[Member]) -> list[str]:
    origins = Counter(person.origin for person in people)
    counted = [f"{count} {origin}" if len(people) > 1 else origin for origin, count in origins.items()]
    notes = [f"Origin: {', '.join(counted)}"]
    if isinstance(saved, Life) and saved.search and saved.search.want:
        notes.append(f"Want: {saved.search.want}")
    lives = [person for person in people if isinstance(person, Life)]
    for life in lives:
        whose = "" if life is saved else f"{life.name}: "
        notes += [whose + note for note in notes_on_life(life)]
    notes += [f"House rule: {line}" for line in describe_house(saved.rules)] or ["House rules: none"]
    if saved.version != VERSION:
        notes.append(f"Made by Muster {saved.version}; this is Muster {VERSION}, whose rules may differ.")
    lacking = [what for life in lives for what in unchecked(life)]
    if any(isinstance(person, Marine) and person.draw is None for person in people):
        lacking.append("the dice against the seed")
    if any(person.seed is None for person in people):
        notes.append("Not checked: the dice against a seed. This save has none.")
    return notes + [f"Not checked: {what}. The save does not say." for what in dict.fromkeys(lacking)]


def notes_on_life(life: Life) -> list[str]:
    notes = [f"Given UPP: {life.upp}"] if life.upp else []
    if life.search and life.search.missed:
        missed = listed([quoted(text) for text in life.search.missed], "and")
        notes.append(f"Closest miss: no life met the want, and this one missed {missed}")
    if life.origin != "played with own dice" and any(draw.own for draw in life.draws or ()):
        notes.append("Played on with own dice")
    orders = [describe_order(order) for order in life.orders]
    return [*notes, f"Orders: {'; '.join(orders)}"] if orders else notes


def first_difference(saved: Saved, people: list[Member], rules: Rules) -> str | None:
    for person in people:
        if isinstance(person, Life):
            found = replay_difference(person, rules) or origin_difference(person, rules)
        else:
            found = marine_difference(person, rules)
        if found:
            return found if person is saved else f"in the post {person.post} ({person.name}), {found}"
    return None


def marine_difference(stored: Marine, rules: Rules) -> str | None:
    try:
        again = with_incidents(rolled_again(stored, rules), stored.incidents, rules)
    except MusterError as error:
        return str(error).rstrip(".")
    found = parts_difference(stored, again, ("rank", "column", "seniority", "log"))
    return found or seed_difference(stored, rules)
