"""A referee's check that a save is what its dice, choices and rules give."""

from collections import Counter

from muster.engine.chance.dice import seeded_dice
from muster.errors import MusterError
from muster.lives.comparing import difference as first_difference
from muster.lives.comparing import parts_difference, replay_difference
from muster.marines.rolling import MarineRoll, read_attributes, read_dice
from muster.records.base import Data
from muster.records.life import Life
from muster.records.marine import ATTRIBUTES, Marine
from muster.records.unit import Member
from muster.rulebook.rules import Rules, describe, in_force, stored_rules
from muster.saves.document import Saved, checked, people_in
from muster.text.quoting import printable
from muster.version import VERSION


class Verdict(Data):
    """`difference` is the first one found, or None. `notes` are what a referee should know either way."""

    name: str
    difference: str | None
    notes: list[str]


def verify(saved: Saved, rules: Rules | None = None) -> Verdict:
    """Replay a save under its own rules. With `rules`, those must also be the rules that it was made under."""
    people = people_in(checked(saved))
    origins = Counter(person.origin for person in people)
    notes = [
        "Origin: "
        + ", ".join(f"{count} {origin}" if len(people) > 1 else origin for origin, count in origins.items())
    ]
    if isinstance(saved, Life) and saved.search and saved.search.want:
        notes.append(f"Want: {saved.search.want}")
    notes += [f"Given UPP: {person.upp}" for person in people if isinstance(person, Life) and person.upp]
    notes += [f"House rule: {line}" for line in describe(saved.rules)] or ["House rules: none"]
    if saved.version != VERSION:
        notes.append(f"Made by Muster {saved.version}; this is Muster {VERSION}, whose rules may differ.")
    difference = rules_difference(saved, rules) or first_of(people, saved)
    return Verdict(
        printable(saved.name), difference and printable(difference), [printable(note) for note in notes]
    )


def rules_difference(saved: Saved, rules: Rules | None) -> str | None:
    if rules is None:
        return None
    theirs, ours = describe(saved.rules), in_force(rules).changes()
    for line in theirs:
        if line not in ours:
            return f"the save has a house rule that the given rules lack: {line}"
    return next(
        (
            f"the given rules have a house rule that the save lacks: {line}"
            for line in ours
            if line not in theirs
        ),
        None,
    )


def first_of(people: list[Member], saved: Saved) -> str | None:
    try:
        rules = stored_rules(saved.rules)
    except MusterError as error:
        return str(error).split("\n")[0].rstrip(".")
    for person in people:
        found = (
            life_difference(person, rules) if isinstance(person, Life) else marine_difference(person, rules)
        )
        if found:
            return found if person is saved else f"in the post {person.post}, {found}"
    return None


def life_difference(life: Life, rules: Rules) -> str | None:
    found = replay_difference(life, rules)
    if found or life.origin != "played":
        return found
    return first_difference(life.dice, seeded_dice(str(life.seed), len(life.dice)), "the seed's dice")


def marine_difference(stored: Marine, rules: Rules) -> str | None:
    if sorted(stored.attributes) != sorted(ATTRIBUTES):
        return "the attributes are not the six of the sheet"
    try:
        again = MarineRoll(rules, 0, read_attributes(dict(stored.attributes), rules)).roll(
            0, "", dice=read_dice(stored.dice)
        )
    except MusterError as error:
        return str(error).rstrip(".")
    return parts_difference(stored, again, ("rank", "column", "seniority", "log"))
