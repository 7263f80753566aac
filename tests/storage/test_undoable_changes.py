"""Changing a file in place, and undoing it."""

import errno
import json
import os
import shutil
import stat
import subprocess
import sys
import threading
import zlib

import msgspec
import pytest

import muster
from muster.storage import undoable_changes
from muster.storage.history import MOST_STEPS, digest, history_folder
from muster.storage.undoable_changes import Rewrite, change, change_bytes, last_change, locked, undo


def offered(path):
    return last_change(path, digest(path.read_bytes()))


def rename(path, name):
    change(path, lambda saved: Rewrite(saved.replace(name=name), f"Renamed to {name}"))


@pytest.fixture
def path(tmp_path):
    muster.save(muster.unit("team", seed=1), tmp_path / "team.json")
    return tmp_path / "team.json"


def test_undo_gives_back_the_same_bytes_step_by_step(path):
    # As an editor on Windows might leave it.
    path.write_bytes(
        json.dumps(json.loads(path.read_bytes()), indent=1).replace("\n", "\r\n").encode("utf-16")
    )
    earlier = []
    for number in range(25):
        earlier.append(path.read_bytes())
        rename(path, f"Team {number}")
    for number in reversed(range(25)):
        assert offered(path) == undo(path) == f"Renamed to Team {number}"
        assert path.read_bytes() == earlier[number]
    assert offered(path) is None
    with pytest.raises(muster.MusterError, match="nothing to undo"):
        undo(path)


def test_the_history_is_bounded_and_small(path):
    for number in range(MOST_STEPS + 3):
        rename(path, f"Team {number}")
    steps = list(history_folder(path).glob("*.step"))
    assert len(steps) == MOST_STEPS
    assert max(step.stat().st_size for step in steps) < path.stat().st_size / 20


def test_a_change_that_changes_nothing_is_no_step(path):
    rename(path, "Red")
    rename(path, "Red")
    undo(path)
    assert muster.load(path).name == "Infantry Team"


def test_undo_refuses_a_file_that_something_else_has_changed(path):
    rename(path, "Red")
    edited = path.read_bytes().replace(b'"Red"', b'"Blue"')
    path.write_bytes(edited)
    with pytest.raises(muster.MusterError, match="Something else has changed"):
        undo(path)
    rename(path, "Green")
    undo(path)
    with pytest.raises(muster.MusterError, match="Something else has changed"):
        undo(path)
    assert path.read_bytes() == edited


def test_undo_refuses_a_stale_page(path):
    rename(path, "Red")
    seen = digest(path.read_bytes())
    rename(path, "Blue")
    with pytest.raises(muster.MusterError, match="Something else has changed"):
        undo(path, expect=seen)


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:-9] + b"123456789"])
def test_a_damaged_history_never_damages_the_file(path, damage):
    rename(path, "Red")
    [step] = history_folder(path).glob("*.step")
    step.write_bytes(damage(step.read_bytes()))
    with pytest.raises(muster.MusterError, match="damaged"):
        undo(path)
    rename(path, "Blue")
    undo(path)
    assert muster.load(path).name == "Red"


def test_a_change_cut_off_before_the_file_is_written_never_happened(path, monkeypatch):
    first = path.read_bytes()
    rename(path, "Red")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(undoable_changes, "put", lambda *_: 1 / 0)
        rename(path, "Blue")
    assert undo(path) == "Renamed to Red"
    assert (path.read_bytes(), offered(path)) == (first, None)


def test_an_undo_cut_off_after_the_file_is_written_is_done(path, tmp_path):
    rename(path, "Red")
    rename(path, "Blue")
    shutil.copytree(history_folder(path), tmp_path / "steps")
    undo(path)
    shutil.copytree(tmp_path / "steps", history_folder(path), dirs_exist_ok=True)
    assert undo(path) == "Renamed to Red"


def test_changes_at_once_are_all_kept(path):
    def add_a_mark():
        change(path, lambda saved: Rewrite(saved.replace(name=saved.name + "!"), "Marked"))

    threads = [threading.Thread(target=add_a_mark) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert muster.load(path).name == "Infantry Team" + "!" * 8


def test_a_file_in_use_is_refused_in_the_end(path):
    refusals = []

    def wait():
        with pytest.raises(muster.MusterError, match="in use") as refusal, locked(path, patience=0.1):
            pass
        refusals.append(refusal)

    with locked(path):
        other = threading.Thread(target=wait)
        other.start()
        other.join()
    assert refusals


def test_an_unknown_key_is_never_lost(path):
    path.write_bytes(path.read_bytes().replace(b'"origin"', b'"mine": 1, "origin"', 1))
    before = path.read_bytes()
    with pytest.raises(muster.MusterError, match=r"members\[0\].mine"):
        rename(path, "Red")
    assert path.read_bytes() == before


def test_creating_and_deleting_can_be_undone(tmp_path):
    path = tmp_path / "house.toml"
    change_bytes(path, lambda _: b"one\n", "Made")
    change_bytes(path, lambda _: None, "Deleted")
    assert not path.exists()
    assert (undo(path), path.read_bytes()) == ("Deleted", b"one\n")
    assert (undo(path), path.exists()) == ("Made", False)


def test_a_mistyped_name_leaves_nothing_behind(tmp_path):
    for attempt in (lambda: rename(tmp_path / "no.json", "Red"), lambda: undo(tmp_path / "no.json")):
        with pytest.raises(muster.MusterError, match="Cannot read"):
            attempt()
    assert os.listdir(tmp_path) == []


def test_two_long_names_that_begin_alike_have_a_history_each(path):
    paths = [path.with_name("a" * 70 + ending) for ending in ("1.json", "2.json")]
    for each in paths:
        shutil.copy(path, each)
        rename(each, each.name[-6:])
    assert [undo(each) for each in paths] == ["Renamed to 1.json", "Renamed to 2.json"]


def test_only_the_same_change_in_one_sitting_is_joined(path):
    def renamed_twice():
        for name in "AB":
            change(path, lambda saved, name=name: Rewrite(saved.replace(name=name), "Renamed"))

    renamed_twice()
    os.utime(min(history_folder(path).glob("*.step")), (0, 0))
    undoable_changes.join_last_changes(path)
    rename(path, "C")
    undoable_changes.join_last_changes(path)
    renamed_twice()
    undoable_changes.join_last_changes(path)
    assert [(undo(path), muster.load(path).name) for _ in range(3)] == [
        ("Renamed", "C"),
        ("Renamed to C", "B"),
        ("Renamed", "A"),
    ]


def test_a_history_follows_its_save_to_a_new_name_but_not_to_a_copy(path):
    first = path.read_bytes()
    rename(path, "Red")
    copy = path.with_name("copy.json")
    shutil.copy(path, copy)
    assert offered(copy) is None
    moved = path.rename(path.with_name("moved.json"))
    assert offered(moved) == "Renamed to Red"
    rename(moved, "Blue")
    assert [undo(moved), undo(moved), moved.read_bytes()] == ["Renamed to Blue", "Renamed to Red", first]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_renamed_save_keeps_its_history_when_its_old_name_is_used_again(path, seed):
    rename(path, "Red")
    moved = path.rename(path.with_name("moved.json"))
    muster.save(muster.unit("team", seed=seed), path)
    rename(path, "Blue")
    assert [undo(moved), undo(path)] == ["Renamed to Red", "Renamed to Blue"]


def test_two_saves_that_swap_names_swap_histories(path):
    other = shutil.copy(path, path.with_name("other.json"))
    rename(path, "Red")
    rename(other, "Blue")
    red, blue = path.read_bytes(), other.read_bytes()
    path.write_bytes(blue)
    other.write_bytes(red)
    assert [undo(path), undo(other)] == ["Renamed to Blue", "Renamed to Red"]


def test_another_save_under_the_name_does_not_inherit_the_steps(path, tmp_path):
    rename(path, "A secret")
    muster.save(muster.unit("team", seed=2), path, replace=True)
    rename(path, "Blue")
    assert [b"A secret" in step.read_bytes() for step in tmp_path.rglob("*.step")] == [False]


def test_a_history_as_version_0_2_wrote_it_still_undoes(path):
    now, folder = path.read_bytes(), path.parent / ".muster" / "team.json.history"
    lines = zlib.compress(msgspec.msgpack.encode([b"earlier\n", 0]))
    step = {"label": "Old", "before": digest(b"earlier\n{\n"), "after": digest(now), "lines": lines}
    folder.mkdir(parents=True)
    (folder / "lock").touch()
    (folder / "000000001.step").write_bytes(msgspec.msgpack.encode(step))
    assert (undo(path), path.read_bytes()) == ("Old", b"earlier\n{\n")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
def test_the_folder_is_synced_after_the_file_takes_its_name(path, monkeypatch):
    names = []

    def fsync(descriptor):
        status = os.fstat(descriptor)
        if stat.S_ISDIR(status.st_mode) and os.path.samestat(status, path.parent.stat()):
            names.append(muster.load(path).name)

    monkeypatch.setattr(os, "fsync", fsync)
    rename(path, "Red")
    assert names[-1] == "Red"


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_drive_without_flock_takes_changes(path, monkeypatch, code):
    def flock(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)
    rename(path, "Red")
    assert undo(path) == "Renamed to Red"


CRASH = """
import os, sys
from muster.storage import writer
from muster.storage.undoable_changes import change_bytes

rename = writer.rename
writer.rename = lambda draft, target: os._exit(9) if target.endswith(".json") else rename(draft, target)
change_bytes(sys.argv[1], lambda now: b"a secret", "Never made")
"""


def test_the_draft_of_a_killed_change_goes_when_its_save_is_next_locked(path, tmp_path):
    assert subprocess.call([sys.executable, "-c", CRASH, path]) == 9
    with locked(tmp_path / "other.json"):
        assert [draft.read_bytes() for draft in tmp_path.glob("*.tmp")] == [b"a secret"]
    with locked(path):
        assert sorted(os.listdir(tmp_path)) == [".muster", "team.json"]
