import pytest
from scripts import ROOT

import muster
from muster.web.pages.play import revision_of_career

DROP_TROOPS = muster.load_rules(ROOT / "examples/drop-troops.toml")


def move(web, key, **fields):
    return web.send(f"/play?key={key}", revision=revision_of_career(web.saved(key)), **fields)


@pytest.mark.parametrize(
    "address", ["/play?seed=12&choices=enlist.cavalry&marks=11-0.13-1", "/unit?seed=1&replaced=gunner"]
)
def test_an_address_of_the_first_release_is_refused_and_not_misread(web, address):
    page = web.get(address)
    assert (page.status_code, "Open it in Muster 0.2" in page.words) == (410, True)


def test_a_career_is_kept_from_its_first_answer_and_play_leads_back_to_it(web, visit):
    web.get("/play?seed=12")
    assert web.send("/play?seed=12", answer="nonsense").status_code == 400
    assert web.files() == {}
    key = web.send("/play?seed=12", answer="enlist").request.args["key"]
    move(web, key, answer="cavalry")
    assert web.saved(key) == muster.play(seed=12).answer("enlist").answer("cavalry").life
    assert visit().get("/play").request.args["key"] == key


def test_a_move_sent_twice_is_made_once(web):
    key = web.send("/play?own=1&seed=1", move="roll").request.args["key"]
    revision = revision_of_career(web.saved(key))
    pages = [web.send(f"/play?key={key}", move="roll", revision=revision) for _ in range(2)]
    assert "nothing was done" in pages[1].words
    assert move(web, key, move="throw", answer="").status_code == 400
    assert len(web.saved(key).dice) == 4


def test_every_throw_can_be_typed_on_a_keypad(web):
    key = web.send("/play?own=1&seed=1", move="throw", answer="1.1").request.args["key"]
    for typed in ("1,2", "45"):
        move(web, key, move="throw", answer=typed)
    for typed in (".", "11", "12."):
        assert move(web, key, move="throw", answer=typed).status_code == 400
    assert web.saved(key).dice == [1, 1, 1, 2, 4, 5]


def test_a_rename_lasts_through_play(web):
    key = web.barracks.keep(game := muster.play(seed=12).answer("enlist").life)
    web.send(f"/save/name?key={key}", was=game.name, value="Ada")
    move(web, key, answer="cavalry")
    assert (web.saved(key).name, len(web.saved(key).choices) > 1) == ("Ada", True)


def test_a_saves_own_rules_stay_with_it(web):
    key = web.barracks.keep(
        muster.play(seed=12, rules=DROP_TROOPS.with_options(ageing=False)).answer("enlist").life
    )
    page = web.get(f"/play?key={key}")
    assert 'value="drop_troops"' in page.text
    assert 'action="/play/begin"' in page.text
    assert (
        '<option value="true" selected>' in page.text.partition('name="ageing"')[2].partition("</select>")[0]
    )

    key = web.barracks.keep(muster.play(seed=388).answer("enlist").answer("artillery").life)
    page = move(web, key, move="reprieve")
    assert web.saved(key).rules == {"options": {"failed_survival": "discharge"}}
    assert "failed_survival=" not in page.text + page.request.full_path
    move(web, key, move="back")
    assert (web.saved(key).rules, web.saved(key).character.status) == ({}, "dead")


def test_play_stops_with_the_soldier_serving_and_goes_on(web):
    key = web.barracks.keep(muster.play(seed=12).answer("enlist").answer("cavalry").life)
    move(web, key, move="stop")
    while web.saved(key).question:
        move(web, key, answer=web.saved(key).question.options[0])
    stopped = web.saved(key)
    words = web.get(f"/play?key={key}").text
    assert [part for part in ("Play has stopped.", "Play on", 'id="told-1"') if part not in words] == []
    assert (stopped.character.status, web.saved(key)) == ("serving", stopped)
    move(web, key, move="serve")
    assert web.saved(key) == muster.play(resume=stopped).life


def test_undo_after_a_stop_takes_back_the_last_answer(web):
    game = muster.play(seed=7).answer("college").answer("artillery").stopping_after()
    while game.question:
        before, game = game, game.answer(game.question.options[0])
    key = web.barracks.keep(game.life)
    move(web, key, move="back")
    assert (web.saved(key).question, web.saved(key).dice) == (before.question, before.life.dice)


def test_a_career_begins_with_a_picked_goal_and_way_to_roll(web):
    page = web.send("/play/begin", seed="1", goal="come home alive", upp_dice="2D")
    assert 'value="2D" checked' in page.text
    key = web.send(page.request.full_path, answer="enlist").request.args["key"]
    assert (web.saved(key).rules, web.saved(key).play.goal) == (
        {"options": {"upp_dice": "2D"}},
        "come home alive",
    )
    move(web, key, picked_goal="officer")
    assert web.saved(key).play.goal == "officer"
    move(web, key, move="drop goal", new_goal="officer")
    assert web.saved(key).play.goal is None


def test_undo_takes_back_playing_on_even_if_it_killed(web):
    life = muster.roll("serving, Infantry, Corporal", seed=8)
    key = web.barracks.keep(life)
    move(web, key, move="serve")
    assert web.saved(key).character.status == "dead"
    move(web, key, move="back")
    assert (web.saved(key).character, web.saved(key).log) == (life.character, life.log)


def test_a_stop_to_come_is_called_off(web):
    key = web.barracks.keep(muster.play(seed=7, years=8).answer("enlist").life)
    assert "Do not stop" in web.get(f"/play?key={key}").words
    assert "Stop, still serving" in move(web, key, move="go on").words
    assert web.saved(key).years is None


def test_a_question_does_not_wait_for_the_plan(web):
    address = "/play?seed=5&goal=Artillery,+terms+2&upp=888888"
    first = web.get(address)
    assert ("data-fuller" in first.text, "Goal, by this plan" in first.words) == (True, False)
    fuller = web.get(f"{address}&wait=1")
    assert ("data-fuller" in fuller.text, "Goal, by this plan" in fuller.words) == (False, True)


def test_a_new_career_takes_pronouns(web):
    begun = web.send("/play/begin", seed=12, name="Ada", pronouns="she").request
    key = web.send(f"/play?{begun.query_string.decode()}", move="career").request.args["key"]
    assert web.saved(key).details.pronouns == "she/her"
