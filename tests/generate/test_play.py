import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import muster
from muster.engine.dice import seeded_dice


def until(kind, upp="FFFFF7", **start):
    """A seeded game that is waiting for this kind of choice."""
    for seed in range(500):
        game = muster.play(seed=seed, upp=upp, **start)
        while game.question and game.question.kind != kind:
            game = game.answer(game.question.options[0])
        if game.question:
            return game
    raise AssertionError(kind)


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.booleans(), st.randoms(use_true_random=False))
def test_play_and_replay_agree_and_undo_goes_back_to_the_start(seed, own_dice, random):
    games = [muster.play(seed=seed, own_dice=own_dice)]
    while question := games[-1].question:
        assert all(option.meaning for option in games[-1].options())
        games.append(games[-1].answer("" if question.kind == "dice" else random.choice(question.options)))
    game = games.pop()
    assert muster.replay(game.life.dice, game.life.choices).character == game.life.character
    assert game.life.dice == seeded_dice(str(seed), len(game.life.dice))
    for earlier in reversed(games):
        game = game.undo()
        assert game.life == earlier.life
    with pytest.raises(muster.MusterError, match="nothing to undo"):
        game.undo()


def test_exact_chances():
    options = muster.play(upp="797A97").options()
    assert [option.chance for option in options] == [21 / 36, 15 / 36, 33 / 36]
    assert [option.chance for option in until("buck", upp="777777").options()] in (
        [3 / 6, 2 / 6],
        [4 / 6, 3 / 6],
        [2 / 6, 1 / 6],
    )


def test_a_skill_table_is_described_with_this_soldiers_dm():
    game = muster.play(own_dice=True, upp="FFFFF7")
    while game.question.kind != "skill_table":
        answers = {"path": "academy", "branch": "infantry", "buck": "yes"}
        game = game.answer(answers.get(game.question.kind) or "5" * game.question.count)
    assert game.life.character.grade == "O2"
    assert (
        game.options()[0].meaning
        == "A die picks +1 Strength, +1 Dexterity, +1 Endurance, Pistol, Blade or +1 Education."
    )


def test_a_standing_answer_holds_until_an_undo():
    game = until("buck").answer("no", always=True)
    assert game.life.play.standing == {"buck": "no"}
    undone = game.undo()
    assert (undone.question.kind, undone.life.play.standing) == ("buck", {})
    while game.question:
        assert game.question.kind != "buck"
        game = game.answer(game.question.options[0])


def test_the_autopilot_finishes_a_term_or_the_career_as_one_move():
    rules = muster.load_rules(failed_enlistment="draft", failed_survival="discharge")
    for seed in range(20):
        game = muster.play(seed=seed, rules=rules, own_dice=seed % 2)
        term = game.autopilot("term")
        assert (
            term.question is None
            or term.question.kind in ("reenlist", "transfer", "muster")
            or term.life.character.terms >= 1
        )
        assert term.life.character.terms <= 1 or "must_reenlist" in [event.code for event in term.life.log]
        assert (game.autopilot().question, term.undo().life) == (None, game.life)


@pytest.mark.parametrize("typed", ["3 4", "34", "3,4", " 3, 4 ", [3, 4]])
def test_own_dice_as_people_type_them(typed):
    game = muster.play(own_dice=True)
    assert game.prompt == "STR, 2D-3"
    assert game.answer(typed).life.dice == [3, 4]


@pytest.mark.parametrize("typed", ["7 1", "3", "345", "x", "0 1"])
def test_a_bad_face_is_refused(typed):
    with pytest.raises(muster.MusterError, match="2 faces, each from 1 to 6"):
        muster.play(own_dice=True).answer(typed)


@pytest.mark.parametrize("typed", ["11", "12", 12, " 12 "])
def test_what_could_be_a_total_is_refused(typed):
    with pytest.raises(muster.MusterError, match="a total or two faces"):
        muster.play(own_dice=True).answer(typed)


def test_a_prompt_gives_the_target_and_the_dms():
    game = muster.play(own_dice=True, upp="797777").answer("enlist")
    assert (game.prompt, game.needed) == ("Enlistment 7+, 2D +2 (STR 7+) +1 (DEX 9+)", 7 - 3)


def test_with_own_dice_the_autopilot_rolls_nothing_past_this_term():
    ended_early = 0
    for seed in [388, *range(60)]:
        game = muster.play(seed=seed, own_dice=True, upp="999999")
        for answer in ("enlist", "6 6", "artillery", "6 6"):
            game = game.answer(answer)
        life = game.autopilot("term").life
        assert not [
            event for event in life.log if event.dice and (event.term > 1 or event.stage == "after service")
        ]
        assert life.character.terms == 1 or life.character.status == "dead"
        ended_early += "must_reenlist" in [event.code for event in life.log]
    assert ended_early


def test_the_same_dice_under_draft_or_discharge():
    refused = muster.play(own_dice=True, upp="777779").answer("enlist").answer("1 1").answer("1").answer("1")
    assert (refused.life.character.status, refused.reprieve) == ("civilian", "draft")
    game = refused.reprieved()
    assert (game.question.kind, game.life.dice, game.undo().life) == ("branch", [1, 1], refused.life)
    assert game.news()[0].label == "Enlistment"
    for answer in ("infantry", "2", "1", "1 1", "1 1"):
        game = game.answer(answer)
    assert (game.life.character.status, game.reprieve) == ("dead", "discharge")
    assert game.reprieved().life.character.awards.wounds == 1
    assert muster.play(seed=9).next_recruit().life == muster.play(seed=10).life


KILLED = muster.play(seed=388).answer("enlist").answer("artillery")


@pytest.mark.parametrize(
    ("game", "move"),
    [
        (KILLED, lambda game: game.reprieved()),
        (until("buck"), lambda game: game.stopping_after()),
        (until("reenlist"), lambda game: game.stopping_after()),
        (until("buck", years=8), lambda game: game.serving_on()),
        (until("buck", goal="Guards"), lambda game: game.aiming_for("O3+")),
        (until("buck").answer("no", always=True), lambda game: game.aiming_for("O3+")),
    ],
)
def test_undo_takes_back_the_last_thing_done_and_no_more(game, move, tmp_path):
    moved = move(game)
    assert moved.life != game.life
    assert moved.undo().life == game.life
    if moved.life.character.status != "serving":
        muster.save(moved.life, tmp_path / "a.json")
        undone = muster.play(resume=muster.load(tmp_path / "a.json")).undo()
        assert undone.life.replace(details=None) == game.life.replace(details=None)


def test_a_goal_is_no_news_and_the_same_goal_is_no_move():
    game = until("buck", goal="Guards")
    assert (game.aiming_for("O3+").news(), game.aiming_for("Guards").life) == (game.news(), game.life)


def test_undo_at_the_terminal_takes_back_a_reprieve_and_a_stop(run, tmp_path):
    run("play", "a.json", "--seed", 388, "--no-advice", stdin="enlist\nstop 8\nu\nartillery\ndischarge\nu\n")
    assert muster.load(tmp_path / "a.json") == KILLED.life


def test_a_resumed_game_is_the_same_game(tmp_path):
    game = until("buck", goal="Guards", rules=muster.load_rules(tech_level=9)).answer("no", always=True)
    muster.save(game.life, tmp_path / "a.json")
    resumed = muster.play(resume=muster.load(tmp_path / "a.json"))
    assert (resumed.life, resumed.undo().life) == (game.life, game.undo().life)
    with pytest.raises(muster.MusterError, match="keeps the seed"):
        muster.play(resume=game.life, seed="another")


def test_without_a_terminal_it_reads_lines_and_never_picks_silently(run, tmp_path):
    done = run("play", "a.json", "--seed", 12, stdin="\nnavy\nenlist\n")
    life = muster.load(tmp_path / "a.json")
    assert (life.choices, life.question.kind) == (["enlist"], "branch")
    assert 'No option "navy"' in done.err
    assert "muster play a.json" in done.out
    assert "By the end" in done.out
    assert "By the end" not in run("play", "a.json", "--no-advice").out


def test_a_save_that_no_longer_replays_is_left_as_it_is(run, tmp_path):
    life = muster.play(seed=12).answer("enlist").life
    life.log[0].amount = 15
    muster.save(life, tmp_path / "a.json")
    before = (tmp_path / "a.json").read_bytes()
    assert "no longer replays" in run("play", "a.json", stdin="1\n", code=2).err
    assert (tmp_path / "a.json").read_bytes() == before


def test_a_new_file_never_replaces_an_old_one(run, tmp_path):
    for _ in range(2):
        run("play", "--name", "Zoë O'Neil")
    assert sorted(path.name for path in tmp_path.glob("*.json")) == ["zoe-o-neil-2.json", "zoe-o-neil.json"]
