"""Stopping while still serving, going on from there, and what a played life keeps."""

import pickle
from functools import reduce

import pytest

import muster
from muster.engine.dice import seeded_dice

SAFE = muster.load_rules(failed_enlistment="draft", failed_survival="discharge")


def stopped(years, **start):
    games = (muster.play(seed=seed, years=years, **start).autopilot() for seed in range(100))
    return next(game for game in games if game.life.character.status == "serving")


def reloaded(life, tmp_path):
    muster.save(life, tmp_path / "life.json", replace=True)
    return muster.load(tmp_path / "life.json")


def test_a_life_stops_and_goes_on_with_the_seeds_own_dice(tmp_path):
    first = stopped(6).life
    assert (first.character.years, first.question, muster.verify(first).difference) == (6, None, None)
    last = muster.play(resume=reloaded(first, tmp_path))
    last = (last.autopilot() if last.question else last).life
    assert last.character.status in ("veteran", "dead")
    assert last.dice == seeded_dice(str(first.seed), len(last.dice))
    assert (last.id, last.log[: len(first.log)], last.details.manner) == (
        first.id,
        first.log,
        first.details.manner,
    )
    assert muster.verify(last).difference is None


def test_stopping_when_this_year_ends():
    game = muster.play(seed=1, rules=SAFE).answer("enlist").stopping_after().answer("infantry")
    assert (game.life.character.status, game.life.character.years, game.can_stop) == ("serving", 0, False)
    assert game.serving_on(1).life.character.years == 1
    with pytest.raises(muster.MusterError, match="served 0 years already"):
        game.serving_on(0)
    with pytest.raises(muster.MusterError, match="too late to stop"):
        game.stopping_after()


def at_the_first_reenlistment():
    for seed in range(100):
        game = muster.play(seed=seed)
        while game.question and game.question.kind != "reenlist":
            game = game.answer(game.question.options[-1])
        if game.question and game.life.character.years == 4:
            return game
    raise AssertionError("Nobody served a term.")


def test_stopping_at_the_end_of_a_term_signs_on():
    game = at_the_first_reenlistment().stopping_after()
    while game.question:
        assert game.question.kind == "transfer"
        game = game.answer(game.question.options[0])
    assert (game.life.character.status, game.life.character.years) == ("serving", 4)


def test_a_stop_to_come_is_called_off():
    game = at_the_first_reenlistment()
    assert game.stopping_after(6).serving_on().life.replace(play=None) == game.life.replace(play=None)
    assert game.stopping_after(6).serving_on().undo().life.years == 6
    stopping = reduce(muster.Game.answer, game.life.choices, muster.play(seed=game.life.seed, years=4))
    assert stopping.options()[0].meaning.startswith("Play stops here")
    with pytest.raises(muster.MusterError, match="still serving can go on"):
        game.answer("no").serving_on()


@pytest.mark.parametrize("dice", [{}, {"seed": "again"}, {"own_dice": True}])
def test_a_units_member_goes_on_with_id_orders_and_details(tmp_path, dice):
    unit = muster.advance(muster.unit("squad", seed=2), assignment="garrison", seed=1)
    member = next(each for each in unit.members if each.orders)
    game = muster.play(resume=member, **dice)
    assert game.news() == game.life.log[len(member.log) :]
    while game.question:
        resumed = muster.play(resume=reloaded(game.life, tmp_path))
        assert resumed.life == game.life
        game = resumed.answer("" if game.question.kind == "dice" else game.question.options[-1])
    life = game.life
    assert (life.id, life.name, life.orders, life.post) == (member.id, member.name, member.orders, None)
    assert life.details.pronouns == member.details.pronouns
    assert life.dice[: len(member.dice)] == member.dice
    assert life.character.years > member.character.years
    assert muster.verify(reloaded(life, tmp_path)).difference is None


def test_the_missing_cannot_be_played_on():
    with pytest.raises(muster.MusterError, match="recorded as missing"):
        muster.play(resume=stopped(2).life.replace(fate="missing"))


def test_playing_a_member_leaves_the_units_file_alone(run, tmp_path):
    unit = muster.unit("squad", seed=2)
    muster.save(unit, tmp_path / "squad.json")
    before = (tmp_path / "squad.json").read_bytes()
    assert "--post WHO" in run("play", "squad.json", code=2).err
    run("play", "squad.json", "--post", unit.members[0].post, "-o", "own.json", "--no-advice", stdin="a\n")
    assert muster.load(tmp_path / "own.json").id == unit.members[0].id
    assert (
        "already exists"
        in run("play", "squad.json", "--post", unit.members[1].post, "-o", "own.json", code=2).err
    )
    assert (tmp_path / "squad.json").read_bytes() == before


def test_details_come_at_the_end_with_no_question(tmp_path):
    game = muster.play(seed=4, pronouns="she", rules=SAFE)
    bare = muster.play(seed=4, pronouns="she", rules=SAFE, details=False).autopilot().life
    assert (game.life.details, bare.details) == (None, None)
    life = muster.play(resume=reloaded(game.life, tmp_path)).autopilot().life
    assert (life.details.pronouns, life.choices, life.dice) == ("she/her", bare.choices, bare.dice)
    assert muster.play(seed=4, name="Ada").autopilot().life.details.pronouns == "they/them"


def test_pronouns_can_be_changed_on_going_on():
    assert (
        muster.play(resume=stopped(2, pronouns="he").life, pronouns="she").life.details.pronouns == "she/her"
    )


def test_a_game_can_be_pickled():
    game = muster.play(seed=1, goal="Guards", rules=SAFE).answer("enlist")
    copy = pickle.loads(pickle.dumps(game))
    assert (copy.life, copy.undo().life, copy.goal) == (game.life, game.undo().life, "Guards")
    assert repr(copy) == f"<Game of {game.life.name!r}, age 18: asking 'Which branch do you apply to?'>"


@pytest.mark.parametrize("seed", [None, "again"])
def test_a_life_that_was_lived_by_own_dice_goes_on_by_them_when_asked(seed):
    played = stopped(2, own_dice=True).life
    for life in (played, muster.replay(played.dice, played.choices, years=2)):
        game = muster.play(resume=life, own_dice=True, seed=seed)
        assert (game.own_dice, game.life.dice) == (True, life.dice)
