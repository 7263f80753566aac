from pathlib import Path

import pytest

import muster
from muster.flavour.details import look_apart
from muster.flavour.fields import fields_of, set_detail

FORMAT_1 = Path(__file__).parents[1] / "data" / "format-1"


def edited(person, *details):
    return muster.edit(person, details=list(details))


def lines(person):
    return [getattr(person.details, key) for key in ("look", "manner", "motive", "hook")]


@pytest.fixture(scope="module")
def veteran():
    return muster.roll("Infantry, Gun, terms 3", seed=1)


@pytest.fixture(scope="module")
def recruit():
    return muster.roll("Infantry, serving, years 2, combat ribbons 0, wounds 0, medals 0, E1", seed=1)


def test_each_detail_can_be_set_and_nothing_else_changes(veteran):
    before = veteran.to_dict()
    after = edited(
        veteran,
        "callsign=Two = Tone",
        "Look= Tall,\n and  thin. ",
        "pronouns=he",
        "kit=Rope; a lamp, ",
        "notes=a\r\nb",
    )
    details = after.details
    assert (details.callsign, details.look, details.pronouns) == ("Two = Tone", "Tall, and thin.", "he/him")
    assert (details.kit, details.notes) == (["Rope", "a lamp"], "a\nb")
    assert lines(after)[1:] == lines(veteran)[1:]
    assert after.replace(details=None) == veteran.replace(details=None)
    assert veteran.to_dict() == before
    assert edited(after, "callsign=").details.callsign == ""


@pytest.mark.parametrize("key", ["Gun Combat", "gun-combat", "specialties.Gun Combat"])
def test_a_specialty_is_changed_from_the_list_and_the_weapon_follows(veteran, key):
    details = edited(veteran, f"{key}=body pistol").details
    assert details.specialties["Gun Combat"] == details.weapons["Gun"] == "Body Pistol"


def test_a_weapon_that_the_user_named_stays(veteran):
    after = edited(veteran, "owned gun=Old Faithful", "Gun Combat=Shotgun")
    assert after.details.weapons["Gun"] == "Old Faithful"


@pytest.mark.parametrize(
    ("detail", "message"),
    [
        ("hook", "KEY=VALUE"),
        ("hok=x", 'Did you mean "hook"'),
        ("Gun Combat=Rifel", '"Rifle"'),
        ("Vehicle=Grav", "no Vehicle skill"),
        ("pronouns=redraw", "cannot be drawn"),
        ("all=none", "all=redraw"),
        ("look=\x1b[2J", "control character"),
        ("callsign=" + "x" * 25, "24 characters"),
        ("kit=" + "x," * 41, "40 items"),
        ("owned gun=", "needs a name"),
    ],
)
def test_a_bad_edit_names_its_cause(veteran, detail, message):
    with pytest.raises(muster.MusterError, match=message):
        edited(veteran, detail)


def test_drawing_again_gives_something_new_each_time(veteran):
    hooks, person = [veteran.details.hook], veteran
    for _ in range(30):
        person = edited(person, "hook=redraw")
        assert person.details.hook != hooks[-1]
        hooks.append(person.details.hook)
    assert len(set(hooks)) > 18
    assert lines(person)[:3] == lines(veteran)[:3]
    assert edited(veteran, "hook=redraw").details.hook == hooks[1]
    assert edited(veteran, "Gun Combat=redraw").details.specialties != veteran.details.specialties


def test_drawing_all_again_spares_what_the_user_wrote(veteran):
    after = edited(veteran, "hook=Mine.", "notes=Secret", "all=redraw")
    assert (after.details.hook, after.details.notes) == ("Mine.", "Secret")
    assert not set(lines(after)) & set(lines(veteran))
    assert (after.details.actions, after.details.pronouns) == (
        veteran.details.actions,
        veteran.details.pronouns,
    )


def test_a_member_never_draws_a_comrades_line():
    unit = muster.unit("platoon", seed=1)
    for _ in range(40):
        unit = muster.edit(unit, "leader", details="manner=redraw")
        assert len({member.details.manner for member in unit.members}) == len(unit.members)


def test_a_format_1_save_gains_details_only_when_asked():
    old = muster.load(FORMAT_1 / "veteran.json")
    noted = muster.edit(muster.edit(old, note="Owes us."), gain="Recon+1")
    assert old.details is None
    assert (noted.details.notes, noted.details.look, noted.details.specialties) == ("Owes us.", "", {})
    full = edited(noted, "all=redraw")
    assert all(lines(full)) and full.details.notes == "Owes us." and full.details.present == 412
    assert len(full.details.actions) == old.character.awards.combat_ribbons
    assert "Gun Combat" in full.details.specialties


def test_posting_every_field_back_changes_nothing(veteran, recruit):
    rules = muster.load_rules()
    for person in (veteran, recruit, muster.marine(seed=1), veteran.replace(details=None)):
        after = person
        for field in fields_of(person, rules):
            after = set_detail(after, field.key, field.value, rules)
        assert (after.details and after.details.replace(given=[])) == person.details


def test_a_marines_skill_points_can_be_the_players_own():
    assert edited(muster.marine(seed=1), "skill points=130").details.skill_points == 130
    with pytest.raises(muster.MusterError, match="skill points"):
        edited(muster.marine(seed=1), "skill points=lots")


def test_a_new_skill_gets_a_specialty_and_a_lost_one_loses_it(recruit):
    trained = muster.edit(recruit, gain="Blade+1")
    assert trained.details.specialties["Blade"] in trained.details.kit
    assert muster.edit(trained, gain="Blade-1").details == recruit.details


def test_a_new_post_brings_new_kit_unless_the_user_chose_it():
    unit = muster.unit("team", seed=1)
    rifleman = unit.members[-1]
    assert "Spare ammunition" in muster.assign(unit, "gunner", rifleman.name).find(rifleman.id).details.kit
    unit = muster.edit(unit, rifleman.id, details="kit=A stick")
    assert muster.assign(unit, "gunner", rifleman.name).find(rifleman.id).details.kit == ["A stick"]


def test_kit_is_handed_in_on_discharge(recruit):
    assert recruit.details.kit and not muster.edit(recruit, discharge=True).details.kit
    assert not muster.edit(muster.marine(seed=1), discharge=True).details.kit


def test_a_build_changes_only_when_it_is_plainly_untrue():
    rolled = muster.rolls("serving, STR 9", seed=1)
    burly = next(life for life in rolled if life.details.sources["build"].fact == "big")
    assert muster.edit(burly, gain="STR-1").details.look == burly.details.look
    wasted = muster.edit(burly, gain="STR-7").details
    assert wasted.sources["build"].fact != "big"
    assert wasted.look != burly.details.look
    assert (
        look_apart(wasted.look, muster.load_rules())[::2]
        == look_apart(burly.details.look, muster.load_rules())[::2]
    )
    own = edited(burly, "look=Enormous.")
    assert muster.edit(own, gain="STR-7").details.look == "Enormous."


def test_a_campaign_keeps_details_true_and_carries_the_calendar_on():
    first = muster.unit("platoon", seed=4)
    unit = muster.advance(first, years=3, assignment="police action", seed=1)
    names = {}
    for person in unit.everyone():
        details = person.details
        assert len(details.actions) == person.character.awards.combat_ribbons
        assert details.present == (person.left.date if person.left else 415)
        for action in details.actions:
            assert names.setdefault((action.date, action.kind), action.name) == action.name
        if person.character.status != "dead":
            facts = [source.fact for source in details.sources.values()]
            assert not (details.actions and "no combat" in facts)
            assert person.character.status == "serving" or "serving" not in facts
    assert (415, "Police Action") in names
    for member in first.members:
        now = unit.find(member.id).details
        assert now.actions[: len(member.details.actions)] == member.details.actions
        assert now.callsign == member.details.callsign


def test_someone_seated_in_an_earlier_unit_has_no_action_in_its_future(house):
    later = muster.roll(
        "Infantry, serving, E2, combat ribbons 2+", seed=1, rules=house("setting.present_year = 500")
    )
    unit = muster.assign(muster.unit("team", seed=1), "gunner", later.replace(rules={}))
    dates = [action.date for action in unit.member("gunner").details.actions]
    assert len(dates) >= 2 and max(dates) <= 412


def test_the_command_saves_the_edit_and_the_save_still_verifies(run, tmp_path):
    run("roll", "--seed", 1, "-o", "a.json")
    run("edit", "a.json", "--detail", "callsign=Magpie", "--detail", "hook=redraw")
    assert muster.load(tmp_path / "a.json").details.callsign == "Magpie"
    run("show", "a.json", "--verify")
