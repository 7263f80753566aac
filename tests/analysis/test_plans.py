import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import muster
from muster.analysis import training
from muster.analysis.plan_steps import steps_of
from muster.analysis.training import WHOLE_LIFE, Goal
from muster.arguments import no_progress
from muster.engine import COMPILED, choices
from muster.engine.strategy import SHORT
from muster.wants.want import Want

compiled = pytest.mark.skipif(not COMPILED, reason="a plan takes minutes uncompiled")
SHORT_TRAINING = """
import json, muster
from muster.analysis import training
from muster.analysis.training import Goal
from muster.arguments import no_progress
from muster.wants.want import Want
training.YEARS_A_STEP = 60
learned = training.learn(Goal(Want("Medical-2", muster.load_rules()), muster.load_rules(), [], {}, -1), no_progress)
print(json.dumps([muster.engine.COMPILED, learned]))
"""


@pytest.fixture
def short_training(monkeypatch):
    """Keeps its poor plans out of the cache that other tests share."""
    trainings = {}
    monkeypatch.setattr(training, "YEARS_A_STEP", 30)
    monkeypatch.setattr(
        training, "training_by_key", lambda key: trainings.setdefault(key, training.Training())
    )
    return trainings


def goal_of(text):
    return Goal(Want(text, muster.load_rules()), muster.load_rules(), [], {}, WHOLE_LIFE)


@compiled
def test_a_plans_figures_are_those_of_the_odds_on_the_same_seed():
    plan = muster.plan("pension", seed=5)
    aimed, plain = (muster.odds("pension", lives=plan.lives, seed=5, aim=aim) for aim in (True, False))
    assert (plan.chance, plan.killed) == (aimed.want, aimed.status["dead"] / plan.lives)
    assert (plan.plain, plan.plain_killed) == (plain.want, plain.status["dead"] / plan.lives)
    # Hand-written steering reaches 17%.
    assert plan.chance.low > 0.33


@compiled
def test_following_a_plans_words_gives_its_chance():
    plan = muster.plan("pension", seed=5)
    words = " ".join(plan.steps).lower()
    for advice in ("try the academy", "join support", "skills from your trade", "leave after 5 terms"):
        assert advice in words
    by_hand = muster.odds(
        "pension", lives=plan.lives, seed=5, rules=muster.load_rules(max_terms=5),
        choose={
            "path": ["academy", "college"], "rotc": "yes", "branch": ["support", "technical"],
            "skill_table": "mos", "transfer": "stay", "reenlist": "yes",
        },
    )  # fmt: skip
    assert by_hand.want.chance == pytest.approx(plan.chance.chance, abs=0.02)


@compiled
def test_the_words_follow_house_rules_and_fixed_choices(house):
    safe = "\n".join(
        f'{name}.survival = "auto"'
        for name in ("police_action", "counterinsurgency", "raid", "internal_security")
    )
    rules = house(f"[mustering_out.pension]\nterms = 3\n[branches.cavalry.resolution]\n{safe}")
    words = " ".join(muster.plan("pension", choose={"path": "enlist"}, rules=rules, lives=100).steps)
    assert words.startswith("Join Cavalry")
    assert "Leave after 3 terms" in words


@compiled
def test_giving_up_on_most_lives_is_not_told_as_always_leaving():
    # Nearly everyone is promoted in three terms, and then cannot end as a Trooper.
    leaving = muster.plan("Trooper, terms 3", lives=1).steps[-2]
    assert leaving.endswith("if the goal is out of reach; until then, sign on again.")


@compiled
def test_with_the_goal_met_the_autopilot_leaves_as_its_advice_says():
    seen = 0
    for seed in range(150):
        game = muster.play(seed=seed, goal="Medical-1", details=False).autopilot("term")
        if game.question and game.question.kind == "reenlist" and "Medical" in game.life.character.skills:
            seen += 1
            assert game.autopilot().life.choices[len(game.life.choices)] == "no"
            if seen == 1:
                stay, leave = game.advice()
                assert (leave.best, leave.planned, leave.outlook.goal.chance, stay.best) == (
                    True,
                    True,
                    1,
                    False,
                )
    assert seen > 10


@compiled
def test_the_uncompiled_engine_learns_the_same_numbers(tmp_path):
    shutil.copytree(
        Path(muster.__file__).parent, tmp_path / "muster", ignore=shutil.ignore_patterns("*.so", "*.pyd")
    )
    first, second = (
        json.loads(subprocess.check_output([sys.executable, "-c", SHORT_TRAINING], env=os.environ | path))
        for path in ({}, {"PYTHONPATH": str(tmp_path)})
    )
    assert (first[0], second[0]) == (True, False)
    assert first[1] == second[1]
    assert len({score for row in first[1][0].values() for score in row}) > 10


def test_stopped_training_goes_on_from_where_it_was_and_is_kept(short_training):
    def stop_half_way(done, total):
        if done > total // 2:
            raise TimeoutError

    whole = training.learn(goal_of("DSM"), no_progress)
    short_training.clear()
    with pytest.raises(TimeoutError):
        training.learn(goal_of("DSM"), stop_half_way)
    heard = []
    assert training.learn(goal_of("DSM 1+"), lambda done, total: heard.append(done / total)) == whole
    assert (0.5 < heard[0] < 0.55, heard[-1]) == (True, 1)
    assert training.learn(goal_of("DSM"), stop_half_way) == whole


def test_ctrl_c_within_a_step_does_not_change_what_is_learned(short_training, monkeypatch):
    whole = training.learn(goal_of("DSM"), no_progress)
    short_training.clear()

    def interrupt(gaps):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(training, "worths_of", interrupt)
        training.learn(goal_of("DSM"), no_progress)
    assert training.learn(goal_of("DSM"), no_progress) == whole


def test_rolling_never_trains(short_training):
    muster.roll("Guards", seed=1)
    muster.unit("squad", seed=1)
    assert not short_training
    muster.odds("Guards", aim=True, lives=1)
    assert short_training


@pytest.mark.parametrize(
    "want",
    ["any", "dead", "civilian", "serving, years = 6, officer", "no wounds, terms 2", "Recon or Medical"],
)
def test_every_sort_of_want_has_a_plan(short_training, want):
    plan = muster.plan(want, lives=200, seed=1)
    assert plan.chance.hits > 0
    assert all(step[0].isupper() and step.endswith(".") for step in plan.steps)


def test_a_plan_needs_a_goal(run):
    assert "needs a goal" in run("plan", code=2).err
    assert "years = 8" in run("plan", "serving", code=2).err


@compiled
def test_a_goal_that_everyone_meets_gets_no_made_up_advice():
    plan = muster.plan("any", lives=100, seed=1)
    assert (plan.chance.hits, plan.steps) == (100, ["Every recruit meets this goal, whatever they choose."])


@compiled
def test_a_plan_takes_risks_for_a_medal_and_none_for_a_pension():
    rules = muster.load_rules(heroics=3)
    assert muster.plan("CS", rules=rules, seed=1).chance.low > 1.3 * muster.plan("CS", seed=1).chance.high
    # The plain autopilot's risks cost lives. A plan should do as well as if it could take none.
    careful = muster.plan("pension", rules=rules, seed=1)
    assert careful.chance.chance == pytest.approx(muster.plan("pension", seed=1).chance.chance, abs=0.015)


@compiled
def test_a_plan_works_towards_what_an_elite_branch_needs():
    # Flight needs Ship's Boat 2+, which the Merchant Cadets, Deck, Under Way and Boat School teach.
    by_hand = {
        "path": ["merchant_cadets", "fleet_college"], "reserve": "yes", "branch": "deck",
        "skill_table": ["under_way", "mos"], "assignment": "boat_school",
    }  # fmt: skip
    free, bound = (
        muster.odds(
            "Flight, officer", aim=True, lives=100_000, seed=1, choose=choose, rules=muster.load_rules("navy")
        )
        for choose in ({}, by_hand)
    )
    assert free.want.chance > 0.97 * bound.want.chance


def test_a_step_for_everywhere_but_one_branch_names_that_branch():
    goal = goal_of("pension")
    tables = goal.rules.tables
    branches = {branch.key: branch for branch in tables.branches}

    def bucking(branch, answer):
        choice = tables.choices[choices.BUCK]
        return SimpleNamespace(
            choice=choice, offered=choice.all, kept=1 << choice.places[answer], branch=branches[branch],
            dms=[], standing=SHORT, unmet=1, mos=0, officer=True,
        )  # fmt: skip

    # In the Cavalry there is no firm habit, so only the other half is told.
    made = [bucking("cavalry", "no")] * 7 + [bucking("cavalry", "yes")] * 3
    made += [bucking(branch, "yes") for branch in ("infantry", "artillery", "support")] * 4
    steps = steps_of(made, goal, [True] * len(choices.KINDS))
    assert steps[0] == "Unless you are in Cavalry, push for a command."
