import csv
import io
from itertools import islice
from pathlib import Path

import icepool
import pytest

import muster
from muster.engine import COMPILED
from muster.render.game_view import ending, verdict
from muster.render.odds_view import charts_of, differences
from muster.render.rule_tables import topics

LIVES = 50_000 if COMPILED else 5_000


def test_the_headline_shows_an_implied_veteran():
    report = muster.odds("INT 10+", lives=2000, seed=1)
    text = muster.export(report, "text")
    assert f"INT 10+: {report.want.hits / 2000:.1%} of recruits come home as veterans and meet it" in text
    assert f"{report.want.hits / report.status['veteran']:.1%} of the veterans" in text
    assert "whether or not they live" in muster.export(muster.odds("any, INT 10+", lives=100), "text")


def test_one_life_is_not_lives():
    text = muster.export(muster.odds("CS", lives=1, seed=1), "text")
    assert (text.startswith("1 life,"), "none in 1 life;" in text) == (True, True)


def test_a_draft_lets_more_in_but_kills_no_more_of_those_who_serve():
    report = muster.odds(lives=LIVES, seed=1, vs=muster.load_rules(failed_enlistment="draft"))
    labels = [each.label for each in differences(report)]
    assert "dead" in report.beyond_noise["status"]
    assert labels[0] == "Got into the army"
    assert not [label for label in labels if label.startswith("Killed")]
    first_lines = " ".join(muster.export(report, "text").splitlines()[:2])
    assert (
        'the built-in rules; B is the built-in rules with options.failed_enlistment = "draft"' in first_lines
    )


def test_a_changed_characteristic_leads_the_comparison(house):
    rules = muster.load_rules(ageing=False, failed_enlistment="draft")
    other = house('[characteristics]\nDEX = "2D"').with_options(ageing=False, failed_enlistment="draft")
    assert differences(muster.odds(lives=LIVES, seed=1, rules=rules, vs=other))[0].label == "Average DEX"


def test_the_same_rules_have_no_differences():
    report = muster.odds(lives=1000, seed=1, vs=muster.load_rules())
    assert "No difference is beyond noise" in muster.export(report, "text")


def test_characteristics_against_icepool():
    # Stopped on joining, before anything can change them.
    report = muster.odds(
        "serving, years = 0", lives=LIVES, seed=1, choose={"path": "enlist"},
        rules=muster.load_rules(failed_enlistment="draft"),
    )  # fmt: skip
    strength = (2 @ icepool.d6 - 3).map(lambda level: max(level, 1))
    assert report.averages["str"] == pytest.approx(float(strength.mean()), abs=4 * strength.sd() / LIVES**0.5)
    assert report.spreads["str"] == pytest.approx(strength.sd(), rel=0.05)
    assert list(report.characteristics["str"]) == [str(level) for level in range(1, 10)]


def test_among_counts_the_same_lives_as_rolling_them():
    people = [life.character for life in islice(muster.rolls("any", seed=3), 2000)]
    officers = [each for each in people if each.status == "veteran" and each.grade.startswith("O")]
    report = muster.odds("Leader-2", among="officer", lives=2000, seed=3)
    assert (report.simulated, report.lives, report.officers) == (2000, len(officers), len(officers))
    assert report.among.chance == len(officers) / 2000
    assert report.want.chance == sum(each.skills.get("Leader", 0) >= 2 for each in officers) / len(officers)
    assert report.averages["skill_levels"] == sum(sum(each.skills.values()) for each in officers) / len(
        officers
    )


def test_among_serving_soldiers_a_want_does_not_mean_a_veteran():
    report = muster.odds("officer", among="serving, years = 4", lives=500, seed=1)
    assert report.lives == report.status["serving"] > report.want.hits == report.officers > 0


@pytest.mark.parametrize("format", ["text", "csv", "json"])
def test_among_nobody(run, format):
    out = run("odds", "CS", "--among", "O10+", "-n", 20, "--seed", 1, "--by", "path", "-f", format).out
    assert "O10+" in out
    assert format != "text" or "nobody to count" in out


def test_rows_that_only_the_other_rules_reach_take_their_place(house):
    other = house('[ranks.line]\nE2 = { title = "<Zed>" }')
    report = muster.odds(
        lives=3000, seed=1, rules=house('[ranks.line]\nE2 = "Yeoman"').with_options(max_terms=1), vs=other
    )
    ranks = next(chart for chart in charts_of(report) if chart.key == "ranks")
    labels = [bar.label for bar in ranks.bars]
    grades = [(label[0], int(label.split()[0][1:])) for label in labels]
    assert (grades, len(grades) > len(report.ranks)) == (sorted(grades), True)
    assert labels[1] == "E2 Yeoman / E2 <Zed>"
    assert "<Zed>" not in report._repr_html_()
    assert "&lt;Zed&gt;" in report._repr_html_()


def test_the_csv_has_the_overview_the_seed_and_the_options():
    report = muster.odds(lives=1000, seed="s", upp="777777", rules=muster.load_rules(tech_level=9))
    text = muster.export(report, "csv").lstrip("\ufeff")
    rows = {(row["chart"], row["row"]): row for row in csv.DictReader(io.StringIO(text))}
    killed, cash = rows["overview", "killed"], rows["averages", "cash"]
    assert (int(killed["count"]), int(killed["of"])) == (report.status["dead"], report.served)
    assert float(cash["low"]) < float(cash["share"]) == pytest.approx(report.averages["cash"])
    assert (cash["seed"], "tech_level=9" in cash["options"], "UPP 777777" in cash["policy"]) == (
        "s",
        True,
        True,
    )


@pytest.mark.parametrize(
    ("want", "counted", "set_aside"),
    [
        ("a woman", "veteran", ["the pronouns she/her"]),
        ("Shotgun-2", "Gun Combat-2", ["the specialty Shotgun"]),
        ('Medical, named "Ada Vance"', "Medical", ["the name Ada Vance"]),
        ("3 people, Medical", "Medical", ["the number of people (3)"]),
        ("777777 Age 30 Gambling-1", "UPP 777777, age 30", ["Gambling-1"]),
        ("a medic", "Medical", []),
    ],
)
def test_a_label_names_only_what_was_counted(want, counted, set_aside):
    report, plain = (muster.odds(each, lives=500, seed=1) for each in (want, counted))
    assert (report.want.text, report.want.set_aside) == (counted, set_aside)
    assert report.want.hits == plain.want.hits
    among = muster.odds(among=want, lives=500, seed=1)
    assert (among.among.text, among.among.set_aside) == (counted, set_aside)
    for each in (report, among):
        for text in (muster.export(each, "text"), each._repr_html_()):
            assert all(f"is counted, and not {part}." in " ".join(text.split()) for part in set_aside)
            assert ("is counted" in text) == bool(set_aside)
        lines = csv.DictReader(io.StringIO(muster.export(each, "csv")))
        assert {line["set_aside"] for line in lines} == {" | ".join(set_aside)}


def test_a_plan_and_advice_say_what_they_set_aside(run):
    sentence = 'Only "Gun Combat-2" is counted, and not the specialty Shotgun.'
    printed = " ".join(run("plan", "Shotgun-2", "-n", 200).out.split())
    assert printed.startswith("The best way found to Gun Combat-2 -")
    assert sentence in printed
    game = muster.play(seed=7, upp="999999", goal="Shotgun-2")
    assert verdict(game.advice()).endswith(sentence)
    assert game.plan().chance.set_aside == ["the specialty Shotgun"]
    assert game.aiming_for("Gun Combat-2").plan().chance.set_aside == []


def test_a_goal_is_met_only_in_what_was_counted():
    game = muster.play(seed=7).autopilot().aiming_for("any, she/her")
    assert ending(game) == 'Goal met: any. Only "any" is counted, and not the pronouns she/her.'


def test_a_switched_option_is_named_and_is_no_house_rule():
    report = muster.odds(lives=10, rules=muster.load_rules(failed_enlistment="draft"))
    text = " ".join(muster.export(report, "text").split())
    assert 'These are the built-in rules with options.failed_enlistment = "draft"' in text
    assert "ouse rules" not in text
    line = next(csv.DictReader(io.StringIO(muster.export(report, "csv"))))
    assert ("failed_enlistment=draft" in line["options"], line["house_rules"]) == (True, "")


def test_a_sheet_has_no_topic_for_a_table_that_it_lacks():
    rangers = muster.load_rules(Path(__file__).parents[2] / "examples" / "rangers.toml")
    assert topics(muster.load_rules()).keys() - topics(rangers).keys() >= {"ageing", "social_status"}
