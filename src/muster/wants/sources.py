"""Where each skill, school and award comes from, and who can get there."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from muster.engine import facts
from muster.engine.tables import IN_COMMAND, ON_STAFF, Special, Tables
from muster.engine.tables import OFFICERS as FOR_OFFICERS
from muster.engine.throws import DM, Cell, Column, Gain, clamp

# Who can reach a source. Each of these can also reach those before it, since an officer may rise from the ranks.
CIVILIANS = 0
SOLDIERS = 1
OFFICERS = 2


class SlotSource(NamedTuple):
    """A place that gives a slot. Its name is empty where the slot is the place itself, as a school is."""

    slot: int
    name: str
    open_to: int


def sources(tables: Tables) -> Iterator[SlotSource]:
    """Every way to gain a slot. Some may be closed in truth, but none that is open is missing."""
    yield from schooling(tables)
    yield from service(tables)
    yield from special_duty(tables, rows_reached(tables.service.enlisted_specials, tables), SOLDIERS)
    for ladder in tables.ladders:
        # An officer who chooses may pick any school of the column.
        yield from special_duty(tables, ladder.officer_specials.cells, OFFICERS)
        for benefit in rows_reached(ladder.benefits, tables):
            yield from (SlotSource(slot, "mustering out", SOLDIERS) for slot in (benefit.slot, benefit.skill))


def schooling(tables: Tables) -> Iterator[SlotSource]:
    # A graduate with a commission stays a civilian only if every branch can refuse them.
    is_sure = any(branch.selection.ways(-99) == 36 for branch in tables.branches if not branch.elite)
    officers = OFFICERS if is_sure else CIVILIANS
    for school in tables.schools:
        yield from taught(school.classes, school.in_text, CIVILIANS)
        honors = [honors.slot for honors in school.honors if honors.slot >= 0]
        for slot in (school.slot, *honors, *([facts.HONORS] if honors else [])):
            yield SlotSource(slot, "", officers if school.commissions else CIVILIANS)
        if school.commission is not None:
            yield SlotSource(school.commission.slot, "", officers)


def service(tables: Tables) -> Iterator[SlotSource]:
    medals = [medal.slot for medal in tables.service.medals]
    terms = [branch.terms for branch in tables.branches if branch.terms >= 0]
    earned = (*medals, *([facts.MEDALS] if medals else []), facts.WOUNDS, facts.COMBAT_RIBBONS, *terms)
    yield from (SlotSource(slot, "", SOLDIERS) for slot in earned)
    yield SlotSource(facts.COMMAND_RIBBONS, "", OFFICERS)
    if tables.options.basic_training:
        yield from taught(tables.service.basic_training, "basic training", SOLDIERS)
    for branch in tables.branches:
        yield SlotSource(branch.served, "", SOLDIERS)
        yield from taught(rows_reached(branch.mos, tables), f"the {branch.name} MOS table", SOLDIERS)
    for table in tables.service.skill_tables:
        if table.column is not None:
            for_officers = table.open_to in (FOR_OFFICERS, IN_COMMAND, ON_STAFF)
            yield from taught(table.column.cells, table.name, OFFICERS if for_officers else SOLDIERS)


def special_duty(tables: Tables, specials: Iterable[Special], open_to: int) -> Iterator[SlotSource]:
    for special in specials:
        yield SlotSource(special.slot, "", OFFICERS if special.commissions else open_to)
        yield from taught([lesson.gain for lesson in special.lessons], special.name, open_to)
        shared = [tables.service.skill_tables[option] for option in special.skill_tables]
        # A table that only officers may choose is no way round that if the school gives a commission.
        for column in [special.skills, *(table.column for table in shared if not special.commissions)]:
            yield from taught(column.cells if column else [], special.name, open_to)
        yield from (SlotSource(post.slot, "", open_to) for post in special.every_post())


def taught(gains: Iterable[Gain], name: str, open_to: int) -> Iterator[SlotSource]:
    return (SlotSource(gain.slot, name, open_to) for gain in gains)


def rows_reached(column: Column[Cell], tables: Tables) -> list[Cell]:
    """The rows up to the highest that a die and its DMs might read."""
    top = column.roll.dice * 6 + sum(most_of(dm, tables) for dm in column.roll.dms)
    return column.cells[: clamp(top, column.first, column.last) - column.first + 1]


def most_of(dm: DM, tables: Tables) -> int:
    bound = dm.bound
    settled = bound.fact == facts.TECH_LEVEL and bound.alternative is None
    if dm.amount < 0 or (settled and not bound.low <= tables.options.tech_level <= bound.high):
        return 0
    return dm.amount * (999 if dm.each else 1)
