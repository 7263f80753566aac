"""The limits here are the game's: 2d10 x 10 points, 10 to 98 a skill, and a specialisation at 20, from 10."""

import csv
import io
from pathlib import Path

import pytest

import muster
from muster import MusterError
from muster.rules.rulebook import Rules
from muster.storage.link import pack, unpack

DATA = Path(__file__).parents[1] / "data"


def skills(marine):
    return muster.profile(marine).skills


def with_points(points, **given):
    marine = muster.marine(seed=1, name="Ada", **given)
    return muster.edit(muster.edit(marine, details=f"skill points={points}"), spend="none")


@pytest.fixture(scope="module")
def company():
    return muster.unit("company", marines=True, seed=5)


def test_every_rolled_marine_has_spent_every_point_within_the_limits(company):
    for marine in [*company.members, *(muster.marine(seed=seed) for seed in range(150))]:
        own = skills(marine)
        assert sum(own.values()) == marine.details.skill_points
        assert marine.details.skill_points in range(20, 201, 10)
        assert all(10 <= level <= 98 for level in own.values())
        assert all(own[name.partition(" (")[0]] >= 20 for name in own if "(" in name)


@pytest.mark.parametrize(
    ("role", "count", "skill", "least"),
    [
        ("Medic", 12, "Medicine", 50),
        ("Smartgunner", 27, "Heavy Weapons", 50),
        ("Comms Tech", 9, "Comms", 50),
        ("Radio Operator", 3, "Comms", 50),
        ("Pilot", 6, "Piloting", 60),
    ],
)
def test_a_specialist_has_the_posts_skill_and_can_shoot(company, role, count, skill, least):
    holders = [skills(each) for each in company.members if each.role == role]
    assert len(holders) == count
    assert all(own[skill] >= least and own["Firearms"] >= 20 for own in holders)


def test_a_specialists_successor_has_the_skill_too():
    for seed in range(4):
        platoon = muster.unit("platoon", marines=True, seed=seed)
        after = muster.edit(platoon, "medic", "pilot-1", "1.A.gunner", killed=True)
        after = muster.edit(after, replacements=True)
        assert skills(after.find("medic"))["Medicine"] >= 50
        assert skills(after.find("pilot-1"))["Piloting"] >= 60
        assert skills(after.find("1.A.gunner"))["Heavy Weapons"] >= 50
        assert muster.verify(after)


def test_a_player_spends_their_own_and_a_link_carries_them():
    marine = muster.edit(with_points(130), spend=["medicine (surgery)=10", "Medicine=20, Firearms=98"])
    wanted = {"Medicine": 20, "Medicine (Surgery)": 10, "Firearms": 98}
    assert (skills(marine), marine.unspent) == (wanted, 2)
    assert skills(unpack(pack(marine))) == wanted
    assert muster.edit(marine, spend=["Firearms-8", "Tech+10"]).unspent == 0
    rolled = muster.marine(seed=2)
    assert skills(unpack(pack(rolled))) == skills(rolled) != {}


@pytest.mark.parametrize(
    ("spend", "cause"),
    [
        ("Medicine=9", "from 10% to 98%, and Medicine would be 9%"),
        ("Medicine=99", "would be 99%"),
        ("Medicine=70,Tech=61", "131 points, which is 1 more than the 130"),
        ("Medicine=19,Medicine (Surgery)=10", "needs Medicine 20% or more, not 19%"),
        ("Medicine=20,Medicine (Surgery)=9", "a specialisation runs from 10%"),
        ("Medicine=20,Medicine (Surgery)=10,Medicine (Infection)=10", "takes one specialisation"),
        ("Medecine=20", "Medicine"),
        ("Medicine (Dropship)=10", "Medicine specialisation"),
        ("Medicine-5", "only 0 points in Medicine"),
        ("Medicine", "Give a skill and its percentage"),
    ],
)
def test_spending_past_a_limit_is_refused(spend, cause):
    with pytest.raises(MusterError, match=cause):
        muster.edit(with_points(130), spend=spend)


def test_nothing_else_leads_past_a_limit():
    marine = muster.edit(with_points(100), spend="Medicine=90")
    for changes in ({"gain": "Medicine+9"}, {"gain": "Tech+5"}, {"details": "skill points=80"}):
        with pytest.raises(MusterError):
            muster.edit(marine, **changes)
    awarded = muster.edit(marine, gain="Medicine+8")
    assert (skills(awarded), awarded.unspent) == ({"Medicine": 98}, 10)
    assert skills(muster.edit(awarded, lose="Medicine")) == {}
    forged = marine.replace(details=marine.details.replace(skill_points=50))
    assert "40 more than the 50" in muster.verify(forged).difference
    with pytest.raises(MusterError, match="not a Marine"):
        muster.edit(muster.roll(seed=1), spend="rest")


def test_a_later_copy_brings_its_spending_into_the_campaign():
    marine = with_points(60)
    later = unpack(pack(muster.edit(marine, spend="Stealth=60")))
    assert skills(muster.add(muster.campaign(marine), later).find("Ada")) == {"Stealth": 60}


@pytest.mark.parametrize("format", ["format-1", "format-2"])
def test_an_old_saves_points_are_unspent_and_can_be_spent(format):
    team = muster.load(DATA / format / "marine-team.json")
    assert not any(map(skills, team.members))
    team = muster.edit(team, "all", spend="rest")
    assert all(skills(each)["Firearms"] >= 20 and each.unspent == 0 for each in team.members)
    assert muster.verify(team)


def test_house_rules_change_the_list_and_the_limits():
    own = {"Xenobiology": {"needs": {"Medic": 30}, "weapons": ["Medical kit"]}, "Firearms": False}
    rules = Rules({"marines": {"skills": own, "limits": {"most": 70}}})
    squad = muster.unit("squad", marines=True, seed=1, rules=rules)
    assert skills(squad.find("medic"))["Xenobiology"] >= 30
    assert max(level for each in squad.members for level in skills(each).values()) <= 70
    assert not any("Firearms" in skills(each) for each in squad.members)
    assert muster.verify(squad)
    with pytest.raises(MusterError, match="Firearms"):
        muster.edit(squad, "medic", spend=["none", "Firearms=20"])
    with pytest.raises(MusterError, match=r"marines\.skills\.Tech\.attribute"):
        Rules({"marines": {"skills": {"Tech": {"attribute": "luck"}}}})


def test_every_format_shows_skills_and_hit_points():
    marine = muster.edit(with_points(60, build=12, rank="Private"), spend="Firearms=45")
    for format in ("text", "markdown", "html", "line"):
        words = muster.export(marine, format)
        assert "45%" in words and "15 points to spend" in words and "48" in words
    assert "Pulse rifle (Firearms 45%)" in muster.export(marine, "text")
    assert "Pulse rifle (Firearms 45%)" in muster.export([marine], "text", fight=True)
    roster = muster.export(muster.campaign(marine), "markdown")
    assert "Head 12, Torso 48, Limbs 24" in roster and "Firearms 45%" in roster
    [row] = csv.DictReader(io.StringIO(muster.export(marine, "csv")))
    assert [row[key] for key in ("skills", "unspent", "torso")] == ["Firearms 45%", "15", "48"]


def test_the_rank_roll_is_one_line_unless_asked_for():
    marine = muster.marine(intelligence=7, charisma=19, dice=[5, 8], seed=1)
    assert "INT + CHA 26, d10s 5+1 and 8+1: Master Sergeant" in muster.export(marine, "text")
    assert "Officer, d10" not in muster.export(marine, "text")
    assert "Officer, d10" in muster.export(marine, "text", log=True)
