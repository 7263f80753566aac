"""What was saved in formats 2 and 3 opens whole, prints, verifies and goes on. Those files are never regenerated."""

import json

import jsonschema
import pytest
from scripts import DATA, ROOT, assert_holds, plain, records

import muster

FOLDER = DATA / "format-2"
THIRD = DATA / "format-3"
each_file = pytest.mark.parametrize(
    "path", sorted(DATA.glob("format-[23]/*.json*")), ids=lambda path: f"{path.parent.name}/{path.name}"
)


@each_file
def test_it_opens_whole_prints_and_verifies(path):
    opened = muster.load(path)
    assert_holds(json.loads(muster.export(opened, "json")), plain(path))
    for record in records(path):
        assert record.name in muster.export(record, "text", log=True)
        verdict = muster.verify(record)
        unchecked = [note for note in verdict.notes if "Not checked" in note]
        assert (verdict.difference, len(unchecked)) == (None, path.name == "for-players.json")


@each_file
def test_it_fits_the_schema(path):
    jsonschema.validate(plain(path), json.loads((ROOT / "docs/save.schema.json").read_text(encoding="utf-8")))


def test_the_campaign_goes_on_with_everyone_in_it():
    before = muster.load(FOLDER / "campaign.json")
    assert before.fallen() and any(member.player for member in before.members)
    after = muster.advance(before, seed=1)
    assert (after.years, after.diary[:-1]) == (before.years + 1, before.diary)
    assert {person.id for person in before.everyone()} <= {person.id for person in after.everyone()}
    assert muster.verify(after).difference is None


@pytest.mark.parametrize("folder", [FOLDER, THIRD], ids=lambda folder: folder.name)
def test_the_unfinished_life_resumes(folder):
    waiting = muster.load(folder / "unfinished.json")
    life = muster.play(resume=waiting).autopilot().life
    assert (life.question, life.id, life.dice[: len(waiting.dice)]) == (None, waiting.id, waiting.dice)


def test_an_old_campaign_keeps_its_diary_reasons_and_fallen_and_goes_on_by_nights(tmp_path):
    old = muster.load(FOLDER / "nights.json")
    assert [(person.left.why, person.left.reason) for person in old.fallen()] == [
        ("killed", "Ambush at the ford"),
        ("missing", "Taken at the mill"),
    ]
    made = muster.diary(muster.campaign(old), night="The rescue")
    made = muster.edit(made, old.fallen()[1].id, returned=True, hurt="END=1")
    for number, reason in enumerate(["A mine", "Held the bridge", "Taken at the barn"], 1):
        made = muster.diary(made, reason, correct=number)
    muster.save(muster.advance(made), tmp_path / "c.json")
    text = (tmp_path / "c.json").read_text()
    assert "Saw the traitor" in text and "Held the bridge" in text
    assert [reason for reason in ("at the ford", "Held the ford", "at the mill") if reason in text] == []
    assert muster.verify(muster.load(tmp_path / "c.json")).difference is None


def test_an_owners_key_is_not_taken_for_one_of_a_later_format(tmp_path):
    path = tmp_path / "u.json"
    path.write_text(json.dumps(plain(FOLDER / "nights.json") | {"side": "Imperium", "purse": 9}))
    assert (muster.load(path).side, muster.load(path).purse) == ("", 0)
    with pytest.raises(muster.MusterError, match='has the key "side"'):
        muster.save(muster.load(path), path, replace=True)


def test_a_campaign_of_nights_keeps_its_sides_money_and_effects_and_goes_on():
    war = muster.load(THIRD / "campaign.json")
    # It was given Cr5,000, and paid two people Cr500 each.
    assert (war.purse, war.night, war.sides()) == (4000, 2, ["", "Rebels", "Court"])
    ada = muster.profile(war.find("Ada Quill"))
    assert (ada.cash, ada.skills["Pilot"], ada.kit["Medkit"]) == (500, 1, 1)
    assert ada.hurts["END"].most - ada.hurts["END"].left == 2
    assert (war.find("Jo Vance").fate, war.find("Sam Okafor").ruleset) == ("away", "navy")
    after = muster.advance(muster.edit(war, "Jo Vance", returned=True))
    assert {person.id for person in war.everyone()} <= {person.id for person in after.everyone()}
    assert muster.verify(after).difference is None


def test_its_secrets_are_still_secret():
    war = muster.load(THIRD / "campaign.json")
    whole, handout = muster.export(war, "json"), muster.export(war, "json", secrets=False)
    for secret in ("pays both sides", "Owes the governor", "Hill Band"):
        assert secret in whole and secret not in handout
