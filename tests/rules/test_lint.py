import pytest
from scripts import ROOT

import muster
from muster.render.rule_tables import marked_tables, topics
from muster.rules.lint import lint_rules
from muster.rules.rulebook import rules_difference, stored_rules

RECON = 'branches.cavalry.mos.1 = "Recon"\n'
SCHOOL = (
    'skills.Pilot = "Flying."\nspecials.flight = { name = "Flight School", throw = 4, skills = ["Pilot"] }\n'
)
CASH = "mustering_out.cash.line.9 = 5\n"


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        # 1D + 1 for the tech level is 2 to 7, and without it 1 to 6.
        (RECON + 'branches.cavalry.mos.7 = "Recon"', ["branches.cavalry.mos.1"]),
        (RECON + 'branches.cavalry.mos.7 = "Recon"\noptions.tech_level = 11', ["branches.cavalry.mos.7"]),
        ('branches.cavalry.mos.1 = "Vehicle"', []),
        ("options.tech_level = 9", []),
        ('roles.prodigy = "General, age 22"\nroles.sapper = "Demolitions-1"', ["roles.prodigy"]),
        ('service.survival_dms = { "MOS 2+" = 1, serving = 5 }', ["service.survival_dms.serving"]),
        ("mustering_out.cash_dms = { veteran = 1 }", []),
        ("units.general.team.posts.soldier.count = 6", ["units.general.team.posts"]),
        ("units.general.platoon.posts.medic.count = 2", []),
        (
            'units.infantry.platoon.posts.sniper = { role = "Sniper", want = "E2" }',
            ["units.infantry.platoon.posts"],
        ),
        ('units.infantry.team.posts.sniper = { role = "Sniper", want = "E2" }', []),
        ('skills.Pilot = "Flying."\npossessions.Yacht = "none"', ["skills.Pilot", "possessions.Yacht"]),
        (SCHOOL, ["skills.Pilot", "specials.flight"]),
        (SCHOOL + 'special_assignments.enlisted.rows.6 = "Flight School"', []),
        ('assignments.siege = "Siege"', ["assignments.siege"]),
        ('branches.flyers.like = "cavalry"', []),
        ('[Branches.Flyers]\nlike = "cavalry"\nMOS.1 = "Recon"', ["branches.flyers.mos.1"]),
        # The grade DMs exclude each other, so the most is 6 + 3.
        ('skill_tables.army_life.rows = { 9 = "Recon", 10 = "Legal" }', ["skill_tables.army_life.rows.10"]),
        ('branches.cavalry.general_assignment.0 = "Staff"', []),
        (
            'branches.cavalry.general_assignment.0 = "Staff"\nservice.buck_dm = 0',
            ["branches.cavalry.general_assignment.0"],
        ),
        (CASH, []),
        (CASH + 'mustering_out.cash_dms = { "O7+" = 1 }', ["mustering_out.cash.line.9"]),
        # A total past the end reads the last row, and a large DM jumps the rows between.
        (
            '[mustering_out]\ncash_dms = { "O7+" = 12 }\ncash.line = { 8 = 5, 9 = 5 }',
            ["mustering_out.cash.line.8"],
        ),
        # Over 25 takes an Intelligence of 6 or more, which adds 1 or 2.
        ('marines.nco = { 1 = "Major", 2 = "Major", 12 = "Major" }', ["marines.nco.1"]),
        (
            "branches.artillery.resolution.internal_security.survival = 9",
            ["branches.artillery.resolution.internal_security"],
        ),
    ],
)
def test_what_may_not_do_what_was_meant_is_named(text, paths):
    assert [row.path for row in lint_rules(text.encode(), "house.toml").doubts] == paths


def test_the_command_says_why_and_heeds_set(run, tmp_path):
    (tmp_path / "house.toml").write_text(RECON)
    reason = "branches.cavalry.mos, row 1: the lowest total, with its DMs, is 2."
    assert reason in run("rules", "--check", "house.toml").out
    assert "reach" not in run("rules", "--check", "house.toml", "--set", "tech_level=9").out


@pytest.mark.parametrize(
    ("text", "path", "meant"),
    [
        ('[branches.infantery]\nmos.3 = "Recon"', "branches.infantery", "infantry"),
        ('specials.comand_college.throw = "3+"', "specials.comand_college", "command_college"),
        ('marines.ranks.privat = "Boot"', "marines.ranks.privat", "private"),
        ('units.general.platon.name = "Troop"', "units.general.platon", "platoon"),
    ],
)
def test_a_misspelt_entry_is_one_mistake(house, text, path, meant):
    with pytest.raises(muster.MusterError, match=f'Did you mean "{meant}"') as refusal:
        house(text)
    assert (refusal.value.field, refusal.value.path, str(refusal.value).count("\n")) == ("rules", path, 0)


def test_each_mistake_carries_its_path(house):
    with pytest.raises(muster.MusterError) as refusal:
        house('branches.cavalry.mos.3 = "Vehical"\nservice.basic_training = ["Recon", "Reckon"]')
    paths = {problem.path for problem in refusal.value.problems}
    assert paths == {"branches.cavalry.mos.3", "service.basic_training.2"}


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ('characteristics.DEX = "2D\u22123"', 'characteristics.DEX = "2D-3"'),
        ('service.buck_dm = "\u22122"', "service.buck_dm = -2"),
        ('enlistment.dms = { "E4\u2013E6" = 1 }', 'enlistment.dms = { "E4-E6" = 1 }'),
        ('branches.cavalry.mos.3 = "\u22121 STR"', 'branches.cavalry.mos.3 = "STR-1"'),
        ('branches.cavalry.mos.3 = "Recon-1"', 'branches.cavalry.mos.3 = "Recon"'),
        ('branches.cavalry.mos.3 = "Zero-G-2"', 'branches.cavalry.mos.3 = "+2 Zero-G"'),
        ('college.classes.1 = "Recon-1"', 'college.classes.1 = "Recon"'),
    ],
)
def test_our_own_notation_and_a_typeset_minus_are_read(house, typed, plain):
    assert house(typed).house == house(plain).house != {}


def test_a_long_line_of_sentences_is_not_taken_for_a_deep_key(house):
    assert house(f'skills.Recon = "{"a. b." * 55}"').changes()


def rulings(rules):
    return "\n".join(row[1] for row in topics(rules)["rulings"].lay_out(rules)[0].rows)


def test_rulings_show_what_is_in_force(house):
    gentler = rulings(muster.load_rules(ROOT / "examples/gentler.toml", tech_level=9, ageing=False))
    assert 'fails is drafted. Option: failed_enlistment = "draft".' in gentler
    assert "The tech level is 9." in gentler
    for outdated in ("failed enlistment ends", "tech level is 12", "Ageing never kills"):
        assert outdated in rulings(muster.load_rules())
        assert outdated not in gentler
    assert 'set college.classes.1 = "Legal". Without them: A college' in rulings(
        house('college.classes.1 = "Legal"')
    )


def test_changed_cells_are_marked(house):
    rules = house('branches.cavalry.mos.3 = "Recon"\nservice.mos_dms = { "INT 9+" = 1 }')
    [table] = marked_tables("mos", rules)
    assert (table.was, table.changed_notes) == ({(2, 2): "Vehicle"}, ("DMs: +1 if INT 9+",))
    assert [name for name in topics(rules) if any(table.was for table in marked_tables(name, rules))] == [
        "mos"
    ]


@pytest.mark.parametrize("example", sorted((ROOT / "examples").glob("*.toml")), ids=lambda path: path.name)
def test_every_change_in_an_example_can_come_up(example):
    assert lint_rules(example.read_bytes(), example.name).doubts == []


def test_a_file_can_be_laid_over_other_house_rules(house):
    under = house('options = { tech_level = 9, max_terms = 3 }\nhooks.any.add = ["One."]')
    rules = lint_rules(b'options.tech_level = 12\nhooks.any.add = ["Two."]', "page", over=under).rules
    assert rules.house == {"options": {"max_terms": 3}, "hooks": {"any": {"add": ["One.", "Two."]}}}


@pytest.mark.parametrize(
    ("dms", "message"),
    [
        ('{ add = { "END 9+" = 1 } }', "dms.add: DMs are replaced whole"),
        ('{ "per STR" = 1 }', "For a characteristic, write a condition"),
        ("{ STR = 1 }", ": STR needs a number"),
    ],
)
def test_a_mistaken_dm_says_what_would_work(house, dms, message):
    with pytest.raises(muster.MusterError, match=message):
        house(f"enlistment.dms = {dms}")


def test_a_branch_has_the_posts_and_kit_of_the_one_that_it_is_like(house):
    made = house(
        'branches.lancers.like = "cavalry"\nbranches.hussars.like = "lancers"\nunits.lancers.team.name = "Lance"'
    )
    for rules in (made, stored_rules(made.house)):
        team = muster.unit("team", branch="hussars", seed=1, rules=rules)
        assert team.name == "Hussars Lance"
        assert [member.post for member in team.members] == ["leader", "driver", "gunner", "mechanic"]
        assert {"Boresight kit", "Combat environment suit"} <= set(team.member("gunner").details.kit)


def test_a_new_branch_is_told_by_how_it_differs(house):
    lines = house('[branches.lancers]\nlike = "cavalry"\nmos.2 = "Recon"').changes()
    assert 'branches.lancers.takes_after = "cavalry"' in lines
    assert [line for line in lines if ".mos." in line] == [
        'branches.lancers.mos.2 = "Recon"  (was "Vehicle")'
    ]


def test_a_mistake_in_an_added_line_counts_among_those_added(house):
    with pytest.raises(muster.MusterError, match=r"hooks\.any\.add, item 2: found"):
        house('hooks.any.add = ["Owes money.", 7]')


def test_branches_that_take_after_each_other_do_not_hang(house):
    rules = house('branches.cavalry.takes_after = "support"\nbranches.support.takes_after = "cavalry"')
    assert rules.kin("cavalry") == ["cavalry", "support"]


def test_rules_are_compared_by_what_they_do_to_a_life(house):
    rules = house('branches.lancers.like = "cavalry"\nenlistment.dms = { "STR 9+" = 1, "DEX 9+" = 2 }')
    saved = rules.house
    del saved["branches"]["lancers"]["takes_after"]
    saved["enlistment"]["dms"] = {"DEX 9+": 2, "STR 9+": 1}
    assert rules_difference(saved, rules) is None
    assert "save lacks: options.max_terms = 2" in rules_difference(saved, rules.with_options(max_terms=2))
    assert "given rules lack: enlistment.dms" in rules_difference(saved, muster.load_rules())
