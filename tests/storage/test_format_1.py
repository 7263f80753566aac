"""What was saved in format 1 opens whole, prints, verifies and resumes. Those files are never regenerated."""

import json

import msgspec
import pytest
from scripts import DATA, assert_holds, plain, records

import muster
from muster.engine.dice import seeded_dice
from muster.engine.log import patterns
from muster.generate import replay
from muster.model.character import Character
from muster.rules import event_wording
from muster.rules.rulebook import stored_rules

FILES = sorted((DATA / "format-1").glob("*.json*"))
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)


def edited(tmp_path, name, edit):
    save = plain(DATA / "format-1" / name)
    edit(save)
    (tmp_path / name).write_text(json.dumps(save), encoding="utf-8")
    return tmp_path / name


def test_there_are_files():
    assert len(FILES) >= 9


@each_file
def test_it_opens_whole_and_prints(path):
    opened = muster.load(path)
    assert_holds(json.loads(muster.export(opened, "json")), plain(path))
    assert all(record.name in muster.export(opened, "text", log=True) for record in records(path))


@each_file
def test_it_verifies_before_and_after_it_is_saved_again(path, tmp_path):
    muster.save(records(path), tmp_path / "again.json")
    for record in records(path) + records(tmp_path / "again.json"):
        assert muster.verify(record).difference is None
        assert all(event.code != "unknown" for event in getattr(record, "log", []))


def test_it_verifies_with_what_it_cannot_show_marked(run):
    out = run("show", DATA / "format-1" / "veteran.json", "--verify").out
    assert "Not checked: the dice against the seed" in out


def test_an_unfinished_life_resumes_with_the_dice_that_it_would_have_had():
    waiting = muster.load(DATA / "format-1" / "seeded-game.json")
    game = muster.play(resume=waiting)
    while game.question:
        game = game.answer(game.question.options[0])
    # The release finished the same game in the same way.
    finished = muster.load(DATA / "format-1" / "seeded-game-finished.json")
    assert len(finished.dice) > len(waiting.dice)
    assert (game.life.dice, game.life.character) == (finished.dice, finished.character)
    assert finished.dice == seeded_dice(str(finished.seed), len(finished.dice))
    assert (game.life.id, muster.verify(game.life).difference) == (waiting.id, None)


def test_an_own_dice_life_resumes():
    waiting = muster.load(DATA / "format-1" / "unfinished.json")
    assert muster.play(resume=waiting).answer([3]).life.dice[: len(waiting.dice) + 1] == [*waiting.dice, 3]


def test_rewording_an_event_changes_what_prints_and_nothing_else(monkeypatch, request):
    monkeypatch.setitem(
        event_wording.WORDINGS, "enlisted", event_wording.Wording("milestone", "Took the shilling")
    )
    life = muster.load(DATA / "format-1" / "unfinished.json")

    def forget_the_words():
        outcomes = stored_rules(life.rules).tables.titles.outcomes.known
        outcomes[:] = [None] * len(outcomes)
        patterns[:] = [None] * len(patterns)

    request.addfinalizer(forget_the_words)
    forget_the_words()
    assert "Took the shilling" in muster.export(life)
    assert "Took the shilling" in [event.outcome for event in muster.play(resume=life).life.log]
    assert muster.verify(life).difference is None


def test_a_new_field_is_not_held_against_a_save_that_lacks_it(monkeypatch):
    class Later(Character):
        homeworld: str | None = None

    def record(*arguments):
        life = real_record(*arguments)
        return life.replace(character=Later(*msgspec.structs.astuple(life.character), "Martel"))

    real_record = replay.record_life
    monkeypatch.setattr(replay, "record_life", record)
    life = muster.load(DATA / "format-1" / "unfinished.json")
    life.character = msgspec.convert(life.character.to_dict(), Later)
    assert muster.play(resume=life).question == life.question
    life.character.homeworld = "Earth"
    assert "character.homeworld" in muster.verify(life).difference


def test_an_event_that_is_not_recognised_keeps_its_text(tmp_path):
    life = muster.load(
        edited(tmp_path, "unfinished.json", lambda save: save["log"][1].update(outcome="Ran away to enlist"))
    )
    assert (life.log[1].code, life.log[1].outcome) == ("unknown", "Ran away to enlist")
    assert "Ran away to enlist" in muster.export(life)
    verdict = muster.verify(life)
    assert (verdict.difference, "does not recognise" in verdict.notes[-1]) == (None, True)


def test_a_fact_edited_into_old_wording_fails(tmp_path):
    life = muster.load(
        edited(tmp_path, "unfinished.json", lambda save: save["log"][6].update(outcome="Recon-4"))
    )
    assert muster.verify(life).difference == "log[6].amount is 4 in the save, but 1 in the replay"


def test_an_owners_key_that_format_2_gives_a_meaning_still_opens(tmp_path):
    path = edited(tmp_path, "veteran.json", lambda save: save.update(id=5, details="tall", orders="hold"))
    assert muster.load(path) == muster.load(DATA / "format-1" / "veteran.json")
    with pytest.raises(muster.MusterError, match='"id"'):
        muster.save(muster.load(path), path, replace=True)
