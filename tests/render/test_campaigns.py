from itertools import islice

import pytest
from reading import pages, read_back, shows, squeezed

import muster
from muster.render.job import Layout, format_named
from muster.render.roster import roster_of
from muster.render.terminal import Screen

READABLE = pytest.mark.parametrize("format", ["text", "markdown", "html", "pdf"])
RAISED = muster.unit("section", seed=1)
KILLED, MISSING, PLAYER = (RAISED.member(post).name for post in ("leader", "A.gunner", "B.gunner"))
UNIT = muster.edit(RAISED, PLAYER, player=True, gain="Recon+1", why="night patrols", note="A deserter's son")
UNIT = muster.edit(UNIT, MISSING, missing=True, why="cut off", leave_empty=True)
UNIT = muster.edit(UNIT, KILLED, killed=True, why="a mine", leave_empty=True)


@READABLE
def test_a_roster_marks_acting_posts_players_and_vacancies(format):
    assert any(member.acting for member in UNIT.members)
    marks = ["acting", "player", "vacant"]
    assert shows(UNIT.replace(diary=[]), format, *marks) == marks
    assert shows(RAISED, format, *marks) == []


@READABLE
def test_a_roster_ends_with_the_diary_and_the_fallen(format):
    text = squeezed(read_back(UNIT, format)).casefold()
    before, fallen = text.split("rollofthefallen")
    diary = before.split("diary")[-1]
    for entry in UNIT.diary:
        assert all(squeezed(paragraph).casefold() in diary for paragraph in muster.tell(entry).paragraphs)
    assert all(squeezed(words).casefold() in fallen for words in (KILLED, "a mine"))
    assert squeezed(MISSING).casefold() not in fallen


def test_a_terminal_gets_only_the_latest_diary_entry():
    unit = muster.diary(muster.diary(UNIT, night="First"), night="Second")
    text = b"".join(format_named("text").render(unit, Layout(screen=Screen(width=80)))).decode()
    assert "Night 2: Second" in text and "First" not in text
    assert "`muster diary` reads the" in text


@READABLE
def test_the_missing_are_listed_apart_from_the_dead(format):
    texts = ["1 killed, 1 missing", MISSING, "cut off"]
    assert shows(UNIT, format, *texts, roster=True) == texts


@READABLE
def test_a_roster_alone_has_no_diary(format):
    assert shows(UNIT, format, "night patrols", "a mine", roster=True) == ["a mine"]


@pytest.mark.parametrize("format", ["markdown", "html", "pdf"])
def test_a_members_notes_are_secret(format):
    assert not shows(UNIT, format, "A deserter's son", sheets=True, cards=True)
    assert shows(UNIT, format, "A deserter's son", secrets=True)


@READABLE
def test_an_order_is_shown_as_the_referees(format):
    texts = ["Referee", "+1 Recon", "night patrols"]
    assert shows(UNIT.find(PLAYER), format, *texts) == texts


def test_an_ordered_assignment_is_told_in_its_duty():
    after = muster.advance(UNIT, assignment="garrison", seed=1)
    text = muster.export(after, sheets=True)
    assert "Garrison, by order" in text
    assert "Assigned by the referee" not in text


@READABLE
def test_a_former_member_prints_alone(format):
    texts = [KILLED, "Formerly Section Leader", "Dead", "a mine"]
    assert shows(UNIT.find(KILLED), format, *texts) == texts


@READABLE
def test_a_unit_with_nobody_left_still_prints(format):
    team = muster.unit("team", marines=True, seed=1)
    names = [member.name for member in team.members]
    assert shows(muster.edit(team, *names, killed=True, leave_empty=True), format, *names) == names


@READABLE
def test_any_list_is_a_roster_that_says_who_fought_together(format):
    party = [*islice(muster.rolls("combat ribbons 4, terms 3", seed=1), 5), muster.marine(seed=1)]
    actions = [action.name for action in muster.shared_actions(party)]
    texts = [*(person.name for person in party), "Fought together", *actions]
    assert actions
    assert shows(party, format, *texts, "Basic Training", roster=True) == texts


def test_a_roster_lists_the_skills_that_matter_first():
    platoon = muster.unit("platoon", experience="veteran", seed=1)
    for member, post in zip(platoon.members, roster_of(platoon).posts, strict=True):
        assert "Gun Combat" in post.abilities
        if post.element and "Tactics" in member.character.skills:
            assert "Tactics" in post.abilities
        first = {
            "Medic (attached)": "Medical",
            "Signaller (attached)": "Communications",
            "Gunner": "Heavy Weapons",
        }
        assert post.abilities.startswith(first.get(member.role, ""))


def test_a_death_by_order_is_told_once():
    dead = muster.edit(RAISED, PLAYER, killed=True, why="a mine").find(PLAYER)
    assert muster.export(dead).splitlines()[-1].split(maxsplit=1) == ["Referee", "Killed (a mine)"]


def test_time_away_leaves_no_notice_once_it_is_over_but_going_missing_does():
    back = muster.edit(muster.edit(RAISED, PLAYER, away="in hospital"), PLAYER, returned=True)
    assert not shows(back.find(PLAYER), "text", "away", "Returned")
    found = muster.edit(muster.edit(back, PLAYER, missing=True), PLAYER, returned=True)
    assert "At the table Went missing; Returned\n" in muster.export(found.find(PLAYER))


WAR = muster.add(muster.campaign(RAISED, name="Reed War"), "Drone FFF111 Claws-3", side="Hive")


@READABLE
def test_the_dead_who_were_in_no_unit_are_on_the_roll_of_the_fallen(format):
    war = muster.edit(muster.add(WAR, "Dee Marsh 777777"), "Dee Marsh", killed=True, why="Held the door")
    before, fallen = squeezed(read_back(war, format, roster=True)).casefold().split("rollofthefallen")
    assert "deemarsh" in fallen and "heldthedoor" in fallen
    assert "deemarsh" not in before and "alsowithus" not in before


def test_the_diary_has_the_campaigns_name_in_its_footer():
    *_, last = pages(muster.export(WAR, "pdf", secrets=True))
    assert last.extract_text().splitlines()[-1].startswith("Reed War")


def test_a_fight_roster_parts_the_sides_and_says_each_thing_once():
    war = muster.edit(WAR, PLAYER, hurt="END=99", gain="Gun")
    soldier = war.find(PLAYER)
    soldier = soldier.replace(details=soldier.details.replace(kit=["Musket"], weapons={"Gun": "Musket"}))
    ours, hive = muster.export([war.find("Drone"), soldier], fight=True).split("\nHive\n")
    assert ours.startswith("Our side\n") and f"{PLAYER} (down)" in ours
    assert ours.count("Musket") == ours.count("END 0/") == 1
    assert "Drone" in hive and "Claws-3" in hive


@pytest.mark.parametrize(("format", "title"), [("text", "Reed War"), ("markdown", "# Reed War")])
def test_a_campaign_opens_with_its_name(format, title):
    assert muster.export(WAR, format).splitlines()[0] == title
