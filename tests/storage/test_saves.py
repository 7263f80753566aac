import errno
import json
import os
from itertools import islice

import pytest
from scripts import ROOT

import muster
from muster.model import document
from muster.storage import layout, loader


@pytest.fixture
def saved(tmp_path):
    """Writes a saved life, edited as plain JSON."""

    def saved(edit=lambda life: None, thing=None):
        plain = json.loads(muster.export(thing or muster.roll("terms 2", seed=1), "json"))
        edit(plain)
        (tmp_path / "a.json").write_text(json.dumps(plain, indent=1))
        return tmp_path / "a.json"

    return saved


@pytest.mark.parametrize("suffix", [".json", ".jsonl"])
def test_everything_round_trips(tmp_path, suffix):
    rules = muster.load_rules(tech_level=9)
    things = [
        muster.roll(seed=1, name="Zoë \u2028山田"),
        muster.marine(seed=1),
        muster.unit("team", seed=1, rules=rules),
        muster.play(seed=1).life,
    ]
    muster.save(things, tmp_path / f"all{suffix}")
    assert muster.load(tmp_path / f"all{suffix}") == things
    for thing in things:
        muster.save(thing, tmp_path / "one.json", replace=True)
        assert muster.load(tmp_path / "one.json") == thing


def test_the_published_schema_comes_from_the_types():
    assert json.loads((ROOT / "docs/save.schema.json").read_text(encoding="utf-8")) == json.loads(
        json.dumps(document.schema())
    )


def test_a_save_opens_without_replaying_and_verify_names_the_difference(saved, run):
    def cheat(life):
        life["character"]["skills"]["Tactics"] = 9
        life["version"] = "0.0.1"

    saved(cheat)
    assert "Tactics-9" in run("show", "a.json").out
    out = run("show", "a.json", "--verify", code=1).out
    assert "character.skills.Tactics is 9 in the save" in out
    assert "Made by Muster 0.0.1" in out


def test_verify_shows_the_origin_upp_and_house_rules(run, tmp_path):
    (tmp_path / "house.toml").write_text("enlistment = 6")
    run("roll", "officer", "--upp", "fffff1", "--rules", "house.toml", "-o", "a.json")
    out = run("show", "a.json", "--verify", "--rules", "house.toml").out
    assert all(
        line in out
        for line in (
            "verified",
            "Origin: to order",
            "Given UPP: FFFFF1",
            'House rule: enlistment.throw = "6+"',
        )
    )
    (tmp_path / "house.toml").write_text("")
    assert (
        "house rule that the given rules lack"
        in run("show", "a.json", "--verify", "--rules", "house.toml", code=1).out
    )
    (tmp_path / "house.toml").unlink()
    run("show", "a.json", "--verify")


def test_verify_catches_a_marine_a_member_and_dice_that_are_not_the_seeds():
    assert "rank is" in muster.verify(muster.marine(seed=1, rank="Private").replace(rank="Major")).difference
    unit = muster.unit("team", seed=1)
    assert muster.verify(unit).difference is None
    unit.members[2].character.cash = 5
    assert unit.members[2].post in muster.verify(unit).difference
    played = muster.play(seed=1).autopilot().life
    assert muster.verify(played).difference is None
    assert "the seed's dice" in muster.verify(played.replace(seed=2)).difference


def test_a_save_opens_whatever_muster_rules_names(saved, run):
    saved()
    run("show", "a.json", "--verify", MUSTER_RULES="gone.toml")
    assert "MUSTER_RULES names this file" in run("roll", code=2, MUSTER_RULES="gone.toml").err


def test_rename_and_convert(saved, run, tmp_path):
    before = muster.load(saved())
    run("show", "a.json", "--name", "Ada", "-o", "a.json", "--force")
    after = muster.load(tmp_path / "a.json")
    assert after == before.replace(name="Ada")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda life: life.update(format=4, character=None), "format 4 and this Muster opens up to format 3"),
        (lambda life: life["character"].update(age="old"), "at character.age: expected int, got str"),
        (
            lambda life: life["character"]["skills"].update(Recon="2"),
            "at character.skills.Recon: expected int",
        ),
        (lambda life: life["log"][3].update(dice=None), r"at log\[3\].dice: expected array"),
        (lambda life: life["character"].update(upp="77"), "at character.upp"),
        (lambda life: life.pop("log"), "missing required field log"),
        (lambda life: life.clear(), "not a Muster save"),
    ],
)
def test_a_bad_edit_names_the_cause_and_the_place(saved, edit, message):
    with pytest.raises(muster.MusterError, match=message):
        muster.load(saved(edit))


def test_a_broken_chain_of_command_is_refused(saved):
    with pytest.raises(muster.MusterError, match=r"members\[1\]: reports_to"):
        muster.load(
            saved(lambda unit: unit["members"][1].update(reports_to="nobody"), muster.unit("team", seed=1))
        )


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:900], "cut off"),
        (lambda data: b"", "empty"),
        (lambda data: b"%PDF-1.7", "not JSON"),
        (lambda data: b'{"name": "left-pad", "version": "1.0"}', "not a Muster save"),
        (lambda data: data.replace(b'"seed":', b'"seed"', 1), "not valid JSON at line 7"),
        (lambda data: data.replace(b"rolled", b"roll\xe9d").replace(b"order", b"\xe9"), "is not UTF-8"),
        (lambda data: b"[" * 100_000, "nested"),
    ],
)
def test_a_damaged_file_gets_one_sentence(saved, run, damage, message):
    path = saved()
    path.write_bytes(damage(path.read_bytes()))
    error = run("show", "a.json", code=2).err
    assert message in error
    assert error.count("\n") == 1


def test_a_byte_order_mark_and_crlf_make_no_difference(saved):
    path = saved()
    clean = muster.load(path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert muster.load(path) == clean


def test_the_order_of_keys_makes_no_difference(saved):
    path = saved(thing=muster.roll("terms 5, SOC 9+", seed=1))
    clean = muster.export(muster.load(path))
    path.write_text(
        json.dumps(json.loads(path.read_text(), object_pairs_hook=lambda pairs: dict(pairs[::-1])))
    )
    assert muster.export(muster.load(path)) == clean


def test_output_needs_force_and_a_folder(run, tmp_path):
    (tmp_path / "a.json").write_text("mine")
    assert "--force" in run("roll", "-o", "a.json", code=2).err
    assert (tmp_path / "a.json").read_text() == "mine"
    assert "no folder" in run("roll", "-o", "missing/a.json", code=2).err
    assert "suffix" in run("roll", "-o", "a.docx", code=2).err


def test_a_failed_write_leaves_the_old_file_whole(saved, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = saved()
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(muster.MusterError, match="No space left"):
        muster.save(muster.roll(seed=2), path, replace=True)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_muster_never_writes_what_it_cannot_open(tmp_path, monkeypatch):
    lives = list(islice(muster.rolls(seed=1), 30))
    muster.save(lives, tmp_path / "old.json")
    for module in (layout, loader):
        monkeypatch.setattr(module, "MOST_BYTES", 100_000)
    with pytest.raises(muster.MusterError, match="Use jsonl"):
        muster.save(lives, tmp_path / "a.json")
    with pytest.raises(muster.MusterError, match="MB at most"):
        muster.load(tmp_path / "old.json")
    muster.save(lives, tmp_path / "a.jsonl")
    assert muster.load(tmp_path / "a.jsonl") == lives


def test_a_huge_json_list_is_refused_before_it_is_rolled(run):
    done = run("roll", "-n", 100_000_000, "-f", "json", code=2)
    assert (done.out, "Use jsonl" in done.err) == ("", True)


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_a_record_that_a_program_has_spoilt_replaces_nothing(tmp_path, name):
    life = muster.roll(seed=1)
    muster.save(life, tmp_path / name)
    before = (tmp_path / name).read_bytes()
    with pytest.raises(muster.MusterError, match="would not open again: at name: expected str, got int"):
        muster.save(life.replace(name=5), tmp_path / name, replace=True)
    assert (tmp_path / name).read_bytes() == before
