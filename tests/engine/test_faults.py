"""Faults that other generators have shipped."""

from itertools import islice

import pytest
from scripts import RAID, lived, officer

import muster

LONG = {"Reenlistment": [12] * 4}


def test_no_mustering_out_roll_too_many():
    assert len(lived(terms=3).throws("Benefit")) == 3
    assert len(officer(terms=2).throws("Benefit")) == 3
    cut_short = lived(
        {"Unit assignment": [7] * 3 + [RAID], "Survival": [2]},
        terms=2,
        rules=muster.load_rules(failed_survival="discharge"),
    )
    assert len(cut_short.throws("Benefit")) == 1


def test_cash_is_rolled_three_times_at_most():
    life = lived(terms=5, muster=["cash"] * 3)
    assert (len(life.offered("muster")), len(life.throws("Benefit"))) == (3, 2)


def test_cash_and_benefit_dms_stay_apart():
    throws = {"General assignment": [6], "Special assignment": [6], "Learn Broker": [6]}
    assert officer(throws, upp="777757", muster=["cash", "benefit"]).dms("Benefit") == [0]
    life = lived(LONG, muster="cash")
    assert (life.dms("Cash"), life.dms("Benefit")) == ([0], [1] * 4)


def test_two_qualifying_skills_give_one_dm():
    throws = {"Infantry MOS": [1, 2, 2], "Unit assignment": [RAID] * 3, "Skills": [12, 12]}
    life = lived(throws, skill_table=["mos", "mos"])
    assert (life.skills, life.dms("Survival")) == ({"Gun Combat": 2, "Heavy Weapons": 2}, [1, 1, 1])


def test_a_modified_roll_past_a_tables_end():
    throws = {"Academy admission": [12], "Academy year": [12] * 4, "Academy honors": [12]}
    assert lived(throws, path="academy", years=0).honors == "Valedictorian"
    throws = {"Academy admission": [12], "Academy year": [3] * 4, "Academy honors": [2]}
    assert lived(throws, path="academy").status == "civilian"


def test_two_spellings_make_one_skill(house):
    rules = house('[branches.infantry.mos]\n2 = "GUN CMBT"\n3 = "Liason"')
    assert lived(rules=rules).skills == {"Gun Combat": 2}
    assert (
        lived(
            {"Infantry MOS": [2], "General assignment": [6], "Special assignment": [5]}, rules=rules
        ).skills["Liaison"]
        == 2
    )


def test_every_skill_and_title_on_the_sheet_can_come_up():
    rules = muster.load_rules()
    for skill in rules.skills:
        assert skill in muster.roll(skill, seed=1).character.skills
    for title in set(rules.words.titles.values()):
        assert muster.roll(title, seed=1).character.rank == title


def test_every_row_of_a_modified_column_can_be_reached():
    seen = {}
    lives = [
        *islice(muster.rolls("any", seed=1), 1500),
        *islice(muster.rolls("officer, terms 6+", seed=1), 100),
    ]
    for event in (event for life in lives for event in life.log if event.dice):
        seen.setdefault(event.label, set()).add(sum(event.dice) + sum(amount for _, amount in event.dms))
    assert seen["General assignment"] == set(range(8))
    assert seen["Special assignment"] == seen["Benefit"] == set(range(1, 8))
    assert seen["NCO Skills"] >= set(range(1, 11))
    assert seen["Infantry MOS"] == set(range(2, 8))


@pytest.mark.parametrize(
    ("option", "script", "fact", "usual", "changed"),
    [
        (
            {"tech_level": 11},
            {"throws": {"Infantry MOS": [6]}},
            lambda life: "Zero-G" in life.skills,
            True,
            False,
        ),
        (
            {"failed_survival": "discharge"},
            {"throws": {"Unit assignment": [RAID], "Survival": [2]}},
            lambda life: (life.status, life.awards.wounds, life.terms),
            ("dead", 0, 0),
            ("veteran", 1, 0),
        ),
        (
            {"failed_enlistment": "draft"},
            {"throws": {"Enlistment": [2]}},
            lambda life: life.status,
            "civilian",
            "veteran",
        ),
        ({"basic_training": False}, {}, lambda life: len(life.throws("Unit assignment")), 3, 4),
        (
            {"cross_training": "mos"},
            {"throws": {"General assignment": [6], "Special assignment": [1]}},
            lambda life: "FA Gunnery" in life.skills,
            False,
            True,
        ),
        (
            {"transfer_offers": "career"},
            {"throws": {"General assignment": [6], "Special assignment": [3]}, "terms": 3},
            lambda life: len(life.offered("transfer")),
            1,
            2,
        ),
        ({"ageing": False}, {"terms": 4}, lambda life: len(life.throws("Ageing STR")), 1, 0),
        ({"pension": False}, {"terms": 6}, lambda life: life.pension, 6000, 0),
        ({"max_terms": 2}, {"terms": 9}, lambda life: life.terms, 7, 2),
    ],
)
def test_no_option_does_nothing(option, script, fact, usual, changed):
    assert fact(lived(**script)) == usual
    assert fact(lived(**script, rules=muster.load_rules(**option))) == changed


@pytest.mark.parametrize(
    ("total", "medal"), [(5, None), (6, "DSM"), (8, "DSM"), (9, "VSM"), (11, "VSM"), (12, "CS")]
)
def test_medal_margins(total, medal):
    awards = lived({"Unit assignment": [RAID], "Decoration": [total]}).awards
    assert [name for name in ("DSM", "VSM", "CS") if getattr(awards, name)] == ([medal] if medal else [])


def test_wound_badges_end_in_palms():
    life = lived({"Infantry MOS": [2], "Unit assignment": [RAID] * 6, "Survival": [7] * 6}, terms=2)
    badges = [event.outcome.split(": ")[1].replace(" Wound Badge", "") for event in life.throws("Survival")]
    assert badges == ["Bronze", "Silver", "Gold", "Platinum", "Platinum with 1 palm", "Platinum with 2 palms"]
