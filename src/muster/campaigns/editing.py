"""Recording what happened at the table, for a soldier alone or for members of a unit."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import cast

from muster.campaigns.changed import AnySaved, Changed, checked_record, label_for
from muster.campaigns.deeds import Deeds
from muster.campaigns.edits import DEEDS, PAPERWORK, Edit, checked_edit, edit_from
from muster.campaigns.paperwork import edit_whole_unit, paperwork_label, with_paperwork
from muster.campaigns.units.depot import Depot
from muster.campaigns.units.diary import entry_now, redrawn
from muster.campaigns.units.reinstating import could_return, reinstate
from muster.campaigns.units.seating import Seating
from muster.campaigns.units.succession import Succession
from muster.english import plural
from muster.errors import MusterError, printable, quoted
from muster.flavour.details import refresh_details
from muster.model.diary import DiaryEntry
from muster.model.life import Life
from muster.model.member import Member, people_named, status_of, years_served
from muster.model.unit import Unit
from muster.rules.rulebook import Rules, rules_or_default, stored_rules

MOST_AT_ONCE = 5000


def edit(saved: AnySaved, *who: str, **changes: object) -> AnySaved:
    """Record what happened at the table. In a unit, any post that this empties is filled again.

    Args:
        saved: A life, a Marine or a unit. It is not changed.
        *who: In a unit, each person that it happened to: a post, a name, or a part of a name that only one
            person has. Former members count. With nobody, `name` renames the unit, and
            `details="all=redraw"` draws every member's details.
        **changes: Any of these.
            `killed`, `missing`, `discharge`: True if they died, went missing or were discharged.
            `spared`: True if they died in the last year or since, and are to live.
            `returned`: True if they were missing and are back.
            `wounded`, `promote`, `demote`: True, or how many times.
            `commission`: True to make them an officer. `transfer`: a branch to join.
            `gain`: One or a list, such as "Recon+1", "DSM", "STR-1" or "cash-500".
            `why`: The reason for all of those, which goes on the record.
            `name`: A new name. `note`: a line to add to the referee's secret notes.
            `details`: One or a list, such as "callsign=Magpie" or "hook=redraw".
            `player`: Whether a player runs them, so that the dice leave them alone.
            `leave_empty`: True to send the unit no replacements.

    Returns:
        The life, the Marine or the unit as it is afterwards.

    Raises:
        MusterError: Someone is not found, or any part of the edit is not possible for one of them.
    """
    return apply_edit(saved, who, edit_from(changes)).saved


def apply_edit(saved: AnySaved, who: Sequence[str], edit: Edit) -> Changed[AnySaved]:
    """Do as `edit` does, and return what happened as well."""
    record, edit = checked_record(saved), checked_edit(edit)
    rules = rules_for(record, edit)
    if isinstance(record, Unit):
        return cast(Changed[AnySaved], edit_unit(record, who, edit, rules))
    for text in who:
        if not isinstance(text, str) or (
            text not in (record.id, record.post) and not people_named(text, [record])
        ):
            raise MusterError(f"This save holds only {printable(record.name)}, not {quoted(text)}.", "who")
    return cast(Changed[AnySaved], edit_alone(record, edit, rules))


def edits_for(person: Member, unit: Unit | None = None) -> list[str]:
    """Return the fields of `Edit` that can be used on someone now.

    Args:
        person: A life or a Marine.
        unit: The unit that they are or were in, if any.
    """
    possible = list(PAPERWORK)
    with suppress(MusterError):
        rules = stored_rules(person.rules)
        branch = person.character.branch if isinstance(person, Life) else None
        other_branch = next(each.key for each in rules.tables.branches if each.key != branch)
        trials = {
            "gain": ["cash+1"],
            "transfer": other_branch,
        }
        for deed in DEEDS:
            with suppress(MusterError):
                trial = Edit().replace(**{deed: trials.get(deed, True)})
                if unit:
                    check_timely(person, trial, unit)
                Deeds(person, trial, rules).carry_out()
                possible.append(deed)
    return possible


def rules_for(saved: Member | Unit, edit: Edit) -> Rules:
    try:
        return stored_rules(saved.rules)
    except MusterError:
        if edit.deeds() or edit.details:
            raise
        # Names and notes need no tables, so a save whose house rules no longer load still takes them.
        return rules_or_default(None)


def edit_alone(before: Member, edit: Edit, rules: Rules) -> Changed[Member]:
    person = with_paperwork(before, edit, rules, None)
    paperwork = paperwork_label([before], edit)
    if not edit.deeds():
        return Changed(person, [], label_for([], paperwork))
    deeds = Deeds(person.replace(left=None), edit, rules)
    deeds.carry_out()
    after = refresh_details(person, deeds.person, rules)
    date = after.details.present if after.details else None
    happenings = deeds.happenings + redrawn(person, after)
    entry = DiaryEntry(year=years_served(after), date=date, why=edit.why or "", happenings=happenings)
    entries = [entry] if entry.happenings else []
    return Changed(after, entries, label_for(entries, paperwork))


def edit_unit(unit: Unit, who: Sequence[str], edit: Edit, rules: Rules) -> Changed[Unit]:
    if not who:
        return edit_whole_unit(unit, edit, rules)
    if len(who) > MOST_AT_ONCE:
        raise MusterError(f"One edit takes {MOST_AT_ONCE:,} people at most.", "who")
    found = [person_meant(unit, text, edit) for text in who]
    people = list({person.id: person for person in found}.values())
    if edit.name is not None and len(people) > 1:
        raise MusterError("A name is for one person at a time.", "name")
    before, known = people, len(unit.diary)
    if edit.paperwork():
        people = [with_paperwork(person, edit, rules, unit) for person in people]
        for person in people:
            unit = unit.with_member(person)
    if edit.deeds():
        unit = after_deeds(unit, people, edit, rules)
    entries = unit.diary[known:]
    return Changed(unit, entries, label_for(entries, paperwork_label(before, edit)))


def person_meant(unit: Unit, who: str, edit: Edit) -> Member:
    """A post means its holder, but only the last to fall in it can be spared or return."""
    if (edit.spared or edit.returned) and unit.has_post(who):
        post, why = unit.post_named(who), "killed" if edit.spared else "missing"
        for person in reversed(unit.former):
            if person.post == post and person.left and person.left.why == why:
                return person
    return unit.find(who)


def check_timely(person: Member, edit: Edit, unit: Unit) -> None:
    left = person.left
    if edit.spared and status_of(person) == "dead" and left and left.year < unit.years:
        when = "" if left.date is None else f" in {left.date},"
        raise MusterError(
            f"{printable(person.name)} cannot be spared: they died{when} "
            f"{plural(unit.years - left.year, 'year')} ago, and the unit has lived on since.",
            "spared",
        )


def after_deeds(unit: Unit, people: list[Member], edit: Edit, rules: Rules) -> Unit:
    seating = Seating(unit, rules, entry_now(unit, edit.why or ""))
    back = []
    for person in people:
        check_timely(person, edit, unit)
        deeds = Deeds(person, edit, rules, partial(could_return, seating))
        deeds.carry_out()
        after = refresh_details(person, deeds.person, rules, unit.members)
        seating.entry.happenings += deeds.happenings
        is_expected_back = person.left is not None and person.left.why in ("killed", "missing")
        if person.left and not is_expected_back:
            seating.update(after)
        elif not seating.carry_on(after, deeds.happenings, reason=edit.why or "") and (
            edit.spared or edit.returned
        ):
            back.append(after)
    restored = [post for person in back if (post := reinstate(seating, person))]
    Succession(seating, None if edit.leave_empty else Depot(seating), restored).run()
    return seating.finish()
