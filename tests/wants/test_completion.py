import pytest

import muster
from muster.wants.completion import TOPICS, browse, complete, unfinished
from muster.wants.want import Want

RULES = muster.load_rules()


def completed(before, after="", rules=RULES):
    return [f"{each.before}|{each.after}" for each in complete(before, after, rules.words)]


@pytest.mark.parametrize("topic", TOPICS)
def test_every_word_of_every_topic_can_be_rolled(topic):
    choices = browse(topic, "", RULES.words)
    assert choices
    for choice in choices:
        assert muster.roll(choice.before, seed=1, details=False).search.want == choice.word


@pytest.mark.parametrize(
    ("before", "after", "first"),
    [
        ("cav", "", "Cavalry|"),
        ("a cavalry serg", "", "a cavalry Sergeant|"),
        ("sergeant ma", "", "Sergeant Major|"),
        ("officer with heavy w", "", "officer with Heavy Weapons|"),
        ("lt col", "", "Lt. Colonel|"),
        ("Tac", "tcs-2, officer", "Tactics|-2, officer"),
        ("officer, ter", "", "officer, terms |"),
        ("observ", "", "Forward Observer|"),
    ],
)
def test_the_likeliest_completion_comes_first(before, after, first):
    assert completed(before, after)[0] == first


@pytest.mark.parametrize("before", ["", "Cavalry, ", "zorb", "sergeant named Ca", "note: afraid of Cav"])
def test_what_begins_no_word_is_not_completed(before):
    assert completed(before) == []


def test_every_completion_is_a_word():
    for letter in "abcdefghijklmnopqrstuvwxyz":
        for each in (found for second in "aeiloru" for found in complete(letter + second, "", RULES.words)):
            try:
                Want(each.word, RULES, offer=False)
            except muster.MusterError as error:
                assert "No word" not in str(error)


def test_completions_come_from_the_rules_in_force(house):
    rules = house('[ranks.line]\nE1 = "Sepoy"\n[roles]\n"sky soldier" = "Infantry, Zero-G-2"')
    assert (completed("sep", rules=rules), completed("sky", rules=rules)) == (["Sepoy|"], ["sky soldier|"])
    assert "Trooper|" not in completed("troo", rules=rules)
    roles = {each.word: each.about for each in browse("Role", "", rules.words)}
    assert (roles["sky soldier"], "corpsman" in roles) == ("Infantry, Zero-G-2", False)


@pytest.mark.parametrize(
    ("want", "topic", "word", "result"),
    [
        ("", "Rank", "Captain", "Captain"),
        ("Cavalry, E4-E6", "Rank", "Captain", "Cavalry, Captain"),
        ("Cavalry or Support, Cr5,000", "Branch", "Infantry", "Cr5,000, Infantry"),
        ("served Cavalry, ", "Branch", "Infantry", "served Cavalry, Infantry"),
        ("cav sgt, Recon", "Skill", "Medical", "cav sgt, Recon, Medical"),
        ("zorbler", "Rank", "Captain", "zorbler, Captain"),
    ],
)
def test_a_word_from_a_topic_replaces_only_its_like(want, topic, word, result):
    assert {each.word: each.before for each in browse(topic, want, RULES.words)}[word] == result


@pytest.mark.parametrize(
    ("typed", "halves"),
    [
        ("sergeant with Med", ("sergeant", "with Med")),
        ("sergeant, at least 3", ("sergeant", "at least 3")),
        ("cavalry, age ", ("cavalry", "age")),
        ("cavalry, zorbling", ("cavalry, zorbling", "")),
        ("sergeant, age 40", ("sergeant, age 40", "")),
        ("zorbling, 3 terms", ("zorbling, 3 terms", "")),
        ("a cowardly", ("a cowardly", "")),
    ],
)
def test_what_is_still_being_typed_is_set_apart(typed, halves):
    assert unfinished(typed, RULES.words) == halves
