"""The diary in words."""

import re

import muster


def words(entry):
    return " ".join(muster.tell(entry).paragraphs)


def test_a_platoons_report_names_everyone_that_anything_happened_to(platoon):
    for entry in muster.advance(platoon, 15).diary:
        text = re.sub(r' "[^"]+"', "", words(entry))
        counted = ("reenlisted",)
        assert [each for each in entry.happenings if each.name not in text and each.code not in counted] == []
        assert not re.search(r"\.\.|  | ,|(^|\. )[a-z0-9]", text.replace("Lt. ", "")), text


def test_the_report_counts_and_names_the_dead(platoon):
    after = muster.advance(platoon, assignment="raid")
    entry = after.diary[-1]
    dead = [person for person in after.fallen() if person.left.action == entry.action]
    count = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen".split()[
        len(dead)
    ]
    assert f"into {entry.action}, a raid at {entry.place}. Of those, {count} did not come back." in words(
        entry
    )
    assert muster.tell(entry).heading.lower() == f"year 1, {platoon.present + 1}: {entry.action.lower()}"


def test_a_battalions_report_is_still_short_enough_to_read_aloud():
    entry = muster.advance(muster.unit("battalion", seed=1), assignment="raid").diary[-1]
    assert len(entry.happenings) > 500
    assert len(words(entry).split()) < 600


def test_an_edit_in_words(platoon):
    unit = muster.edit(platoon, "medic", name="Doc Halloran", details="callsign=Stitch")
    rank = unit.member("medic").character.rank
    entry = muster.edit(unit, "Doc", killed=True, leave_empty=True, why="A mine\x1b[2J", note="Secret").diary[
        -1
    ]
    assert muster.tell(entry) == (
        f"At the table, {unit.present}: A mine\\x1b[2J",
        [f'{rank} Doc "Stitch" Halloran, the medic, was killed.', "There is now no Medic."],
    )


def test_a_return_in_words(platoon):
    leader, sergeant = platoon.member("leader"), platoon.member("sergeant")
    text = words(muster.edit(muster.edit(platoon, "leader", missing=True), "leader", returned=True).diary[-1])
    assert f"{leader.name} went back to work as Platoon Leader." in text
    assert f"{sergeant.name} stepped down to be Platoon Sergeant." in text
