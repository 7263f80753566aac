"""The referee's orders, beyond what the scripted lives show."""

import pytest

import muster
from muster.generate.replay import live_on
from muster.model.life import Draw

# Enlists in the infantry, and learns Gun Combat twice in basic training.
DICE, CHOICES = [6, 6, 1], ["enlist", "infantry"]


def ordered(*orders, years=1, dice=(), choices=(), **more):
    orders = [{"year": 1} | order for order in orders]
    return muster.replay(
        [*DICE, *dice], [*CHOICES, *choices], upp="777777", years=years, orders=orders, **more
    )


def gain(what, amount, **more):
    return {"do": "gain", "what": what, "amount": amount, **more}


def test_a_skill_can_be_gained_lost_and_regained():
    life = ordered(gain("Recon", 1), gain("Medical", 2), gain("recon", -5), gain("Recon", 1))
    assert life.character.skills == {"Gun Combat": 2, "Medical": 2, "Recon": 1}


@pytest.mark.parametrize(("change", "status"), [(0, "unfinished"), (-1, "dead")])
def test_mos_2_can_be_lost(change, status):
    # A raid needs 7+, so 3+3 survives it only with MOS 2+.
    life = ordered(gain("Gun Combat", change), {"do": "assign", "what": "Raid"}, years=2, dice=[1, 3, 3])
    assert life.character.status == status


def test_a_medal_that_is_given_counts_towards_medals(house):
    rules = house('[service.survival_dms]\n"medals 2+" = 3')
    orders = gain("VSM", 3), gain("VSM", -1), {"do": "assign", "what": "raid"}
    assert ordered(*orders, years=2, dice=[1, 3, 3], rules=rules).log[-1].dms == [("medals 2+", 3)]


def test_the_record_and_the_verdict_show_an_order_as_the_referees():
    life = ordered({"do": "promote", "why": "held the bridge"}, {"year": 9, "do": "kill"})
    assert "Referee  Promoted, Weaponeer (held the bridge)" in muster.export(life)
    verdict = muster.verify(life)
    assert verdict.difference is None
    assert "Orders: after year 1, promote (held the bridge); after year 9, kill" in verdict.notes
    assert muster.verify(life.replace(orders=[])).difference


def test_orders_for_after_the_end_wait_while_the_soldier_serves():
    assert ordered(gain("cash", 500, year=None)).character.cash == 0
    assert ordered(gain("cash", 500, year=None), {"do": "kill"}).character.cash == 500


def test_orders_need_not_be_listed_by_year():
    assert ordered({"do": "demote"}, {"year": 0, "do": "promote"}).character.grade == "E1"


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        ([{"do": "demote"}], r"Order 1 \(after year 1, demote\) is not allowed: .* bottom"),
        ([{"do": "commission"}, {"do": "demote"}], "Order 2 .* bottom"),
        ([{"do": "transfer", "what": "guards"}, {"do": "demote"}], "Order 2 .* bottom"),
        ([{"do": "promote"}] * 10, "Order 10 .* top"),
        ([{"do": "commission"}] * 2, "Order 2 .* already an officer"),
        ([{"do": "transfer", "what": "infantry"}], "already in that branch"),
        ([{"do": "kill"}, {"do": "promote"}], "Order 2 .* had ended"),
        ([{"year": 2, "do": "spare"}, {"do": "kill"}], "Order 1 .* had ended"),
        ([{"year": None, "do": "promote"}], "Order 1: .* the only order is gain"),
        ([{"do": "promot"}], 'Did you mean "promote"'),
        ([{"do": "assign", "what": "picnic"}], 'No assignment "picnic"'),
        ([{"do": "assign"}], "give the assignment"),
        ([{"do": "kill", "what": "x"}], 'takes no "what"'),
        ([{"do": "kill", "amount": 1}], 'takes no "amount"'),
        ([{"do": "kill", "wy": "x"}], 'No key "wy"'),
        ([{"do": "kill", "why": "x" * 501}], "up to 500"),
        ([{"do": "kill", "year": -1}], "The year must be"),
        ([gain("Gun", 1)], 'No characteristic, skill, award or cash "Gun"'),
        ([gain("Recon", 1.5)], "The amount must be a whole number"),
    ],
)
def test_an_order_that_is_not_allowed_is_named_with_its_place(orders, message):
    with pytest.raises(muster.MusterError, match=message):
        ordered(*orders)


def test_an_assignment_that_a_branch_lacks_is_an_error_without_garrison(house):
    rules = house('[branches.infantry]\nunit_assignment = { 6 = "Raid", 7 = "Raid", 8 = "Raid" }\n'
                  'resolution = { garrison = "n/a", ships_troops = "n/a" }')  # fmt: skip
    with pytest.raises(muster.MusterError, match=r"Order 1 .* neither that assignment nor its usual one"):
        ordered({"do": "assign", "what": "ships_troops"}, years=2, dice=[1], rules=rules)


def test_a_life_lived_on_keeps_its_past_and_still_verifies():
    rules, life = muster.load_rules(), muster.roll("serving, years 2, E1", seed=1)
    later = live_on(life, rules, seed="night 1", orders=[{"year": 2, "do": "promote"}], years=3)
    assert (later.id, later.character.years, later.dice[: len(life.dice)]) == (life.id, 3, life.dice)
    assert muster.verify(later).difference is None
    forged = later.replace(draws=(later.draws[0], Draw(len(life.dice), seed="night 2")))
    assert "the seed's dice" in muster.verify(forged).difference
