"""Years passing. Expected rates come from the sheet's infantry table and the arithmetic of two dice."""

from collections import Counter
from math import sqrt
from statistics import mean

import pytest
from scripts import ROOT

import muster

INFANTRY_MOS = ["Gun Combat", "Heavy Weapons", "Recon", "Forward Observer", "Vacc Suit", "Zero-G"]
# In how many of 36 ways two dice fall below each number.
WAYS_BELOW = {3: 1, 4: 3, 5: 6, 6: 10, 7: 15, 8: 21}


def chance_of_death(life, survival):
    """For an enlisted infantryman, with Cross Training left out."""
    character = life.character
    # Rows 6 and 7 of the general assignment are special duty, and EDU 8+ adds 1.
    with_the_unit = (4 if int(character.upp[4], 16) >= 8 else 5) / 6
    dm = any(character.skills.get(skill, 0) >= 2 for skill in INFANTRY_MOS)
    return with_the_unit * WAYS_BELOW[survival - dm] / 36


@pytest.mark.parametrize(("assignment", "survival"), [("raid", 7), ("police action", 6), ("ships troops", 4)])
def test_deaths_come_at_the_rate_of_the_tables(assignment, survival):
    # With this option Cross Training is safe, so every death is the assignment's.
    section = muster.unit("section", seed=1, rules=muster.load_rules(cross_training="mos"))
    chances = [chance_of_death(member, survival) for member in section.members]
    assert muster.forecast(section, assignment).rows[0].killed == pytest.approx(sum(chances))
    years = 300
    dead = sum(
        len(muster.advance(section, 1, assignment, seed, leave_empty=True).fallen()) for seed in range(years)
    )
    assert abs(dead - years * sum(chances)) < 3.5 * sqrt(years * sum(p * (1 - p) for p in chances))


@pytest.mark.parametrize(
    "want", ["serving, Cavalry, O1, years 2", "serving, Support, E2, EDU 7-", "serving, Aide, years 3"]
)
def test_a_forecast_for_one_soldier_agrees_with_the_dice(want):
    life, years = muster.roll(want, seed=1), 1500
    rows = muster.forecast(life).rows
    seen = Counter()
    for seed in range(years):
        after = muster.advance(life, seed=seed).character
        seen["killed"] += after.status == "dead"
        seen["wounded"] += after.awards.wounds - life.character.awards.wounds
        seen["decorated"] += sum(
            getattr(after.awards, key) - getattr(life.character.awards, key) for key in ("DSM", "VSM", "CS")
        )
    for key in ("killed", "wounded", "decorated"):
        chance = sum(row.chance * getattr(row, key) for row in rows)
        assert abs(seen[key] - years * chance) < 3.5 * sqrt(years * chance * (1 - chance)), key


@pytest.mark.parametrize(
    ("sheet", "want", "assignment"),
    [("martel", "serving, Infantry, E3", "raid"), ("navy", "serving, Deck, O1", "fleet action")],
)
def test_a_forecast_counts_heroics(sheet, want, assignment):
    rules = muster.load_rules(None if sheet == "martel" else sheet, heroics=5)
    life, years = muster.roll(want, upp="777777", seed=1, rules=rules, details=False), 4000
    [row] = muster.forecast(life, assignment).rows
    after = [muster.advance(life, 1, assignment, seed).character for seed in range(years)]
    seen = {
        "killed": sum(each.status == "dead" for each in after),
        "wounded": sum(each.awards.wounds > life.character.awards.wounds for each in after),
        "decorated": sum(
            any(each.awards[key] > life.character.awards[key] for key in each.awards.medals) for each in after
        ),
    }
    for key, count in seen.items():
        chance = getattr(row, key)
        assert abs(count - years * chance) < 3.5 * sqrt(years * chance * (1 - chance)), key


def test_assignments_are_rolled_on_the_branchs_column():
    ways = {"Raid": 3, "Counterinsurgency": 7, "Ship's Troops": 10, "Garrison": 6, "Training": 4}
    ways |= {"Police Action": 3, "Internal Security": 3}
    team = muster.unit("team", seed=1)
    assert {row.name: round(row.chance * 36, 9) for row in muster.forecast(team).rows} == ways
    seen = Counter(
        muster.advance(team, seed=seed, leave_empty=True).diary[-1].assignment for seed in range(360)
    )
    assert all(abs(seen[name] - 10 * count) < 3.5 * sqrt(10 * count) for name, count in ways.items())


def test_everyone_on_unit_duty_has_the_one_assignment(platoon):
    after = muster.advance(platoon, assignment="raid")
    duties = Counter()
    for old in platoon.members:
        new = after.find(old.id)
        codes = {event.code: event.what for event in new.log[len(old.log) :]}
        if "combat" in codes and "hosted" not in codes:
            duties[codes["combat"]] += 1
            assert (new.details.actions[-1].name, new.details.actions[-1].date) == (
                after.diary[-1].action,
                after.present,
            )
    assert list(duties) == ["Raid"] and duties["Raid"] > 15
    assert (after.years, after.present) == (1, platoon.present + 1)


def test_the_same_record_has_the_same_year_unless_it_is_given_a_seed(platoon):
    before = platoon.to_dict()
    assert muster.advance(platoon, 2) == muster.advance(muster.advance(platoon))
    assert muster.advance(platoon, seed=5) == muster.advance(platoon, seed="5") != muster.advance(platoon)
    assert platoon.to_dict() == before


def test_garrison_keeps_the_faces():
    def kept(seed):
        before = muster.unit("platoon", seed=seed)
        after = muster.advance(before, assignment="garrison")
        return len({each.id for each in before.members} & {each.id for each in after.members}) / 31

    assert mean(map(kept, range(8))) > 0.75


@pytest.mark.parametrize("assignment", ["garrison", None])
def test_after_twenty_years_it_still_looks_like_a_platoon(platoon, assignment):
    unit = muster.advance(platoon, 20, assignment)
    grades = Counter(member.character.grade for member in unit.members)
    assert (len(unit.members), len(unit.diary)) == (31, 20)
    assert grades["E1"] + grades["E2"] >= 6
    assert sum(count for grade, count in grades.items() if grade[0] == "O") <= 2
    assert len(unit.everyone()) == 31 + unit.replacements
    assert "Medical" in unit.member("medic").character.skills


def test_replacements_are_green_or_else_the_gaps_are_left(platoon):
    filled = muster.advance(platoon, assignment="raid")
    old = {member.id for member in platoon.members}
    riflemen = [each for each in filled.members if each.id not in old and each.role == "Rifleman"]
    assert riflemen and all(each.character.years <= 2 for each in riflemen)
    empty = muster.advance(platoon, assignment="raid", leave_empty=True)
    assert len(empty.vacancies) == len(empty.former) > 0
    assert muster.advance(empty).vacancies == []


def test_the_dice_leave_a_player_alone(platoon, ada):
    unit = muster.advance(muster.assign(platoon, "1.A.rifleman-1", ada, player=True), 12, "raid")
    after = unit.member("1.A.rifleman-1")
    assert (after.id, after.dice) == (ada.id, ada.dice)
    assert (after.character.age, after.character.grade) == (ada.character.age + 12, "E2")


def test_a_soldier_alone_stops_when_their_service_ends(ada):
    after = muster.advance(ada, 100)
    assert after.character.status in ("dead", "veteran")
    assert (after.id, muster.verify(after).difference) == (ada.id, None)


def test_an_assignment_that_the_branch_lacks_is_garrison():
    entry = muster.advance(muster.unit("team", branch="artillery", seed=1), assignment="Ship's Troops").diary[
        -1
    ]
    assert muster.tell(entry).heading.endswith("Garrison (the Artillery table has no Ship's Troops)")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: muster.marine(seed=1), "Marine sheet has no years"),
        (lambda: muster.roll(seed=1), "has mustered out"),
        (lambda: muster.roll("dead", seed=1), "is dead"),
        (lambda: muster.replay([], []), "still being played"),
        (lambda: [muster.roll(seed=1)], "a list"),
        (lambda: "platoon.json", 'not "platoon.json"'),
    ],
)
def test_what_has_no_years_says_why(make, message):
    for function in (muster.advance, muster.forecast):
        with pytest.raises(muster.MusterError, match=message):
            function(make())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"years": 0}, "1 to 100"),
        ({"years": 101}, "1 to 100"),
        ({"years": 1.5}, "1 to 100"),
        ({"assignment": "riad"}, '"raid"'),
        ({"assignment": 3}, "No assignment"),
        ({"seed": ""}, "seed"),
    ],
)
def test_bad_arguments(platoon, ada, arguments, message):
    for saved in (platoon, ada, ada.replace(player=True)):
        with pytest.raises(muster.MusterError, match=f"(?i){message}"):
            muster.advance(saved, **arguments)


def test_a_unit_too_old_to_save_is_refused_at_once(platoon):
    with pytest.raises(muster.MusterError, match="can live 1,612 years"):
        muster.advance(platoon.replace(years=1600), 13)


def test_a_format_1_unit_can_start_a_campaign():
    team = muster.load(ROOT / "tests/data/format-1/team.json")
    unit = muster.advance(muster.edit(team, "leader", killed=True), 6, "raid")
    assert (len(unit.members), unit.present, muster.verify(unit).difference) == (4, None, None)
    assert all(person.details is None for person in unit.everyone())
    detailed = muster.advance(muster.edit(unit, details="all=redraw"), assignment="raid")
    assert detailed.present == muster.roll(seed=1).details.present + 7
    assert detailed.diary[-1].action and all(member.details.look for member in detailed.members)


def test_progress_can_stop_a_year(platoon):
    def stop(done, total):
        if done == 40:
            raise muster.MusterError(f"Stopped at {done} of {total}.")

    with pytest.raises(muster.MusterError, match=r"^Stopped at 40 of 62\.$"):
        muster.advance(platoon, 2, progress=stop)
