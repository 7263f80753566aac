"""What the log and the prompts show of `upp_dice`, `skill_cap` and `heroics`. test_cases.py checks the results."""

from itertools import islice

import pytest
from scripts import RAID, lived

import muster
from muster.rules.event_wording import line


def test_the_log_shows_a_dropped_die():
    life = muster.replay([5, 2, 6], [], rules=muster.load_rules(upp_dice="3D drop lowest"))
    assert line(life.log[0]) == "STR: 5+2+6, -2 (lowest die dropped) = 11. STR 11."


def test_own_dice_ask_for_all_three():
    game = muster.play(own_dice=True, rules=muster.load_rules(upp_dice="3D drop lowest"))
    assert game.prompt == "STR, 3D, dropping the lowest"
    assert game.answer("1 4 4").life.character.upp == "8?????"


def test_the_log_shows_a_level_lost_to_the_cap():
    throws = {"Academy admission": [12], "Academy year": [9, 9, 3, 3], "Academy honors": [9]}
    cadet = lived(throws, upp="777217", years=0, path="academy", rules=muster.load_rules(skill_cap=True))
    assert cadet.skills == {"Admin": 2, "Liaison": 1}
    lost = [event.outcome for event in cadet.life.log if event.code == "skill_lost"]
    assert lost == ["1 level of Liaison lost to the skill cap"]


def test_a_risk_is_a_dm_on_both_throws_and_its_option_gives_both_chances():
    rules = muster.load_rules(heroics=2)
    raider = lived({"Unit assignment": [RAID]}, years=2, heroics="risk_2", rules=rules)
    assert (raider.dms("Survival"), raider.dms("Decoration")) == ([-2 + 1], [2])
    asked = raider.life.log.index(raider.throws("Survival")[0])
    dice = [face for event in raider.life.log[:asked] for face in event.dice]
    waiting = muster.replay(dice, raider.life.choices[:2], upp="777777", rules=rules)
    # With MOS 2+, an infantry raid's 7+ is 6+, 7+ and 8+; its decoration is 6+, 5+ and 4+.
    options = muster.play(resume=waiting).options()
    assert [option.chance * 36 for option in options] == pytest.approx([26, 21, 15])
    assert "92%" in options[2].meaning


def test_the_autopilot_risks_now_and_then_and_more_for_a_wanted_medal():
    def share(want):
        lives = islice(muster.rolls(want, seed=1, rules=muster.load_rules(heroics=3)), 40)
        made = [choice for life in lives for choice in life.choices if choice[:4] in ("none", "risk")]
        return 1 - made.count("none") / len(made)

    assert 0.05 < share("any") < 0.3
    assert share("CS") > 0.4


def test_a_want_takes_no_risk_that_would_lower_its_chance():
    def risks(want):
        lives = islice(muster.rolls(want, seed=1, rules=muster.load_rules(heroics=5)), 40)
        return [(life, event) for life in lives for event in life.log if event.label == "Heroics"]

    assert {event.what for _, event in risks("no medals, ribbons 2+")} == {"none"}
    # An infantry raid is 7+ to live and 6+ for a medal: 21 x 26 ways, against 15 x 30 at a risk of 1.
    raids = [
        event.what
        for life, event in risks("Infantry, terms 1, medals 3")
        if any(each.what == "Raid" and each.year == event.year for each in life.log)
        and not any(each.code == "hosted" for each in life.log)
    ]
    assert set(raids) == {"none"}


def test_a_skill_table_says_when_its_skill_would_be_lost():
    def warned(upp):
        rules = muster.load_rules(skill_cap=True, failed_enlistment="draft")
        for seed in range(100):
            game = muster.play(seed=seed, upp=upp, rules=rules).answer("enlist").answer("infantry")
            if game.question and game.question.kind == "skill_table":
                return {"skill cap" in option.meaning for option in game.options()}
        raise AssertionError(upp)

    # Basic training gives two levels.
    assert (warned("777117"), warned("777FF7")) == ({True}, {False})
