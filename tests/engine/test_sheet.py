"""Every cell of the tables that the engine runs on, against the sheets."""

import re

import pytest
from scripts import DATA

import muster
from muster.engine import facts
from muster.engine.throws import AUTO, NONE

RULES = muster.load_rules()
TABLES = RULES.tables
BRANCHES = TABLES.branches
LINE, GUARDS = TABLES.ladders
SPECIALS = {special.key: special for special in TABLES.specials}
COLLEGE, ACADEMY = TABLES.schools
SHEET = {
    name: rows.strip().splitlines()
    for name, rows in re.findall(
        r"^\[(\w+)\]\n([^\[]+)", (DATA / "sheet-tables.txt").read_text(encoding="utf-8"), re.M
    )
}
IN_FULL = {
    "Gun Cmbt": "Gun Combat",
    "Hvy Wpns": "Heavy Weapons",
    "Cmbt Engr": "Combat Engineering",
    "Fwd Obs": "Forward Observer",
    "Commo": "Communications",
    "Demo": "Demolitions",
    "Ships Boat": "Ship's Boat",
    "Trng": "Training",
    "Intl Sec": "Internal Security",
    "Int'l Sec": "Internal Security",
    "Cntr Ins": "Counterinsurgency",
    "Pol Act": "Police Action",
    "Ship Trp": "Ship's Troops",
    "General - Field": "General-Field",
}


def printed(table):
    return [
        re.sub("|".join(IN_FULL), lambda match: IN_FULL[match[0]], row).replace(",", "")
        for row in SHEET[table]
    ]


def across(columns, name):
    rows = range(min(column.first for column in columns), max(column.last for column in columns) + 1)
    return [
        " ".join([str(row), *(name(column.row(row)) for column in columns if row <= column.last)])
        for row in rows
    ]


def gain(cell):
    name = TABLES.names[cell.slot]
    return f"{cell.amount:+} {name}" if cell.slot <= facts.SOC else name


def target(throw):
    text = {AUTO: "auto", NONE: "none"}.get(throw.target, f"{throw.target}+")
    return f"({text})" if throw.bracketed else text


def dms(roll):
    return {f"per {dm.reason}" if dm.each else dm.reason: dm.amount for dm in roll.dms}


def test_mos_and_assignments():
    assert across([branch.mos for branch in BRANCHES], gain) == printed("mos")
    assert across(
        [branch.general for branch in BRANCHES], ["Command", "Staff", "Special"].__getitem__
    ) == printed("general")
    assert across([branch.units for branch in BRANCHES], lambda cell: cell.name) == printed("unit")


@pytest.mark.parametrize("branch", BRANCHES, ids=lambda branch: branch.key)
def test_resolution(branch):
    order = [
        "Training",
        "Internal Security",
        "Police Action",
        "Counterinsurgency",
        "Raid",
        "Garrison",
        "Ship's Troops",
    ]
    reached = {cell.name: cell for cell in branch.units.cells}
    for row in printed(branch.key):
        throw, *cells = row.split()
        written = [
            each if each == "n/a" else each[throw.lower()]
            for each in RULES.document["branches"][branch.key]["resolution"].values()
        ]
        assert written == cells
        for name, cell in reached.items():
            assert target(getattr(cell, throw.lower())) == cells[order.index(name)]
    assert {name for name, cell in reached.items() if cell.combat} == {
        "Police Action",
        "Counterinsurgency",
        "Raid",
    } & set(reached)
    assert {name for name, cell in reached.items() if cell.aboard} == {"Ship's Troops"} & set(reached)


def test_skill_tables():
    columns = [table.column for table in TABLES.service.skill_tables if table.column]
    assert across(columns, gain) == printed("skills")
    assert [dms(column.roll) for column in columns] == [
        {"O1-O3": 1, "O4-O6": 2, "O7+": 3},
        {"E5": 1, "E6": 2, "E7": 3, "E8": 4, "E9+": 5},
        {"O4-O6": 1, "O7+": 2},
        {"O4-O6": 1, "O7+": 2},
        {},
    ]


def test_ranks():
    def rung(ladder, grade):
        rank = ladder.ranks[grade]
        if grade < ladder.bottom:
            return ["n/a"]
        on_it = grade <= (ladder.top_officer if grade > facts.OFFICER else ladder.top_enlisted)
        return [rank.title, *([f"{rank.soc:+}"] if rank.soc else [])] if on_it else []

    names = {
        grade: f"O{grade - facts.OFFICER}" if grade > facts.OFFICER else f"E{grade}" for grade in LINE.ranks
    }
    assert [
        " ".join([name, *rung(LINE, grade), *rung(GUARDS, grade)]) for grade, name in names.items()
    ] == printed("ranks")


def test_special_assignments():
    columns = [TABLES.service.enlisted_specials, LINE.officer_specials, GUARDS.officer_specials]
    *rows, last = printed("specials")
    assert across(columns, lambda cell: cell.name) == [*rows, f"{last} Aide/Attache"]
    schools = {
        cell.name: [(target(lesson.throw), gain(lesson.gain)) for lesson in cell.lessons]
        for column in columns
        for cell in column.cells
    }
    for name, throw, skills in [
        (
            "Commando School",
            "5+",
            "Brawling,Gun Combat,Demolitions,Survival,Recon,Vacc Suit,Blade,Instruction",
        ),
        ("Protected Forces", "3+", "Vacc Suit,Zero-G,Ship's Boat"),
        ("Recruiting", "auto", "Recruiting,Liaison"),
        ("Admin", "auto", "Admin"),
        ("Intelligence School", "4+", "Forgery,Bribery,Streetwise,Interrogation"),
        ("Command College", "4+", "Tactics,Leader,Recon"),
        ("Staff College", "4+", "Admin,Liaison,Computer"),
        ("Procurement", "4+", "Legal,Broker,Admin,Bribery,Theft,E&E"),
    ]:
        assert schools[name] == [(throw, skill) for skill in skills.split(",")]
    specialist = "Vehicle Medical Communications Computer Mechanical Electronics"
    assert " ".join(map(gain, SPECIALS["specialist_school"].skills.cells)) == specialist
    assert [post.name for post in SPECIALS["aide_attache"].posts.cells] == ["Attache"] * 4 + ["Aide"] * 2


def test_mustering_out():
    assert across([LINE.benefits, GUARDS.benefits], gain) == printed("benefits")
    assert across([LINE.cash, GUARDS.cash], str) == printed("cash")


def test_throws_and_their_dms():
    college, academy = COLLEGE, ACADEMY
    guards = {"MOS 2+": 1, "Grenadier terms 2+": 1, "DSM 1+": 1, "per VSM": 2, "per CS": 3}
    for throw, needed, modifiers in [
        (college.admission, "9+", {"EDU 9+": 2}),
        (college.success, "7+", {"INT 9+": 2}),
        (college.commission.throw, "8+", {"INT 10+": 1}),
        (college.honors_throw, "9+", {"EDU 10+": 1}),
        (academy.admission, "10+", {"INT 10+": 1, "EDU 9+": 1}),
        (TABLES.enlistment, "7+", {"DEX 9+": 1, "STR 7+": 2}),
        (TABLES.term_end.reenlistment, "4+", {}),
        (BRANCHES[0].selection, "8+", {"INT 8+": 1, "INT 10+": 2}),
        (BRANCHES[1].selection, "7+", {"DEX 10+": 1, "INT 8+": 2}),
        (BRANCHES[2].selection, "auto", {}),
        (BRANCHES[3].selection, "5+", {"INT 8+": 1, "Liaison 1+": 2}),
        (BRANCHES[4].selection, "7+", {"INT 8+": 1, "EDU 8+": 2}),
        (BRANCHES[-1].selection, "11+", guards),
    ]:
        assert (target(throw), dms(throw.roll)) == (needed, modifiers)
    promotion = ["EDU 7+"] * 3 + ["INT 9+"] * 2 + ["END 8+", "VSM this year or CS this year"]
    assert [dms(branch.units.cells[0].promotion.roll) for branch in BRANCHES] == [{dm: 1} for dm in promotion]
    assert [(roll.dice, roll.plus) for roll in TABLES.characteristics] == [
        (2, -3),
        (2, 2),
        (2, 0),
        (2, 1),
        (2, 0),
        (1, 0),
    ]
    assert [(roll.dice, roll.plus, dms(roll)) for roll in (college.edu, academy.edu)] == [
        (1, -3, {"INT 11+": 1}),
        (1, -2, {}),
    ]


def test_academy_bands():
    years = [(year.ejected, year.levels, year.honors) for year in ACADEMY.marks.cells]
    assert years == [(True, 0, 0)] + [(False, 0, -1)] * 3 + [(False, 1, 0)] * 3 + [(False, 2, 0)] * 3 + [
        (False, 2, 1)
    ]
    honors = [
        (each.cheating, each.edu, each.branch_dm, each.choice_of_branch) for each in ACADEMY.standings.cells
    ]
    assert (
        honors
        == [(True, 0, 0, False)]
        + [(False, -1, 0, False)] * 4
        + [(False, 0, 1, False)] * 3
        + [(False, 0, 0, True)] * 3
    )


def test_ageing_and_social_status():
    assert [
        (band.age, [(loss.throw.target, gain(loss.gain)) for loss in band.losses])
        for band in TABLES.term_end.ageing
    ] == [
        (66, [(9, "-2 STR"), (9, "-2 DEX"), (9, "-2 END"), (9, "-1 INT")]),
        (50, [(9, "-1 STR"), (8, "-1 DEX"), (9, "-1 END")]),
        (34, [(8, "-1 STR"), (7, "-1 DEX"), (8, "-1 END")]),
    ]
    grants = [(grant.soc, grant.roll.dice, grant.times) for grant in TABLES.grants]
    assert grants == [
        (9, 1, 1),
        (10, 2, 1),
        (11, 3, 1),
        (11, 2, 1000),
        (12, 10, 1),
        (12, 2, 10_000),
        (15, 1, 100_000),
    ]


def test_marine_columns():
    sheet = RULES.marines
    rows = [
        " ".join(
            [
                str(row + 1),
                *(
                    sheet.titles[cells[row]] if row < len(cells) else "N/A"
                    for cells in sheet.columns.values()
                ),
            ]
        )
        for row in range(12)
    ]
    assert rows == SHEET["marines"]
