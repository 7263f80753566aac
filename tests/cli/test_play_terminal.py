"""The commands on a real pseudo-terminal."""

import os
import signal
import sys

import pytest

import muster

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
PROMPT, END = "\n> $", "quit\r\n$"


@pytest.fixture
def terminal(tmp_path):
    def terminal(*arguments, **environment):
        environment = os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | environment
        child = pexpect.spawn(
            sys.executable, ["-m", "muster", *arguments], cwd=tmp_path, env=environment, timeout=60,
            encoding="utf-8", codec_errors="replace", dimensions=(40, 80),
        )  # fmt: skip
        child.delaybeforesend = None
        return child

    return terminal


def press(child, key):
    # A key counts only once the terminal has left line mode.
    assert child.waitnoecho()
    child.send(key)


def test_a_whole_career_an_undo_after_its_end_and_the_next_recruit(terminal, tmp_path):
    child = terminal("play", "a.json", "--seed", "3")
    game = muster.play(seed=3)
    while child.expect([PROMPT, END]) == 0:
        child.sendline("1")
        game = game.answer(game.question.options[0])
    assert (game.question, muster.load(tmp_path / "a.json")) == (None, game.life)
    press(child, "u")
    child.expect(PROMPT)
    assert muster.load(tmp_path / "a.json") == game.undo().life
    child.sendline("1")
    child.expect(END)
    press(child, "n")
    child.expect(PROMPT)
    child.sendline("a")
    child.expect(END)
    press(child, "q")
    child.expect("To print the sheet")
    lives = [muster.load(path) for path in tmp_path.glob("*.json")]
    assert len(lives) == 2
    assert game.life in lives


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGHUP, signal.SIGINT] if os.name == "posix" else [])
def test_own_dice_then_a_kill_and_a_resume(terminal, tmp_path, stop):
    child = terminal("play", "a.json", "--own-dice", "--seed", "1")
    for prompt, typed in [
        ("STR, 2D", "3 4"),
        ("DEX, 2D", "79"),
        ("from 1 to 6", "66"),
        ("END, 2D", "u"),
        ("DEX, 2D", "1,2"),
    ]:
        child.expect(prompt)
        child.sendline(typed)
    child.expect("END, 2D")
    child.kill(stop)
    child.expect(pexpect.EOF)
    assert "Traceback" not in child.before
    child = terminal("play", "a.json")
    child.expect("END, 2D")
    child.sendline("")
    child.expect("INT, 2D")
    child.close()
    dice = muster.load(tmp_path / "a.json").dice
    assert (dice[:4], len(dice)) == ([3, 4, 1, 2], 6)


def test_a_forgotten_sitting_does_not_overwrite_a_newer_save(terminal, run, tmp_path):
    child = terminal("play", "a.json", "--seed", "3")
    child.expect(PROMPT)
    run("play", "a.json", stdin="a\n")
    child.sendline("3")
    child.expect("now saves to")
    child.close()
    assert muster.load(tmp_path / "a.json").question is None


def test_a_question_can_be_answered_while_its_plan_is_made(terminal, tmp_path):
    # No machine makes this plan in the moment that a question waits for one.
    child = terminal("play", "a.json", "--seed", "3", "--goal", "Guards")
    child.expect("Making a plan")
    child.sendline("3")
    child.expect("recruiter")
    child.close()
    assert muster.load(tmp_path / "a.json").choices == ["enlist"]


def test_colour_only_on_a_terminal_and_never_under_no_color(terminal, run):
    assert "\x1b[" in terminal("roll").read()
    assert "\x1b" not in terminal("roll", NO_COLOR="1").read()
    assert "\x1b" not in run("roll").out


@pytest.mark.parametrize(
    "arguments", [["roll", "terms 7"], ["unit", "platoon"], ["odds", "-n", "500"], ["rules", "mos"]]
)
def test_output_fits_80_columns(terminal, arguments):
    seed = [] if arguments[0] == "rules" else ["--seed", "1"]
    lines = terminal(*arguments, *seed, NO_COLOR="1").read().splitlines()
    assert [line for line in lines if len(line) > 80 and not line.startswith("It took")] == []


def test_a_console_that_is_not_utf_8_gets_what_it_can_show(terminal):
    screen = terminal("unit", "section", "--name", "山田", PYTHONIOENCODING="cp1252").read()
    assert "??" in screen
    assert "|- " in screen


@pytest.mark.parametrize("arguments", [["-f", "pdf"], ["-f", "foundry", "-n", "2"]])
def test_binary_never_goes_to_a_terminal(terminal, arguments):
    child = terminal("roll", *arguments)
    assert "cannot go to a terminal" in child.read()
    assert child.wait() == 2
