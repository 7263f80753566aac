"""The tables that are not the Martel sheet's: the Marines', Muster's own, and the rulings."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from muster.rulebook.entry import TomlTable
from muster.rulebook.overlay import changes, written
from muster.rulebook.rules import Rules
from muster.views.tables.table import Table, as_text, side_by_side

LONGEST_NAME = 40


def marines(rules: Rules) -> list[Table]:
    sheet, entry = rules.marines, rules.document["marines"]
    columns = {
        f"{sheet.threshold} or less": entry["enlisted"],
        "NCO": entry["nco"],
        "Officer": entry["officer"],
    }
    note = (
        f"Intelligence + Charisma over {sheet.threshold}: d10 + Intelligence / {sheet.divisor}, rounded up, "
        f"over {sheet.officer_over} is an officer, else an NCO. Roll again, with the modifier, for the rank"
    )
    return [side_by_side("Marine ranks (d10)", columns, sheet.titles.__getitem__, note)]


def units(rules: Rules) -> list[Table]:
    tables = []
    shown = set()
    for branch in ["infantry", *rules.organisations.templates]:
        rows = []
        for size, unit in rules.organisations.templates[branch].items():
            if (size, unit) not in shown:
                shown.add((size, unit))
                posts = [(post.number, post.role, post.want) for post in (unit.leader, *unit.posts)]
                for place, (number, what, want) in enumerate(
                    [*posts, *((number, part, "") for part, number in unit.parts)]
                ):
                    rows.append(["" if place else f"{size} ({unit.name})", str(number), what, want])
        if rows:
            differs = ", where it differs" if branch not in ("infantry", "marines") else ""
            tables.append(
                Table(f"Organisation: {branch}{differs}", ["Size", "Number", "Post or part", "Want"], rows)
            )
    return tables


def section(key: str, rules: Rules) -> list[Table]:
    """An optional section, key by key."""
    rows = list(section_rows(rules.document_with([key])[key]))
    return [Table(key.replace("_", " ").capitalize(), ["Key", "Value"], rows)]


def section_rows(table: TomlTable, path: str = "") -> Iterator[list[str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from section_rows(value, f"{path}{key}.")
        else:
            items = [as_text(item) for item in (value if isinstance(value, list) else [value])]
            # Names share a line, and sentences have one each.
            lines = items if any(len(item) > LONGEST_NAME for item in items) else [", ".join(items)]
            for number, line in enumerate(lines):
                yield ["" if number else path + key, line]


def rulings(rules: Rules) -> list[Table]:
    file = tomllib.loads((Path(__file__).parents[1] / "rulings.toml").read_text(encoding="utf-8"))
    rows = [
        [str(number), ruling_in_force(text, places.split(), file["instead"], rules)]
        for number, (text, places) in enumerate(file["rulings"], 1)
    ]
    return [Table("Rulings", ["No.", "Ruling"], rows)]


def ruling_in_force(text: str, places: list[str], instead: dict[str, str], rules: Rules) -> str:
    house = rules.house
    for option in [place for place in places if place in instead]:
        value = rules.options[option]
        wording = instead[option].format(value) if option in house.get("options", {}) else text
        return f"{wording} Option: {option} = {written(value)}."
    starts = tuple(f"{place}." for place in places)
    changed = [str(change) for change in changes(house, {}) if f"{'.'.join(change.keys)}.".startswith(starts)]
    return f"House rules set {', '.join(changed)}. Without them: {text}" if changed else text
