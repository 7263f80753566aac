import csv
import json

import pytest

import muster
from muster.render.job import MOST_IN_MEMORY
from muster.storage.undoable_changes import undo


@pytest.fixture
def section(tmp_path):
    made = muster.unit("section", seed=1)
    muster.save(made, tmp_path / "u.json")
    return made


def test_every_reroll_is_made_and_one_undo_takes_them_back(run, tmp_path, section):
    path = tmp_path / "u.json"
    before = path.read_bytes()
    gunner = section.member("A.gunner").name
    run("show", "u.json", "--reroll", "leader", "--reroll", gunner, "-o", "u.json", "--force")
    kept = {member.id for member in muster.load(path).members}
    assert [member.post for member in section.members if member.id not in kept] == ["leader", "A.gunner"]
    assert f"replaces {gunner}" in undo(path)
    assert path.read_bytes() == before


def test_several_posts_are_a_list(run, section):
    people = json.loads(run("show", "u.json", "--post", "B.gunner", "--post", "leader", "-f", "json").out)
    assert [person["post"] for person in people] == ["B.gunner", "leader"]


def test_several_files_are_one_list_and_can_be_one_roster(run, tmp_path):
    muster.save(muster.roll(seed=1, name="Ada"), tmp_path / "a.json")
    muster.save([muster.roll(seed=2, name="Bea"), muster.marine(seed=3, name="Cai")], tmp_path / "b.jsonl")
    done = run("show", "a.json", "b.jsonl", "--verify", "-f", "json")
    assert [person["name"] for person in json.loads(done.out)] == ["Ada", "Bea", "Cai"]
    roster = run("show", "a.json", "b.jsonl", "--roster").out
    assert "Service record" not in roster
    assert all(name in roster for name in ("Ada", "Bea", "Cai"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--reroll leader --reroll LEADER", "more than once"),
        ("--reroll leader --reroll A.gunner --name Doc", "--name names one person"),
        ("--seed 4", "does nothing alone"),
        ("u.json --name Doc", "work on one file"),
        ("none.json", "Cannot read none.json"),
        ("-f foundry", "would lose the save"),
    ],
)
def test_a_refused_change_leaves_the_file(run, tmp_path, section, arguments, message):
    assert message in run("show", "u.json", *arguments.split(), "-o", "u.json", "--force", code=2).err
    assert muster.load(tmp_path / "u.json") == section


def test_a_key_that_would_be_lost_stops_a_save_being_replaced(run, tmp_path):
    life, path = muster.roll(seed=1), tmp_path / "a.json"
    text = muster.export(life, "json").replace('"character": {', '"character": {"mood": "grim",')
    path.write_text(text, encoding="utf-8")
    assert "character.mood" in run("show", "a.json", "--name", "Ada", "-o", "a.json", "--force", code=2).err
    with pytest.raises(muster.MusterError, match="mood"):
        muster.save(life, path, replace=True)
    assert path.read_text(encoding="utf-8") == text


def test_a_former_member_can_be_shown_and_saved_alone(run, tmp_path, section):
    gunner = section.member("A.gunner")
    run("show", "u.json", "--reroll", "A.gunner", "-o", "u.json", "--force")
    assert gunner.name in run("show", "u.json", "--post", gunner.name).out
    run("show", "u.json", "--post", gunner.name, "-o", "old.json")
    assert muster.load(tmp_path / "old.json").character == gunner.character
    run("show", "old.json", "--verify")


def test_a_save_for_a_player_has_no_secrets_and_still_verifies(run, tmp_path):
    unit = muster.edit(muster.unit("team", seed=1), "leader", "gunner", note="A traitor")
    unit = muster.edit(unit, "gunner", killed=True)
    muster.save(unit, tmp_path / "u.json")
    secrets = [
        "A traitor",
        *(text for each in unit.everyone() for text in (each.details.motive, each.details.hook)),
    ]
    for target in ("copy.json", "copy.jsonl", "u.json"):
        run("show", "u.json", "--no-secrets", "-o", target, "--force")
        run("show", target, "--verify")
        kept = muster.load(tmp_path / target)
        people = (kept[0] if isinstance(kept, list) else kept).everyone()
        assert not {text for each in people for text in each.details.to_dict().values() if text in secrets}
        assert not {"motive", "hook"} & {part for each in people for part in each.details.sources}
        assert [each.details.look for each in people] == [each.details.look for each in unit.everyone()]
    assert '"hook":""' in run("roll", "-f", "jsonl", "--no-secrets").out
    assert ["A traitor" in muster.export(unit, "json", secrets=each) for each in (None, False)] == [
        True,
        False,
    ]


def test_one_file_with_people_of_two_sheets_is_written_as_csv(run, tmp_path):
    sailor = muster.roll("Anchor = 1", seed=1, rules=muster.load_rules("navy"))
    muster.save([sailor, muster.roll("VSM = 1", seed=1)], tmp_path / "both.jsonl")
    rows = csv.DictReader(run("show", "both.jsonl", "-f", "csv").out.splitlines())
    assert [(row["Anchor"], row["VSM"]) for row in rows] == [("1", ""), ("", "1")]


def test_a_file_too_long_to_hold_loses_no_row_as_csv(run):
    run("roll", "any", "--bare", "-n", MOST_IN_MEMORY + 1, "-o", "long.jsonl")
    assert len(run("show", "long.jsonl", "-f", "csv").out.splitlines()) == 1 + MOST_IN_MEMORY + 1
