from collections import Counter
from fractions import Fraction

import icepool
import pytest

import muster

SHEET = {
    "enlisted": [
        "Private",
        "Private First Class",
        *["Lance Corporal"] * 2,
        *["Corporal"] * 2,
        *["Sergeant"] * 3,
        "Staff Sergeant",
    ],
    "nco": ["Staff Sergeant"] * 4 + ["Gunnery Sergeant"] * 4 + ["Master Sergeant"] * 3 + ["Sergeant Major"],
    "officer": ["2nd Lieutenant"] * 3 + ["1st Lieutenant"] * 4 + ["Captain"] * 3 + ["Major"] * 2,
}


@pytest.mark.parametrize(
    ("charisma", "dice", "rank", "column"),
    [
        (5, [5], "Corporal", "enlisted"),
        (19, [5, 8], "Master Sergeant", "nco"),
        (19, [7, 8], "Captain", "officer"),
    ],
)
def test_the_sheets_examples(charisma, dice, rank, column):
    marine = muster.marine(intelligence=7, charisma=charisma, dice=dice)
    assert (marine.rank, marine.column, marine.dice) == (rank, column, dice)


@pytest.mark.parametrize(("intelligence", "charisma"), [(None, None), (20, None), (10, 16), (None, 3)])
def test_icepool_agrees_with_the_odds(intelligence, charisma):
    def rank(wits, charm):
        if wits + charm <= 25:
            return icepool.d10.map(lambda die: f"enlisted/{SHEET['enlisted'][die - 1]}")
        die = icepool.d10 + (wits + 9) // 10
        return icepool.map(
            lambda column, total: f"{column}/{SHEET[column][total - 1]}",
            (die > 7).if_else("officer", "nco"),
            die,
        )

    expected = icepool.map(rank, intelligence or 2 @ icepool.d10, charisma or 2 @ icepool.d10)
    odds = muster.marine_odds(intelligence, charisma)
    assert {"/".join(key): chance for key, chance in odds.items()} == {
        key: expected.probability(key) for key in expected.outcomes()
    }


def test_the_columns_come_up_as_the_rules_say(run):
    columns = Counter()
    for (column, _), chance in muster.marine_odds().items():
        columns[column] += chance
    assert columns == {
        "enlisted": Fraction(7220, 10000),
        "nco": Fraction(1418, 10000),
        "officer": Fraction(1362, 10000),
    }
    assert "361/500  72.20%" in run("marine", "--odds").out


def test_a_given_attribute_leaves_the_others_as_the_seed_has_them():
    assert muster.marine(seed=4, intelligence=20).attributes == muster.marine(seed=4).attributes | {
        "intelligence": 20
    }


def test_every_rank_can_be_ordered():
    for rank in {rank for ranks in SHEET.values() for rank in ranks}:
        assert muster.marine(rank=rank.lower(), seed=1).rank == rank


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            {"rank": "Sergeant Major", "intelligence": 10},
            "No roll gives a Sergeant Major with Intelligence 10",
        ),
        ({"rank": "Captian"}, 'Did you mean "Captain"'),
        ({"intelligence": 7, "charisma": 5, "dice": [5, 8]}, "need one die, not 2"),
        ({"intelligence": 7, "charisma": 19, "dice": [5]}, "need two dice, not 1"),
        ({"dice": [11]}, "Die 1 must be a whole number from 1 to 10"),
        ({"charisma": 1}, "Charisma must be a whole number from 2 to 20"),
        ({"charm": 5}, "No attribute"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(muster.MusterError, match=message):
        muster.marine(**arguments)
