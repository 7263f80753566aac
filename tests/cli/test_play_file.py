"""What `muster play` does with its file."""

import json
import os
import subprocess
import sys

import pytest

import muster

posix = pytest.mark.skipif(os.name != "posix", reason="needs ulimit and /dev/full")
REFUSED = ["--own-dice", "--upp", "666666", "--no-advice"]


def test_the_next_recruit_keeps_the_name_and_the_file_and_the_reject_is_kept_too(run, tmp_path):
    run(
        "play",
        "ada.json",
        "--name",
        "Ada",
        *REFUSED,
        stdin="enlist\n1 1\nnext\nenlist\n1 2\nnext\nenlist\n6 6\n",
    )
    lives = {path.name: muster.load(path) for path in tmp_path.glob("*.json")}
    assert {name: (life.name, life.dice) for name, life in lives.items()} == {
        "ada-earlier.json": ("Ada", [1, 1]),
        "ada-earlier-2.json": ("Ada", [1, 2]),
        "ada.json": ("Ada", [6, 6]),
    }


def test_the_one_who_came_home_keeps_the_file(run, tmp_path):
    draft = ["--set", "failed_enlistment=draft", "--set", "failed_survival=discharge"]
    run("play", "ada.json", "--name", "Ada", "--seed", 4, "--no-advice", *draft, stdin="a\nnext\n")
    ada, other = (
        muster.load(path) for path in sorted(tmp_path.glob("*.json"), key=lambda each: each.stem != "ada")
    )
    assert (ada.name, ada.character.status, other.name != "Ada") == ("Ada", "veteran", True)


@pytest.mark.parametrize("fault", ["notes", "read-only"])
def test_a_file_that_must_not_be_replaced_is_refused_before_any_question(run, tmp_path, fault):
    path = tmp_path / "a.json"
    muster.save(muster.play(seed=1).life, path)
    if fault == "notes":
        path.write_text(json.dumps(json.loads(path.read_text()) | {"notes": "x"}))
    else:
        path.chmod(0o444)
    before = path.read_bytes()
    done = run("play", "a.json", stdin="1\n", code=2)
    assert (fault in done.err, done.out, path.read_bytes()) == (True, "", before)


def shell(line, folder):
    return subprocess.run(["sh", "-c", line, sys.executable], cwd=folder, capture_output=True, text=True)


@posix
def test_a_failed_save_is_not_called_saved(tmp_path):
    # The limit would cut short any bytecode that Python cached meanwhile, and spoil every later run.
    done = shell(
        "export PYTHONDONTWRITEBYTECODE=1; ulimit -f 8; "
        "printf '3\\n1\\na\\n' | \"$0\" -m muster play f.json --seed 1 --no-advice",
        tmp_path,
    )
    assert (done.returncode, "Saved." in done.stdout, "not saved" in done.stderr) == (2, False, True)
    assert muster.load(tmp_path / "f.json").question is not None


@posix
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_output_is_an_error(tmp_path):
    done = shell('echo 1 | "$0" -m muster play f.json > /dev/full', tmp_path)
    assert (done.returncode, "Cannot write the output" in done.stderr, "Traceback" in done.stderr) == (
        2,
        True,
        False,
    )
