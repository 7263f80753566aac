"""The commands, as processes."""

import random
import shutil
import subprocess
import sys
import time

import pytest

import muster


@pytest.fixture
def path(tmp_path, platoon):
    muster.save(platoon, tmp_path / "p.json")
    return tmp_path / "p.json"


def start(*arguments):
    command = [sys.executable, "-m", "muster", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def test_a_year_undone_comes_out_the_same(run, path):
    before = path.read_bytes()
    assert "Raid" in run("advance", path, "--dry-run").out
    assert (path.read_bytes(), (path.parent / ".muster").exists()) == (before, False)
    report, after = run("advance", path, "--assignment", "raid").out, path.read_bytes()
    assert run("undo", path).out == "Undone: Advanced 1 year: Raid.\n"
    assert path.read_bytes() == before
    assert (run("advance", path, "--assignment", "raid").out, path.read_bytes()) == (report, after)


def test_unit_with_no_size_lists_the_sheets_own(run):
    refusal = run("unit", "--rules", "navy", code=2).err
    assert "corvette" in refusal and "platoon" not in refusal


def test_a_deleted_note_is_gone_from_the_save(run, path):
    run("edit", path, "medic", "--note", "Sells the morphine", "--note", "Limps")
    assert muster.load(path).member("medic").details.notes == "Sells the morphine\nLimps"
    run("edit", path, "medic", "--detail", "notes=")
    assert "nothing has changed" in run("edit", path, "medic", "--detail", "notes=").out
    assert not any(b"morphine" in file.read_bytes() for file in path.parent.rglob("*") if file.is_file())


def test_assign_copies_a_save_and_leaves_it_alone(run, path, ada):
    muster.save(ada, path.parent / "ada.json")
    before = (path.parent / "ada.json").read_bytes()
    assert (
        "Ada Quillfeather joined as Gunner" in run("assign", path, "1.a.GUNNER", "ada.json", "--player").out
    )
    assert (path.parent / "ada.json").read_bytes() == before
    run("edit", path, "ada quill", "--promote", "--promote")
    assert muster.load(path).find(ada.id).character.grade == "E4"
    assert "was replaced" in run("assign", path, "medic", "--new").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["edit", "p.json", "medic", "nobody at all", "--killed"], "No post or person"),
        (["edit", "p.json", "medic", "--detail", "look=a", "--detail", "Look=b"], "2 times"),
        (["assign", "p.json", "medic"], "Give WHO"),
        (["assign", "p.json", "ada.json", "leader"], "Give the post first"),
        (["assign", "p.json", "medic", "p.json"], "must hold one soldier"),
        (["assign", "p.json", "medic", "nobody.json"], "Cannot read nobody.json"),
        (["advance", "p.json", "--years", "2", "--dry-run"], "dry run"),
        (["advance", "."], "not an ordinary file"),
        (["undo", "p.json"], "nothing to undo"),
    ],
)
def test_a_refusal_changes_nothing(run, path, arguments, message):
    before = path.read_bytes()
    assert message in run(*arguments, code=2).err
    assert path.read_bytes() == before


def test_commands_at_once_lose_nothing(path):
    processes = [start("edit", path, "medic", "--note", f"note {number}") for number in range(4)]
    assert [process.wait() for process in processes] == [0] * 4
    assert sorted(muster.load(path).member("medic").details.notes.split("\n")) == [
        f"note {n}" for n in range(4)
    ]


def test_a_process_killed_at_any_point_leaves_the_file_before_or_after(path, tmp_path):
    moments, copy, earlier = random.Random(1), tmp_path / "copy.json", []
    for _ in range(8):
        before = path.read_bytes()
        shutil.copy(path, copy)
        began = time.monotonic()
        assert start("advance", copy).wait() == 0
        took = time.monotonic() - began
        process = start("advance", path)
        # Most of a run is starting up, so the moments are near its end.
        time.sleep(took * moments.uniform(0.7, 1.1))
        process.kill()
        process.wait()
        assert path.read_bytes() in (before, copy.read_bytes())
        earlier += [before] * (path.read_bytes() != before)
    for before in reversed(earlier):
        muster.undo(path)
        assert path.read_bytes() == before
