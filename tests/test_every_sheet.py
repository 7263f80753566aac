"""What holds for any sheet, tried on each that is shipped. What to expect is read from the sheet's own tables."""

import json
import re
from itertools import islice

import pytest
from reading import read_back, shows

import muster
from muster.rules.built_in import exported_text

UNITS = {"martel": "platoon", "navy": "corvette"}
# What a reader of one sheet must never meet: the other's names, and the words of its trade.
FOREIGN = {
    "martel": "Ordnance|Engine Room|Boarders|Lodestar|Quarterdeck|Petty Officer|Fleet Action|Action Clasp",
    "navy": (
        "Martel|Concordiat|Infantry|Cavalry|Artillery|Grenadier|DSM|VSM|OCS|ROTC|Garrison|Cross Training|"
        "Commando|Wound Badge|Service Ribbon|army|soldier|troop|trooper|sergeant|platoon|regiment|mortar"
    ),
}


@pytest.fixture(scope="module", params=list(UNITS))
def rules(request):
    return muster.load_rules(request.param)


def key(rules):
    return rules.document["sheet"]["key"]


def lives(rules, want, count, **more):
    return list(islice(muster.rolls(want, seed=1, rules=rules, **more), count))


def names(rules, table):
    return [entry["name"] for entry in rules.document[table].values()]


def medals(rules):
    return [medal for medal, entry in rules.document["awards"].items() if "margin" in entry]


def test_every_skill_medal_branch_and_special_assignment_comes_up(rules):
    characters = [life.character for life in lives(rules, "any", 4000, details=False, log=False)]
    assert {skill for each in characters for skill in each.skills} == set(rules.document["skills"])
    assert {each.branch for each in characters} - {None, ""} == set(rules.document["branches"])
    assert all(any(each.awards[medal] for each in characters) for medal in medals(rules))
    attended = {school for each in characters for school in each.schools}
    for special in rules.document["specials"].values():
        assert set(special.get("posts") or [special["name"]]) <= attended


def test_every_enlisted_grade_and_the_first_six_officers_can_be_asked_for(rules):
    first_ladder = next(ladder for ladder in rules.document["ranks"].values() if isinstance(ladder, dict))
    for grade, rank in first_ladder.items():
        if grade[0] == "E" or int(grade[1:]) <= 6:
            character = muster.roll(f"any, {rank['title']}", seed=1, rules=rules, details=False).character
            assert (character.grade, character.rank) == (grade, rank["title"])


def test_its_examples_can_be_rolled(rules):
    sheet = rules.document["sheet"]
    for want in [*sheet["wants"], *sheet["goals"]]:
        assert muster.verify(*lives(rules, want, 1)).difference is None, want


def test_a_stat_line_can_be_pasted_back(rules):
    for life in lives(rules, "terms 1", 4):
        again = muster.roll(muster.export(life, "line").strip(), seed=2, rules=rules)
        assert (again.name, again.character.upp, again.character.rank) == (
            life.name,
            life.character.upp,
            life.character.rank,
        )


def test_a_save_opens_and_verifies_by_itself(rules, tmp_path):
    people = lives(rules, "any", 20)
    muster.save(people, tmp_path / "people.jsonl")
    opened = muster.load(tmp_path / "people.jsonl")
    assert opened == people
    assert {(life.ruleset, muster.verify(life).difference) for life in opened} == {(key(rules), None)}


@pytest.mark.parametrize("format", ["text", "markdown", "html", "pdf"])
def test_a_record_shows_the_sheets_own_names(rules, format):
    medal = medals(rules)[-1]
    life = muster.roll(f"officer, {medal}, wounds = 1", seed=1, rules=rules)
    awards = rules.document["awards"]
    expected = [
        life.character.rank,
        rules.document["branches"][life.character.branch]["name"],
        awards[medal]["title"],
        awards["combat_ribbons"]["title"],
        rules.tables.service.wound_badges[0],
        *life.character.skills,
    ]
    assert shows(life, format, *expected) == expected


def test_a_career_can_be_played_to_its_end(rules):
    for seed in range(5):
        game = muster.play(seed=seed, rules=rules)
        while game.question:
            game = game.answer(game.options()[seed % len(game.options())].option)
        assert muster.verify(game.life).difference is None


def test_a_plan_for_the_last_elite_branch_beats_the_autopilot(rules):
    plan = muster.plan(names(rules, "branches")[-1], seed=1, lives=4000, rules=rules)
    assert plan.chance.low > plan.plain.high


def test_a_unit_lives_through_every_assignment(rules):
    unit = muster.unit(UNITS[key(rules)], seed=1, rules=rules)
    posts = len(unit.members)
    assert sum(row.chance for row in muster.forecast(unit).rows) == pytest.approx(1)
    for assignment in names(rules, "assignments"):
        unit = muster.advance(unit, assignment=assignment)
        assert len(unit.members) + len(unit.vacancies) == posts
    assert muster.verify(unit).difference is None


def test_a_referee_can_give_every_medal_and_branch(rules):
    life = muster.roll("serving, E1", seed=1, rules=rules)
    for medal in medals(rules):
        assert muster.edit(life, gain=medal).character.awards[medal] == life.character.awards[medal] + 1
    for branch in rules.document["branches"].keys() - {life.character.branch}:
        moved = muster.edit(life, transfer=branch)
        assert (moved.character.branch, muster.verify(moved).difference) == (branch, None)


def test_no_word_of_another_sheet_appears(rules):
    unit = muster.advance(muster.unit(UNITS[key(rules)], seed=1, rules=rules), years=8)
    texts = [
        *(muster.export(life, log=True) for life in lives(rules, "any", 300)),
        muster.export(unit, sheets=True),
        *(read_back(unit, format) for format in ("markdown", "html", "pdf")),
        muster.export(muster.odds(lives=2000, seed=1, by="path", rules=rules)),
    ]
    foreign = re.compile(rf"\b({FOREIGN[key(rules)]})s?\b", re.IGNORECASE)
    assert not {line.strip() for text in texts for line in text.splitlines() if foreign.search(line)}


def test_a_save_of_a_whole_sheet_goes_on_alike_once_a_tool_has_sorted_its_keys(tmp_path):
    sheet = tmp_path / "own.toml"
    sheet.write_text(exported_text("navy"), encoding="utf-8")
    unit = muster.unit("cutter", seed=1, rules=muster.load_rules(sheet))
    (tmp_path / "u.json").write_text(json.dumps(unit.to_dict(), sort_keys=True))
    opened = muster.load(tmp_path / "u.json")
    assert muster.verify(opened).difference is None
    later, expected = muster.advance(opened, 3), muster.advance(unit, 3)
    for member in unit.members:
        assert later.find(member.id).character == expected.find(member.id).character
