from itertools import islice

import pytest

import muster


def level(character, name):
    return int(character.upp["STR DEX END INT EDU SOC".split().index(name)], 16)


def officer_grade(character):
    return int(character.grade[1:]) if character.grade[0] == "O" else 0


WANTS = {
    "Cavalry, Sergeant, Medical-1": lambda c: (
        (c.branch, c.rank, c.status) == ("cavalry", "Sergeant", "veteran") and c.skills["Medical"]
    ),
    "a cavalry sergeant with medical": lambda c: (
        (c.branch, c.rank) == ("cavalry", "Sergeant") and c.skills["Medical"]
    ),
    "Guards, O3+, Tactics-3, CS": lambda c: (
        c.branch == "guards" and officer_grade(c) >= 3 and c.skills["Tactics"] >= 3 and c.awards.CS
    ),
    "officer, INT 10+, age <= 34": lambda c: officer_grade(c) and level(c, "INT") >= 10 and c.age <= 34,
    "Technical, terms = 3, Commo 2": lambda c: (
        (c.branch, c.terms) == ("technical", 3) and c.skills["Communications"] >= 2
    ),
    "serving, Infantry, E4-E6": lambda c: (
        (c.status, c.branch) == ("serving", "infantry") and c.grade in ("E4", "E5", "E6")
    ),
    "serving, years = 0": lambda c: (c.status, c.years) == ("serving", 0),
    "dead, VSM": lambda c: c.status == "dead" and c.awards.VSM,
    "Commando School, wounds >= 2": lambda c: c.schools["Commando School"] and c.awards.wounds >= 2,
    "General-Field Marshal": lambda c: c.grade == "O11",
    "Guards, General": lambda c: (c.branch, c.grade) == ("guards", "O10"),
    "CS >= 3": lambda c: c.awards.CS >= 3,
    "Technical, Medical-5": lambda c: c.branch == "technical" and c.skills["Medical"] >= 5,
    "SOC 15": lambda c: c.upp[5] == "F",
    "soc B+; str \u2264 3": lambda c: level(c, "SOC") >= 11 and level(c, "STR") <= 3,
    "Regimental Sgt Major, age <= 34": lambda c: c.grade == "E10" and c.age <= 34,
    "E9+": lambda c: c.grade in ("E9", "E10"),
    "Corporal to Sergeant": lambda c: c.rank in ("Corporal", "Team Leader", "Section Leader", "Sergeant"),
    "Major or higher": lambda c: officer_grade(c) >= 3,
    "NCO, not Corporal": lambda c: c.grade[0] == "E" and c.grade not in ("E1", "E2") and c.rank != "Corporal",
    "Cavalry or Infantry, no wounds, 3+ terms": lambda c: (
        c.branch in ("cavalry", "infantry") and not c.awards.wounds and c.terms >= 3
    ),
    "served Cavalry, Support": lambda c: c.branch == "support",
    "Admin, Blade": lambda c: c.skills["Admin"] and c.skills["Blade"],
    "ZERO-G-2, e&e, Ships Boat 1": lambda c: (
        c.skills["Zero-G"] >= 2 and c.skills["E&E"] and c.skills["Ship's Boat"]
    ),
    "cash >= 100,000, ribbons 3": lambda c: c.cash >= 100_000 and c.awards.combat_ribbons >= 3,
    "Valedictorian": lambda c: c.honors == "Valedictorian",
    "civilian, College": lambda c: c.status == "civilian" and "College" in c.schools,
    "dead, Trooper, years 4": lambda c: (c.status, c.grade, c.years) == ("dead", "E1", 4),
    "not Cavalry or Infantry, no DSM or VSM": lambda c: (
        c.branch not in ("cavalry", "infantry") and not c.awards.DSM + c.awards.VSM
    ),
    "terms 3 or 5, 01-3": lambda c: c.terms in (3, 5) and 1 <= officer_grade(c) <= 3,
    "served Guards or Grenadiers, Support": lambda c: c.branch == "support" and c.schools["Commando School"],
    "age under 30, 0 wounds, Commando": lambda c: (
        c.age < 30 and not c.awards.wounds and c.schools["Commando School"]
    ),
    "Medical-0, Medical-1": lambda c: c.skills["Medical"],
    "age 30-34": lambda c: 30 <= c.age <= 34,
}


@pytest.mark.parametrize("want", WANTS)
def test_each_result_meets_its_want_and_replays(want):
    for life in islice(muster.rolls(want, seed=5), 3):
        assert WANTS[want](life.character)
        assert muster.replay(life.dice, life.choices, years=life.years).character == life.character


def test_served_means_ever():
    assert any(
        event.outcome == "Joined Cavalry" for event in muster.roll("served Cavalry, Support", seed=1).log
    )


def test_any_takes_the_first_life_and_a_veteran_counts_those_before():
    assert {life.search.lives for life in islice(muster.rolls("any", seed=1), 50)} == {1}
    assert {life.character.status for life in islice(muster.rolls("any", seed=1), 50)} == {
        "veteran",
        "dead",
        "civilian",
    }
    for life in islice(muster.rolls(seed=1), 50):
        assert life.search.lives == life.search.died + life.search.turned_away + 1


def test_a_rare_want_gives_different_people_and_says_that_it_steered():
    lives = list(islice(muster.rolls("General-Field Marshal", seed=1), 20))
    assert len({tuple(life.dice[:11]) for life in lives}) == len({life.name for life in lives}) == 20
    assert {life.origin for life in lives} == {"steered"}


def test_choose_overrides_steering():
    lives = islice(muster.rolls("officer", seed=1, choose={"path": "enlist"}), 10)
    assert all("OCS" in life.character.schools for life in lives)


def test_words_come_from_the_rules_in_force(house):
    rules = house('[ranks.line]\nE1 = "Grunt"\n[branches.cavalry]\nname = "Armour"')
    assert muster.roll("Armour, Grunt", seed=1, rules=rules).character.rank == "Grunt"
    with pytest.raises(muster.MusterError, match="No word"):
        muster.roll("Trooper", rules=rules)


@pytest.mark.parametrize(
    ("want", "reason"),
    [
        ("officer, E3", 'Nobody meets both "officer" and "E3"'),
        ("Guards, E1", "starts at E2"),
        ("Guards, Sergeant", "Guardsman 1st"),
        ("INT 16+", "INT runs from 1 to 15"),
        ("STR 0", "STR runs from 1 to 15"),
        ("E11", "not on the ladder"),
        ("E6-E4", "empty range"),
        ("age 40-30", "empty range"),
        ("wounds, no wounds", "empty range"),
        ("terms 5, age <= 25", "empty range"),
        ("terms 21", "0 to 20"),
        ("civilian, Cavalry", "Nobody meets both"),
        ("dead, veteran", "Nobody meets both"),
        ("Cavlry", 'Did you mean "Cavalry"'),
        ("Tactcs-2", 'Did you mean "Tactics-2"'),
        ("served Lancers", 'No word "Lancers"'),
        ("INT", "needs a number"),
        ("!dead", "To rule something out"),
        ("age 40", "try age 38 or 42"),
        ("dead, cash 1000", "Nobody meets both"),
        ("civilian, terms 2", "Nobody meets both"),
        ("no medals, 2 CS", "more than the want allows"),
        ("Gardsman 1st", 'Did you mean "Guardsman 1st"'),
        ("a " * 149, "asks for nothing"),
        ("x" * 1001, "1,000 characters"),
    ],
)
def test_an_impossible_want_is_refused_with_the_reason(want, reason):
    with pytest.raises(muster.MusterError, match=reason) as refusal:
        muster.roll(want)
    assert not isinstance(refusal.value, muster.NoMatch)


def test_a_failed_search_shows_the_closest_life_and_what_it_missed(run, tmp_path):
    done = run("roll", "Cavalry, Medical-40", "--tries", 500, "--seed", 1, code=1)
    assert "Cavalry" in done.out
    assert 'missed "Medical-40".' in done.err
    run("roll", "Medical-40", "--tries", 5, "-o", "none.json", code=1)
    assert not list(tmp_path.iterdir())


def test_a_word_that_is_like_no_other_gets_no_hint(house):
    with pytest.raises(muster.MusterError, match=r'no word "Scout Ship"\. None is spelt like it'):
        house('[enlistment]\ndms = { "Scout Ship 1+" = 1 }')


def test_a_branch_called_commando_leaves_commando_school_alone(house):
    rules = house('[branches.commando]\nlike = "infantry"')
    assert muster.roll("Commando", seed=1, rules=rules).character.branch == "commando"
    assert muster.roll("Commando School, Cavalry", seed=1, rules=rules).character.branch == "cavalry"
    assert muster.roll("Guards", seed=1, rules=rules).character.branch == "guards"
