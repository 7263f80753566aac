"""What happened at the table."""

import pytest

import muster
from muster.campaigns.edits import edits_for


def posts(unit):
    return {member.post: member.id for member in unit.members}


def test_a_vacancy_goes_up_the_chain_and_the_gap_waits(platoon):
    after = muster.edit(platoon, "leader", killed=True, why="Ambush")
    [dead] = after.fallen()
    assert (dead.id, dead.character.status) == (platoon.member("leader").id, "dead")
    assert (dead.left.why, dead.left.reason, dead.left.date) == ("killed", "Ambush", platoon.present)
    assert (after.member("leader").id, after.member("leader").acting) == (platoon.member("sergeant").id, True)
    assert [vacancy.post for vacancy in after.vacancies] == ["sergeant"]
    after = muster.edit(after, replacements=True)
    assert platoon.find(after.member("sergeant").id).role == "Section Leader"
    [new] = [member for member in after.members if member.id not in posts(platoon).values()]
    assert new.role in ("Rifleman", "Gunner") and new.details.look


def test_a_commission_confirms_an_acting_leader(platoon):
    after = muster.edit(muster.edit(platoon, "leader", killed=True), "leader", commission=True)
    assert not after.member("leader").acting
    assert [each.code for each in after.diary[-1].happenings] == ["commissioned", "confirmed"]


def test_a_medic_is_replaced_by_a_medic(platoon):
    medic = muster.edit(platoon, "medic", discharge=True, replacements=True).member("medic")
    assert (medic.character.branch, "Medical" in medic.character.skills) == ("technical", True)


def test_a_post_left_empty_stays_so_through_other_edits(platoon):
    after = muster.edit(
        muster.edit(platoon, "medic", killed=True, leave_empty=True), "signaller", killed=True
    )
    assert [vacancy.post for vacancy in after.vacancies] == ["signaller", "medic"]
    assert [vacancy.post for vacancy in muster.reroll(after, "medic").vacancies] == ["signaller"]


@pytest.mark.parametrize("marines", [False, True])
def test_a_unit_can_be_wiped_out_and_raised_again(tmp_path, marines):
    team = muster.unit("team", marines=marines, seed=1)
    muster.save(muster.edit(team, *posts(team), killed=True, leave_empty=True), tmp_path / "u.json")
    empty = muster.load(tmp_path / "u.json")
    assert (empty.members, len(empty.fallen())) == ([], 4)
    assert team.members[0].name in muster.export(empty, "text")
    assert len(muster.edit(team, *posts(team), killed=True, replacements=True).members) == 4


def test_a_subordinate_promoted_past_their_leader_changes_places(platoon):
    gunner = platoon.member("1.A.gunner")
    after = muster.edit(platoon, gunner.name, promote=5 - int(gunner.character.grade[1:]))
    assert posts(after) == posts(platoon) | {
        "1.A.leader": gunner.id,
        "1.A.gunner": posts(platoon)["1.A.leader"],
    }


def test_someone_who_outgrows_every_post_is_posted_away_but_a_player_rises(platoon):
    rifleman = platoon.member("1.A.rifleman-1")
    assert muster.edit(platoon, rifleman.id, commission=True).find(rifleman.id).left.why == "posted away"
    assert (
        muster.edit(platoon, rifleman.id, commission=True, player=True).find(rifleman.id).post == "1.leader"
    )


def test_a_return_puts_everyone_back(platoon):
    after = muster.edit(
        muster.edit(platoon, "leader", missing=True, replacements=True), "leader", returned=True
    )
    assert posts(after) == posts(platoon)
    assert not any(member.acting for member in after.members)
    assert ([person.left.why for person in after.former], muster.verify(after).difference) == (
        ["posted away"],
        None,
    )


def test_the_missing_cannot_transfer_until_they_return(platoon):
    medic, lost = platoon.member("medic").id, muster.edit(platoon, "medic", missing=True)
    with pytest.raises(muster.MusterError, match="is missing, and so cannot transfer"):
        muster.edit(lost, medic, transfer="cavalry")
    assert muster.edit(lost, medic, returned=True, transfer="cavalry").find(medic).left.why == "transferred"


def test_the_missing_live_table_years(platoon):
    medic = platoon.member("medic")
    later = muster.advance(muster.edit(platoon, "medic", missing=True), 3, "raid")
    assert ("Still missing", medic.name) in muster.tell(later.diary[-1]).table
    back = muster.edit(later, medic.name, returned=True).member("medic")
    assert (back.id, back.dice, back.character.age) == (medic.id, medic.dice, medic.character.age + 3)
    dead = muster.edit(later, medic.name, killed=True).find(medic.id)
    assert (dead.left.why, dead.left.year, dead.fate) == ("killed", 3, None)


@pytest.mark.parametrize(
    ("gain", "what", "amount"),
    [
        ("Recon+1", "Recon", 1),
        ("+2 recon", "Recon", 2),
        ("Zero-G", "Zero-G", 1),
        ("Zero-G +2", "Zero-G", 2),
        ("Gun Cmbt\u22121", "Gun Combat", -1),
        ("str+1", "STR", 1),
        ("Distinguished Service Medal", "DSM", 1),
        ("wound", "wounds", 1),
        ("cash+2,000", "cash", 2000),
        ("-Cr500", "cash", -500),
    ],
)
def test_gains_as_people_type_them(ada, gain, what, amount):
    _, order = muster.edit(muster.edit(ada, gain="cash+900"), gain=gain, why="A course").orders
    assert (order.year, order.do, order.what, order.amount, order.why) == (
        2,
        "gain",
        what,
        amount,
        "A course",
    )


def test_a_veterans_death_is_beside_the_life():
    veteran = muster.roll("cash 1000+", seed=1)
    spent = muster.edit(veteran, gain="cash-600", wounded=True)
    dead = muster.edit(spent, killed=True, why="A duel")
    assert dead.character.cash == veteran.character.cash - 600
    assert (dead.fate, dead.character.status, dead.incidents[-1].why) == ("killed", "veteran", "A duel")
    assert (muster.verify(dead).difference, muster.edit(dead, spared=True).fate) == (None, None)


def test_a_unit_of_veterans_hires_veterans():
    unit = muster.edit(muster.unit("platoon", veterans=True, seed=1), "leader", "medic", discharge=True)
    unit = muster.edit(unit, replacements=True)
    assert {person.character.status for person in unit.everyone()} == {"veteran"}
    assert (len(unit.members), muster.verify(unit).difference) == (31, None)


def test_a_marine_takes_ranks_and_wounds():
    corporal = muster.marine(intelligence=7, charisma=5, dice=[5], seed=1)
    sergeant = muster.edit(corporal, promote=3, wounded=True)
    assert (sergeant.rank, sergeant.column, muster.verify(sergeant).difference) == (
        "Gunnery Sergeant",
        "nco",
        None,
    )
    assert muster.edit(corporal, commission=True).rank == "2nd Lieutenant"
    assert muster.verify(sergeant.replace(incidents=[])).difference
    with pytest.raises(muster.MusterError, match="top of the ladder"):
        muster.edit(corporal, promote=6)
    assert {"transfer", "spared"}.isdisjoint(edits_for(corporal))


def test_a_life_that_no_longer_replays_takes_names_and_notes(ada, platoon):
    for broken in (ada.replace(dice=[6] * len(ada.dice)), ada.replace(rules={"no_such_table": {}})):
        renamed = muster.edit(broken, name="Bo", note="Limps")
        assert (renamed.name, renamed.details.notes, renamed.dice) == ("Bo", "Limps", broken.dice)
        assert "promote" not in edits_for(broken)
    with pytest.raises(muster.MusterError, match=r"no longer replays.*cannot take orders"):
        muster.edit(ada.replace(dice=[6] * len(ada.dice)), promote=True)
    unit = platoon.with_member(platoon.member("medic").replace(dice=[6] * 30))
    with pytest.raises(muster.MusterError, match=r"no longer replays.*someone else holds medic"):
        muster.advance(unit)
    assert muster.advance(muster.edit(unit, "medic", missing=True)).years == 1


def test_notes_and_names_leave_the_diary_and_the_posts_alone(platoon):
    after = muster.edit(platoon, "medic", name="Doc Halloran", note="A spy", details="callsign=Stitch")
    assert (after.diary, posts(after)) == ([], posts(platoon))
    assert after.find("halloran") is after.find("Stitch") is after.find("hallo") is after.member("medic")
    assert muster.edit(platoon, name="The Wolves").organisation[0].designation == "The Wolves"


@pytest.mark.parametrize(
    ("who", "changes", "message"),
    [
        (["medic"], {}, "Say what happened"),
        ([], {"killed": True}, "Say who"),
        (["medik"], {"killed": True}, 'Did you mean "medic"'),
        (["a"], {"killed": True}, "could be .* others"),
        ([""], {"killed": True}, "Name someone"),
        ([7], {"killed": True}, "Name someone"),
        (["medic"], {"kiled": True}, 'Did you mean "killed"'),
        (["medic"], {"killed": "yes"}, "not valid"),
        (["medic"], {"killed": True, "missing": True}, 'both "killed" and "missing"'),
        (["medic"], {"spared": True}, "not dead"),
        (["medic"], {"returned": True}, "not missing"),
        (["medic", "leader"], {"demote": True}, "bottom of the ladder"),
        (["leader"], {"commission": True}, "already an officer"),
        (["medic"], {"promote": 21}, "0 to 20"),
        (["medic"], {"promote": -1}, "0 to 20"),
        (["medic"], {"transfer": "navy"}, "No branch"),
        (["medic"], {"transfer": "technical"}, "already in that branch"),
        (["medic"], {"gain": "Recno+1"}, '"Recon"'),
        (["medic"], {"gain": "Purple Heart"}, r"to gain. The medals are DSM .*VSM .*CS \(Concordiat Star"),
        (["medic"], {"gain": "medal"}, "to gain. The medals are DSM"),
        (["medic"], {"gain": "Recon 1"}, "has a sign"),
        (["medic"], {"gain": "Medical+0"}, "level is . already"),
        (["medic"], {"gain": "cash+" + "9" * 20}, "must be from 1"),
        (["medic"], {"gain": "cash+" + "9" * 5000}, "gain"),
        (["medic"], {"gain": "Battle Ball-1"}, r'use "Battle Ball\+1"'),
        (["medic"], {"gain": ["DSM"] * 101}, "100 gains"),
        (["medic"], {"wounded": True, "why": "x" * 501}, "500 characters"),
        (["medic"], {"note": "x", "why": "y"}, "Other text is a note"),
        (["medic"], {"note": " "}, "needs some text"),
        (["medic"], {"name": ""}, "1 to 200"),
        (["medic", "leader"], {"name": "Bo"}, "one person at a time"),
    ],
)
def test_bad_edits(platoon, who, changes, message):
    with pytest.raises(muster.MusterError, match=message):
        muster.edit(platoon, *who, **changes)


def test_two_members_never_share_a_name(platoon):
    with pytest.raises(muster.MusterError, match="already named"):
        muster.edit(platoon, "medic", name=platoon.member("leader").name)


def test_a_reason_stays_with_the_people_that_it_was_given_for(platoon):
    lost = muster.edit(platoon, "signaller", missing=True, replacements=True, why="Taken at the mill")
    assert [person.left.reason for person in lost.former] == ["Taken at the mill"]
    [stand_in] = muster.edit(lost, "signaller", returned=True, why="Freed from the mill").former
    assert (stand_in.left.why, stand_in.left.reason) == ("posted away", "")
    [officer] = muster.edit(platoon, "1.A.rifleman-1", commission=True, why="Led the charge").former
    assert (officer.left.reason, officer.orders[-1].why) == ("", "Led the charge")


def test_a_note_on_a_years_assignment_is_nobodys_reason():
    unit = muster.advance(muster.unit("platoon", branch="artillery", seed=1), 2, "ships troops")
    assert unit.diary[-1].why and {person.left.reason for person in unit.former} == {""}


def test_a_biography_quotes_a_reason_once(ada):
    life = muster.edit(ada, wounded=True, gain="CS", demote=True, why="held the ford")
    assert muster.biography(life).count("held the ford") == 1


def test_a_role_or_a_rank_that_only_one_person_has_will_do(platoon):
    assert platoon.find("Platoon  sergeant") == platoon.member("sergeant")
    assert platoon.find("lieutenant") == platoon.find("platoon leader") == platoon.member("leader")
    empty = muster.edit(platoon, "medic", missing=True, leave_empty=True)
    assert empty.post_meant("Medic") == (empty, "medic")
    with pytest.raises(muster.MusterError, match=r"could be .*\(1.A.gunner\)"):
        platoon.find("gunner")


def test_a_level_written_as_on_a_sheet_is_not_taken_away():
    soldier = muster.roll("Recon = 1", seed=1)
    with pytest.raises(muster.MusterError, match=r'the level is 1. To reach it, use "Recon\+2"'):
        muster.edit(soldier, gain="Recon-3")
    assert "Recon" not in muster.edit(soldier, gain="Recon-1").character.skills
