"""`muster play` on a save loses nothing."""

import pytest

import muster


def serving(tmp_path, seed):
    muster.save(muster.roll("serving, Infantry, Corporal", seed=seed), tmp_path / "ada.json")
    return (tmp_path / "ada.json").read_bytes()


@pytest.mark.parametrize("flags", [(), ("--years", 30), ("--name", "Ada")])
def test_opening_a_serving_soldier_changes_nothing(run, tmp_path, flags):
    before = serving(tmp_path, 8)
    assert "still serving, as before" in run("play", "ada.json", "--no-advice", *flags, stdin="q\n").out
    assert (tmp_path / "ada.json").read_bytes() == before


def test_a_death_before_any_question_is_kept_only_when_asked_and_can_be_undone(run, tmp_path):
    before = serving(tmp_path, 8)
    run("play", "ada.json", "-o", "copy.json", stdin="q\n")
    assert (tmp_path / "copy.json").read_bytes() == before
    run("play", "ada.json", stdin="keep\nquit\n")
    assert muster.load(tmp_path / "ada.json").character.status == "dead"
    assert "Played on" in run("undo", "ada.json").out
    assert (tmp_path / "ada.json").read_bytes() == before


def test_one_undo_takes_back_a_sitting_and_the_next_the_edit_before_it(run, tmp_path):
    first = serving(tmp_path, 1)
    run("edit", "ada.json", "--note", "Owes money")
    noted = (tmp_path / "ada.json").read_bytes()
    run("play", "ada.json", "--no-advice", stdin="1\n1\na\n")
    assert muster.load(tmp_path / "ada.json").character.status != "serving"
    for before in (noted, first):
        run("undo", "ada.json")
        assert (tmp_path / "ada.json").read_bytes() == before


def test_a_soldier_whose_file_the_next_recruit_took_comes_back_by_undo(run, tmp_path):
    before = serving(tmp_path, 8)
    run("play", "ada.json", "--no-advice", stdin="next\n1\nq\n")
    assert muster.load(tmp_path / "ada-earlier.json").id != muster.load(tmp_path / "ada.json").id
    run("undo", "ada.json")
    assert (tmp_path / "ada.json").read_bytes() == before
