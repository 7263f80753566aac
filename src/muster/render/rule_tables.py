"""The tables in force, by name, laid out as on the sheets."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from muster.engine.tables import Special, YearlySchool
from muster.english import capitalised, listed
from muster.render.terminal import Screen, cells
from muster.rules.built_in import DEFAULT_SHEET, SECTIONS
from muster.rules.career_sheet import HOLDINGS, THROWS, ladder_name
from muster.rules.cells import DESCRIBED
from muster.rules.overlay import as_toml, changes
from muster.rules.rulebook import Rules
from muster.rules.sheet_words import words_of
from muster.rules.toml_reader import TomlTable
from muster.spelling import fold, look_up
from muster.wants.vocabulary import grade_number


class Table(NamedTuple):
    """`was` has the built-in text of each cell that house rules change, by row and column, or "" for a new one."""

    title: str
    header: list[str]
    rows: list[list[str]]
    notes: tuple[str, ...] = ()
    was: Mapping[tuple[int, int], str] = {}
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
    if screen.width and len(table.header) > 4 and max(map(cells, screen.columns(rows))) > screen.width:
        half = len(table.header) // 2 + 1
        left = [row[:half] for row in (table.header, *table.rows)]
        right = [row[:1] + row[half:] for row in (table.header, *table.rows)]
        halves = Table(table.title, left[0], left[1:]), Table("", right[0], right[1:], table.notes)
        return "".join(table_text(each, screen) for each in halves)
    leads = screen.columns([[*row[:-1], "."] for row in rows])
    lines = [screen.wrap(lead[:-1], row[-1]) for lead, row in zip(leads, rows, strict=True)]
    notes = [screen.wrap("", f"{note}.") for note in table.notes]
    return "\n".join([screen.paint(table.title, "heading"), *lines, *notes]) + "\n"


def effects(entry: TomlTable) -> str:
    return ", ".join(
        key.replace("_dm", " DM").replace("_", " ").replace("edu", "EDU")
        + ("" if value is True else f" {value:+}")
        for key, value in entry.items()
        if value and key not in ("title", "name", *DESCRIBED)
    )


def by_branch(rules: Rules, key: str) -> dict[str, Any]:
    entries = [rules.document["branches"][branch.key] for branch in rules.tables.branches]
    return {entry["name"]: entry[key] for entry in entries if key in entry}


def school_tables(key: str, rules: Rules) -> list[Table]:
    """There are none under rules that lack the school."""
    school = next((each for each in rules.tables.schools if each.key == key), None)
    if school is None:
        return []
    entry, yearly = rules.document[key], isinstance(school, YearlySchool)
    named = {
        "Admission": entry["admission"],
        "Success": None if yearly else entry["success"],
        **({school.commission.name: entry[entry["commission"]]} if school.commission else {}),
        "Honors": None if yearly else entry.get("honors"),
        "EDU bonus": entry.get("edu_bonus"),
    }
    notes = [f"Classes: {', '.join(entry['classes'].values())}"]
    notes += [f"{each.title}: {each.branch_dm:+} to branch selection" for each in school.honors if not yearly]
    notes += ["A graduate has a commission"] if school.commissions else []
    tables = [
        throws(capitalised(school.in_text), {name: each for name, each in named.items() if each}, *notes)
    ]
    for title, column, meanings in (("each year", "success", "marks"), ("honors", "honors", "standings")):
        if yearly and column in entry:
            results = {row: entry[meanings][cell] for row, cell in entry[column].items()}
            title = f"{entry['name']}: {title} (2D)"
            tables.append(
                side_by_side(title, {"Result": results}, lambda cell: f"{cell['title']}: {effects(cell)}")
            )
    return tables


def branches(rules: Rules) -> list[Table]:
    ways_in = []
    for branch in rules.tables.elite:
        needs = [name_of(need, rules) for need in rules.document["branches"][branch.key].get("needs", [])]
        ways = (
            [f"on an offer from {listed([each.name for each in branch.openers])}"] if branch.openers else []
        )
        ways += [f"with {listed(needs, 'and')}"] if needs else []
        ways_in.append(f"{branch.name}: only by transfer, {', or '.join(ways) or 'by order'}")
    return [throws("Branch selection", by_branch(rules, "selection"), *ways_in)]


def name_of(condition: str, rules: Rules) -> str:
    word = rules.words.words.get(fold(condition))
    return word.name if word else condition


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
    tables = {table["name"]: table for table in rules.document["skill_tables"].values()}
    notes = dm_notes({name: table["dms"] for name, table in tables.items()})
    columns = {name: table["rows"] for name, table in tables.items()}
    return [side_by_side("Skill tables (1D)", columns, str, *notes)]


def ranks(rules: Rules) -> list[Table]:
    entry = rules.document["ranks"]

    def rank(ladder: str, grade: str) -> list[str]:
        held = entry[ladder].get(grade, {"title": "", "soc": 0})
        return [held["title"], f"{held['soc']:+}" if held["soc"] else ""]

    ladders = [key for key in entry if key not in ("nco", "senior_nco")]
    names = [rules.document["branches"].get(key, {}).get("name", ladder_name(key)) for key in ladders]
    rows = [
        [grade, *(cell for ladder in ladders for cell in rank(ladder, grade))]
        for grade in sorted(entry[ladders[0]], key=grade_number)
    ]
    note = f"NCOs begin at {entry['nco']}, and senior NCOs at {entry['senior_nco']}"
    return [Table("Ranks", ["Grade", *(cell for name in names for cell in (name, "SOC"))], rows, (note,))]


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
    does = [[each.name, text] for each in rules.tables.specials if (text := " ".join(doings(each, rules)))]
    return [
        side_by_side("Special assignments (1D)", rows, lambda key: specials[key]["name"], *notes),
        Table("Schools (1D for each skill)", ["School", "Throw", "Skills"], schools),
        *([side_by_side("Other special duty (1D)", rolled)] if rolled else []),
        *([Table("What else they do", ["Assignment", "Does"], does)] if does else []),
    ]


def doings(special: Special, rules: Rules) -> Iterator[str]:
    tables = rules.tables
    if special.skill_tables:
        yield f"Rolls on {listed([tables.service.skill_tables[each].name for each in special.skill_tables], 'and')}."
    if special.soc:
        yield f"{special.soc:+} SOC."
    for post in special.every_post():
        does = [*(["is promoted"] * post.promotes), *(["chooses the next assignment"] * post.chooses)]
        yield from [f"The {post.name} {listed(does, 'and')}."] if does else []
    if special.commissions:
        yield "Gives a commission."
    if special.offer >= 0:
        unless = rules.document["specials"][special.key].get("offer_unless")
        but = f", except for: {name_of(unless, rules)}" if unless else ""
        yield f"Earns an offer from {words_of(rules).branch(tables.branches[special.offer].name)}{but}."
    if special.hosted:
        yield "Is served with another branch, which offers a transfer."


def awards(rules: Rules) -> list[Table]:
    entry = rules.document["awards"]
    rows = [
        [f"{entry[key]['title']} ({key})", f"Decoration throw made by {entry[key]['margin']} or more"]
        for key in [medal.key for medal in rules.tables.service.medals]
    ]
    rows += [
        [entry["combat_ribbons"]["title"], "Each combat year"],
        [entry["command_ribbons"]["title"], "Each combat year in command"],
    ]
    rows += [[badge, f"Wound {wound}"] for wound, badge in enumerate(rules.tables.service.wound_badges, 1)]
    return [Table("Awards", ["Award", "For"], rows, ("Each further wound adds a palm",))]


def ageing(rules: Rules) -> list[Table]:
    bands = sorted(rules.document["ageing"].values(), key=lambda band: band["age"])
    names = list(dict.fromkeys(name for band in bands for name in band if name != "age"))

    def loss(throw: TomlTable) -> str:
        return f"{throw['throw']} or -{throw['loss']} {dms(throw['dms'])}".strip()

    rows = [
        [str(band["age"]), *(loss(band[name]) if name in band else "" for name in names)] for band in bands
    ]
    return [Table("Ageing (2D)", ["From age", *names], rows)]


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
    rows = []
    for soc, row in sorted(entry["rows"].items(), key=lambda item: int(item[0])):
        rolls = "; ".join(f"{label}: {row[key]}" for key, label in HOLDINGS.items() if key in row)
        rows.append([soc, row["right"], rolls])
    return [Table("Social status", ["SOC", "Right", "Rolls"], rows, dm_notes({"DMs": entry["dms"]}))]


def branch_columns(title: str, key: str, rules: Rules) -> list[Table]:
    service, assignments = rules.document["service"], rules.document["assignments"]
    notes = dm_notes({"DMs": service.get(f"{key}_dms", {})})
    if key == "general_assignment":
        notes += (f"An officer may buck for command: {service['buck_dm']:+}",)
    cell = (lambda kind: assignments[kind]["name"]) if key == "unit_assignment" else str
    return [side_by_side(title, by_branch(rules, key), cell, *notes)]


def about_skills(rules: Rules) -> dict[str, str]:
    skills = rules.document["skills"]
    return {name: skill if isinstance(skill, str) else skill["about"] for name, skill in skills.items()}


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
    least, most, specialise_at, specialisation = sheet.limits
    rows = []
    for name, skill in sheet.skills.items():
        needs = [f"{who} {level}%" for who, level in entry["skills"][name].get("needs", {}).items()]
        rows.append([name, *map(", ".join, (skill.specialisations, skill.weapons, needs))])
    notes = (
        f"2d10 x 10 points, at {least}% to {most}% a skill. At {specialise_at}% a skill may take a "
        f"specialisation, which starts at {specialisation}%",
        "Armed Combat, Unarmed Combat and Throwing are the game's. The rest of this table is not",
    )
    skills = Table("Marine skills", ["Skill", "Specialisations", "Weapons", "Needed by"], rows, notes)
    return [side_by_side("Marine ranks (d10)", columns, sheet.titles.__getitem__, note), skills]


def units(rules: Rules) -> list[Table]:
    tables = []
    shown, usual = set(), rules.tables.heading.usual_branch
    for branch in [usual, *rules.organisations.templates]:
        rows = []
        for size, unit in rules.organisations.templates[branch].items():
            if (size, unit) not in shown:
                shown.add((size, unit))
                posts = [(post.number, post.role, post.want) for post in (unit.leader, *unit.posts)]
                posts += [(number, part, "") for part, number in unit.parts]
                for place, (number, what, want) in enumerate(posts):
                    rows.append(["" if place else f"{size} ({unit.name})", str(number), what, want])
        if rows:
            differs = ", where it differs" if branch not in (usual, "marines") else ""
            tables.append(
                Table(f"Organisation: {branch}{differs}", ["Size", "Number", "Post or part", "Want"], rows)
            )
    return tables


def section_tables(key: str, rules: Rules) -> list[Table]:
    """An optional section, key by key."""
    rows = list(section_rows(rules.document_with([key])[key]))
    return [Table(key.replace("_", " ").capitalize(), ["Key", "Value"], rows)]


LONGEST_NAME = 40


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


TOPICS: dict[str, Topic] = {
    "options": Topic("The options", lambda rules: pairs("Options", ["Option", "Value"], rules.options)),
    "characteristics": Topic(
        "Starting age and the UPP's dice",
        lambda rules: pairs("Characteristics", ["For", "Roll"], rules.document["characteristics"]),
    ),
    "enlistment": Topic("Enlisting and reenlisting", enlistment),
    "branches": Topic("Branch selection", branches),
    "mos": Topic("Each branch's skills", partial(branch_columns, "MOS skills (1D)", "mos")),
    "general_assignment": Topic(
        "Command, staff or special duty",
        partial(branch_columns, "General assignment (1D)", "general_assignment"),
    ),
    "unit_assignment": Topic(
        "What a unit does each year", partial(branch_columns, "Unit assignment (2D)", "unit_assignment")
    ),
    "resolution": Topic("Survival, decoration, promotion and skills", resolution),
    "skill_tables": Topic("The skill tables that all branches share", skill_tables),
    "ranks": Topic("The ladders of ranks", ranks),
    "special_assignments": Topic("Special duty and schools", special_assignments),
    "awards": Topic("Medals, ribbons and wound badges", awards),
    "ageing": Topic("Ageing throws", ageing),
    "mustering_out": Topic("Benefits, cash and the pension", mustering_out),
    "social_status": Topic("Rights, land and income", social_status),
    "skills": Topic(
        "What each skill is", lambda rules: pairs("Skills", ["Skill", "What it is"], about_skills(rules))
    ),
    "marines": Topic("The Marine rank roll", marines),
    **{key: Topic(section.about, partial(section_tables, key)) for key, section in SECTIONS.items()},
    "rulings": Topic("Our readings where the sheets are unclear", rulings),
}
TOPICS["units"] = Topic(SECTIONS["units"].about, units)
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


def topics(rules: Rules) -> dict[str, Topic]:
    """By name, in the order of a life. Each school is one, and the rulings are on the built-in sheets alone."""
    has = {
        "ageing": rules.document["ageing"],
        "social_status": rules.document["social_status"]["rows"],
        "rulings": rules.base == DEFAULT_SHEET,
    }
    options, start, *rest = [(name, topic) for name, topic in TOPICS.items() if has.get(name, True)]
    schools = [
        (each.key, Topic(f"{capitalised(each.in_text)}, before service", partial(school_tables, each.key)))
        for each in rules.tables.schools
    ]
    return dict([options, start, *schools, *rest])


def table_name(typed: str, rules: Rules) -> str:
    """The topic that a user means."""
    return look_up(typed, {name: name for name in topics(rules)} | OTHER_NAMES, "table", "table")


def marked_tables(name: str, rules: Rules) -> list[Table]:
    """A topic's tables, with what the house rules change marked."""
    lay_out = topics(rules)[name].lay_out
    built_in = {table.title: table for table in lay_out(rules.unchanged())}
    return [marked(table, built_in.get(table.title, Table("", [], []))) for table in lay_out(rules)]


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
                was[row, column] = old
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
