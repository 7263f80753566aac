import pickle
import subprocess
import sys

import pytest

import muster
from muster.rules import built_in
from muster.rules.built_in import SECTIONS
from muster.rules.overlay import difference, lay_over
from muster.rules.rulebook import base_sheets, stored_rules

LETTERS = list("abcdefghijkl")


def laid_over(base, house):
    problems = []
    lay_over(base, house, problems, ("units",))
    assert problems == []
    return base


def test_a_section_is_not_read_until_it_is_used():
    script = (
        "import sys, muster; rules = muster.load_rules(tech_level=9); muster.roll(rules=rules);"
        "print('units' in rules.document, 'muster.rules.organisations' in sys.modules);"
        "rules.organisations; print('units' in rules.document)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"False", b"False", b"True"]


def test_reading_a_section_changes_no_house_rule():
    rules = muster.load_rules(tech_level=9)
    rules.document_with(SECTIONS)
    assert rules.house == {"options": {"tech_level": 9}}


@pytest.mark.parametrize("key", SECTIONS)
def test_each_section_is_exported_and_printed(run, key):
    assert f"\n[{key}" in built_in.exported_text()
    assert len(run("rules", key).out.splitlines()) > 2


@pytest.mark.parametrize(
    ("house", "result"),
    [
        ({"looks": ["x"]}, {"looks": ["x"], "kit": {"a": 1}}),
        ({"looks": {"add": ["x"]}}, {"looks": [*LETTERS, "x"], "kit": {"a": 1}}),
        ({"kit": {"b": 2}}, {"looks": LETTERS, "kit": {"a": 1, "b": 2}}),
        ({"kit": {"replace": True, "b": 2}}, {"looks": LETTERS, "kit": {"b": 2}}),
    ],
)
def test_house_rules_add_or_replace_and_are_stored_as_given(house, result):
    assert laid_over({"looks": list(LETTERS), "kit": {"a": 1}}, house) == result
    assert difference({"looks": LETTERS, "kit": {"a": 1}}, result) == house


def test_the_sheets_own_tables_cannot_be_emptied(house):
    with pytest.raises(muster.MusterError, match=r"ranks\.line\.replace"):
        house("ranks.line.replace = true")


def test_house_is_never_shared():
    for rules in (muster.load_rules(), muster.load_rules(max_terms=3)):
        before = rules.changes()
        rules.house.setdefault("options", {})["tech_level"] = 3
        assert rules.changes() == before


def test_rules_can_be_pickled(house):
    rules = house('branches.cavalry.mos.3 = "Recon"\nunits.general.team.name = "Stick"')
    again = pickle.loads(pickle.dumps(rules))
    assert again.house == rules.house == stored_rules(rules.house).house != {}
    assert muster.roll(seed=1, rules=again) == muster.roll(seed=1, rules=rules)


def test_the_repr_says_what_differs():
    assert repr(muster.load_rules()) == "<Rules: built in>"
    assert repr(muster.load_rules(tech_level=9)) == "<Rules: options.tech_level = 9>"


def test_a_later_option_wins_however_it_is_spelt():
    assert muster.load_rules(tech_level=9).with_options(**{"Tech Level": 5}).options["tech_level"] == 5


def test_a_kept_parse_is_used_only_while_it_is_whole_and_current(tmp_path, monkeypatch):
    (tmp_path / "__pycache__").mkdir()
    source, kept = tmp_path / "a.toml", tmp_path / "__pycache__" / "a.toml.msgpack"
    monkeypatch.setattr(built_in, "built_in_path", lambda name: str(source))
    read = built_in.as_json.__wrapped__
    source.write_text("n = 1")
    assert read("a") == read("a") == b'{"n":1}'
    source.write_text("n = 2")
    assert read("a") == b'{"n":2}'
    kept.write_bytes(kept.read_bytes()[:-3])
    assert read("a") == b'{"n":2}'


def test_the_kept_sheets_are_what_reading_them_gives():
    assert base_sheets("martel") == muster.Rules({}).document


def test_adding_to_a_list_that_is_not_built_in_starts_it():
    house = {"new": {"add": ["x"]}, "kit": {"replace": True, "guns": {"add": "y"}}}
    assert laid_over({}, house) == {"new": ["x"], "kit": {"guns": ["y"]}}


def test_a_save_stores_only_what_was_added(house):
    rules = house('hooks.any.add = ["Owes money in three ports."]')
    assert rules.house == {"hooks": {"any": {"add": ["Owes money in three ports."]}}}
    assert stored_rules(rules.house).document["hooks"]["any"][-1] == "Owes money in three ports."
