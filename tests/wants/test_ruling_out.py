from itertools import islice

import pytest

import muster
from muster.wants.want import Want

RULES = muster.load_rules()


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


def description(character):
    """The narrowest want that this character meets."""
    # A school that shares its name with a skill cannot be named.
    schools = {name: times for name, times in character.schools.items() if name not in RULES.skills}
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
            f"combat ribbons = {awards.combat_ribbons}, command ribbons = {awards.command_ribbons}",
        ]
    )


@pytest.mark.parametrize("options", [{}, {"failed_survival": "discharge", "basic_training": False}])
@pytest.mark.parametrize(
    "kind", ["any", "serving", "Guards, terms <= 3", "any, Grenadiers, age <= 26", "serving, O3, years <= 4"]
)
def test_no_life_that_was_lived_is_ruled_out(kind, options):
    rules = muster.load_rules(**options)
    for life in islice(muster.rolls(kind, seed=1, rules=rules, details=False), 60 if "," not in kind else 8):
        assert Want(description(life.character), rules).scope.standings
