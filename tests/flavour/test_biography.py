"""Every sentence of a biography is matched to the claims that it makes, and each claim is checked in the log."""

import re
from collections import Counter
from functools import cache
from itertools import islice
from random import Random

import pytest
from flavour.biography_claims import BEFORE_SERVICE, ENDINGS, NUMBER, OPENINGS, SERVICE, Log, value

import muster
from muster.generate.marine_roll import marines


def sentences(text):
    return re.split(r"(?<!Lt)\. (?=\S)", text)


def claims_in(sentence, claims):
    for pattern, is_true in claims.items():
        for found in compiled(pattern).finditer(sentence):
            groups = [each for each in found.groups() if each]
            yield (
                pattern,
                is_true,
                [value(each) if compiled(NUMBER).fullmatch(each) else each for each in groups],
            )


compiled = cache(re.compile)


def check(life):
    text, log = muster.biography(life), Log(life)
    told = [re.sub(r" \(the [a-z ]+ says .*?\)", "", each.lower()) for each in sentences(text)]
    assert 3 <= len(told) <= 5, text
    last = len(told) - 1 - (life.character.status == "veteran" and life.fate is not None)
    assert life.name in sentences(text)[0]
    assert (life.character.rank or "").lower() in told[last], text
    for place, sentence in enumerate(told):
        if not life.character.rank:
            claims = BEFORE_SERVICE
        else:
            claims = OPENINGS | BEFORE_SERVICE if place == 0 else ENDINGS if place == last else SERVICE
        found = list(claims_in(sentence, claims))
        assert found, f"Nothing checks this: {sentence}"
        for pattern, is_true, groups in found:
            assert is_true(log, sentence, *groups), f"{pattern}\n{sentence}\n{text}"
    check_grammar(text, life)


def check_grammar(text, person):
    assert text.endswith(".") and all(each[0].isupper() for each in sentences(text)), text
    faults = r"[{}]|None|  | [,.]|,,|\.\.|\b(\w+) \1\b(?<!had had)|\b[Aa] [AEIOaeio]|\b[Aa]n [^AEIOUaeiouh8]| one years"
    agreement = r"\b[Tt]hey (was|is|has|does)\b|\b([Ss]he|[Hh]e) (were|are|have)\b"
    assert not re.search(faults, text.replace(person.name, "X")) and not re.search(agreement, text), text
    pronouns = person.details.pronouns if person.details else "they/them"
    wrong = {"she/her": "he|him|his", "he/him": "she|her", "they/them": "he|him|his|she|her"}[pronouns]
    assert not re.search(rf"\b({wrong})\b", text, re.I), text


@pytest.mark.parametrize(
    ("want", "count", "options"),
    [
        ("any", 1500, {}),
        ("serving", 500, {}),
        ("terms 5+", 500, {}),
        ("officer", 300, {}),
        ("O7+", 10, {}),
        ("any", 300, {"failed_survival": "discharge", "failed_enlistment": "draft", "basic_training": False}),
        ("any", 200, {"cross_training": "mos", "transfer_offers": "career", "max_terms": 10}),
    ],
)
def test_every_claim_is_in_the_log(want, count, options):
    for life in islice(muster.rolls(want, seed=1, rules=muster.load_rules(**options)), count):
        check(life)


def test_a_bare_life_is_told_with_they_and_without_named_actions():
    for life in islice(muster.rolls("any", seed=2, details=False), 500):
        check(life)
        assert "Operation" not in muster.biography(life)


def test_every_claim_is_in_the_log_through_a_campaign():
    chance = Random(3)
    changes = [{"killed": True}, {"wounded": True}, {"promote": True}, {"demote": True}, {"missing": True}]
    changes += [{"commission": True}, {"discharge": True}, {"transfer": "guards"}, {"player": True}]
    changes += [{"gain": [gain]} for gain in ("VSM+1", "DSM-1", "wounds-1", "Recon+3", "cash+500")]
    unit, made = muster.unit("platoon", seed=3), 0
    for year in range(8):
        unit = muster.advance(unit, seed=year)
        for change in changes:
            try:
                unit = muster.edit(unit, chance.choice(unit.members).id, why="held the bridge", **change)
                made += 1
            except muster.MusterError:
                continue
        for life in unit.everyone():
            check(life)
    assert made > 70


def test_a_check_fails_on_a_biography_of_another_life(monkeypatch):
    one, other = muster.roll("wounded, terms 2", seed=1), muster.roll("terms 2, wounds 0", seed=1)
    text = muster.biography(one).replace(one.name, other.name)
    monkeypatch.setattr(muster, "biography", lambda life: text)
    with pytest.raises(AssertionError):
        check(other)


def test_the_most_remarkable_thing_is_always_told():
    for seed in range(5):
        assert "Concordiat Star" in muster.biography(muster.roll("CS", seed=seed))
        assert "the guards" in muster.biography(muster.roll("Guards", seed=seed)).lower()


def test_it_reads_facts_and_not_wording():
    life = muster.roll("terms 5+, wounded", seed=4)
    reworded = life.replace(log=[event.replace(label="x", outcome="y") for event in life.log])
    assert muster.biography(reworded) == muster.biography(life)


def test_no_sentence_is_common():
    told = Counter()
    for life in islice(muster.rolls("veteran", seed=5), 500):
        told.update(
            sentences(muster.biography(life).replace(life.name, "X").replace(life.name.split()[-1], "X"))
        )
    assert told.most_common(1)[0][1] < 15


def test_other_pronouns_are_used_in_each_form():
    text = " ".join(map(muster.biography, islice(muster.rolls(seed=1, pronouns="xe/xem/xyr"), 40)))
    assert all(f" {form} " in text for form in ("xe", "xem", "xyr"))
    assert not re.search(r"\b(he|she|him|his|her|their|xe were)\b", text)


@pytest.mark.parametrize("name", ["{who} {0}", "ada", "Ada de la Cruz", "%s"])
def test_any_name_is_told_as_typed(name):
    assert name in muster.biography(muster.roll(seed=1, name=name))


def test_a_life_in_progress_can_be_told_at_every_point():
    life = muster.roll("terms 2", seed=6)
    for dice in range(0, len(life.dice), 3):
        for choices in range(len(life.choices) + 1):
            try:
                part = muster.replay(life.dice[:dice], life.choices[:choices])
            except muster.MusterError:
                continue
            assert 3 <= len(sentences(muster.biography(part))) <= 5


def test_a_marine_is_told_from_the_attributes():
    for marine in islice(marines(seed=1), 400):
        text, build = muster.biography(marine), marine.attributes["build"]
        assert marine.rank in text and len(sentences(text)) == 3
        check_grammar(text, marine)
        assert all(
            int(metres) == marine.attributes["strength"] * 2 for metres in re.findall(r"(\d+) metres", text)
        )
        weights = {max(40, build * 5 + 15), (marine.attributes["strength"] + build) * 2}
        assert set(map(int, re.findall(r"(\d+) kilos", text))) <= weights


def test_a_dead_marine_is_spoken_of_in_the_past():
    text = muster.biography(muster.edit(muster.edit(muster.marine(seed=1), wounded=True), killed=True))
    assert "wounded once" in text and "killed" in text and " is " not in text


def test_a_unit_has_no_biography():
    with pytest.raises(muster.MusterError, match="one soldier or Marine"):
        muster.biography(muster.unit("team", seed=1))


def test_a_life_with_no_log_is_told_from_its_character_alone():
    for life in islice(muster.rolls("any", seed=7, details=False), 200):
        text = muster.biography(life.replace(log=[]))
        assert 3 <= len(sentences(text)) <= 5
        assert (life.character.rank or "never served") in text
        assert not re.search("promot|duty|recruiting|college|reenlist", text, re.I), text
