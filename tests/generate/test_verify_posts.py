"""Verifying that each post was met when it was filled."""

import pytest
from scripts import ROOT

import muster


@pytest.fixture(scope="module")
def team():
    return muster.unit("team", seed=1)


def swapped(unit, post, person, with_appointment=False):
    old = unit.member(post)
    new = person.replace(post=old.post, role=old.role, reports_to=old.reports_to)
    appointments = dict(unit.appointments)
    if with_appointment:
        appointments[post] = appointments[post].replace(id=new.id)
    return unit.replace(
        members=[new if each is old else each for each in unit.members], appointments=appointments
    )


@pytest.mark.parametrize(
    ("want", "with_appointment", "message"),
    [
        ("dead, O1", False, "has the status dead"),
        ("dead, O1", True, "has the status dead"),
        ("serving, Infantry, E2, years 2, Heavy Weapons", False, "is not the one who was appointed"),
        ("serving, Infantry, O1, years 2, Heavy Weapons", True, "grade differs"),
        ("serving, Cavalry, E2, years 2, Heavy Weapons", True, "branch differs"),
        ("serving, Infantry, E2, years 2, no Heavy Weapons", True, "Heavy Weapons differs"),
    ],
)
def test_someone_swapped_in_fails(team, want, with_appointment, message):
    unit = swapped(team, "gunner", muster.roll(want, seed=1), with_appointment)
    assert message in muster.verify(unit).difference


def test_a_marine_of_the_wrong_rank_fails():
    team = muster.unit("team", marines=True, seed=1)
    unit = swapped(team, "gunner", muster.marine(rank="Major", seed=1), with_appointment=True)
    assert "not rolled with a rank that it allows" in muster.verify(unit).difference


def test_a_move_must_be_in_the_diary_and_acting_must_be_true(team):
    unit = muster.edit(team, "leader", killed=True)
    assert muster.verify(unit).difference is None
    assert "never took it" in muster.verify(unit.replace(diary=[])).difference
    assert (
        "too low a grade"
        in muster.verify(unit.with_member(unit.member("leader").replace(acting=False))).difference
    )


def test_no_want_is_read_again(team):
    [element] = team.organisation
    unit = team.replace(
        organisation=[element.replace(wants={post: f"{want} ???" for post, want in element.wants.items()})],
        conditions={f"{want} ???": conditions for want, conditions in team.conditions.items()},
    )
    verdict = muster.verify(unit)
    assert verdict.difference is None and not any("checked" in note for note in verdict.notes)


def test_a_format_1_unit_is_not_checked_but_never_holds_the_dead():
    team = muster.load(ROOT / "tests/data/format-1/team.json")
    verdict = muster.verify(team)
    assert verdict.difference is None
    assert any(note.startswith("Not checked: that the want of 4 posts") for note in verdict.notes)
    dead = muster.edit(team.member("gunner"), killed=True)
    assert "status dead" in muster.verify(swapped(team, "gunner", dead)).difference


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (
            lambda unit: unit.replace(former=[unit.members[1]]),
            r"former\[0\]: only a former member",
        ),
        (lambda unit: unit.replace(former=[muster.roll(seed=1)]), r"former\[0\]: only a former member"),
        (lambda unit: unit.replace(members=unit.members[1:]), r"members\[0\]: reports_to"),
        (lambda unit: unit.replace(members=[]), "at least one post"),
        (lambda unit: unit.replace(vacancies=[muster.Vacancy("gunner", "Gunner", "leader")]), "held twice"),
    ],
)
def test_a_unit_that_is_not_whole_does_not_open(team, tmp_path, damage, message):
    with pytest.raises(muster.MusterError, match=message):
        muster.save(damage(team), tmp_path / "u.json")
    (tmp_path / "u.json").write_text(muster.export(damage(team), "json"), encoding="utf-8")
    with pytest.raises(muster.MusterError, match=message):
        muster.load(tmp_path / "u.json")


def test_a_member_who_was_cut_from_the_file_is_missed():
    unit = muster.unit("team", seed=1)
    verdict = muster.verify(unit.replace(members=unit.members[:-1]))
    assert verdict.difference == "the post rifleman-2 has no holder, and is not vacant"
    assert (bool(verdict), bool(muster.verify(unit))) == (False, True)
