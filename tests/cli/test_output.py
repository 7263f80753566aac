import os
import shlex
import subprocess
import sys

import click
import pytest

import muster
from muster.cli import console
from muster.cli.main import COMMANDS, refuse_repeats
from muster.cli.main import muster as group
from muster.render.job import NAMES, format_named
from muster.storage.writer import OTHER_SUFFIXES

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs bash and /dev/full")


@pytest.fixture
def shell(tmp_path):
    """Runs a line of bash, where `muster` is the command, and a failure anywhere in a pipe counts."""

    def shell(line, code=0):
        script = f'muster() {{ {shlex.quote(sys.executable)} -m muster "$@"; }}; set -o pipefail; {line}'
        done = subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr and "Exception ignored" not in done.stderr
        return done

    return shell


@pytest.mark.parametrize("name", COMMANDS)
def test_no_command_drops_an_option_that_is_given_twice(name):
    command = group.get_command(click.Context(group), name)
    for option in command.params:
        if isinstance(option, click.Option) and not (option.is_flag or option.multiple):
            with pytest.raises(muster.MusterError, match="is given 2 times"):
                refuse_repeats(command, click.Context(command), [option.opts[0], "1", option.opts[-1], "2"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("roll --seed 1 --seed=2", "--seed is given 2 times"),
        ("roll --secrets --no-secrets", "--secrets or --no-secrets"),
        ("roll --set tech_level=9 --set Tech-Level=3", 'gives "tech_level" 2 times'),
        ("roll -f csv -o y.pdf", "is csv, so its name cannot end in .pdf"),
        ("roll -f csv -o y.XLSX", "cannot end in .xlsx"),
        ("roll -f jsonl -o y.json", "cannot end in .json"),
        ("roll -f pdf -o y.txt", "cannot end in .txt"),
        ("roll -n 2 -f foundry -o y.json", "should end in .zip"),
        ("odds -n 10 -f csv -o y.json", "cannot end in .json"),
        ("rules mos -o y.html", "cannot end in .html"),
        ("rules mos -o y.toml", "cannot end in .toml"),
    ],
)
def test_a_contradiction_is_refused_and_nothing_written(run, tmp_path, arguments, message):
    assert message in run(*arguments.split(), code=2).err
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize(
    "arguments", ["-f foundry -o actor.json", "-f csv -o a.txt", "-f json -o a.save --log --log"]
)
def test_a_suffix_that_suits_or_means_nothing_is_fine(run, arguments):
    run("roll", *arguments.split())


def test_save_knows_every_other_formats_suffix():
    suffixes = {suffix for format in list(map(format_named, NAMES)) for suffix in format.suffixes}
    assert suffixes - set(OTHER_SUFFIXES) <= {".json", ".jsonl", ".ndjson", ".txt"}


def test_choices_given_apart_add_up(run):
    apart = run("roll", "--seed", 1, "-n", 9, "--choose", "branch=artillery", "--choose", "Branch=support")
    assert apart.out == run("roll", "--seed", 1, "-n", 9, "--choose", "branch=artillery,support").out


def test_a_choice_that_the_format_ignores_is_mentioned(run):
    assert "--short matters only with -f markdown" in run("roll", "--short").err


@needs_linux
@pytest.mark.parametrize("command", ["roll", "show a.json --verify", "rules", "--version", "roll --help"])
@pytest.mark.parametrize(("redirect", "cause"), [(">/dev/full", "No space left"), (">&-", "closed")])
def test_output_that_cannot_be_written_is_an_error(shell, tmp_path, command, redirect, cause):
    muster.save(muster.roll(seed=1), tmp_path / "a.json")
    assert cause in shell(f"muster {command} {redirect}", code=2).stderr


@needs_linux
@pytest.mark.parametrize("redirect", [">&-", "2>&-", "2>/dev/full", "<&- >&- 2>&-"])
def test_a_file_is_written_whatever_becomes_of_the_streams(shell, tmp_path, redirect):
    shell(f"muster roll --seed 1 -o a.json {redirect}")
    assert muster.load(tmp_path / "a.json") == muster.roll(seed=1)


@needs_linux
def test_verifying_into_head_gives_the_whole_files_verdict(shell, tmp_path):
    life = muster.roll(seed=1, name="x" * 200)
    muster.save([life] * 600, tmp_path / "good.jsonl")
    muster.save([life] * 600 + [life.replace(dice=life.dice[:-1])], tmp_path / "bad.jsonl")
    shell("muster show good.jsonl --verify | head -1")
    shell("muster show bad.jsonl --verify | head -1", code=1)
    shell("muster roll -n 2000 | head -1")


@needs_linux
@pytest.mark.parametrize("feed", ["cat m.jsonl |", "exec <m.jsonl;"])
def test_standard_input_is_verified_and_converted(shell, feed):
    shell("muster roll -n 3 -o m.jsonl")
    done = shell(f"{feed} muster show /dev/stdin --verify -f csv")
    assert (done.stderr.count("verified"), len(done.stdout.splitlines())) == (3, 4)


def test_a_device_that_only_claims_to_be_a_terminal_gets_plain_text():
    with open(os.devnull, "w") as null:
        null.isatty = lambda: True
        assert console.screen_of(null) == (False, 0, False)
