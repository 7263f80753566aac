"""A player's character shares the unit's history, though no dice touch them."""

import pytest

import muster
from muster.render.timeline import timeline_of
from muster.rules.rulebook import Rules


@pytest.fixture(scope="module")
def campaign(platoon, ada):
    unit = muster.assign(platoon, "1.A.rifleman-1", ada, player=True)
    return muster.advance(muster.advance(unit, assignment="raid"), assignment="garrison")


def test_a_player_has_the_units_action_and_its_ribbon(campaign, ada):
    raid, player = campaign.diary[-2], campaign.find(ada.id)
    [action] = [each for each in player.details.actions if each.date > ada.details.present]
    assert (action.name, action.place, action.date, action.year) == (raid.action, raid.place, raid.date, 3)
    assert (player.character.awards, player.dice) == (
        ada.character.awards.replace(combat_ribbons=ada.character.awards.combat_ribbons + 1),
        ada.dice,
    )
    assert raid.action in muster.biography(player)
    [shared] = [each for each in muster.shared_actions(campaign.members) if each.date == raid.date]
    assert player in shared.people


def test_the_report_keeps_a_player_in_the_fiction(campaign, ada):
    raid, garrison = (" ".join(muster.tell(entry).paragraphs) for entry in campaign.diary[-2:])
    assert f"{ada.name} was among them." in raid
    assert f"{ada.name} was there throughout." in garrison
    assert "the table" not in raid + garrison


def test_a_player_alone_has_the_action_that_the_referee_names(ada):
    player = muster.advance(muster.advance(muster.edit(ada, player=True), assignment="raid"))
    assert [(each.year, each.kind) for each in player.details.actions if each.year > 2] == [(3, "Raid")]


def test_the_missing_were_in_no_action(campaign, ada):
    later = muster.advance(muster.edit(campaign, ada.id, missing=True), assignment="raid")
    assert later.find(ada.id).details.actions == campaign.find(ada.id).details.actions


def test_the_record_says_how_each_year_at_the_table_went(campaign, ada):
    unit = muster.advance(muster.edit(campaign, ada.id, missing=True), years=2, assignment="garrison")
    player = muster.edit(unit, ada.id, returned=True).find(ada.id)
    rows = [row for row in timeline_of(player, lines=False).rows if row.stage == "year"][2:]
    assert [row.duty for row in rows] == ["Raid, in play", "Garrison, in play", "Missing", "Missing"]
    assert [(row.mark, row.results, row.ribbons) for row in rows[:2]] == [
        ("combat", [], []),
        ("posting", [], []),
    ]
    assert "two years" in muster.biography(player) and "no word" in muster.biography(player)


def test_the_report_tells_what_a_player_loses_to_age():
    rules = Rules({"ageing": {"young": {"age": 18, "DEX": {"throw": "none", "loss": 2}}}})
    player = muster.roll("serving, Infantry, E2, age 21, DEX 9+", name="Ben Orr", seed=1, rules=rules)
    unit = muster.assign(muster.unit("team", seed=1, rules=rules), "gunner", player, player=True)
    report = " ".join(muster.tell(muster.advance(unit, assignment="garrison").diary[-1]).paragraphs)
    assert "Ben lost 2 DEX." in report


def test_one_who_is_seated_late_has_dates_that_suit_their_age(campaign):
    late = muster.roll("serving, Infantry, E2, ribbons 2", seed=1)
    seated = muster.assign(campaign, "2.A.rifleman-1", late).find(late.id)
    ago = [late.character.years - action.year for action in late.details.actions]
    assert [414 - action.date for action in seated.details.actions] == ago != []


def test_a_players_lines_outlast_a_commission():
    rules = Rules({"manners": {"replace": True, "in the ranks": ["Salutes."], "officer": ["Is saluted."]}})
    soldier = muster.roll("serving, E2", seed=1, rules=rules)
    manners = [muster.edit(soldier, commission=True, player=each).details.manner for each in (True, False)]
    assert manners == ["Salutes.", "Is saluted."]
