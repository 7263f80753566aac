import copy
import json
from functools import reduce
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scripts import RAID, ROOT, lived

import muster
from muster.render.rule_tables import topics
from muster.rules.built_in import SECTIONS
from muster.rules.rulebook import Rules, base_rules, stored_rules

EXAMPLES = ROOT / "examples"


def test_one_line_changes_one_cell(house):
    rules = house('branches.cavalry.mos.3 = "Medical"')
    assert rules.changes() == ['branches.cavalry.mos.3 = "Medical"  (was "Vehicle")']
    assert "Medical" in lived({"Cavalry MOS": [2]}, branch="cavalry", rules=rules).skills
    assert "Vehicle" in lived({"Cavalry MOS": [2]}, branch="cavalry").skills


def test_dms_are_replaced_whole(house):
    assert lived(upp="997777", rules=house('[enlistment]\ndms = { "STR 8+" = 2 }')).dms("Enlistment") == [2]


def test_the_same_dms_in_another_order_change_nothing(house):
    rules = house('[enlistment]\ndms = { "STR 7+" = 2, "DEX 9+" = 1 }')
    assert muster.roll(seed=1, upp="997777", rules=rules) == muster.roll(seed=1, upp="997777")


def test_bands_margins_and_the_marines_can_change(house):
    rules = house(
        '[awards]\nVSM.margin = 1\n[ageing.early]\nage = 22\n[academy.success]\n2 = "fair"\n'
        '[marines]\nthreshold = 10\nranks.master_sergeant = "Top"\n[ranks.line]\nE11 = "Legend"'
    )
    life = lived({"Unit assignment": [RAID], "Decoration": [7], "Ageing STR": [2]}, rules=rules)
    assert (life.awards.VSM, life.upp[0]) == (1, "6")
    assert (
        lived({"Academy admission": [12], "Academy honors": [7]}, path="academy", rules=rules).grade == "O1"
    )
    assert muster.marine(intelligence=7, charisma=5, dice=[5, 8], rules=rules).rank == "Top"
    assert muster.roll("E11", seed=1, rules=rules).character.rank == "Legend"


CLEAN = """
[options]
failed_survival = "discharge"
[enlistment]
throw = "6+"
dms = { "Liaison 1+" = 1 }
[branches.infantry]
mos.1 = "Heavy Weapons"
resolution.police_action.skills = "none"
"""


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-16"),
        b"\xfe\xff" + CLEAN.replace("\n", "\r\n").encode("utf-16-be"),
        CLEAN.replace("Heavy Weapons", "Heavy Weapons-1"),
        CLEAN.replace("Heavy Weapons", "Heavy Weapons\u20131"),
        CLEAN.upper(),
        CLEAN.lower(),
        CLEAN.replace('"6+"', "6"),
        CLEAN.replace("Heavy Weapons", "Hvy Wpns")
        .replace("Liaison 1+", "Liason-1")
        .replace("police_action", '"Pol Act"'),
    ],
)
def test_a_file_as_people_save_it_means_the_same(house, saved):
    assert house(saved).house == house(CLEAN).house != {}


def test_all_mistakes_are_reported_at_once(house):
    with pytest.raises(muster.MusterError) as refusal:
        house(
            """
            enlistmnt = 6
            options.max_terms = 21
            characteristics.STR = "1000D"
            ranks.line.E12 = "Legend"
            college.admission.dms = { "EDUU 9+" = 2 }
            [branches]
            cavalry.mos.3 = "Vehical"
            support.mos = ["Admin", "Legal"]
            artillery.unit_assignment.7 = "Ship Trp"
            infantry.unit_assignment.13 = "Raid"
            infantry.resolution.raid.survival = "(7+)"
            """
        )
    problems = str(refusal.value).splitlines()
    assert all("house.toml: " in problem for problem in problems)
    expected = [
        'enlistmnt: unknown key. Did you mean "enlistment"',
        "options.max_terms: found 21, but this takes a whole number from 1 to 20",
        'characteristics.STR: found "1000D"',
        "ranks.line.E11: this grade is missing. That leaves a gap",
        'college.admission.dms.EDUU 9+: no word "EDUU". Did you mean "EDU"',
        'branches.cavalry.mos, row 3: no skill "Vehical". Did you mean "Vehicle"?',
        "branches.support.mos: found 2 rows, but this column has 7",
        "branches.artillery.resolution.ships_troops: unit_assignment leads here, so this cannot be left out",
        "branches.infantry.unit_assignment, row 13: no roll reads this row",
        'branches.infantry.resolution.raid.survival: found "(7+)"',
    ]
    assert [part for part in expected if not any(part in problem for problem in problems)] == []
    assert len(problems) == len(expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[options", "not valid TOML"),
        ("# caf\xe9".encode("cp1252"), "line 1 is not UTF-8"),
        ("#" * 1_000_001, "1 MB at most"),
        ("a = " + "[" * 5000, "nested"),
        ("a" + ".a" * 100_000 + " = 1", "nested"),
        ("options.ageing = true\noptions.Ageing = false", "given twice"),
        ('skills.Cavalry = "Riding"\nskills.SOC = "Manners"', "already means something else"),
        ('special_assignments.enlisted.rows.1 = "Aide/Attache"', "only officers"),
        ("tech_level = 9", "belongs under"),
        ('enlistment.dms = { "no DSM or VSM" = 1 }', "could mean two things"),
        ("awards.CS.margin = 1", "must not fall"),
        ("ageing.early.age = 50", "also begins at 50"),
        ('ranks.guards.E10 = "A"\nranks.guards.E11 = "B"', "the Line needs this grade"),
        ('mustering_out.extra_rolls = { "per VSM" = 1 }', "only in the DMs of a roll"),
        ('branches.navy.like = "infantri"', 'Did you mean "infantry"'),
        ('branches.navy.name = "Navy"', "branches.navy.mos: this is missing"),
        ('ranks.line.E1 = "a\\u001b[31m"', "one line of text"),
        ("marines.ranks.major.seniority = 10", "same title or seniority"),
        ('branches.cavalry.mos.1 = "-1 Admin"', "only a characteristic can fall"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_each_validator_fires(house, text, message):
    with pytest.raises(muster.MusterError, match=message):
        house(text)


def test_with_no_automatic_branch_a_recruit_can_be_refused_by_all(house):
    names = ["Artillery", "Cavalry", "Infantry", "Support", "Technical"]
    life = lived({f"{name} selection": [2] for name in names}, rules=house("branches.infantry.selection = 6"))
    assert life.status == "civilian"


def test_the_export_is_a_valid_file_that_changes_nothing(run):
    run("rules", "--export", "-o", "house.toml")
    assert "makes 0 changes" in run("rules", "--check", "house.toml").out


def test_the_gentler_example():
    report = muster.odds(
        lives=3000, seed=1, choose={"path": "enlist"}, rules=muster.load_rules(EXAMPLES / "gentler.toml")
    )
    assert report.status["veteran"] == 3000


def test_the_book_4_example():
    rules = muster.load_rules(EXAMPLES / "book4.toml")
    life = muster.replay([3, 4] * 6 + [6, 6], ["enlist", "infantry"], rules=rules, years=0).character
    assert (life.upp, life.rank) == ("777777", "Private")


def test_the_new_branch_works_in_every_command(run):
    rules = {"MUSTER_RULES": str(EXAMPLES / "drop-troops.toml")}
    run("roll", "Drop Troops, Drop Capsule-2", "--choose", "branch=drop troops", "-o", "a.json", **rules)
    assert "Drop Capsule-" in run("show", "a.json").out
    assert "House rule: skills.Drop Capsule" in run("show", "a.json", "--verify").out
    assert "Drop Troops" in run("odds", "-n", 500, "--by", "branch", **rules).out
    assert "Drop Troops" in run("rules", "mos", **rules).out
    assert "6  Drop Troops" in run("play", "--seed", 12, stdin="enlist\n", **rules).out
    unit = json.loads(run("unit", "section", "--branch", "Drop Troops", "-f", "json", **rules).out)
    assert {member["character"]["branch"] for member in unit["members"]} == {"drop_troops"}


def test_a_table_prints_as_on_the_sheet(run):
    assert "7 Electronics Computer Zero-G Computer Computer Battle Ball Battle Ball" in " ".join(
        run("rules", "MOS").out.split()
    )
    assert all(name in run("rules").out for name in ("resolution", "rulings"))


def places(value, path=()):
    if path:
        yield path
    for key, item in value.items() if isinstance(value, dict) else ():
        yield from places(item, (*path, key))


PLACES = list(places(base_rules().document_with(["units"])))
WORDS = [
    *(
        "auto",
        "none",
        "n/a",
        "0+",
        "2+",
        "13+",
        "99+",
        "(2+)",
        "1D",
        "30D+99",
        "1D-99",
        "(5D)D",
        "2D x 9999999",
        "+9 STR",
        "-9 SOC",
    ),
    *(
        "+9 Broker",
        "Gun",
        "Blade",
        "Admin",
        "Raid",
        "Special",
        "OCS",
        "Cross Training",
        "Aide",
        "E1",
        "E10",
        "O1",
        "ejected",
        "Major",
    ),
]
KEYS = st.sampled_from(
    [
        "per Broker",
        "per SOC",
        "officer",
        "no Guards",
        "cash 1+",
        "0",
        "8",
        "13",
        "E11",
        "O12",
        "throw",
        "like",
        "new",
        "team",
    ]
)
SCALARS = (
    st.sampled_from(WORDS)
    | st.sampled_from([0, 1, 2, 9, 20, -20, 99, 10**9, 10**30, True, False, 1.5])
    | st.text(max_size=5)
)
VALUES = SCALARS | st.lists(SCALARS, max_size=8) | st.dictionaries(KEYS, SCALARS, max_size=3)


@pytest.mark.parametrize("value", ["auto", [], 3.5])
def test_any_table_given_as_something_else_is_refused(value):
    tables = {path[:-1] for path in PLACES if 1 < len(path) <= 3}
    refused = 0
    for path in tables:
        try:
            Rules(reduce(lambda inner, key: {key: inner}, reversed(path), value), "mutant")
        except muster.MusterError:
            refused += 1
    # A lone word may stand for a table's title or throw, or say what a skill is.
    assert refused == len(tables) or (value == "auto" and refused > len(tables) / 3)


@settings(max_examples=600)
@given(st.lists(st.tuples(st.sampled_from(PLACES), VALUES), min_size=1, max_size=6))
def test_no_accepted_file_hangs_or_crashes_a_life(mutations):
    accepted, rules = {}, None
    for path, value in mutations:
        trial = table = copy.deepcopy(accepted)
        for key in path[:-1]:
            table[key] = table[key] if isinstance(table.get(key), dict) else {}
            table = table[key]
        table[path[-1]] = value
        try:
            rules, accepted = Rules(trial, "mutant"), trial
        except muster.MusterError:
            continue
    if rules is not None:
        assert stored_rules(rules.house).house == rules.house
        assert muster.odds(lives=200, seed=1, rules=rules).lives == 200
        for life in islice(muster.rolls("any", seed=1, rules=rules), 5):
            assert muster.verify(life).difference is None
            assert life.name in muster.export(life)
        assert muster.marine(seed=1, rules=rules).rank
        assert all(
            lay_out(rules)
            for name, (_, lay_out) in topics(rules).items()
            if name not in SECTIONS or name in accepted
        )


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"base": "none"}, "sheet: this is missing"),
        ({"base": []}, "base: no base"),
        ({"base": "../rules/marines"}, "base: no base"),
        ({"branches": 3}, "branches: found 3"),
    ],
)
def test_a_save_with_unreadable_rules_fails_to_verify_and_says_why(rules, cause):
    assert cause in muster.verify(muster.roll(seed=1).replace(rules=rules)).difference
