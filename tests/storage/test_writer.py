import os
import signal
import subprocess
import sys
from contextlib import nullcontext

import pytest

import muster
from muster.storage.writer import write_file

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and permissions")


@pytest.fixture
def life():
    return muster.roll(seed=1)


def test_save_replaces_a_file_only_when_asked(tmp_path, life):
    path = tmp_path / "a.json"
    path.write_text("mine")
    with pytest.raises(muster.MusterError, match="Pass replace=True"):
        muster.save(life, path)
    assert path.read_text() == "mine"
    muster.save(life, path, replace=True)
    assert muster.load(path) == life


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_a_spent_iterator_is_refused_and_the_file_kept(tmp_path, life, name):
    lives = iter([life])
    muster.save(lives, tmp_path / name)
    with pytest.raises(muster.MusterError, match="nothing to save"):
        muster.save(lives, tmp_path / name, replace=True)
    assert muster.load(tmp_path / name) == [life]


@pytest.mark.parametrize("name", ["a.htm", "a.PDF", "a.markdown", "house.toml", "a.xlsx"])
def test_a_save_cannot_take_another_formats_suffix(tmp_path, life, name):
    with pytest.raises(muster.MusterError, match="A save is JSON"):
        muster.save(life, tmp_path / name)
    assert os.listdir(tmp_path) == []


def test_a_read_only_file_is_never_replaced(tmp_path, life):
    path = tmp_path / "a.json"
    path.write_text("mine")
    path.chmod(0o444)
    with pytest.raises(muster.MusterError, match="read-only"):
        muster.save(life, path, replace=True)
    assert path.read_text() == "mine"


@posix_only
def test_a_refused_chmod_neither_stops_a_save_nor_opens_it_to_others(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    path = tmp_path / "a.json"
    path.write_text("old")
    path.chmod(0o600)
    monkeypatch.setattr(os, "chmod", refuse)
    write_file(path, [b"new"], replace=True)
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


SLOW_WRITE = """
import signal, sys
from muster.storage.writer import write_file

def chunks():
    yield b"new"
    signal.raise_signal(number)

number = getattr(signal, sys.argv[1])
signal.signal(number, getattr(signal, sys.argv[2]))
write_file("a.json", chunks(), True)
"""


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize(("handling", "left"), [("SIG_DFL", "old"), ("SIG_IGN", "new")])
def test_a_signal_leaves_no_draft(tmp_path, name, handling, left):
    (tmp_path / "a.json").write_text("old")
    code = subprocess.call([sys.executable, "-c", SLOW_WRITE, name, handling], cwd=tmp_path)
    assert code == (-getattr(signal, name) if left == "old" else 0)
    assert (os.listdir(tmp_path), (tmp_path / "a.json").read_text()) == (["a.json"], left)


@pytest.mark.parametrize(("refusals", "left"), [(3, "new"), (1000, "old")])
def test_a_file_that_another_program_has_open_is_waited_for(tmp_path, monkeypatch, refusals, left):
    replace, waits = os.replace, []

    def busy(draft, target):
        if len(waits) < refusals:
            raise PermissionError(13, "Access denied")
        replace(draft, target)

    path = tmp_path / "a.json"
    path.write_text("old")
    monkeypatch.setattr(os, "replace", busy)
    monkeypatch.setattr("time.sleep", waits.append)
    with pytest.raises(muster.MusterError, match="Access denied") if left == "old" else nullcontext():
        write_file(path, [b"new"], replace=True)
    assert (os.listdir(tmp_path), path.read_text()) == (["a.json"], left)
