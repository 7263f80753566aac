"""The tables in force, by name, laid out as on the sheets."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from muster.rulebook.rules import Rules, base_rules
from muster.rulebook.sections import SECTIONS
from muster.text.matching import look_up
from muster.views.tables import army, others
from muster.views.tables.table import CellPlace, Table, pairs, throws


class Topic(NamedTuple):
    about: str
    lay_out: Callable[[Rules], list[Table]]


TABLES: dict[str, Topic] = {
    "options": Topic("The nine options", lambda rules: pairs("Options", ["Option", "Value"], rules.options)),
    "characteristics": Topic(
        "Starting age and the UPP's dice",
        lambda rules: pairs("Characteristics", ["For", "Roll"], rules.document["characteristics"]),
    ),
    "college": Topic("College and ROTC", army.college),
    "academy": Topic("The Military Academy", army.academy),
    "enlistment": Topic("Enlisting and reenlisting", army.enlistment),
    "branches": Topic(
        "Branch selection",
        lambda rules: [throws("Branch selection", army.by_branch(rules, "selection"))],
    ),
    "mos": Topic("Each branch's skills", lambda rules: army.branch_columns("MOS skills (1D)", "mos", rules)),
    "general_assignment": Topic(
        "Command, staff or special duty",
        lambda rules: army.branch_columns("General assignment (1D)", "general_assignment", rules),
    ),
    "unit_assignment": Topic(
        "Raids, garrisons and the rest",
        lambda rules: army.branch_columns("Unit assignment (2D)", "unit_assignment", rules),
    ),
    "resolution": Topic("Survival, decoration, promotion and skills", army.resolution),
    "skill_tables": Topic("Army Life, NCO, Command, Staff and Ship Life", army.skill_tables),
    "ranks": Topic("The Line's and the Guards' ladders", army.ranks),
    "special_assignments": Topic("Special duty and schools", army.special_assignments),
    "awards": Topic("Medals, ribbons and wound badges", army.awards),
    "ageing": Topic("Ageing throws", army.ageing),
    "mustering_out": Topic("Benefits, cash and the pension", army.mustering_out),
    "social_status": Topic("Rights, land and income", army.social_status),
    "skills": Topic(
        "What each skill is",
        lambda rules: pairs("Skills", ["Skill", "What it is"], rules.document["skills"]),
    ),
    "marines": Topic("The Marine rank roll", others.marines),
    **{key: Topic(section.about, partial(others.section, key)) for key, section in SECTIONS.items()},
    "rulings": Topic("Our readings where the sheets are unclear", others.rulings),
}
TABLES["units"] = Topic(SECTIONS["units"].about, others.units)
# The sheet's own headings, and keys of a rules file.
OTHER_NAMES = {
    "MOS skills": "mos",
    "skill table": "skill_tables",
    "assignment resolution": "resolution",
    "specials": "special_assignments",
    "reenlistment": "enlistment",
    "benefits": "mustering_out",
    "cash": "mustering_out",
}


def table_name(typed: str) -> str:
    """The key in TABLES that a user means."""
    return look_up(typed, {name: name for name in TABLES} | OTHER_NAMES, "table", "table")


def marked_tables(name: str, rules: Rules) -> list[Table]:
    """A topic's tables, with what the house rules change marked."""
    built_in = {table.title: table for table in TABLES[name].lay_out(base_rules())}
    return [
        marked(table, built_in.get(table.title, Table("", [], []))) for table in TABLES[name].lay_out(rules)
    ]


def marked(table: Table, built_in: Table) -> Table:
    old_rows = {
        name: dict(zip(column_names(built_in), row, strict=True))
        for name, row in zip(row_names(built_in), built_in.rows, strict=True)
    }
    was = {}
    for row, name in enumerate(row_names(table)):
        for column, heading in enumerate(column_names(table)):
            old = old_rows.get(name, {}).get(heading, "")
            if table.rows[row][column] != old:
                was[CellPlace(row, column)] = old
    changed_notes = tuple(note for note in table.notes if note not in built_in.notes)
    return table._replace(was=was, changed_notes=changed_notes)


def column_names(table: Table) -> list[str]:
    """A heading that repeats goes by the one before it too, as each ladder's SOC does."""
    header = table.header
    return [f"{header[at - 1]} {name}" if header.count(name) > 1 else name for at, name in enumerate(header)]


def row_names(table: Table) -> list[str]:
    """A row goes by its first cell, or if that is empty by its place below the last that has one."""
    names: list[str] = []
    for row in table.rows:
        names.append(row[0] or f"{names[-1]}+")
    return names
