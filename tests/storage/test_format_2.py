"""What was saved in format 2 opens whole, prints, verifies and goes on. Those files are never regenerated."""

import json

import jsonschema
import pytest
from scripts import DATA, ROOT, assert_holds, plain, records

import muster

FOLDER = DATA / "format-2"
each_file = pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json*")), ids=lambda path: path.name)


@each_file
def test_it_opens_whole_prints_and_verifies(path):
    opened = muster.load(path)
    assert_holds(json.loads(muster.export(opened, "json")), plain(path))
    for record in records(path):
        assert record.name in muster.export(record, "text", log=True)
        verdict = muster.verify(record)
        assert (verdict.difference, [note for note in verdict.notes if "Not checked" in note]) == (None, [])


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


def test_the_unfinished_life_resumes():
    waiting = muster.load(FOLDER / "unfinished.json")
    life = muster.play(resume=waiting).autopilot().life
    assert (life.question, life.id, life.dice[: len(waiting.dice)]) == (None, waiting.id, waiting.dice)
