import csv
import io
from itertools import islice

import pytest

import muster

LIFE = muster.roll("terms 5, wounds, SOC 11+", seed=1)


def rows_of(saved):
    return list(csv.DictReader(io.StringIO(muster.export(saved, "csv").removeprefix("\ufeff"))))


def test_csv_opens_right_in_a_spreadsheet():
    lives = [
        muster.roll("civilian", upp="7777E7", seed=1, name=name) for name in ("Zoë", "=1+1", "-2", "@a", "+b")
    ]
    text = muster.export(lives, "csv")
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert text.startswith("\ufeff")
    assert [row["name"] for row in rows] == ["Zoë", "'=1+1", "'-2", "'@a", "'+b"]
    assert (rows[0]["STR"], rows[0]["SOC"], "7777E7" in text) == ("7", "7", False)


def test_a_wide_space_does_not_hide_a_formula():
    assert "'\u3000=1+1" in muster.export(LIFE.replace(name="\u3000=1+1"), "csv")


def test_text_with_a_semicolon_or_a_quote_is_quoted():
    character = LIFE.character.replace(schools={"Academy": 1}, honors="Magna Cum Laude")
    text = muster.export(LIFE.replace(name='x;=1+1 "y"', character=character), "csv")
    assert '\n"x;=1+1 ""y""",' in text
    assert ',"Academy; Magna Cum Laude",' in text


def test_each_cell_is_under_its_own_name():
    lives = list(islice(muster.rolls("any", seed=1), 300))
    for life, row in zip(lives, rows_of(lives), strict=True):
        character = life.character.to_dict()
        expected = {
            key: character[key]
            for key in ("rank", "grade", "status", "age", "terms", "years", "cash", "pension")
        }
        expected |= character["awards"] | character["estate"] | {"name": life.name, "origin": "rolled"}
        digits = [int(digit, 16) for digit in character["upp"]]
        expected |= dict(zip(["STR", "DEX", "END", "INT", "EDU", "SOC"], digits, strict=True))
        expected["skills"] = ", ".join(f"{name}-{level}" for name, level in character["skills"].items())
        assert {key: row[key] for key in expected} == {
            key: "" if value is None else str(value) for key, value in expected.items()
        }
        assert None not in row and None not in row.values()


def test_a_row_makes_no_details_id_or_log():
    life = muster.roll(seed=1)
    rows_of(life)
    assert callable(life._details) and callable(life._id) and callable(life._log)


def test_a_member_has_a_post_and_a_standing():
    team = muster.edit(muster.unit("team", seed=1), "gunner", player=True)
    assert [(row["post"], row["reports_to"], row["standing"]) for row in rows_of(team)[:2]] == [
        ("leader", "", ""),
        ("gunner", "leader", "player"),
    ]


def test_different_columns_cannot_share_a_file():
    with pytest.raises(muster.MusterError, match="cannot mix"):
        muster.export([LIFE, muster.marine(seed=1)], "csv")


def test_people_of_two_sheets_share_a_file(run, tmp_path):
    sailor = muster.roll("Anchor = 1", seed=1, rules=muster.load_rules("navy"))
    soldier = muster.roll("VSM = 1", seed=1)
    muster.save(sailor, tmp_path / "a.json")
    muster.save(soldier, tmp_path / "b.json")
    run("campaign", "a.json", "b.json", "-o", "c.json")
    for files in (["a.json", "b.json"], ["c.json"]):
        rows = csv.DictReader(run("show", *files, "-f", "csv").out.splitlines())
        assert [(row["Anchor"], row["VSM"]) for row in rows] == [("1", ""), ("", "1")]
    assert [(row["post"], row["Anchor"]) for row in rows_of([sailor, muster.unit("team", seed=1)])[:2]] == [
        ("", "1"),
        ("leader", ""),
    ]
    with pytest.raises(muster.MusterError, match="no columns for"):
        muster.export(iter([sailor, soldier]), "csv")


def test_a_hurt_keeps_the_capitals_of_its_characteristic():
    team = muster.edit(muster.unit("team", seed=1), "gunner", hurt="END=99")
    assert '"down: END 0/' in muster.export(team, "csv")
