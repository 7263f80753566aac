from itertools import islice

import pytest

import muster
from muster.wants.want import Want

RULES = muster.load_rules()
ALL_THREE = {"upp_dice": "2D", "skill_cap": True, "heroics": 5}


@pytest.mark.parametrize(
    ("want", "reason"),
    [
        ("Support, NCO, Bribery", "only officers can learn Bribery, from Intelligence School or Procurement"),
        ("Sergeant, Theft or Forgery", "only officers can learn Theft"),
        ("enlisted, Staff College", "is an officer"),
        ("Corporal, command ribbons", "is an officer"),
        ("civilian, Medical", "only those who serve"),
        ("pension, terms 4", "a pension takes 5 terms"),
        ("cash 400000", "Cr300,000 at most"),
        ("College, Academy", "never tries the other"),
        ("Valedictorian, Magna Cum Laude", "one honor at most"),
        ("ROTC, OCS", "each gives a commission"),
        ("College 2", "twice"),
        ("terms 1, wounds 4", "leaves 3 years"),
        ("Guards, terms 2", "until they have served 2 terms"),
        ("Grenadiers, no Commando School", "through Commando School"),
        ("General, terms 2", "9 promotions"),
        ("no Gun Combat", "basic training"),
    ],
)
def test_what_the_tables_rule_out_is_refused_with_the_reason(want, reason):
    with pytest.raises(muster.MusterError, match=f"The tables rule .*{reason}"):
        Want(want, RULES)
    assert Want(want, RULES, check_tables=False).goals


def test_the_tables_in_force_decide(house):
    rules = house('[skill_tables.nco]\nrows.2 = "Bribery"')
    assert muster.roll("Support, NCO, Bribery", seed=1, rules=rules).character.skills["Bribery"]
    with pytest.raises(muster.MusterError, match="no roll leads to Battle Ball at tech level 9"):
        Want("Battle Ball", muster.load_rules(tech_level=9))
    with pytest.raises(muster.MusterError, match="nobody dies"):
        Want("dead", muster.load_rules(failed_survival="discharge"))


def description(character, rules):
    """The narrowest want that this character meets."""
    # A school that shares its name with a skill cannot be named.
    schools = {name: times for name, times in character.schools.items() if name not in rules.skills}
    held = character.skills | schools
    awards = character.awards
    return ", ".join(
        [
            character.status,
            *([character.branch, character.grade] if character.grade else []),
            *([character.honors] if character.honors else []),
            *(f"{name} = {level}" for name, level in held.items()),
            f"age {character.age}, terms {character.terms}, years {character.years}",
            f"cash = {character.cash}, pension = {character.pension}, wounds = {awards.wounds}",
            f"Gun Combat = {character.skills.get('Gun Combat', 0)}",
            *(f"{key} = {awards[key]}" for key in [medal.key for medal in rules.tables.service.medals]),
            f"combat ribbons = {awards.combat_ribbons}, command ribbons = {awards.command_ribbons}",
        ]
    )


@pytest.mark.parametrize(
    "options", [{}, {"failed_survival": "discharge", "basic_training": False}, ALL_THREE]
)
@pytest.mark.parametrize(
    "kind", ["any", "serving", "Guards, terms <= 3", "any, Grenadiers, age <= 26", "serving, O3, years <= 4"]
)
def test_no_life_that_was_lived_is_ruled_out(kind, options):
    rules = muster.load_rules(**options)
    for life in islice(muster.rolls(kind, seed=1, rules=rules, details=False), 60 if "," not in kind else 8):
        assert Want(description(life.character, rules), rules).scope.standings


@pytest.mark.parametrize("options", [{}, ALL_THREE])
@pytest.mark.parametrize("kind", ["any", "serving", "any, Flight, terms <= 2", "any, Boarders, terms <= 2"])
def test_nor_is_any_life_in_the_navy(kind, options):
    rules = muster.load_rules("navy", **options)
    for life in islice(muster.rolls(kind, seed=1, rules=rules, details=False), 60 if "," not in kind else 8):
        assert Want(description(life.character, rules), rules).scope.standings


@pytest.mark.parametrize(
    ("want", "reason"),
    [
        ("Flight, no Ship's Boat", r"only way into Flight is through Ship's Boat 2\+"),
        ("Boarders, no medals", "only way into the .* through medals"),
        ("Boarders, no Blade, no Gun Combat, no Brawling", "through Blade, Gun Combat or Brawling"),
        ("enlisted, War Course", "is an officer"),
        ("Fleet College, Merchant Cadets", "never tries the other"),
    ],
)
def test_another_sheet_rules_out_by_its_own_tables(want, reason):
    with pytest.raises(muster.MusterError, match=f"The tables rule .*{reason}"):
        Want(want, muster.load_rules("navy"))


def test_heroics_can_bring_a_medal_within_reach(house):
    # The easiest decoration throw is 5+, which 2D makes by 7 at most.
    far = "[awards.CS]\nmargin = 9\n[options]\nheroics = "
    with pytest.raises(muster.MusterError, match="no decoration throw can be made by enough for the CS"):
        Want("CS", house(far + "1"))
    assert muster.roll("CS", seed=1, rules=house(far + "2")).character.awards.CS


@pytest.mark.parametrize(
    ("want", "cap"),
    [
        ("Gun Combat-16, Tactics-15", 30),
        ("INT <= 5, EDU <= 4, age <= 62, Gun Combat-6, Recon-4", 9),
        # Ageing at 66 may have taken a point of INT since.
        ("INT <= 5, EDU <= 4, age <= 66, Gun Combat-6, Recon-5", 10),
    ],
)
def test_the_skill_cap_rules_out_too_many_levels(want, cap):
    assert Want(want, RULES).goals
    with pytest.raises(muster.MusterError, match=f"skill cap is INT . EDU, which is {cap} at most"):
        Want(want, muster.load_rules(skill_cap=True))


def test_under_the_cap_a_graduate_may_miss_basic_training():
    life = muster.roll("no Gun Combat", seed=1, upp="777117", rules=muster.load_rules(skill_cap=True))
    assert "Gun Combat" not in life.character.skills


@pytest.mark.parametrize("dice", ["2D", "3D drop lowest"])
def test_other_dice_give_what_the_sheets_cannot(dice):
    # The sheet rolls 1D for SOC, and nothing raises a civilian's.
    life = muster.roll("civilian, SOC 12", seed=1, rules=muster.load_rules(upp_dice=dice))
    assert life.character.upp.endswith("C")
