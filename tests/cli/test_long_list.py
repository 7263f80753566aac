"""A long list is rolled on every core, and comes out as one process would write it."""

from itertools import islice

import pytest

import muster
from muster.cli.long_list import BATCHES_IN_THE_SHORTEST, TRAY_BYTES
from muster.engine import COMPILED
from muster.generate.marine_roll import MarineSequence
from muster.render.job import format_named

pytestmark = pytest.mark.skipif(not COMPILED, reason="takes too long uncompiled")


@pytest.mark.parametrize("format", ["jsonl", "csv", "text", "markdown", "line"])
def test_it_has_the_same_bytes_and_counts(run, format):
    count, rules = format_named(format).long_list + 7, muster.load_rules(max_terms=1)
    asked = ("--seed", 1, "--set", "max_terms=1", "--pronouns", "she", "-f", format)
    done = run("roll", "-n", count, *asked, "--log")
    lives = list(islice(muster.rolls(seed=1, rules=rules, pronouns="she"), count))
    assert done.stdout == muster.export(lives, format, log=True).encode()
    assert f"It took {sum(life.search.lives for life in lives):,} whole lives" in done.err


@pytest.mark.parametrize("format", ["jsonl", "csv", "text"])
def test_marines_have_the_same_bytes_too(run, format):
    count = format_named(format).long_list + 7
    done = run("marine", "-n", count, "--seed", 1, "--charisma", 15, "-f", format, "--secrets")
    marines = list(islice(MarineSequence(seed=1, charisma=15), count))
    assert done.stdout == muster.export(marines, format, secrets=True).encode()


def test_a_long_list_of_marines_keeps_its_secrets_from_a_file(run, tmp_path):
    done = run("marine", "-n", 1000, "--seed", 1, "-o", "a.txt")
    assert "Secrets are left out" in done.err
    assert muster.marine(seed=1).details.hook not in (tmp_path / "a.txt").read_text(encoding="utf-8")


def test_lives_too_long_for_the_shared_memory_come_whole(run):
    done = run("roll", "terms 6", "-n", 5000, "--seed", 1, "-f", "jsonl")
    lives = list(islice(muster.rolls("terms 6", seed=1), 5000))
    assert done.stdout == muster.export(lives, "jsonl").encode()
    assert len(done.stdout) / BATCHES_IN_THE_SHORTEST > TRAY_BYTES


def test_a_roster_is_still_one_roster(run):
    assert run("roll", "-n", 1000, "--roster", "--seed", 1).out.count("1,000 soldiers") == 1


def test_a_want_that_nobody_meets_leaves_no_file(run, tmp_path):
    done = run("roll", "CS 3", "-n", 5000, "--tries", 2, "--seed", 1, "-o", "a.jsonl", code=1)
    assert "No life met the want in 2 tries" in done.err
    assert list(tmp_path.iterdir()) == []
