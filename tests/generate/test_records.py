"""A record belongs to whoever holds it."""

import copy
import pickle
from itertools import islice

import pytest

import muster


@pytest.mark.parametrize("options", [{}, {"max_terms": 3}])
def test_records_share_no_rules(options):
    rules = muster.load_rules(**options)
    makers = [
        lambda: muster.roll(seed=1, rules=rules),
        lambda: muster.marine(seed=1, rules=rules),
        lambda: muster.play(seed=1, rules=rules).life,
        lambda: muster.replay([], [], rules=rules),
        lambda: muster.unit("team", seed=1, rules=rules),
    ]
    for make in makers:
        make().rules.setdefault("options", {})["tech_level"] = 3
        assert [other().rules for other in makers] == [{"options": options} if options else {}] * len(makers)


def test_lives_of_one_list_share_nothing_that_can_change():
    first, second = islice(muster.rolls("SOC 9+", seed=1), 2)
    for part in (first.dice, first.choices, first.log, first.orders, first.character.rights):
        part.clear()
    assert second == list(islice(muster.rolls("SOC 9+", seed=1), 2))[1]


def test_a_life_rolled_without_its_log_still_saves_whole(tmp_path):
    muster.save(islice(muster.rolls(seed=1, log=False), 3), tmp_path / "a.jsonl")
    assert muster.load(tmp_path / "a.jsonl") == list(islice(muster.rolls(seed=1), 3))


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda life: pickle.loads(pickle.dumps(life))]
)
def test_a_life_that_nobody_has_read_can_be_copied(duplicate):
    assert duplicate(muster.roll(seed=1)).to_dict() == muster.roll(seed=1).to_dict()


def test_an_id_never_changes_and_differs_between_people():
    assert muster.roll(seed=1).replace(name="Ada").id == muster.roll(seed=1).id
    assert len({life.id for life in islice(muster.rolls("any", seed=1, name="Ada"), 500)}) == 500


def test_errors_cross_between_processes():
    with pytest.raises(muster.NoMatch) as raised:
        muster.roll("CS 3", seed=1, tries=2)
    again = pickle.loads(pickle.dumps(raised.value))
    assert (str(again), again.closest, again.missed) == (str(raised.value), raised.value.closest, ["CS 3"])
    error = pickle.loads(pickle.dumps(muster.MusterError("No.", "want", "a.b")))
    assert (str(error), error.field, error.path) == ("No.", "want", "a.b")


@pytest.mark.parametrize(
    "upp", ["7A6894", " 7a6894", "7A6-894", "7A6 894", "7 10 6 8 9 4", "7,10,6,8,9,4", "7/A/6/8/9/4"]
)
def test_a_upp_as_people_write_it(upp):
    assert muster.replay([], [], upp=upp).character.upp == "7A6894"


@pytest.mark.parametrize("upp", ["7 11 6 8 9", "7 16 6 8 9 4", "7 0 6 8 9 4", "7A68944", "7A689", "7106894"])
def test_a_upp_that_is_not_clear_is_refused(upp):
    with pytest.raises(muster.MusterError, match="A UPP is six"):
        muster.replay([], [], upp=upp)
