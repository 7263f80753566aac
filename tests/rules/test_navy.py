"""The League Navy. Each expected value is worked out by hand from navy.toml."""

from itertools import islice

import pytest
from scripts import lived

import muster

NAVY = muster.load_rules("navy")
# Totals on the Deck's column of unit assignments.
FLEET_ACTION, SHORE_STATION = 2, 8
# Totals on the enlisted column of special assignments.
SHORE_POLICE, BOAT_SCHOOL = 1, 3


def rating(throws=None, **more):
    """Someone of UPP 777777 in the Deck, who has Ship's Boat-1 from basic training."""
    return lived(throws, rules=NAVY, **{"branch": "deck"} | more)


def in_a_fleet_action(**throws):
    return rating({"Unit assignment": [FLEET_ACTION]} | throws, years=2)


def test_the_check_has_nothing_to_report(run):
    [line] = run("rules", "--check", "navy").out.splitlines()
    assert "6 branches, 2 ladders of ranks, 3 schools" in line


@pytest.mark.parametrize(
    ("total", "medal"),
    [(6, None), (7, "Pennant"), (8, "Pennant"), (9, "Comet"), (11, "Comet"), (12, "Anchor")],
)
def test_a_medal_goes_by_its_margin_over_the_decks_7(total, medal):
    awards = in_a_fleet_action(Decoration=[total]).awards
    assert [key for key in awards.medals if awards[key]] == ([medal] if medal else [])
    assert awards.combat_ribbons == 1


def test_ordnance_wins_the_lodestar_on_a_12():
    # 5+ in a fleet action, which is row 4 of its column, and a margin of 7.
    life = rating({"Unit assignment": [4], "Decoration": [12]}, branch="ordnance", years=2)
    assert life.awards.Lodestar == 1


@pytest.mark.parametrize(
    ("total", "status", "wounds"), [(5, "dead", 0), (6, "serving", 1), (7, "serving", 0)]
)
def test_a_fleet_action_is_survived_on_6(total, status, wounds):
    life = in_a_fleet_action(Survival=[total])
    assert (life.status, life.awards.wounds) == (status, wounds)


def test_the_dockyard_takes_two_years_and_its_damage_control_saves_a_life():
    throws = {"Dockyard School admission": [9], "Dockyard School success": [6]}
    life = rating(throws | {"Unit assignment": [FLEET_ACTION], "Survival": [5]}, path="dockyard_school")
    assert (life.status, life.awards.wounds) == ("veteran", 1)
    assert (life.age, life.terms, life.years) == (22, 1, 2)
    assert life.dms("Enlistment") == [2]


def test_the_lowest_two_grades_are_promoted_at_plus_2():
    life = rating({"Unit assignment": [SHORE_STATION] * 3, "Promotion": [7, 7, 7]})
    assert life.dms("Promotion") == [2, 2, 0]
    assert life.rank == "Able Rating"


def test_flight_takes_ships_boat_2_and_lifts_a_newcomer_to_e3():
    assert rating(terms=2).offered("transfer") == []
    schooled = {"General assignment": [6], "Special assignment": [BOAT_SCHOOL], "Learn Ship's Boat": [3]}
    life = rating(schooled, terms=2, transfer="flight", years=5)
    assert life.offered("transfer") == [["stay", "flight"]]
    assert (life.branch, life.grade, life.rank) == ("flight", "E3", "Flyer")


@pytest.mark.parametrize(
    ("brawling", "decoration", "offered"), [(4, 7, [["stay", "boarders"]]), (3, 7, []), (4, 6, [])]
)
def test_the_boarders_take_a_medal_and_a_way_of_fighting(brawling, decoration, offered):
    throws = {
        "General assignment": [6],
        "Special assignment": [SHORE_POLICE],
        "Learn Brawling": [brawling],
        "Unit assignment": [FLEET_ACTION],
        "Decoration": [decoration],
    }
    assert rating(throws, terms=2).offered("transfer") == offered


def test_nobody_serves_in_both_elite_branches():
    for life in islice(muster.rolls("Flight or Boarders, terms 5+", seed=1, rules=NAVY, details=False), 100):
        joined = {event.what for event in life.log if event.code == "joined"}
        assert len(joined & {"Flight", "Boarders"}) == 1


@pytest.mark.parametrize(("branch", "cash"), [("deck", 15_000), ("supply", 25_000)])
def test_supply_musters_out_a_row_higher(branch, cash):
    assert rating({"Cash": [6]}, branch=branch, muster="cash").cash == cash


@pytest.mark.parametrize(("terms", "pension"), [(4, 0), (5, 5000), (7, 8000)])
def test_the_pension(terms, pension):
    assert rating(terms=terms).pension == pension


def test_26_recruits_in_36_enlist():
    report = muster.odds(lives=20_000, seed=1, upp="777777", choose={"path": ["enlist"]}, rules=NAVY)
    assert report.to_dict()["served"] / 20_000 == pytest.approx(26 / 36, abs=0.01)


BOAT, MOUNT, GANG, STRIKER, PARTY, WATCH = 4, 3, 4, 2, 5, 6


@pytest.mark.parametrize(
    ("size", "hands"),
    [
        ("boat", BOAT),
        ("cutter", 4 + MOUNT + GANG),
        ("corvette", 6 + 2 * WATCH + 2 * MOUNT + GANG + BOAT),
        ("frigate", 10 + 3 * WATCH + 6 * MOUNT + 3 * GANG + 2 * BOAT),
        ("cruiser", 17 + 9 * WATCH + 20 * MOUNT + 10 * GANG + 4 * BOAT + 3 * STRIKER + 2 * PARTY),
    ],
)
def test_a_ships_company(size, hands):
    assert len(muster.unit(size, seed=1, rules=NAVY, details=False).members) == hands
