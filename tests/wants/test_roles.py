import pytest

import muster
from muster.wants.grammar import role_fault
from muster.wants.lexicon import lexicon_of

RULES = muster.load_rules()


def test_every_built_in_role_is_its_own_word_and_can_be_read():
    lexicon = lexicon_of(RULES.words)
    assert {name: fault for name in lexicon.roles if (fault := role_fault(name, lexicon))} == {}


def test_house_rules_add_and_change_roles(house):
    rules = house('[roles]\n"sky soldier" = "Infantry, Zero-G-2"\nmedic = "Technical, Medical-2"')
    for life in muster.rolls("2 sky soldiers", seed=1, rules=rules):
        assert life.character.branch == "infantry"
        assert life.character.skills["Zero-G"] >= 2
    assert muster.roll("corpsman", seed=1, rules=rules).character.skills["Medical"] >= 2


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('cook = "Cooking"', 'roles.cook: .*No word "Cooking"'),
        ('Cavalry = "Vehicle"', "already means something else"),
        ('hen = "egg"\negg = "hen"', "leads back to itself"),
        ('amazon = "female, Infantry"', "no pronouns"),
        ('titan = "STR 20"', "runs from 1 to 15"),
        ('anyone_at_all = "soldier"', "at least one condition"),
        ("cook = 3", "one line of text"),
    ],
)
def test_a_bad_role_is_refused_with_the_rules_file(house, line, reason):
    with pytest.raises(muster.MusterError, match=reason):
        house(f"[roles]\n{line}")


def test_roles_give_way_to_the_words_of_house_rules(house):
    rules = house('[ranks.line]\nE1 = "Grunt"\n[specials.staff_college]\nname = "War College"')
    assert muster.roll("a grunt", seed=1, rules=rules).character.rank == "Grunt"
    assert "War College" in muster.roll("staff officer", seed=1, rules=rules).character.schools
