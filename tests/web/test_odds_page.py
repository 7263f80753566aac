"""The Odds page and its downloads say the same."""

from scripts import ROOT

import muster

AIMED = {"want": "pension", "aim": "true", "seed": 1, "lives": 500}


def test_the_text_download_has_the_plan(web):
    page, text = (web.get("/odds", query_string=AIMED | more) for more in ({}, {"format": "text"}))
    for step in muster.plan("pension", lives=1).steps:
        assert step in page.words
        assert step in " ".join(text.text.split())


def test_a_comparison_has_each_sides_plan(web):
    query = AIMED | {"vs": "built-in", "vs_toml": 'options.failed_enlistment = "draft"'}
    for more in ({}, {"format": "text"}):
        text = web.get("/odds", query_string=query | more).text
        assert ("A: The plan" in text, "B: The plan" in text) == (True, True)


def test_the_page_says_what_it_set_aside(web):
    words = web.get("/odds?want=Shotgun-2&among=a+woman&seed=1&lives=500").words
    assert 'Only "Gun Combat-2" is counted, and not the specialty Shotgun.' in words
    assert 'Only "veteran" is counted, and not the pronouns she/her.' in words


def test_a_switched_option_is_no_house_rule(web):
    assert "House rules are" not in web.get("/odds?seed=1&lives=10&failed_enlistment=draft").words


def test_a_branch_that_only_the_second_rules_have_gets_its_charts(web):
    query = {"seed": 1, "lives": 2000, "by": "branch", "vs": "built-in"}
    query["vs_toml"] = (ROOT / "examples/drop-troops.toml").read_text(encoding="utf-8")
    charts = web.get("/odds", query_string=query).words.partition("Drop Troops: the charts")[2]
    assert "under B" in charts
