"""The referee hears of what the story leaves out: a player who is next in line, and details drawn again."""

import pytest

import muster


def next_in_line(unit):
    return [(each.id, each.post) for each in unit.diary[-1].happenings if each.code == "next in line"]


@pytest.fixture(scope="module")
def heir(platoon):
    """Whoever takes over the first team when no player is in it."""
    return platoon.find(muster.edit(platoon, "1.A.leader", killed=True).member("1.A.leader").id)


@pytest.fixture(scope="module")
def burly():
    rolled = muster.rolls("serving, Infantry, E2, STR 9", seed=1)
    return next(life for life in rolled if life.details.sources["build"].fact == "big")


@pytest.mark.parametrize("fallen", ["leader", "1.leader", "1.A.leader", "medic"])
def test_a_player_is_next_in_line_for_the_post_that_anyone_else_would_have_had(platoon, fallen):
    unplayed = muster.edit(platoon, fallen, killed=True)
    assert next_in_line(unplayed) == []
    for member in platoon.members:
        if member.post != fallen:
            played = muster.edit(muster.edit(platoon, member.id, player=True), fallen, killed=True)
            post = unplayed.find(member.id).post
            assert next_in_line(played) == ([] if post == member.post else [(member.id, post)])
            assert played.find(member.id).post == member.post


def test_the_command_names_the_post_and_the_printed_diary_does_not(run, tmp_path, platoon, heir):
    path = tmp_path / "p.json"
    muster.save(muster.edit(platoon, heir.id, player=True), path)
    said = " ".join(run("edit", path, "1.A.leader", "--killed").out.split())
    assert f"For the referee: {heir.name} was next in line" in said
    assert said.endswith("The post is 1.A.leader.")
    assert "next in line" not in run("show", path).out
    run("assign", path, "1.A.leader", heir.id)
    assert muster.load(path).member("1.A.leader").id == heir.id


def test_a_player_who_is_moved_down_is_not_in_line_for_the_old_post(platoon):
    unit = muster.edit(platoon, "1.A.gunner", player=True)
    assert next_in_line(muster.assign(unit, "1.B.rifleman-1", "1.A.gunner")) == []


def test_a_detail_that_is_drawn_again_is_named_and_its_text_is_not(run, tmp_path, platoon, burly):
    told = f"Details that were no longer true were drawn again for {burly.name} (look)."
    unit = muster.assign(platoon, "1.A.rifleman-1", burly)
    assert muster.tell(muster.edit(unit, burly.id, gain="STR-7").diary[-1]).asides == [told]
    muster.save(burly, tmp_path / "b.json")
    assert told in " ".join(run("edit", tmp_path / "b.json", "--gain", "STR-7").out.split())
    asked_for = muster.edit(unit, burly.id, gain="STR-1", details="look=redraw")
    assert muster.tell(asked_for.diary[-1]).asides == []


def test_a_year_tells_of_every_line_that_it_changes():
    before = muster.unit("battalion", seed=1)
    after = muster.advance(before, assignment="raid")
    known = {member.id: member.details for member in before.members}
    changed = [
        (member.id, key)
        for member in after.members
        for key in ("look", "manner", "motive", "hook")
        if getattr(member.details, key) != getattr(known.get(member.id, member.details), key)
    ]
    assert changed
    told = [(each.id, each.what) for each in after.diary[-1].happenings if each.code == "redrawn"]
    assert {each for each in told if not after.find(each[0]).left} == set(changed)
