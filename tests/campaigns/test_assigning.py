"""Putting people in posts."""

import pytest

import muster


def test_two_members_change_places(platoon):
    after = muster.assign(platoon, "1.A.leader", "3.B.leader")
    changed = [new for old, new in zip(platoon.members, after.members, strict=True) if old != new]
    assert [(new.post, new.reports_to, platoon.find(new.id).post) for new in changed] == [
        ("1.A.leader", "1.leader", "3.B.leader"),
        ("3.B.leader", "3.leader", "1.A.leader"),
    ]
    assert after.former == []


def test_a_copy_is_seated_and_the_old_holder_is_kept(platoon, ada):
    later = muster.advance(platoon, 3, "garrison")
    after = muster.assign(later, "1.A.rifleman-1", ada)
    seated, old = after.member("1.A.rifleman-1"), after.find(later.member("1.A.rifleman-1").id)
    assert (seated.id, seated.character, seated.details.present) == (ada.id, ada.character, later.present)
    assert (ada.post, old.left.why) == (None, "posted away")
    assert f"Assigned by the referee: {ada.name}, to 1.A.rifleman-1" in muster.verify(after).notes
    with pytest.raises(muster.MusterError, match=r"already here, as 1\.A\.rifleman-1"):
        muster.assign(after, "2.A.rifleman-1", muster.edit(ada, name="Someone Else"))


@pytest.mark.parametrize("option", [{"upp_dice": "3D drop lowest"}, {"basic_training": False}])
def test_someone_made_under_other_options_is_seated_and_keeps_them(platoon, option):
    life = muster.roll("serving, Infantry, E2", seed=1, rules=muster.load_rules(**option))
    after = muster.advance(muster.assign(platoon, "1.A.gunner", life, player=True), 1, "garrison")
    seated = after.member("1.A.gunner")
    assert (seated.id, seated.rules, seated.character.age) == (life.id, life.rules, life.character.age + 1)
    assert muster.verify(after).difference is None


def test_a_members_years_never_run_ahead_of_the_units(platoon, ada):
    older = muster.advance(ada.replace(player=True), 3)
    assert older.details.present == platoon.present + 3
    assert muster.assign(platoon, "1.A.gunner", older).member("1.A.gunner").details.present == platoon.present


def test_someone_called_back_has_aged_with_the_unit(platoon, ada):
    unit = muster.assign(
        muster.assign(platoon, "1.A.gunner", ada), "1.A.gunner", platoon.member("1.A.gunner").name
    )
    back = muster.assign(muster.advance(unit, 2, "garrison"), "2.A.rifleman-1", "Quillfeather")
    assert back.find(ada.id).character.age == ada.character.age + 2
    assert (back.find(ada.id).left, muster.verify(back).difference) == (None, None)


def test_a_player_is_never_pushed_out_of_the_campaign(platoon, ada):
    unit = muster.assign(platoon, "1.A.gunner", ada, player=True)
    after = muster.assign(unit, "1.A.gunner", muster.roll("serving, E2", seed=2))
    assert [(person.id, person.post) for person in after.people] == [(ada.id, None)]


@pytest.mark.parametrize(
    ("post", "who", "message"),
    [
        ("1.A.gunner", lambda: "1.A.gunner", "already holds"),
        ("leader", lambda: "1.A.gunner", "would be junior to"),
        ("1.A.gunner", lambda: muster.roll("serving, E6", seed=1), "report to a junior.* try sergeant"),
        ("cook", lambda: "medic", "No post or person"),
        ("medic", lambda: muster.roll(seed=1), "has mustered out"),
        ("medic", lambda: muster.roll("dead", seed=1), "is dead"),
        ("medic", lambda: muster.marine(seed=1), "only with other Marines"),
        ("medic", lambda: muster.edit(muster.roll("serving", seed=1), missing=True), "is missing"),
        (
            "medic",
            lambda: muster.roll("serving", seed=1, rules=muster.load_rules("navy")),
            "other house",
        ),
        ("medic", lambda: None, "Name someone"),
    ],
)
def test_refusals(platoon, post, who, message):
    with pytest.raises(muster.MusterError, match=message):
        muster.assign(platoon, post, who())


def test_a_name_before_a_post_is_taken_for_a_slip(platoon):
    with pytest.raises(muster.MusterError, match="Give the post first"):
        muster.assign(platoon, platoon.member("1.A.gunner").name, "1.B.gunner")
