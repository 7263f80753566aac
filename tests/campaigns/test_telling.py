"""The diary in words."""

import re

import muster
from muster.model.diary import DiaryEntry, Happening


def words(entry):
    return " ".join(muster.tell(entry).paragraphs)


def test_a_casualty_in_a_quiet_year_has_a_cause(platoon):
    causes = set()
    for entry in muster.advance(platoon, 12, "ships troops").diary:
        away = {each.id for each in entry.happenings if each.code == "special duty"}
        hurt = {each.id for each in entry.happenings if each.code in ("killed", "wounded")} - away
        cause = re.search("a fire broke out|lost pressure", words(entry))
        assert bool(cause) == bool(hurt)
        causes.add(bool(cause))
    assert True in causes


def test_one_persons_deeds_make_one_sentence(platoon):
    medic = platoon.member("medic")
    unit = muster.edit(platoon, "medic", gain=["CS", "Recon+1"])
    assert words(unit.diary[-1]) == (
        f"{medic.character.rank} {medic.name} won the Concordiat Star and reached level 1 in Recon."
    )


def test_sparing_gives_the_full_name_once(platoon):
    after = muster.advance(platoon, assignment="raid")
    for dead in after.fallen():
        text = words(muster.edit(after, dead.id, spared=True).diary[-1])
        assert text.count(dead.name) == 1 and "given up for dead but lived" in text


def test_the_report_counts_the_dead(platoon):
    after = muster.advance(platoon, assignment="raid")
    entry = after.diary[-1]
    dead = [person for person in after.fallen() if person.left.action == entry.action]
    count = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen".split()[
        len(dead)
    ]
    assert f"into {entry.action}, a raid at {entry.place}. {count.capitalize()} did not come back" in words(
        entry
    )
    assert muster.tell(entry).heading.lower() == f"year 1, {platoon.present + 1}: {entry.action.lower()}"


def test_a_battalions_report_is_still_short_enough_to_read_aloud():
    entry = muster.advance(muster.unit("battalion", seed=1), assignment="raid").diary[-1]
    assert len(entry.happenings) > 500
    assert len(words(entry).split()) < 160


def test_an_edit_in_words(platoon):
    unit = muster.edit(platoon, "medic", name="Doc Halloran", details="callsign=Stitch")
    rank = unit.member("medic").character.rank
    entry = muster.edit(unit, "Doc", killed=True, leave_empty=True, why="A mine\x1b[2J", note="Secret").diary[
        -1
    ]
    assert muster.tell(entry) == (
        f"At the table, {unit.present}: A mine\\x1b[2J",
        [f'{rank} Doc "Stitch" Halloran (the medic) was killed. There is now no Medic.'],
        [],
        [],
    )


def test_a_return_in_words(platoon):
    leader, sergeant = platoon.member("leader"), platoon.member("sergeant")
    text = words(muster.edit(muster.edit(platoon, "leader", missing=True), "leader", returned=True).diary[-1])
    assert f"{leader.name} returned to duty as Platoon Leader." in text
    assert f"{sergeant.name} stepped down to be Platoon Sergeant" in text


def test_a_year_is_a_minutes_story_and_a_table_of_the_rest(platoon):
    untold = ("reenlisted", "took post", "confirmed", "redrawn")
    for entry in muster.advance(platoon, 15).diary:
        text, table = words(entry), " ".join(names for _, names in muster.tell(entry).table)
        assert [each for each in entry.happenings if each.name not in table and each.code not in untold] == []
        assert len(text.split()) < 160
        assert not re.search(r"\.\.|  | ,|(^|\. )[a-z0-9]|command of", text.replace("Lt. ", "")), text


def test_the_story_has_the_players_the_leaders_and_the_highest_medal():
    def effect(code, name, post, what="", amount=0):
        return Happening(code, name, name, "Rank", post, "Hand", what, amount)

    dead = [effect("killed", f"Private{at}", f"1.A.rifleman-{at}") for at in range(9)]
    entry = DiaryEntry(year=1, assignment="Raid", combat=True, strength=31)
    entry.happenings = [
        *dead,
        effect("decorated", "Brave", "2.A.gunner", "Lesser Medal", 1),
        effect("decorated", "Bravest", "2.B.gunner", "Great Star", 3),
        effect("killed", "Chief", "leader"),
        effect("served", "Player", "3.A.gunner"),
        effect("wounded", "Player", "3.A.gunner"),
    ]
    names = re.findall(r"Player|Chief|Private[0-9]|Bravest|Brave", words(entry))
    assert names == ["Player", "Player", "Chief", "Private0", "Private1", "Bravest"]


def test_a_list_names_its_people_alike(platoon):
    medic, signaller = platoon.member("medic"), platoon.member("signaller")
    unit = muster.edit(platoon, "medic", gain="Medkit")
    unit = muster.edit(unit, "medic", "signaller", gain="Cr5", why="A bet")
    unit = muster.edit(unit, "medic", "signaller", gain="Cr7", why="Another")
    _, one_is_new, both_are_known = muster.recap(unit)[0].paragraphs
    for person in (medic, signaller):
        assert f"{person.character.rank} {person.name}" in one_is_new
        assert person.name.split()[0] in both_are_known and person.name not in both_are_known


def test_a_year_is_announced_once(platoon):
    party = muster.edit(muster.add(muster.campaign(), "Jo Hask 797A86 Age 38"), "Hask", missing=True)
    alone = muster.recap(muster.advance(party, 2))[-2:]
    assert [part.paragraphs for part in alone] == [["A year passed."]] * 2
    unit, rest = muster.recap(muster.advance(muster.add(party, platoon), assignment="garrison"))[-2:]
    assert unit.heading.endswith("Garrison")
    assert rest == (
        f"Year 1, {platoon.present + 1}: Everyone else", [], [], [("Still missing", "Jo Hask")]
    )  # fmt: skip


def test_a_reveal_is_told_for_as_long_as_players_may_see_that_side(platoon):
    def handout(campaign):
        parts = muster.recap(muster.for_players(campaign))
        return " ".join(text for part in parts for text in part.paragraphs)

    hidden = muster.add(platoon, "Governor Reyes 6789CB Age 52", side="Court")
    known = muster.edit(hidden, "Court", reveal=True, why="Dinner")
    assert handout(known).endswith("Dinner. Court came out into the open.")
    assert muster.edit(known, "Court", reveal=True).diary == known.diary
    assert handout(muster.edit(known, "Court", name="Senate")).endswith("Senate came out into the open.")
    assert handout(muster.edit(known, "Court", reveal=False)) == ""
    assert handout(muster.edit(known, "Reyes", remove=True)) == ""
