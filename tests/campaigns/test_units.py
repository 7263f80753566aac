import json
from statistics import mean

import pytest
from scripts import ROOT

import muster

BRANCHES = ["artillery", "cavalry", "infantry", "support", "technical", "grenadiers", "guards"]
MARINE_RANKS = (
    "Private,Private First Class,Lance Corporal,Corporal,Sergeant,Staff Sergeant,Gunnery Sergeant,"
    "Master Sergeant,Sergeant Major,2nd Lieutenant,1st Lieutenant,Captain,Major"
).split(",")


def standing(member):
    if isinstance(member, muster.Marine):
        return MARINE_RANKS.index(member.rank)
    return member.character.grade[0], int(member.character.grade[1:])


def assert_sound(unit):
    by_post = {member.post: member for member in unit.members}
    assert len(by_post) == len({member.name for member in unit.members}) == len(unit.members)
    assert [member.reports_to for member in unit.members].count(None) == 1
    assert all(standing(by_post[member.reports_to]) > standing(member) for member in unit.members[1:])
    assert (
        len({element.designation for element in unit.organisation})
        == len({element.leader for element in unit.organisation})
        == len(unit.organisation)
    )


@pytest.mark.parametrize("branch", BRANCHES)
def test_a_company_of_each_branch(branch):
    unit = muster.unit("company", branch=branch, seed=2)
    assert_sound(unit)
    elite = 2 * (branch in ("grenadiers", "guards"))
    for member in unit.members:
        character = member.character
        assert character.status == "serving"
        assert (character.branch != branch) == member.role.endswith("(attached)")
        assert muster.replay(member.dice, member.choices, years=member.years).character == character
        for word, skill in {
            "Medic": "Medical",
            "Signaller": "Communications",
            "Gunner": "Heavy Weapons",
        }.items():
            assert word not in member.role or skill in character.skills
    section, team = unit.member("1.1.leader").character, unit.member("1.1.A.leader").character
    assert (section.grade, team.grade) == (f"E{5 + elite}", f"E{4 + elite}")
    assert section.rank == {"guards": "Cohort Leader", "grenadiers": "Master Sergeant"}.get(
        branch, "Section Leader"
    )


def test_sizes():
    assert [len(muster.unit(size, seed=1).members) for size in ("team", "section", "squad")] == [4, 9, 9]
    assert [len(muster.unit(size, marines=True, seed=1).members) for size in ("team", "squad")] == [4, 15]
    regiment = muster.unit("regiment", seed=1)
    assert len(regiment.members) > 1000
    assert_sound(regiment)
    assert_sound(muster.unit("company", marines=True, seed=1))


def test_the_guards_can_be_filled_under_a_short_term_limit():
    assert_sound(muster.unit("platoon", branch="guards", seed=1, rules=muster.load_rules(max_terms=1)))


def test_branches_differ():
    roles = [
        {member.role for member in muster.unit("section", branch=branch, seed=1).members}
        for branch in ("artillery", "infantry")
    ]
    assert roles[0] != roles[1]


def test_experience_shifts_the_years():
    green, regular, veteran = (
        mean(member.character.years for member in muster.unit("platoon", experience=level, seed=1).members)
        for level in ("green", "regular", "veteran")
    )
    assert green + 0.5 < regular < veteran - 2


@pytest.mark.parametrize("marines", [False, True])
def test_a_replacement_leaves_everyone_else_as_they_were(marines):
    unit = muster.unit("company", marines=marines, seed=1)
    for post in ("leader", "second", "second", "1.medic"):
        after = muster.reroll(unit, post)
        assert [old.post for old, new in zip(unit.members, after.members, strict=True) if old != new] == [
            post
        ]
        assert after.member(post).name != unit.member(post).name
        assert_sound(after)
        unit = after


def test_a_saved_unit_opens_and_rerolls_without_its_rules_file(run, tmp_path):
    run(
        "unit",
        "patrol",
        "--rules",
        ROOT / "examples/drop-troops.toml",
        "--branch",
        "drop troops",
        "-o",
        "u.json",
    )
    before = json.loads((tmp_path / "u.json").read_text(encoding="utf-8"))
    assert (len(before["members"]), before["members"][0]["rules"]) == (5, {})
    assert "Service record" in run("show", "u.json", "--post", "MEDIC").out
    assert "Not saved" in run("show", "u.json", "--reroll", "scout-2").err
    after = json.loads(run("show", "u.json", "--reroll", "scout-2", "-f", "json").out)
    assert [old == new for old, new in zip(before["members"], after["members"], strict=True)] == [
        True,
        True,
        False,
        True,
        True,
    ]
    run("show", "u.json", "--post", "scout-1", "-o", "scout.json")
    run("show", "scout.json", "--verify")
    assert 'Did you mean "medic"' in run("show", "u.json", "--post", "medik", code=2).err


def test_one_member_never_replaces_the_units_save(run, tmp_path):
    run("unit", "team", "--seed", 1, "-o", "u.json")
    run(
        "show", "u.json", "--reroll", "gunner", "--post", "gunner", "--name", "Doc", "-o", "u.json", "--force"
    )
    unit = muster.load(tmp_path / "u.json")
    assert (unit.name, len(unit.members), unit.member("gunner").name) == ("Infantry Team", 4, "Doc")


def test_the_roster_is_a_tree_with_a_line_a_soldier(run):
    lines = run("unit", "section", "--seed", 1).out.splitlines()
    assert (len(lines), lines[1][:10]) == (3 + 9, "9 soldiers")
    assert [line[:6] for line in lines[4:9]] == ["|- Tea", "|  |- ", "|  |- ", "|  `- ", "`- Tea"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("units.general.team.parts.platoon = 1", "contains itself: team > platoon > section > team"),
        ("units.general.regiment.parts.battalion = 13", "regiment: this unit has 5,259 members"),
        ('units.infantry.team.posts.gunner.want = "Hvy Wepons"', 'gunner.want: no word "Wepons"'),
        ('units.infantry.team.posts.gunner.want = "officer, E3"', "Nobody can fill the post gunner"),
        (
            'units.infantry.team.posts.gunner.want = "O2"',
            "Nobody can fill the post leader .* chain of command",
        ),
        (
            'units.infantry.team.posts.gunner.want = "E1, years 1, Medical-9"',
            "Nobody can fill the post gunner",
        ),
    ],
)
def test_a_bad_organisation_is_refused_by_name(house, text, message):
    with pytest.raises(muster.MusterError, match=message):
        muster.unit("team", seed=1, rules=house(text))


def test_progress_can_stop_the_search_for_one_post(house):
    def stop(done, total):
        heard.append(done)
        if heard.count(1) == 3:
            raise muster.MusterError("Out of time.")

    heard = []
    rules = house('units.infantry.team.posts.gunner.want = "E2, years 2-7, Medical-4, Legal-3, Pistol-3"')
    with pytest.raises(muster.MusterError, match=r"^Out of time\.$"):
        muster.unit("team", seed=1, rules=rules, progress=stop)


@pytest.mark.parametrize("branch", BRANCHES)
def test_a_platoon_of_veterans(branch):
    unit = muster.unit("platoon", branch=branch, veterans=True, experience="green", seed=1)
    assert_sound(unit)
    assert {member.character.status for member in unit.members} == {"veteran"}


def test_whoever_is_rerolled_is_kept_whole():
    unit = muster.unit("team", seed=1)
    [old] = muster.reroll(unit, unit.member("gunner").name).former
    assert (old.left.why, old.replace(left=None)) == ("replaced", unit.member("gunner"))


def test_a_bare_unit_has_no_details_and_no_calendar():
    unit = muster.reroll(muster.unit("team", seed=1, details=False), "gunner")
    assert (unit.present, {person.details for person in unit.everyone()}) == (None, {None})


def test_a_ship_is_of_many_branches_and_its_parts_go_by_their_size():
    ship = muster.unit("corvette", rules=muster.load_rules("navy"), seed=1)
    assert ship.name == "Corvette"
    assert not [member.role for member in ship.members if "attached" in member.role]
    assert [(each.leader, each.designation) for each in ship.organisation[1:]] == [
        ("watch-1.leader", "1st Watch"),
        ("watch-2.leader", "2nd Watch"),
        ("mount-A.leader", "A Gun Mount"),
        ("mount-B.leader", "B Gun Mount"),
        ("gang.leader", "Engine Gang"),
        ("boat.leader", "Boat's Crew"),
    ]
    hurt = muster.edit(ship, "mount-B", hurt="END=1").diary[-1].happenings
    assert [each.post for each in hurt] == ["mount-B.leader", "mount-B.gunner", "mount-B.loader"]
    assert "32 sailors" in muster.export(ship, "text")


def test_a_save_with_sorted_keys_keeps_its_chain_of_command(tmp_path):
    section, path = muster.unit("section", seed=1), tmp_path / "sorted.json"
    muster.save(section, path)
    path.write_text(json.dumps(json.loads(path.read_text(encoding="utf-8")), sort_keys=True))
    later = muster.edit(muster.load(path), "A.leader", killed=True)
    assert later.member("A.leader").reports_to == "leader"
