"""A table of the rules, ready to print, and the shapes that several tables share."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from muster.rulebook.entry import TomlTable
from muster.rulebook.overlay import written
from muster.text.screen import Screen, cells


class CellPlace(NamedTuple):
    """A cell of a table, counting from 0."""

    row: int
    column: int


class Table(NamedTuple):
    """`was` has the built-in text of each cell that house rules change, or "" for a new cell."""

    title: str
    header: list[str]
    rows: list[list[str]]
    notes: tuple[str, ...] = ()
    was: Mapping[CellPlace, str] = {}
    changed_notes: tuple[str, ...] = ()


def dms(table: TomlTable) -> str:
    return ", ".join(
        f"{amount:+} {when if when.startswith('per ') else f'if {when}'}" for when, amount in table.items()
    )


def dm_notes(tables: Mapping[str, TomlTable]) -> tuple[str, ...]:
    return tuple(f"{name}: {dms(table)}" for name, table in tables.items() if table)


def side_by_side(
    title: str, columns: Mapping[str, TomlTable], cell: Callable[[Any], str] = str, *notes: str
) -> Table:
    totals = sorted({row for column in columns.values() for row in column}, key=int)
    rows = [
        [row, *(cell(column[row]) if row in column else "" for column in columns.values())] for row in totals
    ]
    return Table(title, ["Roll", *columns], rows, notes)


def throws(title: str, named: Mapping[str, TomlTable], *notes: str) -> Table:
    rows = [[name, throw.get("throw") or throw["roll"], dms(throw["dms"])] for name, throw in named.items()]
    return Table(title, ["For", "Throw", "DMs"], rows, notes)


def as_text(value: object) -> str:
    return value if isinstance(value, str) else written(value)


def pairs(title: str, header: list[str], table: TomlTable) -> list[Table]:
    return [Table(title, header, [[key, as_text(value)] for key, value in table.items()])]


def table_text(table: Table, screen: Screen) -> str:
    """The last column wraps. If the others alone are too wide, the columns come in two halves."""
    rows = [[screen.paint(cell, "dim") for cell in table.header], *table.rows]
    leads = screen.columns([[*row[:-1], "."] for row in rows])
    if screen.width and len(table.header) > 4 and max(map(cells, screen.columns(rows))) > screen.width:
        half = len(table.header) // 2 + 1
        left = Table(table.title, table.header[:half], [row[:half] for row in table.rows])
        right = Table(
            "",
            table.header[:1] + table.header[half:],
            [row[:1] + row[half:] for row in table.rows],
            table.notes,
        )
        return table_text(left, screen) + table_text(right, screen)
    lines = [screen.wrap(lead[:-1], row[-1]) for lead, row in zip(leads, rows, strict=True)]
    return (
        "\n".join(
            [
                screen.paint(table.title, "heading"),
                *lines,
                *(screen.wrap("", f"{note}.") for note in table.notes),
            ]
        )
        + "\n"
    )
