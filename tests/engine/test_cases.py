"""Lives computed from the rules by a separate, model-written program."""

import json

import pytest
from scripts import DATA

import muster

CASES = [
    json.loads(line)
    for name in ("lives.jsonl", "orders.jsonl", "options.jsonl")
    for line in (DATA / name).read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["character"]["status"])
def test_a_scripted_life_replays_to_its_character(case):
    rules = muster.load_rules(**case["options"])
    life = muster.replay(
        case["dice"],
        case["choices"],
        rules=rules,
        upp=case["upp"],
        years=case["years"],
        orders=case.get("orders", []),
    )
    character = life.character.to_dict()
    assert {key: character[key] for key in case["character"]} == case["character"]
    assert (life.question, life.dice, life.choices) == (None, case["dice"], case["choices"])
    assert muster.verify(life).difference is None
    assert [face for event in life.log for face in event.dice] == case["dice"]


def test_a_life_waits_for_dice_and_then_for_a_choice():
    life = muster.replay([], [])
    assert (life.character.status, life.question.kind, life.question.throw, life.question.count) == (
        "unfinished",
        "dice",
        "STR",
        2,
    )
    assert muster.replay([3], []).question.count == 1
    question = muster.replay([], [], upp="777777").question
    assert (question.kind, question.options) == ("path", ["college", "academy", "enlist"])


@pytest.mark.parametrize(
    ("dice", "choices", "message"),
    [
        ([1, 7], ["enlist"], "Die 2 must be a whole number from 1 to 6, not 7"),
        ([1, True], ["enlist"], "Die 2"),
        ([1, 1, 4], ["enlist"], "Die 3 of 3, 4, is left over"),
        ([1, 1], ["enlist", "yes"], 'Choice 2 of 2, "yes", is left over'),
        ([6, 6], ["enlist", "guards"], 'Choice 2 is "guards", but the branch choice there offers artillery'),
        ([1, 1], ["college", "college"], "Choice 2 .* offers academy or enlist"),
    ],
)
def test_a_bad_die_or_choice_is_named_with_its_place(dice, choices, message):
    with pytest.raises(muster.MusterError, match=message):
        muster.replay(dice, choices, upp="777777")
