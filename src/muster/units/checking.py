"""Verifying that each member of a unit came by their post as the save says. No want is read again."""

from typing import NamedTuple

from muster.lives.conditions import first_unmet
from muster.lives.recording import as_first_made
from muster.records.life import Conditions, Life
from muster.records.marine import Marine
from muster.records.people import Member
from muster.records.unit import Unit
from muster.rulebook.rules import Rules
from muster.text.english import plural
from muster.units.needs import PostNeeds, seniority


class PostCheck(NamedTuple):
    """`difference` is the first fault found, or None. `notes` are what a referee should know either way."""

    difference: str | None
    notes: list[str]


def check_posts(unit: Unit, rules: Rules) -> PostCheck:
    """Check that each post was met when it was filled, or else that the diary tells how it was come by."""
    wants = unit.wants_of()
    taken = {
        (each.id, each.post)
        for entry in unit.diary
        for each in entry.happenings
        if each.code in ("took post", "joined")
    }
    seated = {seat.post for seat in unit.seats()}
    faults = [f"the post {post} has no holder, and is not vacant" for post in wants if post not in seated]
    notes, unchecked = [], 0
    for member in unit.members:
        post = member.post or ""
        appointment, conditions = unit.appointments.get(post), unit.conditions.get(wants[post])
        fault = unfit(member, unit)
        if appointment is None or conditions is None:
            unchecked += 1
        elif appointment.id != member.id:
            fault = fault or "is not the one who was appointed"
        elif appointment.how == "rolled":
            fault = fault or unmet(member, conditions, rules)
        elif (member.id, post) not in taken:
            fault = fault or "never took it, by the diary"
        elif appointment.how == "assigned":
            notes.append(f"Assigned by the referee: {member.name}, to {post}")
        if conditions is not None and member.acting != (seniority(member) < PostNeeds(conditions).lowest):
            fault = fault or ("is marked as acting" if member.acting else "has too low a grade")
        if fault:
            faults.append(f"in the post {post}, {member.name} {fault}")
    if unchecked:
        notes.append(
            f"Not checked: that the want of {plural(unchecked, 'post')} was met. The save does not say."
        )
    return PostCheck(faults[0] if faults else None, notes)


def unfit(member: Member, unit: Unit) -> str | None:
    """Whatever the save's age, only the living hold posts, and only those of the unit's own game."""
    if member.ruleset != unit.ruleset:
        return "is from the other game"
    if member.fate:
        return f"is recorded as {member.fate}"
    expected = "veteran" if unit.veterans else "serving"
    if isinstance(member, Life) and member.character.status != expected:
        return f"has the status {member.character.status}, not {expected}"
    return None


def unmet(member: Member, conditions: Conditions, rules: Rules) -> str | None:
    if isinstance(member, Marine):
        seniorities = {title: place for place, title in enumerate(rules.marines.titles.values(), 1)}
        rolled = [seniorities.get(event.what or "") for event in member.log if event.code == "marine_rank"]
        met = all(any(span.low in rolled for span in condition) for condition in conditions)
        return None if met else "was not rolled with a rank that it allows"
    soldier = as_first_made(member, rules)
    if soldier is None:
        return "has too few dice to have been rolled for it"
    fact = first_unmet(conditions, soldier, rules)
    return fact and f"did not meet its want when rolled: {fact} differs"
