"""Where each skill, school and award comes from, and who can get there."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from muster.engine import choices, facts
from muster.engine.tables import AIDE_ATTACHE, OCS, SPECIALIST_SCHOOL, Special, Tables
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
    for ladder in dict.fromkeys(branch.ladder for branch in tables.branches):
        # A former aide may pick any school of the column.
        yield from special_duty(tables, ladder.officer_specials.cells, OFFICERS)
        for benefit in rows_reached(ladder.benefits, tables):
            yield from (SlotSource(slot, "mustering out", SOLDIERS) for slot in (benefit.slot, benefit.skill))


def schooling(tables: Tables) -> Iterator[SlotSource]:
    yield from taught(tables.college.classes, "college", CIVILIANS)
    yield from taught(tables.academy.classes, "the Academy", CIVILIANS)
    yield from (
        SlotSource(slot, "", CIVILIANS) for slot in (facts.COLLEGE, facts.HONORS, tables.college.honors.slot)
    )
    # Only house rules can leave a graduate with a commission and no branch.
    graduates = (
        OFFICERS if any(branch.selection.ways(-99) == 36 for branch in tables.branches[:-2]) else CIVILIANS
    )
    honors = [honors.slot for honors in tables.academy.honors.cells]
    yield from (SlotSource(slot, "", graduates) for slot in (facts.ACADEMY, facts.ROTC, *honors))


def service(tables: Tables) -> Iterator[SlotSource]:
    earned = (
        facts.DSM,
        facts.VSM,
        facts.CS,
        facts.MEDALS,
        facts.WOUNDS,
        facts.COMBAT_RIBBONS,
        facts.GRENADIER_TERMS,
    )
    yield from (SlotSource(slot, "", SOLDIERS) for slot in earned)
    yield SlotSource(facts.COMMAND_RIBBONS, "", OFFICERS)
    if tables.options.basic_training:
        yield from taught(tables.service.basic_training, "basic training", SOLDIERS)
    for branch in tables.branches:
        yield SlotSource(branch.served, "", SOLDIERS)
        yield from taught(rows_reached(branch.mos, tables), f"the {branch.name} MOS table", SOLDIERS)
    for option, table in enumerate(tables.service.skill_tables):
        if table is not None:
            for_officers = option in (choices.COMMAND_TABLE, choices.STAFF_TABLE)
            yield from taught(table.cells, table.roll.label, OFFICERS if for_officers else SOLDIERS)


def special_duty(tables: Tables, specials: Iterable[Special], open_to: int) -> Iterator[SlotSource]:
    for special in specials:
        yield SlotSource(special.slot, "", OFFICERS if special.kind == OCS else open_to)
        yield from taught([lesson.gain for lesson in special.lessons], special.name, open_to)
        if special.kind == SPECIALIST_SCHOOL:
            yield from taught(tables.service.specialist_school.cells, special.name, open_to)
        elif special.kind == AIDE_ATTACHE:
            yield from (SlotSource(slot, "", open_to) for slot in (facts.AIDE, facts.ATTACHE))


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
