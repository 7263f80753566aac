import json

import pytest

import muster
from muster.cli.console import tell_once_if_uncompiled
from muster.engine import COMPILED


def test_roll_prints_the_compact_form_and_reports_the_seed(run):
    done = run(
        "roll",
        "--seed",
        7,
        "--name",
        "Ada",
        "--upp",
        "9a8b76",
        "--choose",
        "branch=support",
        "--set",
        "max_terms=1",
    )
    rules = muster.load_rules(max_terms=1)
    life = muster.roll(seed=7, name="Ada", upp="9A8B76", choose={"branch": ["support"]}, rules=rules)
    character = life.character
    assert done.out == muster.export(life)
    assert done.out.startswith(f"{character.rank} Ada  {character.upp}  Age {character.age}  Support")
    assert "Seed 7" in done.err.splitlines()


def test_how_a_soldier_was_found_is_told_only_with_the_log(run):
    assert run("roll", "--seed", 7).err.splitlines() == ["Seed 7"]
    assert "turned away before this one" in run("roll", "--seed", 7, "--log").err


def test_a_list_says_that_it_was_steered(run):
    done = run("roll", "Demolitions-5, Medical-3", "-n", 2, "--seed", 1, "-f", "jsonl")
    steered = [json.loads(line)["origin"] for line in done.out.splitlines()].count("steered")
    assert f"Not a fair sample: {steered} of 2" in done.err


def test_the_reported_seed_gives_the_soldier_again(run):
    first = run("roll")
    assert run("roll", "--seed", first.err.split()[1]).out == first.out


def test_several_lives_are_an_array_that_starts_with_the_single_one(run):
    several = json.loads(run("roll", "-n", 3, "--seed", "word", "-f", "json").out)
    assert (len(several), several[0]) == (3, json.loads(run("roll", "--seed", "word", "-f", "json").out))


def test_the_suffix_picks_the_format(run, tmp_path):
    for name, start in {
        "a.PDF": b"%PDF",
        "a.md": b"## ",
        "a.zip": b"PK",
        "a.html": b"<!doctype",
        "a.csv": b"\xef\xbb\xbfname",
    }.items():
        run("roll", "-o", name)
        assert (tmp_path / name).read_bytes().startswith(start)


def test_a_pipe_is_utf_8_whatever_the_locale(run):
    assert "Zoë 山田" in run("roll", "--name", "Zoë 山田", PYTHONIOENCODING="cp1252").out


def test_version_says_which_build_runs(run):
    assert f"({'compiled' if COMPILED else 'uncompiled'} engine)" in run("--version").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("roll --upp 77", "six characters"),
        ("roll -n 0", "-n must be"),
        ("roll -n x", "not a valid integer"),
        ("roll --set tech=9", "unknown key"),
        ("roll --set ageing", "--set takes a name and a value"),
        ("roll --choose branch=navy", 'No branch option "navy"'),
        ("roll --choose bruck=yes", 'Did you mean "buck"'),
        ("roll --rules none.toml", "Cannot read none.toml"),
        ("roll -n 5001 -f pdf", "5,000 soldiers at most"),
        ("marine --intelligence 40", "from 2 to 20"),
        ("marine --dice 5,x", "Die 2"),
        ("odds --by rank", "No split"),
        ("odds --jobs 0", "jobs"),
        ("unit brigade", "No size of unit"),
        ("unit battalion --marines", "No size of unit"),
        ("unit team --branch navy", "No branch"),
        ("show none.json", "Cannot read none.json"),
        ("rules moss", 'Did you mean "mos"'),
        ("play missing/a.json", "no folder"),
        ("rol", 'Did you mean "roll"'),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(run, arguments, message):
    done = run(*arguments.split(), code=2)
    assert message in done.err
    assert (done.out, done.err.count("\n")) == ("", 1)


@pytest.mark.parametrize("command", ["roll", "marine"])
def test_pronouns_can_be_asked_for_and_details_turned_off(run, tmp_path, command):
    run(command, "--pronouns", "she", "-o", "a.json")
    assert muster.load(tmp_path / "a.json").details.pronouns == "she/her"
    assert json.loads(run(command, "--bare", "-f", "json").out)["details"] is None
    assert json.loads(run("show", "a.json", "--bare", "-f", "json").out)["details"] is None


def test_secrets_are_on_the_screen_and_off_a_handout_unless_asked(run, tmp_path):
    run("roll", "--seed", 1, "-o", "a.json")
    hook = muster.load(tmp_path / "a.json").details.hook.split(",")[0][:20]
    shown = [
        hook in run("show", "a.json", *flags.split()).out
        for flags in ("", "--no-secrets", "-f markdown", "-f markdown --secrets")
    ]
    assert shown == [True, False, False, True]


def test_an_uncompiled_engine_is_mentioned_once(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.delenv("MUSTER_PURE", raising=False)
    told = []
    for compiled in (True, False, False):
        monkeypatch.setattr("muster.engine.COMPILED", compiled)
        tell_once_if_uncompiled()
        told.append("install Muster again" in capsys.readouterr().err)
    assert told == [False, True, False]


def test_a_want_gives_the_number_and_is_repeated_unless_it_is_plain(run):
    done = run("roll", "4 infantry troopers", "-f", "line", "--seed", 1)
    assert [line.split()[0] for line in done.out.splitlines()] == ["Trooper"] * 4
    assert "Read as: " in done.err
    assert "Read as" not in run("roll", "Infantry, Trooper").err
    assert "asks for 4 and -n for 2" in run("roll", "4 infantry troopers", "-n", 2, code=2).err


def test_a_pasted_stat_line_keeps_its_name_and_upp(run):
    head = "Corporal Dario Vitale  5A8A82  Age 22  Cavalry  1 term"
    assert run("roll", head, "-f", "line", "--seed", 1).out.startswith(head)
