"""A long list is rolled on every core, and comes out as one process would write it."""

from itertools import islice

import pytest

import muster
from muster.cli.roll import LONG_LIST
from muster.engine import COMPILED

pytestmark = pytest.mark.skipif(not COMPILED, reason="takes too long uncompiled")


def test_it_has_the_same_bytes_and_counts(run):
    count, rules = LONG_LIST + 50, muster.load_rules(max_terms=1)
    done = run("roll", "-n", count, "--seed", 1, "--set", "max_terms=1", "--pronouns", "she", "-f", "jsonl")
    lives = list(islice(muster.rolls(seed=1, rules=rules, pronouns="she"), count))
    assert done.stdout == muster.export(lives, "jsonl").encode()
    assert f"It took {sum(life.search.lives for life in lives):,} whole lives" in done.err


def test_a_want_that_nobody_meets_leaves_no_file(run, tmp_path):
    done = run("roll", "CS 3", "-n", LONG_LIST, "--tries", 2, "--seed", 1, "-o", "a.jsonl", code=1)
    assert "No life met the want in 2 tries" in done.err
    assert list(tmp_path.iterdir()) == []
