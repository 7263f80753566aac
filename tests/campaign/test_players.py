"""A player's character shares the unit's history, though no dice touch them."""

import pytest

import muster


@pytest.fixture(scope="module")
def campaign(platoon, ada):
    unit = muster.assign(platoon, "1.A.rifleman-1", ada, player=True)
    return muster.advance(muster.advance(unit, assignment="raid"), assignment="garrison")


def test_a_player_has_the_units_action_but_no_ribbon(campaign, ada):
    raid, player = campaign.diary[-2], campaign.find(ada.id)
    [action] = [each for each in player.details.actions if each.date > ada.details.present]
    assert (action.name, action.place, action.date, action.year) == (raid.action, raid.place, raid.date, 3)
    assert (player.character.awards, player.dice) == (ada.character.awards, ada.dice)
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
