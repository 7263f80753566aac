"""What the user types changes that, and nothing else."""

import pytest

import muster


def test_a_rename_keeps_the_drawn_pronouns():
    unit = muster.unit("section", seed=1)
    person = next(each for each in unit.members if each.details.pronouns == "she/her")
    assert muster.edit(person.alone(), name="Giulia Vitali").details == person.details
    assert muster.edit(unit, person.post, name="Giulia Vitali").member(person.post).details == person.details
    assert muster.play(resume=person, name="Giulia Vitali").life.details.pronouns == "she/her"


@pytest.mark.parametrize("callsign", ["Red Raw", "Re-draw", "Redraw!"])
def test_only_the_very_word_redraws(callsign):
    assert muster.edit(muster.roll(seed=1), details=f"callsign={callsign}").details.callsign == callsign
    with pytest.raises(muster.MusterError):
        muster.edit(muster.unit("team", seed=1), details=f"all={callsign}")


def test_a_career_keeps_what_was_typed_in_play_and_still_gains_its_details():
    typed = muster.edit(muster.play(seed=7).life, note="Owes money", details="pronouns=xe/xem/xyr")
    details = muster.play(resume=typed).autopilot().life.details
    assert (details.notes, details.pronouns) == ("Owes money", "xe/xem/xyr")
    assert details.look and details.motive
