from itertools import islice
from statistics import mean, stdev

import pytest

import muster
from muster.analysis.advice import Future, leaders_of
from muster.engine import COMPILED
from muster.render.game_view import advice_view, ending, verdict

compiled = pytest.mark.skipif(not COMPILED, reason="a plan takes minutes uncompiled")


def waiting_at(kind, **start):
    for seed in range(500):
        game = muster.play(seed=seed, **start)
        while game.question and game.question.kind != kind:
            game = game.answer(game.question.options[-1 if game.question.kind == "path" else 0])
        if game.question:
            return game
    raise AssertionError(kind)


def test_advice_never_sees_the_dice_to_come():
    assert muster.play(seed=1, upp="777777").advice() == muster.play(seed=2, upp="777777").advice()


def test_those_turned_away_do_not_come_home():
    game = muster.play(upp="666666")
    options = game.advice()
    outlook = options[-1].outlook
    # Enlistment is 7+, with no DM for this recruit.
    refused = 15 / 36
    assert outlook.turned_away == pytest.approx(
        refused, abs=4 * (refused * (1 - refused) / outlook.lives) ** 0.5
    )
    assert outlook.came_home + outlook.turned_away + outlook.killed == pytest.approx(1)
    assert outlook.alive == pytest.approx(outlook.came_home + outlook.turned_away)
    view = advice_view(game, options)
    shown = dict(zip(view.header, view.options[-1].row, strict=True))
    assert shown["Came home"] == f"{outlook.came_home:.0%}"
    assert shown["Turned away"] == f"{outlook.turned_away:.0%}"


def test_the_goal_leads_and_what_is_settled_is_left_out():
    game = muster.play(seed=7, upp="797A97", goal="cash 20000+")
    assert advice_view(game, game.advice()).header[0] == "Goal"
    game = muster.play(
        seed=7, rules=muster.load_rules(failed_enlistment="draft", failed_survival="discharge")
    )
    while game.question.kind != "muster":
        game = game.answer(game.question.options[-1])
    assert advice_view(game, game.advice()).header == ["Skills", "Cash"]


def test_every_figure_against_a_count_of_rolled_lives():
    outlook = muster.play(upp="999AA7").advice()[1].outlook
    lives = muster.rolls("any", seed=1, upp="999AA7", choose={"path": "academy"})
    people = [life.character for life in islice(lives, 2 * outlook.lives)]
    home = [each for each in people if each.status == "veteran"]
    counted = {
        "came_home": [each.status == "veteran" for each in people],
        "killed": [each.status == "dead" for each in people],
        "officer": [each.status == "veteran" and each.grade.startswith("O") for each in people],
        "skill_levels": [sum(each.skills.values()) for each in home],
        "cash": [each.cash for each in home],
    }
    for name, values in counted.items():
        # The outlook has half as many lives, so the difference has three times the count's variance.
        error = stdev(values) * (3 / len(values)) ** 0.5
        assert getattr(outlook, name) == pytest.approx(mean(values), abs=4 * error), name


@compiled
def test_advice_keeps_to_standing_answers():
    game = waiting_at("branch", goal="pension")
    assert min(option.outlook.goal.chance for option in game.advice()) > 0.1
    leaving = muster.play(resume=game.life.replace(play=game.life.play.replace(standing={"reenlist": "no"})))
    # It would take four orders to reenlist in a row, which is 1 in 12 to the fourth.
    assert max(option.outlook.goal.chance for option in leaving.advice()) < 0.003


@compiled
def test_lives_go_to_the_options_that_are_close():
    options = {option.option: option for option in waiting_at("branch", goal="pension").advice()}
    assert options["infantry"].outlook.lives < options["support"].outlook.lives
    assert not (options["infantry"].best or options["infantry"].close)
    assert options["support"].best or options["support"].close


@compiled
def test_the_best_option_is_marked_only_beyond_noise():
    branches = waiting_at("branch", goal="Medical-1").advice()
    assert verdict(branches) == "Best for your goal: Technical."
    leaving = waiting_at("muster", goal="Medical-1").advice()
    assert [(option.best, option.close) for option in leaving] == [(False, True)] * 2
    assert verdict(leaving).endswith(("too close to call.", "whichever you pick."))


def test_a_lead_within_noise_is_no_lead():
    futures = [Future(None) for _ in range(3)]
    for future, hits in zip(futures, (110, 100, 50), strict=True):
        future.counts["hits", 0], future.lives = hits, 1000
    assert leaders_of(futures, 2) == futures[:2]


def test_the_end_of_a_life_says_whether_the_goal_was_met():
    refused = muster.play(own_dice=True, upp="666666", goal="Guards").answer("enlist")
    assert (refused.goal_met, ending(refused)) == (None, "")
    refused = refused.answer("1 1")
    assert refused.goal_met is False
    assert ending(refused) == "Goal missed: Join the Guards."
    assert ending(refused.aiming_for("civilian")) == "Goal met: civilian."
