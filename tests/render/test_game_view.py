"""Play in plain words: the story, the glossary, the goals, and the figures that stand out."""

import re
from itertools import islice

import pytest

import muster
from muster.generate.game import as_it_stands
from muster.render import game_view
from muster.render.glossary import explanation, glossary_of
from muster.render.year_story import story_of

MARTEL, NAVY = muster.load_rules(), muster.load_rules("navy")
both_sheets = pytest.mark.parametrize("rules", [MARTEL, NAVY], ids=["martel", "navy"])


def told(game):
    return " ".join(each.text for passage in game_view.news_of(game) for each in passage.sentences)


def after(*answers, **start):
    game = muster.play(own_dice=True, upp="777777", **start)
    for answer in answers:
        game = game.answer(answer)
    return game


# Enlisted, the Infantry, a skill in basic training, unit duty, and a 2 on the Infantry's table: a raid.
RAID = ("enlist", "6 6", "infantry", "3", "3", "1 1")


def test_a_raid_is_told_as_its_dice_fell():
    assert "combat" in told(after(*RAID))
    assert "Raid" in told(after(*RAID))
    # Survival is 7+.
    assert told(after(*RAID, "3 4")) == "You are wounded, but you live, and are given the Bronze Wound Badge."
    assert told(after(*RAID, "3 3")) == "You are killed."
    [year] = game_view.news_of(after(*RAID, "3 3"))
    assert (year.heading, [line.text for line in year.dice]) == (
        "Year 2, age 20",
        ["Survival 7+: 3+3 = 6. Killed."],
    )


def test_the_same_dice_under_discharge_say_that_the_soldier_lives():
    killed = after(*RAID, "3 3", name="Ada")
    assert "Ada lives" in game_view.reprieve_of(killed).about
    assert "but you live" in told(killed.reprieved())


@both_sheets
def test_a_story_tells_every_year_and_leaves_out_nothing_that_was_gained(rules):
    for life in islice(muster.rolls("any", seed=1, rules=rules), 60):
        passages = story_of(life.log, life)
        story = " ".join(each.text for passage in passages for each in passage.sentences)
        assert (
            sum(each.heading.startswith("Year") and bool(each.sentences) for each in passages)
            == life.character.years
        )
        medals = [
            life.character.award_titles[key] for key, won in life.character.awards.medals.items() if won
        ]
        assert [name for name in [*life.character.skills, *medals] if name not in story] == []
        assert story.count("wounded, but") == life.character.awards.wounds
        assert ("You are killed" in story) == (life.character.status == "dead")


@both_sheets
def test_every_name_on_a_record_is_explained(rules):
    glossary = glossary_of(rules)
    for life in islice(muster.rolls("any", seed=2, rules=rules), 200):
        held = life.character
        names = [
            held.grade,
            held.rank,
            held.branch_name,
            held.honors,
            *held.skills,
            *held.schools,
            *held.possessions,
        ]
        assert [name for name in names if name and name not in glossary] == []
    assert [text for text in glossary.values() if re.search(r"[{}]| \.|  ", text)] == []


@pytest.mark.parametrize(
    ("typed", "part"),
    [
        ("mos", "trade skills"),
        ("O3", "step 3 of 11 for officers. Its rank is Major."),
        ("Recon-2", "without being seen"),
        ("9+", "or more"),
        ("terms", "Four years"),
        ("CS", "the highest of 3"),
    ],
)
def test_a_word_is_found_as_it_stands_on_screen(typed, part):
    assert part in explanation(typed, MARTEL)


def test_the_glossary_follows_the_rules_in_force(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('[ranks.line]\nO3 = { title = "Tribune" }\n[glossary.terms]\nDM = "A nudge."\n')
    rules = muster.load_rules(path)
    assert "Tribune" in explanation("O3", rules)
    assert explanation("DM", rules) == "DM: A nudge."
    assert not {"ROTC", "OCS", "Guards", "Garrison"} & set(glossary_of(NAVY))
    with pytest.raises(muster.MusterError, match='Did you mean "Recon"'):
        explanation("Recom", rules)


@both_sheets
def test_the_goals_on_offer_begin_with_coming_home(rules):
    goals = game_view.goals_of(rules)
    assert list(goals.values())[:3] == ["Come home alive", "Become an officer", "Win a medal"]
    assert "pension" in goals
    assert "pension" not in game_view.goals_of(rules.with_options(pension=False))
    assert muster.roll("survive", seed=1, rules=rules).character.status == "veteran"


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ("come home alive", "Goal missed: Come home alive."),
        ("Infantry, Medical-1", 'Goal missed: Infantry, Medical-1. This life lacks "Medical-1".'),
        ("Infantry", "Goal missed: Infantry. It counts only for one who comes home alive."),
    ],
)
def test_a_missed_goal_names_only_what_was_asked_for(goal, words):
    assert game_view.ending(after(*RAID, "3 3", goal=goal)) == words


def test_the_goal_of_coming_home_is_met_so_far_at_a_stop():
    game = after("enlist", "6 6", "infantry", "3", goal="come home alive", years=1)
    assert game_view.ending(game) == "Goal met so far: Come home alive."


def test_a_failed_try_for_a_commission_and_a_near_thing_are_told():
    assert "You do not pass" in told(after("college", "6 6", "6 6", "yes", "1 1"))
    assert "near thing" in told(after(*RAID, "4 4"))
    assert "near thing" not in told(after(*RAID, "4 5"))


def test_one_who_musters_out_runs_no_risk():
    game = muster.play(seed=7).answer("college").answer("artillery")
    while game.question.kind != "reenlist":
        game = game.answer(game.question.options[0])
    view = game_view.advice_view(game, game.advice())
    staying, leaving = view.options
    assert staying.figures[0].label == "die in service"
    assert len(staying.figures) <= 2
    assert not [figure for figure in leaving.figures if "%" in figure.text]
    row = dict(zip(view.header, leaving.row, strict=True))
    assert (row["Came home"], row["Killed"], row.get("Officer", "None")) == ("All", "None", "None")


def test_a_stopped_game_stands_as_it_was_saved():
    game = muster.play(seed=7).answer("college").answer("artillery").stopping_after()
    assert "must be finished" in game_view.stop_note(game)
    while game.question:
        game = game.answer(game.question.options[0])
    opened = as_it_stands(game.life)
    assert (opened.life, opened.news(), opened.undo().life.dice) == (
        game.life,
        game.news(),
        game.undo().life.dice,
    )
    assert opened.news()


def test_the_characteristics_are_rolled_another_way_until_the_first_answer():
    game = muster.play(seed=11)
    # The sheet's STR is 2D-3, its SOC 1D and its DEX 2D+2.
    ways = game_view.upp_dice_ways(game.rules)
    assert ways["sheet"].about == "Expect low Strength and Social Standing, but high Dexterity."
    again = game.rerolled("2D")
    dice = again.life.dice
    assert again.life.character.upp == "".join(f"{dice[at] + dice[at + 1]:X}" for at in range(0, 12, 2))
    assert muster.play(resume=again.life).undo().life.character == game.life.character
    with pytest.raises(muster.MusterError, match="before the first answer"):
        game.answer("enlist").rerolled("2D")


def test_the_terminal_explains_offers_goals_and_keeps_its_figures_for_those_who_ask(run, tmp_path):
    plain = run("play", "a.json", "--seed", "7", stdin="q\n").out
    assert '"upp 2D"' in plain
    assert not re.search(r"DM|9\+|Came home", plain)
    asked = run("play", "a.json", stdin="? MOS\nd\nf\ngoals\nq\n").out
    for part in ("trade skills", "STR: 5+5", "Came home", "College admission 9+", "goal 1  Come home alive"):
        assert part in asked
    run("play", "a.json", "--no-advice", stdin="upp 3d\ngoal 1\nq\n")
    life = muster.load(tmp_path / "a.json")
    assert (life.rules, life.play.goal) == ({"options": {"upp_dice": "3D drop lowest"}}, "come home alive")
