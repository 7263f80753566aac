"""The tables in force, by name, laid out as on the sheets."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from muster.model.character import MEDALS
from muster.render.terminal import Screen, cells
from muster.rules.built_in import SECTIONS
from muster.rules.career_sheet import HOLDINGS, SKILL_TABLES, THROWS
from muster.rules.entry import TomlTable
from muster.rules.overlay import as_toml, changes
from muster.rules.rulebook import Rules, base_rules
from muster.spelling import look_up
from muster.wants.vocabulary import grade_number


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
    return value if isinstance(value, str) else as_toml(value)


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


def effects(entry: TomlTable) -> str:
    return ", ".join(
        key.replace("_dm", " DM").replace("_", " ").replace("edu", "EDU")
        + ("" if value is True else f" {value:+}")
        for key, value in entry.items()
        if value and key not in ("title", "name")
    )


def by_branch(rules: Rules, key: str) -> dict[str, Any]:
    entries = [rules.document["branches"][branch.key] for branch in rules.tables.branches]
    return {entry["name"]: entry[key] for entry in entries if key in entry}


def college(rules: Rules) -> list[Table]:
    entry = rules.document["college"]
    names = {
        "admission": "Admission",
        "success": "Success",
        "rotc": "ROTC",
        "honors": "Honors",
        "edu_bonus": "EDU bonus",
    }
    notes = (
        f"Classes: {', '.join(entry['classes'].values())}",
        f"{entry['honors_title']}: {entry['honors_branch_dm']:+} to branch selection",
    )
    return [throws("College", {name: entry[key] for key, name in names.items()}, *notes)]


def academy(rules: Rules) -> list[Table]:
    entry = rules.document["academy"]
    results = {
        title: {row: entry[meanings][cell] for row, cell in entry[key].items()}
        for title, key, meanings in (("Each year", "success", "marks"), ("Honors", "honors", "standings"))
    }
    named = {"Admission": entry["admission"], "EDU bonus": entry["edu_bonus"]}
    return [
        throws("The Academy", named, f"Classes: {', '.join(entry['classes'].values())}"),
        *(
            side_by_side(
                f"Academy: {title.lower()} (2D)",
                {"Result": rows},
                lambda cell: f"{cell['title']}: {effects(cell)}",
            )
            for title, rows in results.items()
        ),
    ]


def enlistment(rules: Rules) -> list[Table]:
    document = rules.document
    named = {"Enlistment": document["enlistment"], "Reenlistment": document["reenlistment"]}
    return [
        throws("Enlisting", named, f"Reenlistment is mandatory on {document['reenlistment']['mandatory']}")
    ]


def resolution(rules: Rules) -> list[Table]:
    document = rules.document
    tables = []
    for name, rows in by_branch(rules, "resolution").items():
        lines = [
            [kind["name"], *(rows[key] if rows[key] == "n/a" else rows[key][throw] for throw in THROWS)]
            for key, kind in document["assignments"].items()
        ]
        shared = {throw.capitalize(): document["service"].get(f"{throw}_dms") or {} for throw in THROWS}
        notes = dm_notes(shared | {"Promotion": by_branch(rules, "promotion_dms")[name]})
        tables.append(
            Table(f"{name} resolution (2D)", ["Assignment", *map(str.capitalize, THROWS)], lines, notes)
        )
    return tables


def skill_tables(rules: Rules) -> list[Table]:
    tables = {SKILL_TABLES[key][0]: table for key, table in rules.document["skill_tables"].items()}
    notes = dm_notes({name: table["dms"] for name, table in tables.items()})
    return [
        side_by_side(
            "Skill tables (1D)", {name: table["rows"] for name, table in tables.items()}, str, *notes
        )
    ]


def ranks(rules: Rules) -> list[Table]:
    entry = rules.document["ranks"]

    def rank(ladder: str, grade: str) -> list[str]:
        held = entry[ladder].get(grade, {"title": "", "soc": 0})
        return [held["title"], f"{held['soc']:+}" if held["soc"] else ""]

    rows = [
        [grade, *rank("line", grade), *rank("guards", grade)]
        for grade in sorted(entry["line"], key=grade_number)
    ]
    note = f"NCOs begin at {entry['nco']}, and senior NCOs at {entry['senior_nco']}"
    return [Table("Ranks", ["Grade", "Line", "SOC", rules.tables.guards.name, "SOC"], rows, (note,))]


def special_assignments(rules: Rules) -> list[Table]:
    specials = rules.document["specials"]
    columns = {
        key.replace("_", " ").capitalize(): table
        for key, table in rules.document["special_assignments"].items()
    }
    notes = dm_notes({name: table["dms"] for name, table in columns.items()})
    rows = {name: table["rows"] for name, table in columns.items()}
    schools = [
        [each["name"], each["throw"], ", ".join(each["skills"])]
        for each in specials.values()
        if "skills" in each
    ]
    rolled = {each["name"]: each["rows"] for each in specials.values() if "rows" in each}
    return [
        side_by_side("Special assignments (1D)", rows, lambda key: specials[key]["name"], *notes),
        Table("Schools (1D for each skill)", ["School", "Throw", "Skills"], schools),
        side_by_side(
            "Other special duty (1D)",
            rolled,
            str,
            f"An aide or attache gains {specials['aide_attache']['soc']:+} SOC",
        ),
    ]


def awards(rules: Rules) -> list[Table]:
    entry = rules.document["awards"]
    rows = [
        [f"{entry[key]['title']} ({key})", f"Decoration throw made by {entry[key]['margin']} or more"]
        for key in MEDALS
    ]
    rows += [
        [entry["combat_ribbons"]["title"], "Each combat year"],
        [entry["command_ribbons"]["title"], "Each combat year in command"],
    ]
    rows += [[badge, f"Wound {wound}"] for wound, badge in entry["wounds"].items()]
    return [Table("Awards", ["Award", "For"], rows, ("Each further wound adds a palm",))]


def ageing(rules: Rules) -> list[Table]:
    bands = sorted(rules.document["ageing"].values(), key=lambda band: band["age"])
    names = list(dict.fromkeys(name for band in bands for name in band if name != "age"))

    def loss(throw: TomlTable) -> str:
        return f"{throw['throw']} or -{throw['loss']} {dms(throw['dms'])}".strip()

    return [
        Table(
            "Ageing (2D)",
            ["From age", *names],
            [
                [str(band["age"]), *(loss(band[name]) if name in band else "" for name in names)]
                for band in bands
            ],
        )
    ]


def mustering_out(rules: Rules) -> list[Table]:
    entry = rules.document["mustering_out"]
    benefits, cash = (
        {key.capitalize(): rows for key, rows in entry[part].items()} for part in ("benefits", "cash")
    )
    pension = entry["pension"]
    notes = (
        f"Rolls: {entry['rolls_per_term']} a term, {dms(entry['extra_rolls'])}; "
        f"at most {entry['most_cash_rolls']} for cash",
        f"Pension from {pension['terms']} terms: Cr{pension['amount']:,} a year, "
        f"and Cr{pension['per_further_term']:,} for each further term",
    )
    return [
        side_by_side("Benefits (1D)", benefits, str, *dm_notes({"DMs": entry["benefit_dms"]})),
        side_by_side("Cash (1D)", cash, "{:,}".format, *dm_notes({"DMs": entry["cash_dms"]}), *notes),
    ]


def social_status(rules: Rules) -> list[Table]:
    entry = rules.document["social_status"]
    rows = [
        [
            soc,
            row["right"],
            "; ".join(f"{label}: {row[key]}" for key, label in HOLDINGS.items() if key in row),
        ]
        for soc, row in sorted(entry["rows"].items(), key=lambda item: int(item[0]))
    ]
    return [Table("Social status", ["SOC", "Right", "Rolls"], rows, dm_notes({"DMs": entry["dms"]}))]


def branch_columns(title: str, key: str, rules: Rules) -> list[Table]:
    service, assignments = rules.document["service"], rules.document["assignments"]
    notes = dm_notes({"DMs": service.get(f"{key}_dms", {})})
    if key == "general_assignment":
        notes += (f"An officer may buck for command: {service['buck_dm']:+}",)
    cell = (lambda kind: assignments[kind]["name"]) if key == "unit_assignment" else str
    return [side_by_side(title, by_branch(rules, key), cell, *notes)]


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


def section_tables(key: str, rules: Rules) -> list[Table]:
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
    file = tomllib.loads((Path(__file__).parents[1] / "rules/rulings.toml").read_text(encoding="utf-8"))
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
        return f"{wording} Option: {option} = {as_toml(value)}."
    starts = tuple(f"{place}." for place in places)
    changed = [str(change) for change in changes(house, {}) if f"{'.'.join(change.keys)}.".startswith(starts)]
    return f"House rules set {', '.join(changed)}. Without them: {text}" if changed else text


class Topic(NamedTuple):
    about: str
    lay_out: Callable[[Rules], list[Table]]


TABLES: dict[str, Topic] = {
    "options": Topic("The nine options", lambda rules: pairs("Options", ["Option", "Value"], rules.options)),
    "characteristics": Topic(
        "Starting age and the UPP's dice",
        lambda rules: pairs("Characteristics", ["For", "Roll"], rules.document["characteristics"]),
    ),
    "college": Topic("College and ROTC", college),
    "academy": Topic("The Military Academy", academy),
    "enlistment": Topic("Enlisting and reenlisting", enlistment),
    "branches": Topic(
        "Branch selection",
        lambda rules: [throws("Branch selection", by_branch(rules, "selection"))],
    ),
    "mos": Topic("Each branch's skills", lambda rules: branch_columns("MOS skills (1D)", "mos", rules)),
    "general_assignment": Topic(
        "Command, staff or special duty",
        lambda rules: branch_columns("General assignment (1D)", "general_assignment", rules),
    ),
    "unit_assignment": Topic(
        "Raids, garrisons and the rest",
        lambda rules: branch_columns("Unit assignment (2D)", "unit_assignment", rules),
    ),
    "resolution": Topic("Survival, decoration, promotion and skills", resolution),
    "skill_tables": Topic("Army Life, NCO, Command, Staff and Ship Life", skill_tables),
    "ranks": Topic("The Line's and the Guards' ladders", ranks),
    "special_assignments": Topic("Special duty and schools", special_assignments),
    "awards": Topic("Medals, ribbons and wound badges", awards),
    "ageing": Topic("Ageing throws", ageing),
    "mustering_out": Topic("Benefits, cash and the pension", mustering_out),
    "social_status": Topic("Rights, land and income", social_status),
    "skills": Topic(
        "What each skill is",
        lambda rules: pairs("Skills", ["Skill", "What it is"], rules.document["skills"]),
    ),
    "marines": Topic("The Marine rank roll", marines),
    **{key: Topic(section.about, partial(section_tables, key)) for key, section in SECTIONS.items()},
    "rulings": Topic("Our readings where the sheets are unclear", rulings),
}
TABLES["units"] = Topic(SECTIONS["units"].about, units)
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
