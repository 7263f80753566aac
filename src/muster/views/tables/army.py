"""The Martel sheet's tables, as the rules in force have them."""

from typing import Any

from muster.records.character import MEDALS
from muster.rulebook.branches import THROWS
from muster.rulebook.entry import TomlTable
from muster.rulebook.leaving import HOLDINGS
from muster.rulebook.martel import SKILL_TABLES
from muster.rulebook.rules import Rules
from muster.views.tables.table import Table, dm_notes, dms, side_by_side, throws
from muster.wants.vocabulary import grade_number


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
