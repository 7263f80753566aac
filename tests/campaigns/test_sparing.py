"""The referee has the last word on a death."""

import pytest

import muster


@pytest.mark.parametrize("seed", [1, 5])
def test_the_spared_get_their_posts_back(seed):
    after = muster.advance(muster.unit("platoon", seed=seed), assignment="raid")
    assert len(after.fallen()) >= 3
    for dead in after.fallen():
        unit = muster.edit(after, dead.post, spared=True)
        alive = unit.find(dead.id)
        assert alive.dice[: len(dead.dice)] == dead.dice
        assert alive.character.awards.wounds == dead.character.awards.wounds + 1
        assert (alive.character.years, muster.verify(unit).difference) == (dead.character.years, None)
        assert (alive.post, alive.left) == (dead.post, None)


@pytest.mark.parametrize("years", [4, 8])
def test_someone_spared_at_the_end_of_a_term_stays_in_their_branch(years):
    for seed in range(12):
        dead = muster.roll(f"dead, years {years}", seed=seed)
        alive = muster.edit(dead, spared=True)
        assert (alive.character.status, alive.character.branch) == ("serving", dead.character.branch)
        assert (alive.character.terms, muster.verify(alive).difference) == (years // 4, None)


def test_a_posthumous_medal_is_kept():
    dead = muster.edit(muster.roll("dead", seed=1), gain="CS+3")
    assert muster.edit(dead, spared=True).character.awards.CS >= 3


def test_a_death_by_edit_becomes_a_wound(platoon):
    leader = platoon.member("leader")
    later = muster.edit(muster.edit(platoon, "leader", killed=True), "medic", note="Saw it happen")
    unit = muster.edit(later, "leader", spared=True)
    alive = unit.member("leader")
    assert (alive.id, alive.dice, unit.fallen()) == (leader.id, leader.dice, [])
    assert alive.character.awards.wounds == leader.character.awards.wounds + 1
    assert muster.verify(unit).difference is None


def test_too_late_is_told_by_the_diarys_calendar(platoon):
    later = muster.advance(muster.edit(platoon, "leader", killed=True), 2)
    with pytest.raises(muster.MusterError, match="that death was 2 years ago"):
        muster.edit(later, platoon.member("leader").id, spared=True)
