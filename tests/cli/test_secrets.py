"""Nothing that is bound for a player has the referee's secrets, or the seed that would roll them again."""

import pytest
from reading import shows

import muster
from muster.model.secrets import without_secrets

SEED, NOTE = "swordfish", "Is the traitor"
LEFT_OUT = "Secrets are left out"


@pytest.fixture
def unit(tmp_path):
    """It has later years, a replacement and a former member, each with a seed made from the unit's."""
    made = muster.advance(muster.unit("section", seed=SEED), 2)
    made = muster.edit(muster.edit(made, "A.gunner", killed=True, replacements=True), "leader", note=NOTE)
    muster.save(made, tmp_path / "n.json")
    return made


@pytest.mark.parametrize(
    "command",
    [
        "show n.json --sheets -o out.txt",
        "show n.json --sheets -o out.md",
        "show n.json --sheets -o out.html",
        "show n.json --post leader -o out.json",
        "show n.json --post leader --post A.gunner -o out.jsonl",
        "show n.json --post leader -f foundry -o out.json",
        "play n.json --post leader --no-advice -o out.json",
    ],
)
def test_a_file_for_a_player_has_secrets_only_when_asked(run, tmp_path, unit, command):
    out = tmp_path / command.split()[-1]
    assert LEFT_OUT in run(*command.split()).err
    for secret in (NOTE, SEED, unit.member("leader").details.hook[:25]):
        assert secret not in out.read_text(encoding="utf-8")
    out.unlink()
    assert LEFT_OUT not in run(*command.split(), "--secrets").err
    assert NOTE in out.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("flags", "is_kept"),
    [
        ("--roster", True),
        ("--post leader", True),
        ("-f json", True),
        ("-f jsonl", True),
        ("--post leader -f json", False),
        ("-f markdown", False),
        ("-f csv --secrets", False),
        ("--no-secrets", False),
    ],
)
def test_standard_output_has_them_as_text_or_as_a_whole_save(run, unit, flags, is_kept):
    done = run("show", "n.json", *flags.split())
    assert (NOTE in done.out, LEFT_OUT in done.err) == (is_kept, not is_kept)


def test_nothing_is_said_where_there_were_none_or_nobody_expects_them(run):
    assert LEFT_OUT not in run("roll", "-f", "line").err
    assert LEFT_OUT not in run("roll", "--bare", "-o", "a.txt").err
    assert LEFT_OUT in run("roll", "-n", 1000, "-o", "long.txt").err


@pytest.mark.parametrize("format", ["markdown", "html", "pdf"])
def test_a_footer_has_the_seed_only_with_the_secrets(unit, format):
    for saved in (unit, unit.member("leader"), muster.marine(seed=SEED)):
        assert shows(saved, format, SEED) == []
    assert shows(unit, format, SEED, secrets=True) == [SEED]


@pytest.mark.parametrize("flags", ["-o copy.json", "--bare -o copy.json", "--bare -o n.json --force"])
def test_a_copy_without_secrets_has_no_seed_and_verifies_by_replay(run, tmp_path, unit, flags):
    run("show", "n.json", "--no-secrets", *flags.split())
    copy = next(word for word in flags.split() if word.endswith(".json"))
    assert SEED not in (tmp_path / copy).read_text(encoding="utf-8")
    assert "Not checked: the dice against a seed" in run("show", copy, "--verify").out
    run("advance", copy)
    run("show", copy, "--verify")


def test_a_seedless_copy_that_was_altered_still_fails():
    life, marine = without_secrets(muster.roll(seed=1)), without_secrets(muster.marine(seed=1))
    assert muster.verify(life) and muster.verify(marine)
    assert not muster.verify(life.replace(character=life.character.replace(cash=999_999)))
    assert not muster.verify(marine.replace(rank="Emperor"))


def test_a_seedless_game_plays_on_with_fresh_dice_that_stay_the_same():
    game = muster.play(seed=7, upp="999999").answer("enlist")
    copy = without_secrets(game.life)
    ended = muster.play(resume=copy).autopilot().life
    assert ended.dice[: len(copy.dice)] == copy.dice and ended.dice != game.autopilot().life.dice
    assert ended.seed is None and muster.verify(ended)
    assert muster.play(resume=muster.play(resume=copy).life).autopilot().life.dice == ended.dice
    seeded = muster.play(resume=copy, seed=5).autopilot().life
    assert seeded.dice != ended.dice and muster.verify(seeded)
    # Taking back an answer from before the copy would throw its dice again.
    assert muster.play(resume=copy).marks == []


def test_a_players_copy_cannot_draw_the_referees_next_secrets():
    lives = [muster.roll(seed=seed) for seed in range(10)]

    def next_hook(life):
        return muster.edit(life, details="hook=redraw").details.hook

    assert sum(next_hook(life) == next_hook(without_secrets(life)) for life in lives) < 3


def test_seedless_units_do_not_share_their_replacements():
    units = [without_secrets(muster.unit("team", seed=seed)) for seed in (1, 2)]
    first, second = (muster.reroll(each, "gunner").member("gunner") for each in units)
    assert first.dice != second.dice


def test_a_file_that_tells_players_a_secret_says_so(run):
    run("unit", "team", "--seed", 1, "-o", "war.json")
    run("unit", "team", "--seed", 2, "-o", "them.json")
    run("add", "war.json", "them.json", "--side", "Rebels")
    said = run("show", "war.json", "--fight", "--post", "all", "--post", "Rebels", "-o", "fight.md").err
    assert "shows people of the hidden side Rebels" in said
    assert "hidden" not in run("show", "war.json", "--post", "all", "-o", "ours.md").err
    assert "has every secret" in run("show", "war.json", "-o", "whole.json").err
    assert "has every secret" not in run("show", "war.json", "--no-secrets", "-o", "handout.json").err
