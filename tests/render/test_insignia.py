import pytest

import muster
from muster.render.art import drawing, ribbon_name
from muster.render.character_sheet import insignia_of
from muster.render.timeline import timeline_of


def test_each_grade_and_repeat_has_its_own_drawing():
    names = [f"line-E{grade}" for grade in range(11)] + [f"line-O{grade}" for grade in range(1, 12)]
    life = muster.roll(seed=1)
    names += [ribbon_name(life, award, count) for award in life.character.awards for count in range(1, 7)]
    assert len(set(map(drawing, names))) == len(names)


def chevrons(marine):
    return drawing(insignia_of(marine)).count("l17-11 17 11")


@pytest.mark.parametrize(
    ("rank", "count"), [("Private", 0), ("Lance Corporal", 1), ("Corporal", 2), ("Sergeant", 3)]
)
def test_a_marines_chevrons(rank, count):
    assert chevrons(muster.marine(rank=rank, seed=1)) == count


def test_a_house_ruled_rank_shifts_no_other_insignia(house):
    rules = house("""
        [marines.ranks]
        recruit = { title = "Recruit", seniority = 5 }
        senior = { title = "Senior Corporal", seniority = 45 }
        sergeant.title = "Sarge"
        [marines.enlisted]
        1 = "Recruit"
        6 = "Senior Corporal"
    """)
    ranks = ["Recruit", "Lance Corporal", "Corporal", "Senior Corporal", "Sarge"]
    assert [chevrons(muster.marine(rank=rank, seed=1, rules=rules)) for rank in ranks] == [0, 1, 2, 2, 3]
    captains = [muster.marine(rank="Captain", seed=1, rules=each) for each in (rules, None)]
    assert insignia_of(captains[0]) == insignia_of(captains[1])


def test_a_ribbons_short_name_drops_only_a_word_that_both_ribbons_have(tmp_path):
    def short_names(**titles):
        path = tmp_path / "house.toml"
        path.write_text("".join(f'awards.{key}.title = "{title}"\n' for key, title in titles.items()))
        rules = muster.load_rules(path)
        life = muster.roll("combat ribbons 1, enlisted", seed=1, rules=rules)
        return {ribbon.short for row in timeline_of(life, False).rows for ribbon in row.ribbons}

    assert short_names(combat_ribbons="Field Clasp", command_ribbons="Field Star") == {"Clasp"}
    assert short_names(combat_ribbons="Combat Clasp", command_ribbons="Bridge Star") == {"Combat Clasp"}
