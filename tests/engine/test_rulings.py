"""One test for each ruling in rules/rulings.toml."""

import pytest
from scripts import OFFICER, RAID, TRAINING, guard, lived, officer

import muster

GRADUATE = {"College admission": [12], "College success": [12]}


def decorated_officer(attache_rolls, **more):
    """A VSM in year 2 opens row 7, and each year after is as an aide or attache."""
    count = len(attache_rolls)
    throws = {"Unit assignment": [RAID], "Decoration": [9], "General assignment": [1] + [6] * count}
    throws |= {"Special assignment": [6] * count, "Aide/Attache": attache_rolls}
    return officer(throws | more.pop("throws", {}), **more)


def test_a_total_past_the_end_reads_the_nearest_row():
    throws = {
        "General assignment": [6] * 3,
        "Special assignment": [6] * 3,
        "Learn Broker": [6] * 3,
        "Cash": [6],
    }
    life = officer(throws, muster="cash", upp="777757")
    assert (life.skills["Broker"], life.cash) == (3, 100_000)
    life = officer(
        {key: totals + totals[:1] * (key != "Cash") for key, totals in throws.items()},
        terms=2,
        muster="cash",
        upp="777757",
    )
    assert (life.dms("Cash"), life.cash) == ([4], 100_000)


def test_mos_2_counts_a_skill_however_gained():
    throws = {
        "Infantry MOS": [2],
        "General assignment": [1, 6, 1],
        "Special assignment": [3],
        "Learn Gun Combat": [5],
    }
    assert lived(throws | {"Unit assignment": [RAID, RAID]}).dms("Survival") == [0, 1]


def test_the_tech_level_is_12_so_row_7_comes_up():
    assert lived({"Infantry MOS": [6]}).skills["Zero-G"] == 1


def test_whoever_is_admitted_to_one_school_cannot_try_the_other():
    assert len(lived({"College admission": [12]}, path="college").offered("path")) == 1
    assert lived(path=["college", "academy"]).offered("path") == [
        ["college", "academy", "enlist"],
        ["academy", "enlist"],
    ]


def test_a_graduate_gains_one_level_of_each_class():
    life = lived(GRADUATE, path="college", years=0)
    assert (life.age, life.skills) == (22, {"Admin": 1, "Liaison": 1, "Tactics": 1, "Leader": 1})


@pytest.mark.parametrize(("die", "edu"), [(1, "7"), (3, "7"), (6, "A")])
def test_an_edu_bonus_is_never_a_loss(die, edu):
    assert lived(GRADUATE | {"EDU bonus": [die]}, path="college", years=0).upp[4] == edu


def test_an_ejected_cadet_keeps_skills_and_serves_a_short_first_term():
    life = lived({"Academy admission": [12], "Academy year": [9, 2]}, path="academy")
    assert (life.skills["Admin"], life.grade, life.age, life.years, life.terms) == (2, "E1", 22, 2, 1)


def test_a_cheat_loses_the_skills_and_is_never_drafted():
    throws = {"Academy admission": [12], "Academy year": [9] * 4, "Academy honors": [2]}
    life = lived(throws, path="academy", upp="777779", rules=muster.load_rules(failed_enlistment="draft"))
    assert (life.status, life.skills, life.throws("EDU bonus"), life.estate.children) == (
        "civilian",
        {},
        [],
        1,
    )


def test_a_failed_enlistment_ends_as_a_civilian():
    life = lived({"Enlistment": [4]})
    assert (life.status, life.branch, life.grade, life.rank) == ("civilian", None, None, None)
    assert lived({"Enlistment": [5]}).status == "veteran"


def test_honors_count_for_the_first_branch_but_not_the_guards():
    throws = GRADUATE | {"College honors": [12], "Cavalry MOS": [1]}
    life = guard(throws, path="college", rotc="no", branch="cavalry", years=8)
    assert (
        life.dms("Cavalry selection"),
        [reason for reason, _ in life.throws("Guards selection")[0].dms],
    ) == ([1], [])


def test_selection_dms_stack():
    assert lived(branch="artillery", upp="777A77").dms("Artillery selection") == [3]


def test_an_aides_choice_carries_over_the_end_of_a_term():
    life = decorated_officer([1, 5], terms=2, assignment="staff_college")
    schools = [
        "intelligence_school",
        "command_college",
        "staff_college",
        "commando_school",
        "recruiting",
        "procurement",
    ]
    assert life.offered("assignment") == [["command", "staff", *schools]]
    assert [event.year for event in life.life.log if event.outcome == "Staff College"] == [5, 5]


@pytest.mark.parametrize(
    ("total", "wounds", "status"), [(7, 0, "veteran"), (6, 1, "veteran"), (5, 0, "dead")]
)
def test_a_wound_counts_the_dm(total, wounds, status):
    life = lived({"Infantry MOS": [1], "Unit assignment": [RAID], "Survival": [total]})
    assert (life.dms("Survival"), life.awards.wounds, life.status) == ([1], wounds, status)


def test_a_senior_nco_promoted_this_term_at_any_grade_makes_no_bracketed_throw():
    life = lived({"Promotion": [12] * 7, "Unit assignment": [7] * 6 + [7]}, terms=3, years=9)
    assert [event.year for event in life.throws("Promotion")] == [2, 3, 4, 5, 6, 7, 9]
    assert lived({"Promotion": [12] * 7, "Unit assignment": [7] * 6 + [RAID]}, terms=2).grade == "E8"


def test_the_guards_get_skill_table_dms_by_grade():
    life = guard(
        {"Unit assignment": [RAID] * 3, "Promotion": [12] * 3, "Skills": [2, 2, 12]}, skill_table="nco"
    )
    assert (life.rank, life.dms("NCO Skills")) == ("Guardsman 2nd", [1])


def test_rows_9_and_10_belong_to_the_nco_table():
    throws = {
        "Unit assignment": [RAID] * 8,
        "Promotion": [12] * 8,
        "Skills": [2] * 6 + [12, 12],
        "NCO Skills": [6, 6],
    }
    life = lived(throws, terms=3, years=9, skill_table=["nco", "nco"])
    assert [event.outcome for event in life.throws("NCO Skills")] == ["Admin-1", "Admin-2"]
    assert life.dms("NCO Skills") == [4, 5]


def test_an_officers_special_dm_counts_a_medal_from_any_year():
    assert decorated_officer([1, 1, 1], terms=2).dms("Special assignment") == [1, 1, 1]


def test_row_7_is_ocs_or_aide_attache():
    assert lived({"General assignment": [6], "Special assignment": [6]}, upp="777787").grade == "O1"
    assert decorated_officer([1]).schools["Attache"] == 1


def test_cross_training_uses_the_hosts_tables_throughout():
    throws = {
        "Infantry MOS": [1],
        "General assignment": [6],
        "Special assignment": [1],
        "Unit assignment": [10],
        "Skills": [12],
    }
    life = lived(
        throws | {"Technical MOS": [3]},
        cross_train="technical",
        skill_table="mos",
        upp="777957",
        terms=2,
        transfer="technical",
    )
    assert life.offered("cross_train") == [["artillery", "cavalry", "support", "technical"]]
    assert (life.throws("Survival")[0].target, life.dms("Survival"), life.dms("Promotion")[0]) == (4, [0], 1)
    assert (life.skills["Medical"], life.branch) == (1, "technical")


def test_commando_school_offers_the_grenadiers_except_to_a_guard():
    life = guard({"General assignment": [6], "Special assignment": [3]}, terms=4)
    assert life.offered("transfer") == [["stay", "grenadiers"], ["stay", "guards"]]


def test_a_new_officer_is_not_yet_promoted_this_term():
    throws = {
        "General assignment": [1, 6, 1],
        "Special assignment": [6],
        "Unit assignment": [7, RAID],
        "Promotion": [12, 12],
    }
    assert lived(throws, upp="777787").grade == "O2"


def test_a_soc_bonus_comes_from_the_ladder_then_served_in_and_is_kept():
    raids = {"Unit assignment": [RAID] * 7, "Promotion": [12] * 7}
    centurion = guard(raids, terms=5, years=16, upp="777771")
    assert (centurion.rank, centurion.upp[5]) == ("Centurion", "5")
    through_ocs = lived(
        {"General assignment": [1] * 6 + [6], "Special assignment": [6], "Promotion": [12] * 6},
        upp="777781",
        terms=2,
    )
    assert (through_ocs.grade, through_ocs.upp[5]) == ("O1", "2")


def test_nobody_throws_at_the_top_of_a_ladder():
    line = lived({"Unit assignment": [RAID] * 11, "Promotion": [12] * 9}, terms=3)
    assert (line.grade, len(line.throws("Promotion"))) == ("E10", 9)
    assert (
        guard({"Unit assignment": [RAID] * 8, "Promotion": [12] * 7}, terms=4).throws("Promotion")[-1].year
        == 15
    )
    assert decorated_officer([1] * 12, terms=4).rank == "General-Field Marshal"


def test_the_guards_make_an_e1_an_e2_and_leave_an_e10_a_line_title():
    assert guard(years=8).rank == "Guardsman 5th"
    throws = {
        "General assignment": [1] * 9 + [6],
        "Special assignment": [3],
        "Unit assignment": [RAID] * 9,
        "Promotion": [12] * 9,
    }
    life = lived(throws, terms=5, transfer=["grenadiers", "guards"])
    assert (life.branch, life.grade, life.rank) == ("guards", "E10", "Regimental Sgt Major")


def test_ageing_never_kills():
    life = lived({"Ageing STR": [2], "Ageing DEX": [6], "Ageing END": [8]}, upp="177777", terms=4)
    assert (life.status, life.upp[:3]) == ("veteran", "167")


def test_after_20_terms_there_is_no_throw():
    life = lived({"Reenlistment": [12] * 19})
    assert (life.terms, len(life.throws("Reenlistment")), life.pension) == (20, 19, 34_000)


def test_offers_lapse_at_the_end_of_a_term():
    life = lived({"General assignment": [6], "Special assignment": [3]}, terms=3, transfer="stay")
    assert len(life.offered("transfer")) == 1


def test_every_social_row_applies_and_grants_add_up():
    estate = lived({"Enlistment": [2], "Children allowed, number of dice": [3]}, upp="77777F").estate
    assert (estate.children, estate.acres_may_buy, estate.acres_granted, estate.income) == (3, 2, 13, 122_000)


def test_broker_is_added_once_before_the_multiplier():
    throws = OFFICER | {
        "General assignment": [6],
        "Special assignment": [6],
        "Learn Broker": [6],
        "Children allowed, number of dice": [2],
    }
    estate = lived(throws, path="academy", upp="77775B").estate
    assert (estate.children, estate.acres_may_buy, estate.acres_granted, estate.income) == (3, 3, 4, 3_000)


def test_marines_at_exactly_25_roll_on_the_first_column():
    assert muster.marine(intelligence=12, charisma=13, dice=[10]).column == "enlisted"


def test_a_marines_modifier_is_added_to_both_rolls():
    marine = muster.marine(intelligence=11, charisma=15, dice=[6, 9])
    assert (marine.column, marine.rank) == ("officer", "Major")


def test_an_officer_makes_no_bracketed_throw_and_one_rolled_promotion_a_term():
    life = officer({"Unit assignment": [TRAINING, RAID, RAID], "Promotion": [12]})
    assert [event.year for event in life.throws("Promotion")] == [3]
