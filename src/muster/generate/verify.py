"""`verify`: checking that a save is what its seed, dice, choices, orders and rules give."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from muster.engine.dice import seeded_dice
from muster.engine.soldier import Soldier
from muster.english import listed, plural
from muster.errors import MusterError, printable, quoted
from muster.flavour.marine_skills import spending_fault
from muster.generate.marine_roll import MarineRoller, read_attributes, read_dice, with_rank_after
from muster.generate.order_parser import describe_order
from muster.generate.post_needs import PostNeeds, holds, seniority
from muster.generate.replay import difference, parts_difference, replay_as_rolled, replay_difference
from muster.generate.roll import fact_names
from muster.model.campaign import Campaign, Unit
from muster.model.diary import DiaryEntry
from muster.model.document import Saved, checked, everyone_in
from muster.model.life import Conditions, Draw, Life, Outsider, Search
from muster.model.marine import ATTRIBUTES, Marine
from muster.model.member import Member, status_of
from muster.model.record import Data
from muster.rules.rulebook import (
    Rules,
    has_house_rules,
    house_changes,
    rules_difference,
    rules_or_default,
    stored_rules,
    stored_text,
)
from muster.version import VERSION


class Verdict(Data):
    """What `verify` found. It is true if all holds.

    Attributes:
        name: The person's, the unit's or the campaign's.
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
        saved: A person, a unit or a campaign.
        rules: If given, the save must also have been made under these rules.

    Returns:
        The verdict. A save that fails has a `difference`; nothing is raised for it.

    Raises:
        MusterError: `saved` is not a record.
    """
    people = everyone_in(checked(saved))
    notes = notes_on(saved, people)
    try:
        difference = next(differences(saved, people, rules), None)
    except MusterError as error:
        difference = str(error).split("\n")[0].rstrip(".")
    return Verdict(printable(saved.name), difference and printable(difference), list(map(printable, notes)))


def notes_on(saved: Saved, people: list[Member]) -> list[str]:
    origins = Counter(person.origin for person in people)
    counted = [f"{count} {origin}" if len(people) > 1 else origin for origin, count in origins.items()]
    notes = [f"Origin: {', '.join(counted) or 'nobody is here yet'}"]
    if isinstance(saved, Life) and saved.search and saved.search.want:
        notes.append(f"Want: {saved.search.want}")
    insiders = [person for person in people if not isinstance(person, Outsider)]
    lives = [person for person in insiders if isinstance(person, Life)]
    for life in lives:
        whose = "" if life is saved else f"{life.name}: "
        notes += [whose + note for note in notes_on_life(life)]
    notes += [f"Sheet: {stored_text(saved.rules, 'sheet', 'name')}"] if "base" in saved.rules else []
    for line in house_changes(saved.rules):
        is_option = line.startswith("options.")
        notes.append(f"Option: {line.partition('.')[2]}" if is_option else f"House rule: {line}")
    notes += [] if has_house_rules(saved.rules) else ["House rules: none"]
    if others := [person.name for person in people if person.rules != saved.rules]:
        who = listed(others, "and") if len(others) < 7 else f"{len(others):,} people"
        notes.append(f"Made under other rules: {who}")
    if saved.version != VERSION:
        notes.append(f"Made by Muster {saved.version}; this is Muster {VERSION}, whose rules may differ.")
    if any(person.seed is None for person in insiders):
        notes.append("Not checked: the dice against a seed. This save has none.")
    notes += map(not_checked, dict.fromkeys(what for person in insiders for what in unchecked(person)))
    for unit in saved.all_units() if isinstance(saved, Campaign) else []:
        notes += notes_on_posts(unit)
    return notes


def not_checked(what: str) -> str:
    return f"Not checked: {what}. The save does not say."


def unchecked(person: Member) -> Iterator[str]:
    """What this save cannot show."""
    if (person.draw if isinstance(person, Marine) else person.draws) is None:
        yield "the dice against the seed"
    if isinstance(person, Life):
        if person.search and person.search.conditions is None:
            yield "that the want was met"
        if any(event.code == "unknown" for event in person.log):
            yield "events that Muster does not recognise"


def notes_on_posts(unit: Unit) -> list[str]:
    wants, notes, unknown = unit.wants_of(), [], 0
    for member in unit.members:
        post = member.post or ""
        if post not in unit.appointments or wants[post] not in unit.conditions:
            unknown += 1
        elif unit.appointments[post].how == "assigned":
            notes.append(f"Assigned by the referee: {member.name}, to {post}")
    return [*notes, not_checked(f"that the want of {plural(unknown, 'post')} was met")] if unknown else notes


def notes_on_life(life: Life) -> list[str]:
    notes = [f"Given UPP: {life.upp}"] if life.upp else []
    if life.search and life.search.missed:
        missed = listed([quoted(text) for text in life.search.missed], "and")
        notes.append(f"Closest miss: no life met the want, and this one missed {missed}")
    if life.origin != "played with own dice" and any(draw.own for draw in life.draws or ()):
        notes.append("Played on with own dice")
    orders = [describe_order(order) for order in life.orders]
    return [*notes, f"Orders: {'; '.join(orders)}"] if orders else notes


def differences(saved: Saved, people: list[Member], rules: Rules | None) -> Iterator[str]:
    stored_rules(saved.rules)
    for record in [saved, *people] if rules is not None else []:
        if found := rules_difference(record.rules, rules_or_default(rules)):
            yield found if record is saved else f"for {record.name}, {found}"
    for person in people:
        if found := history_difference(person, stored_rules(person.rules)) or effects_difference(person):
            where = f"in the post {person.post} ({person.name})" if person.post else f"for {person.name}"
            yield found if person is saved else f"{where}, {found}"
    if isinstance(saved, Campaign):
        for unit in saved.all_units():
            yield from post_differences(unit, saved.diary)


def history_difference(person: Member, rules: Rules) -> str | None:
    if isinstance(person, Outsider):
        has_history = person.dice or person.orders or person.log
        return "an outsider has no dice, orders or log" if has_history else None
    if isinstance(person, Life):
        return replay_difference(person, rules) or origin_difference(person, rules)
    return marine_difference(person, rules)


def effects_difference(person: Member) -> str | None:
    if not (person.effects or person.fate or person.incidents):
        return None
    return parts_difference(person, person.with_effects(person.effects), ("fate", "incidents"))


def marine_difference(stored: Marine, rules: Rules) -> str | None:
    try:
        again = with_rank_after(rolled_again(stored, rules), stored.effects, rules)
    except MusterError as error:
        return str(error).rstrip(".")
    found = parts_difference(stored, again, ("rank", "column", "seniority", "log"))
    return found or spending_fault(stored, rules.marines) or seed_difference(stored, rules)


SEARCHED = ("rolled", "to order", "steered")


def origin_difference(life: Life, rules: Rules) -> str | None:
    """For a life that replays. Choices are never checked against the autopilot, since that may change."""
    if life.origin not in SEARCHED:
        return dice_difference(life)
    if life.search is None:
        return f"the origin is {life.origin}, but the save has no record of a search"
    first = replay_as_rolled(life, rules)
    if first is None:
        return "the dice do not give the soldier that the search found"
    if life.search.conditions is not None:
        unmet = first_unmet(life.search.conditions, first, rules)
        if unmet and not life.search.missed:
            return f"the soldier did not meet the want when rolled ({unmet})"
        asked = {span.fact for condition in life.search.conditions for span in condition}
        if life.origin == "rolled" and asked - {"status"}:
            return "the origin is rolled, but the soldier was found to order"
    return dice_difference(life) or search_difference(life, life.search, first.dice.used)


def first_unmet(conditions: Conditions, soldier: Soldier, rules: Rules) -> str | None:
    """The name of the fact in the first condition that this soldier does not meet."""
    known = {name: fact for fact, name in fact_names(rules).items()}
    for condition in conditions:
        if not any(span.fact in known and holds(span, soldier.fact(known[span.fact])) for span in condition):
            return condition[0].fact.rpartition(":")[2]
    return None


def dice_difference(life: Life) -> str | None:
    if life.draws is None or life.origin == "played with own dice":
        return None
    if not life.draws or life.draws[0].start or is_later(life.draws[0]):
        return f"the origin is {life.origin}, but the dice did not come from the seed"
    expected: list[int] = []
    for draw, following in zip_longest(life.draws, life.draws[1:]):
        end = min(following.start, len(life.dice)) if following else len(life.dice)
        seed = life.seed if draw.seed is None else draw.seed
        if draw.own or seed is None:
            expected += life.dice[len(expected) : end]
        else:
            faces = seeded_dice(str(seed), end, draw.person, draw.attempt)
            expected += faces[: end - len(expected)] if draw.afresh else faces[len(expected) : end]
    return difference(life.dice, expected, "the seed's dice")


def search_difference(life: Life, search: Search, first_dice: int) -> str | None:
    """`first_dice` is how many the life had when it was found."""
    if life.draws is None:
        return None
    found_with = [draw for draw in life.draws if draw.start < first_dice]
    if any(map(is_later, found_with)):
        return f"the origin is {life.origin}, but not all its dice came from the seed"
    if life.origin == "steered" or not found_with:
        return None
    if len(found_with) > 1:
        return f"the origin is {life.origin}, but the life was cut and relived, so it was steered"
    if not search.missed and (tried := found_with[0].attempt + 1) != search.lives:
        return f"the search says that it took {search.lives:,} lives, but this was life {tried:,}"
    return None


def is_later(draw: Draw) -> bool:
    return draw.own or draw.seed is not None


# Twenty times what the rarest rank that may be ordered takes.
MOST_ATTEMPTS = 2_000_000


def rolled_again(stored: Marine, rules: Rules) -> Marine:
    """The Marine that the stored attributes and dice give."""
    if sorted(stored.attributes) != sorted(ATTRIBUTES):
        raise MusterError("the attributes are not the six of the sheet")
    roll = MarineRoller(rules, 0, read_attributes(dict(stored.attributes), rules))
    return roll.roll(0, "", dice=read_dice(stored.dice))


def seed_difference(stored: Marine, rules: Rules) -> str | None:
    """For a Marine whose rank roll holds."""
    draw = stored.draw
    if draw is None:
        return None
    if stored.origin == "rolled" and (draw.attempt or stored.given):
        return "the origin is rolled, but the Marine was made to order"
    if stored.origin != "played with own dice" and draw.own:
        return f"the origin is {stored.origin}, but the dice did not come from the seed"
    if stored.seed is None:
        return None
    if draw.attempt > MOST_ATTEMPTS:
        return "the dice did not come from the seed"
    given = {key: value for key, value in stored.attributes.items() if key in stored.given}
    roll = MarineRoller(rules, stored.seed, given)
    roll.stream.start(draw.person, 0)
    for _ in range(draw.attempt):
        roll.throw(roll.d10)
    parts = ("attributes",) if draw.own else ("attributes", "dice")
    found = parts_difference(stored, roll.throw(roll.d10), parts)
    return found and f"the seed's {found}"


def post_differences(unit: Unit, diary: list[DiaryEntry]) -> Iterator[str]:
    """Each post must have been met when it was filled, or else the diary must tell how it was come by."""
    wants, seated = unit.wants_of(), {seat.post for seat in unit.seats()}
    yield from (f"the post {post} has no holder, and is not vacant" for post in wants if post not in seated)
    moves = [each for entry in diary for each in entry.happenings if each.code in ("took post", "joined")]
    taken = {(each.id, each.post) for each in moves}
    for member in unit.members:
        post = member.post or ""
        appointment, conditions = unit.appointments.get(post), unit.conditions.get(wants[post])
        fault = unfit(member, unit)
        if not fault and appointment and conditions is not None:
            if appointment.id != member.id:
                fault = "is not the one who was appointed"
            elif appointment.how == "rolled":
                fault = unmet(member, conditions, stored_rules(member.rules))
            elif (member.id, post) not in taken:
                fault = "never took it, by the diary"
        if not fault and conditions is not None and not unit.veterans:
            is_junior = seniority(member) < PostNeeds(conditions).lowest
            if member.acting != is_junior:
                fault = "has too low a grade" if is_junior else "is marked as acting"
        if fault:
            yield f"in the post {post}, {member.name} {fault}"


def unfit(member: Member, unit: Unit) -> str | None:
    """Whatever the save's age, only the living hold posts, and only those of the unit's own game."""
    if (member.ruleset == "marines") != (unit.ruleset == "marines"):
        return "is from the other game"
    if member.fate:
        return f"is recorded as {member.fate}"
    expected = ("veteran", "civilian") if unit.veterans else ("serving",)
    if status_of(member) not in expected:
        return f"has the status {status_of(member)}, not {expected[0]}"
    return None


def unmet(member: Member, conditions: Conditions, rules: Rules) -> str | None:
    if isinstance(member, Marine):
        seniorities = {title: place for place, title in enumerate(rules.marines.titles.values(), 1)}
        rolled = [seniorities.get(event.what or "") for event in member.log if event.code == "marine_rank"]
        met = all(any(span.low in rolled for span in condition) for condition in conditions)
        return None if met else "was not rolled with a rank that it allows"
    soldier = replay_as_rolled(member, rules)
    if soldier is None:
        return "has too few dice to have been rolled for it"
    fact = first_unmet(conditions, soldier, rules)
    return fact and f"did not meet its want when rolled: {fact} differs"
