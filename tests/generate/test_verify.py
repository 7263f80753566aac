"""A save cannot claim an origin that it lacks."""

import json
from itertools import islice

import pytest

import muster

GENERAL = muster.roll("General-Field Marshal", seed=1)


def reopened(record, tmp_path, edit):
    plain = json.loads(muster.export(record, "json"))
    edit(plain)
    (tmp_path / "a.json").write_text(json.dumps(plain), encoding="utf-8")
    return muster.verify(muster.load(tmp_path / "a.json"))


def sixes():
    dice, choices = [], []
    while question := (life := muster.replay(dice, choices)).question:
        dice, choices = dice + [6] * question.count, choices + question.options[:1]
    return life


@pytest.mark.parametrize("want", [None, "any", "dead", "serving, E4", "Cavalry or Support, Medical", "CS 2"])
def test_every_life_of_a_list_verifies(want):
    for life in islice(muster.rolls(want, seed="word"), 5):
        verdict = muster.verify(life)
        assert verdict.difference is None
        assert not any("Not checked" in note for note in verdict.notes)


@pytest.mark.parametrize("origin", ["rolled", "to order", "steered", "played"])
def test_own_dice_cannot_pass_for_a_seeds(tmp_path, origin):
    honest = json.loads(muster.export(muster.roll(seed=7), "json"))
    for borrowed in ([], ["search"], ["search", "draws"]):
        claim = {"origin": origin, "seed": 7} | {key: honest[key] for key in borrowed}
        assert reopened(sixes(), tmp_path, lambda life, claim=claim: life.update(claim)).difference


def test_a_steered_life_cannot_pass_for_a_whole_one(tmp_path):
    def hide_the_want(life):
        life["origin"], life["search"]["conditions"] = "rolled", []

    assert (GENERAL.origin, muster.verify(GENERAL).difference) == ("steered", None)
    assert "to order" in reopened(GENERAL, tmp_path, lambda life: life.update(origin="rolled")).difference
    assert "steered" in reopened(GENERAL, tmp_path, hide_the_want).difference
    one_draw = reopened(
        GENERAL, tmp_path, lambda life: life.update(origin="to order", draws=life["draws"][-1:])
    )
    assert "seed" in one_draw.difference


def test_a_search_cannot_hide_its_earlier_lives(tmp_path):
    life = muster.roll("officer, CS", seed=1)
    assert "this was life" in reopened(life, tmp_path, lambda life: life["search"].update(lives=1)).difference


def test_the_want_must_have_been_met_and_its_words_are_not_read_again(tmp_path):
    life, general = muster.roll("enlisted", seed=1), json.loads(muster.export(GENERAL, "json"))["search"]
    borrowed = reopened(life, tmp_path, lambda life: life["search"].update(conditions=general["conditions"]))
    assert "did not meet the want" in borrowed.difference
    assert reopened(life, tmp_path, lambda life: life["search"].update(want="?!")).difference is None


def test_a_saved_closest_miss_says_that_it_missed(tmp_path):
    with pytest.raises(muster.NoMatch) as raised:
        muster.roll("CS 3", seed=1, tries=5)
    verdict = reopened(raised.value.closest, tmp_path, lambda life: None)
    assert verdict.difference is None
    assert 'Closest miss: no life met the want, and this one missed "CS 3"' in verdict.notes


def test_a_post_cannot_be_given_to_someone_who_was_not_rolled_for_it():
    team = muster.unit("team", seed=1)
    rifleman = team.member("rifleman-1")
    dead = muster.roll("dead, Lieutenant", seed=1)
    swapped = dead.replace(post=rifleman.post, role=rifleman.role, reports_to=rifleman.reports_to)
    team.members[team.members.index(rifleman)] = swapped
    assert "rifleman-1" in muster.verify(team).difference


def test_a_marine_is_checked_against_the_seed(tmp_path):
    major = muster.marine(seed=1, rank="Major")
    given = muster.marine(seed=1, intelligence=20, charisma=20, dice=[10, 10])
    for marine in (major, given, muster.marine(seed=1), muster.marine(seed=1, build=9)):
        assert muster.verify(marine).difference is None
    assert "to order" in reopened(major, tmp_path, lambda marine: marine.update(origin="rolled")).difference
    assert "the seed's" in reopened(major, tmp_path, lambda marine: marine.update(seed=2)).difference
    assert "seed" in reopened(given, tmp_path, lambda marine: marine.update(origin="to order")).difference
