from itertools import islice

import pytest

import muster
from muster.rules.built_in import exported_text


def rolled(rules, want="any", count=60, **arguments):
    return list(islice(muster.rolls(want, seed=1, rules=rules, **arguments), count))


def test_the_built_in_lists_pass_the_checks_for_house_rules(house):
    assert house(exported_text()).changes() == []


def test_a_list_can_be_added_to(house):
    rules = house('[hooks]\n"medical 2".add = ["x"]\ncombat.add = ["Left a boot at {place}."]')
    lives = rolled(rules, "Medical-2, combat ribbons 1+", 900)
    assert "x" in {life.details.hook for life in lives}
    boots = [life.details for life in lives if life.details.hook.startswith("Left a boot")]
    assert boots and all(any(action.place in each.hook for action in each.actions) for each in boots)


def test_every_list_can_be_replaced(house):
    rules = house(
        """
        manners = { replace = true, any = ["Nods."] }
        motives = { replace = true, any = "To win." }
        hooks = { replace = true, any = ["{action} haunts."] }
        callsigns.replace = true
        looks.builds = { replace = true, any = ["tall"] }
        looks.features = { replace = true, any = ["a hat."] }
        names = { replace = true, clones = { she = ["Mary Jo"], family = ["van Vat"] } }
        specialties = { replace = true, "gun combat" = { Blaster = {} } }
        kit = { replace = true, tools.any = ["Towel"] }
        [setting]
        present_year = 1105
        actions = { replace = true, any = { names = ["the Big One"], places = ["Regina"] } }
        """
    )
    unit = muster.advance(muster.unit("platoon", seed=1, rules=rules), assignment="raid", seed=1)
    assert len({person.name for person in unit.everyone()}) == len(unit.everyone())
    for person in muster.unit("platoon", seed=1, rules=rules).members:
        details = person.details
        assert (details.look, details.manner, details.motive) == ("Tall, with a hat.", "Nods.", "To win.")
        assert details.hook == ("The Big One haunts." if details.actions else "")
        assert (details.callsign, details.pronouns, details.present) == ("", "she/her", 1105)
        assert person.name.startswith("Mary Jo van Vat")
        assert details.specialties == {"Gun Combat": "Blaster"}
        assert details.kit in (["Blaster", "Towel"], ["Blaster"])
    assert muster.roll(rules=rules, pronouns="he").name == "Mary Jo van Vat"


def test_another_setting_has_another_history(house):
    here, there = (rolled(rules, "terms 5") for rules in (None, house('setting.name = "Spinward"')))
    assert [life.dice for life in here] == [life.dice for life in there]
    assert all(
        a.details.actions != b.details.actions for a, b in zip(here, there, strict=True) if a.details.actions
    )


def test_a_new_combat_assignment_and_branch_get_names_and_specialties(house):
    rules = house(
        'assignments.garrison = { name = "Siege", combat = true }\nbranches.rangers.like = "infantry"'
    )
    lives = rolled(rules, "Rangers, terms 2")
    assert any(action.kind == "Siege" and action.place for life in lives for action in life.details.actions)
    assert all(life.details.specialties["Gun Combat"] and muster.biography(life) for life in lives)


def test_house_rules_can_turn_details_off(house):
    rules = house("setting.details = false")
    people = [muster.roll(rules=rules), muster.marine(rules=rules), *muster.unit("team", rules=rules).members]
    assert [person.details for person in people] == [None] * 6


def test_a_save_is_told_the_same_without_its_rules(house, tmp_path):
    life = muster.roll("CS", seed=1, rules=house('setting.actions.raid.places = ["Regina"]'))
    muster.save(life.replace(rules={"nonsense": 1}), tmp_path / "a.json")
    assert "Regina" in muster.biography(life) == muster.biography(muster.load(tmp_path / "a.json"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('hooks.wonded = ["x"]', 'hooks.wonded: .*Did you mean "wounded"'),
        ('hooks.any.add = ["At {plaec}."]', r'"\{plaec\}", but a line.s blanks'),
        ("manners.any = [3]", "one line of text"),
        ('callsigns.any = ["' + "x" * 25 + '"]', "up to 24"),
        ('looks.build.any = ["x"]', '"builds"'),
        ('names.elves.she = ["Ar"]', "names.elves.family"),
        ('names.elves.family = ["Ar"]', "needs a family name, and a given name"),
        ("names.replace = true", "at least one people"),
        ("setting.actions.raid.places = []", "at least one name and one place"),
        ('setting.actions.riad.names = ["x"]', '"raid"'),
        ("setting.actions.replace = true", "at least one assignment"),
        ('setting.present_year = "soon"', "whole number"),
        ("specialties.Gunz.Zapper = {}", "no such skill"),
        ('specialties.Blade.Axe.branches = ["infantery"]', '"infantry"'),
        ("kit.armour.Mail = { tech_level = 3, until = 2 }", "from 3 to 99"),
        ("kit.posts.Medic = 3", "a list"),
    ],
)
def test_a_mistake_is_named(house, text, message):
    with pytest.raises(muster.MusterError, match=message):
        house(text)


def test_an_officer_with_no_list_of_tools_carries_those_for_anyone(house):
    rules = house('[kit]\nreplace = true\ntools = { any = ["Spoon"] }')
    assert all("Spoon" in life.details.kit for life in rolled(rules, "serving, officer", 5))
