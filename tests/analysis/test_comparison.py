"""A comparison counts the same thing on both sides."""

import csv
import io

import pytest
from scripts import ROOT

import muster

BOOK_4, DROP_TROOPS = (muster.load_rules(ROOT / f"examples/{name}.toml") for name in ("book4", "drop-troops"))
RENAMED = """
[branches.cavalry]
name = "Armour"
[assignments.raid]
name = "Foray"
[ranks.line]
E1 = "Sprog"
O1 = "Cornet"
"""


def odds(want=None, **more):
    return muster.odds(want, lives=2000, seed=1, **more)


@pytest.mark.parametrize("field", ["want", "among"])
@pytest.mark.parametrize(
    ("want", "message"),
    [
        ("Sergeant", 'A reads "Sergeant" as "E6".* B reads it as "E5".*grade'),
        ("Sergeant+", 'as "E6-.* as "E5-'),
        ("Gunnery Sergeant", 'A reads .*skill.* B reads it as "E6"'),
    ],
)
def test_a_want_that_the_sides_read_differently_is_refused(want, message, field):
    with pytest.raises(muster.MusterError, match=message) as caught:
        odds(**{field: want}, vs=BOOK_4)
    assert caught.value.field == field


@pytest.mark.parametrize(
    ("want", "rules"),
    [
        ("NCO", '[ranks]\nnco = "E5"'),
        ("medic", '[roles]\nmedic = "Medical-3"'),
        ("Sergeant, Diving", '[skills]\nDiving = "Under water."\n[ranks.line]\nE5 = "Sergeant"\nE6 = "Top"'),
    ],
)
def test_so_is_any_other_word_whose_meaning_has_moved(house, want, rules):
    with pytest.raises(muster.MusterError, match=r"A reads .* but B reads it as"):
        odds(want, vs=house(rules))


@pytest.mark.parametrize(
    "want", ["E5", "officer", "Guards", "not Cavalry", "served Grenadiers", "medic", "Blade"]
)
@pytest.mark.parametrize("rules", [BOOK_4, DROP_TROOPS])
def test_a_want_that_means_the_same_counts_what_each_side_would_alone(want, rules):
    report = odds(want, vs=rules)
    assert (report.want, report.vs.want) == (odds(want).want, odds(want, rules=rules).want)


@pytest.mark.parametrize(
    ("want", "without"),
    [
        ("Drop Capsule", None),
        ("Drop Troops, E3+", None),
        ("served Drop Troops", None),
        ("Drop Capsule or Medical", "Medical"),
        ("no Drop Capsule, officer", "officer"),
        ("not Drop Troops", "veteran"),
    ],
)
def test_the_side_that_lacks_a_thing_has_nobody_with_it(want, without):
    expected = odds(without).want.hits if without else 0, odds(want, rules=DROP_TROOPS).want.hits
    report, reverse = odds(want, vs=DROP_TROOPS), odds(want, rules=DROP_TROOPS, vs=muster.load_rules())
    assert (report.want.hits, report.vs.want.hits) == (reverse.vs.want.hits, reverse.want.hits) == expected
    assert expected[1] > 0


def test_among_a_new_branch_at_the_command_line(run):
    out = run("odds", "--among", "Drop Troops", "-n", 2000, "--vs", ROOT / "examples/drop-troops.toml").out
    assert 'A: These rules have no word for "Drop Troops"' in out
    assert "A: Among Drop Troops: 0 of them" in out
    assert ("nothing to compare" in out, "under B)" in out, "B-A" in out) == (True, True, False)


@pytest.mark.parametrize(
    ("want", "same"), [("leechwife", "Medical-2"), ("Armour", "Cavalry"), ("Sprog", "E1")]
)
def test_a_new_word_for_an_old_thing_counts_that_thing(house, want, same):
    report = odds(f"any, {want}", vs=house(RENAMED + '[roles]\nleechwife = "Medical-2"'))
    assert report.want.hits == report.vs.want.hits == odds(f"any, {same}").want.hits > 0


def test_a_serving_among_applies_to_a_word_that_one_side_lacks():
    report = odds("Drop Capsule", among="serving, years = 4", vs=DROP_TROOPS)
    assert 0 == report.want.hits < report.vs.want.hits
    assert report.lives > 0


def test_an_error_on_one_side_names_the_side():
    with pytest.raises(muster.MusterError, match=r"Under A's rules: .*drop_troops"):
        odds(choose={"branch": "drop_troops"}, vs=DROP_TROOPS)


SWAPPED = (
    '[ranks.line]\nE1 = "Sprog"\n[assignments.raid]\nname = "Garrison"\n[assignments.garrison]\nname = "Raid"'
)


@pytest.mark.parametrize("rules", [RENAMED, SWAPPED])
@pytest.mark.parametrize("side", ["rules", "vs"])
def test_a_rename_is_no_difference(house, rules, side):
    report = odds(by="branch", **{"vs": muster.load_rules(), side: house(rules)})
    assert [part.beyond_noise for part in (report, *report.by.values())] == [{}] * (1 + len(report.by))
    lines = list(csv.DictReader(io.StringIO(muster.export(report, "csv"))))
    assert [line["count"] for line in lines] == [line["vs_count"] for line in lines]


def test_each_side_keeps_its_own_names_and_a_row_shows_both(house):
    report = odds(vs=house(RENAMED))
    assert report.vs.branches == odds(rules=house(RENAMED)).branches
    assert report.vs.branches["Armour"] == report.branches["Cavalry"]
    assert "Cavalry / Armour" in muster.export(report, "text")


HORSE = '[branches.horse]\nlike = "infantry"\nname = "Armour"'


def test_a_new_branch_that_takes_the_other_sides_name_has_a_row_of_its_own(house):
    report = odds(rules=house(RENAMED), vs=house(HORSE))
    assert report.share("branches", "Armour (B)").hits == 0
    assert report.vs.share("branches", "Armour (B)").hits == report.vs.branches["Armour"]
    assert report.vs.share("branches", "Armour").hits == report.vs.branches["Cavalry"]


def test_new_branches_of_one_name_are_one_branch_whatever_their_keys(house):
    report = odds("Armour", rules=house(HORSE), vs=house(HORSE.replace("horse", "tanks")))
    assert (report.want.hits, report.beyond_noise) == (report.vs.want.hits, {})


@pytest.mark.parametrize(
    ("side", "own", "other"), [("vs", "vs_count", "count"), ("rules", "count", "vs_count")]
)
def test_a_split_has_a_branch_that_only_one_side_has(side, own, other):
    report = odds("CS", by="branch", **{"vs": muster.load_rules(), side: DROP_TROOPS})
    lines = csv.DictReader(io.StringIO(muster.export(report, "csv").removeprefix("\ufeff")))
    served = {line["group"]: line for line in lines if line["row"] == "served"}
    assert (int(served["Drop Troops"][own]) > 0, served["Drop Troops"][other]) == (True, "0")
    whole = served.pop("all")
    for column in ("count", "of", "vs_count", "vs_of"):
        assert sum(int(line[column]) for line in served.values()) == int(whole[column])


def test_another_sheets_ribbons_have_its_titles_and_share_martels_rows():
    report = odds(vs=muster.load_rules("navy"))
    clasps = odds("combat ribbons", rules=muster.load_rules("navy")).want.hits
    assert report.vs.medals["Action Clasp"] == report.vs.share("medals", "combat ribbons").hits == clasps > 0
    assert report.label("medals", "command ribbons") == "command ribbons / Bridge Clasp"


def test_two_ribbons_of_one_title_keep_a_row_each(house):
    rules = house('base = "navy"\n[awards.command_ribbons]\ntitle = "Action Clasp"')
    assert {"combat ribbons", "command ribbons"} < odds(rules=rules).medals.keys()
