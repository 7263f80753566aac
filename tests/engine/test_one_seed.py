"""One seed gives one result. The digest shows a change, not correctness: both builds must match it."""

import hashlib

import pytest

DIGEST = "e7911d9e01cca3dc"


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_seed_gives_the_same_bytes_in_any_build_and_process(run, hash_seed):
    commands = [
        ["roll", "-n", "20", "--log"],
        ["roll", "Guards, O3+, Tactics-3", "--log"],
        ["roll", "General-Field Marshal"],
        ["unit", "platoon", "--branch", "cavalry"],
        ["marine", "-n", "5"],
        ["odds", "officer", "-n", "3000", "--by", "path"],
    ]
    output = b"".join(run(*command, "--seed", "Zoë", PYTHONHASHSEED=hash_seed).stdout for command in commands)
    assert hashlib.sha256(output).hexdigest()[:16] == DIGEST
