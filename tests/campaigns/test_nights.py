"""The diary, sides and secrets: what the referee writes, and what the players get."""

import io
import json
import zipfile

import pytest
from reading import pages

import muster
from muster.render.job import NAMES

GOVERNOR = "Governor Ysolde Vantongeren 6789CB Age 52 Admin-3, Liaison-2, Pilot-0, Body Pistol, Cr50,000"
SECRETS = (
    "Vantongeren",
    "Zhodani",
    "sold the route",
    "owes the cook",
    "Hill Band",
    "bribed",
    "campaign note",
)


def text_of(campaign, last=None):
    return "\n".join(
        line for part in muster.recap(campaign, last) for line in [part.heading, *part.paragraphs]
    )


@pytest.fixture(scope="module")
def war(ada):
    made = muster.campaign(muster.unit("section", seed=1), name="The Veld War")
    made = muster.assign(made, "A.gunner", ada, player=True)
    made = muster.add(made, GOVERNOR, muster.unit("team", seed=9, name="Hill Band"), side="Zhodani")
    made = muster.diary(made, night="The ford", date="Late in the rains")
    made = muster.diary(made, "The section crossed at dawn.")
    made = muster.diary(made, "The governor sold the route.", secret=True)
    made = muster.edit(made, "Ada", hurt="END=1", note="owes the cook", why="Ambush")
    made = muster.edit(made, "leader", killed=True, why="Ambush")
    made = muster.edit(made, "Ysolde", give="Body Pistol", to="Ada")
    made = muster.edit(made, "Hill Band:leader", wounded=True, why="bribed a guard")
    made = muster.edit(made, note="campaign note")
    made = muster.diary(made, night="A quiet week")
    return muster.diary(made, "Nobody was hurt.")


def test_a_night_reads_as_one_account(war):
    _, first, second = muster.recap(muster.for_players(war))
    assert (first.heading, second.heading) == (
        "Night 1: The ford (Late in the rains)",
        "Night 2: A quiet week",
    )
    assert " ".join(first.paragraphs).count("Ambush") == 1
    assert "At the table" not in text_of(war)
    assert text_of(war, last=1) == "Night 2: A quiet week\nNobody was hurt."
    assert [entry.night for entry in war.diary] == [0, 0, *[1] * 7, 2, 2]


@pytest.mark.parametrize("format", NAMES)
@pytest.mark.parametrize(
    "layout", [{}, {"diary": True}, {"last": 2}, {"sheets": True}, {"fight": True}], ids=str
)
def test_no_secret_is_in_anything_made_without_secrets(war, format, layout):
    if format == "pdf" or (format == "foundry" and layout.keys().isdisjoint({"diary", "last"})):
        made = muster.export(war, format, secrets=False, **layout)
        text = (
            " ".join(page.extract_text() for page in pages(made))
            if format == "pdf"
            else str([*map((bundle := zipfile.ZipFile(io.BytesIO(made))).read, bundle.namelist())])
        )
    else:
        text = muster.export(war, format, secrets=False, **layout)
    assert "Quillfeather" in text
    assert [secret for secret in (*SECRETS, str(war.seed)) if secret.lower() in text.lower()] == []


def test_the_referee_sees_them_all(war):
    text = muster.export(war, "text", secrets=True)
    assert [secret for secret in SECRETS if secret.lower() not in " ".join(text.lower().split())] == []


def test_the_players_copy_verifies_and_goes_on(war):
    copy = muster.for_players(war)
    assert (copy.sides(), muster.verify(copy).difference) == ([""], None)
    assert muster.advance(copy).years == 1
    assert "Body Pistol" in muster.profile(copy.find("Ada")).items


def test_a_revealed_side_is_on_handouts_and_its_notes_are_not(war):
    shown = muster.edit(muster.edit(war, "Ysolde", note="a spy"), "Zhodani", reveal=True)
    text = muster.export(shown, "markdown")
    assert "Vantongeren" in text and "Hill Band" in text and "a spy" not in text
    assert "Vantongeren" not in muster.export(muster.edit(shown, "Zhodani", reveal=False), "markdown")
    assert "Vantongeren" in muster.export(muster.edit(shown, "Zhodani", name="Consulate"), "markdown")


def test_someone_who_comes_over_does_not_bring_the_reasons_of_their_hidden_days(war):
    turncoat = war.find("Hill Band:leader")
    text = muster.export(muster.edit(war, turncoat.id, side="ours"), "json", secrets=False)
    assert turncoat.name in text and "bribed" not in text and "Zhodani" not in text


def test_going_over_to_a_hidden_side_gives_away_neither_it_nor_the_reason(war):
    gone = muster.edit(war, "B.leader", side="Zhodani", why="bribed again")
    assert len(gone.everyone()) == len(war.everyone())
    text = muster.export(gone, "json", secrets=False)
    assert "bribed" not in text and "Zhodani" not in text


def test_a_reason_is_corrected_everywhere_that_it_went(war):
    numbers = [at for at, entry in enumerate(war.diary, 1) if entry.why == "Ambush"]
    half = muster.diary(war, "A mine", correct=numbers[1])
    [dead] = half.fallen()
    assert (dead.left.reason, dead.orders[-1].why, half.find("Ada").effects[0].why) == (
        "A mine",
        "A mine",
        "Ambush",
    )
    whole = muster.diary(half, "A mine", correct=numbers[0])
    assert "Ambush" not in muster.export(whole, "json")
    assert muster.verify(whole).difference is None


def test_an_entry_and_a_night_are_corrected(war):
    fixed = muster.diary(muster.diary(war, correct=3, night="The bridge", date=""), "At dusk.", correct=4)
    assert "Night 1: The bridge\nAt dusk." in text_of(fixed)
    assert "sold the route" in text_of(muster.for_players(muster.diary(war, correct=5, secret=False)))
    assert "dawn" not in text_of(muster.diary(war, "", correct=4))


def test_someone_added_by_mistake_leaves_no_trace(war):
    text = muster.export(muster.edit(war, "Hill Band", remove=True), "json")
    assert "Hill Band" not in text and "bribed" not in text
    assert len(muster.edit(war, "Ysolde", remove=True).everyone()) == len(war.everyone()) - 1
    assert "Vantongeren" not in muster.export(muster.edit(war, "Ysolde", remove=True), "json")


def test_a_players_change_is_under_their_name(war):
    hurt = muster.edit(war, "Ada", hurt="STR=1", author="Sam")
    assert hurt.diary[-1].author == "Sam" and "\nBy Sam: Weaponeer Ada" in text_of(hurt, 1)


def test_a_party_with_no_unit_is_a_campaign():
    party = muster.campaign(
        [muster.roll(seed=1), muster.roll("serving", seed=2), muster.marine(seed=3)], GOVERNOR
    )
    later = muster.advance(muster.diary(party, night="One"), 2)
    ages = [[muster.profile(person).age for person in each.people] for each in (party, later)]
    assert [None if age is None else age + 2 for age in ages[0]] == ages[1]
    assert (later.present, muster.verify(later).difference) == (party.present + 2, None)


def test_each_keeps_their_own_rules_and_a_save_holds_each_set_once(tmp_path):
    navy, odd = muster.load_rules("navy"), muster.load_rules(tech_level=7)
    people = [muster.roll(seed=seed, rules=rules) for seed, rules in enumerate([odd, navy, navy, None, odd])]
    muster.save(made := muster.campaign(people), tmp_path / "c.json")
    text = (tmp_path / "c.json").read_text()
    assert (text.count('"base"'), text.count("tech_level")) == (1, 1)
    assert muster.load(tmp_path / "c.json") == made
    assert [person.rules for person in made.people] == [person.rules for person in people]
    assert muster.verify(made).difference is None


def test_a_units_own_save_takes_people_and_other_units_and_keeps_its_keys(tmp_path, platoon):
    unit = muster.add(muster.add(platoon, GOVERNOR), muster.unit("team", seed=9), side="Rebels")
    muster.save(muster.advance(unit), tmp_path / "u.json")
    plain = json.loads((tmp_path / "u.json").read_text())
    assert (plain["kind"], len(plain["members"]), len(plain["units"]), len(plain["people"])) == (
        "unit",
        31,
        1,
        1,
    )


def test_a_word_that_could_mean_two_things_is_refused(war):
    twice = muster.add(war, muster.unit("team", seed=11, name="Rebels"), side="Rebels")
    with pytest.raises(muster.MusterError, match='"side:Rebels" or "unit:Rebels"'):
        muster.edit(twice, "rebels", wounded=True)
    assert len(muster.edit(twice, "unit:rebels", hurt="END=1").diary[-1].happenings) == 4
    with pytest.raises(muster.MusterError, match=r"could be .*:leader"):
        muster.edit(muster.add(war, muster.unit("team", seed=11)), "leader", wounded=True)


def test_only_our_units_are_thrown_unless_others_are_named(war):
    def dice(campaign, unit):
        return sum(len(person.dice) for person in campaign.units[unit].served())

    ours, theirs = muster.advance(war), muster.advance(war, units=["Zhodani"])
    assert (dice(ours, 0) > dice(war, 0), dice(ours, 1)) == (True, dice(war, 1))
    assert (dice(theirs, 0), dice(theirs, 1) > dice(war, 1)) == (dice(war, 0), True)
    assert muster.profile(ours.find("Ysolde")).age == 53
    assert "Hill Band" not in muster.export(theirs, "markdown")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "needs some text"),
        ({"text": "x" * 20_001}, "20,000 characters"),
        ({"text": "a\x1b[2J"}, "control character"),
        ({"date": "Monday"}, "give the night's title"),
        ({"text": "x", "correct": 99}, "from 1 to 11"),
        ({"correct": 4}, "Say what entry 4"),
        ({"correct": 4, "night": "x"}, "does not start a night"),
        ({"correct": 6, "secret": True}, "cannot be secret"),
    ],
)
def test_bad_entries(war, arguments, message):
    with pytest.raises(muster.MusterError, match=message):
        muster.diary(war, **arguments)


def test_the_commands(run, tmp_path, war):
    muster.save(war, tmp_path / "c.json")
    before = (tmp_path / "c.json").read_bytes()
    assert "use --secret" in run("diary", "c.json", "x", "--secrets", code=2).err
    assert "[5] Secret: The governor sold" in run("diary", "c.json").out
    assert "sold the route" not in run("diary", "c.json", "--last", "2").out
    assert "nothing to redo" in run("redo", "c.json", code=2).err
    run("diary", "c.json", "A spy is among them", "--secret")
    after = (tmp_path / "c.json").read_bytes()
    assert run("undo", "c.json").out == "Undone: Wrote a secret entry.\n"
    assert (tmp_path / "c.json").read_bytes() == before
    (tmp_path / "c.json").rename(tmp_path / "d.json")
    assert run("redo", "d.json").out == "Redone: Wrote a secret entry.\n"
    assert (tmp_path / "d.json").read_bytes() == after
    run("undo", "d.json")
    run("edit", "d.json", "--open-to-players")
    assert muster.load(tmp_path / "d.json").open_to_players
    assert "nothing to redo" in run("redo", "d.json", code=2).err
    run("show", "d.json", "--post", "Ysolde", "-o", "governor.json")
    assert "Zhodani" not in (tmp_path / "governor.json").read_text()


def test_a_reason_covers_only_the_edits_that_were_given_it():
    war = muster.diary(muster.unit("section", seed=1), night="The mill")
    war = muster.edit(war, "A.leader", demote=True, why="Theft")
    war = muster.edit(war, "B.gunner", captured=True)
    theft, capture = muster.recap(war, last=1)[0].paragraphs
    assert theft.startswith("Theft.") and "captured" not in theft and "captured" in capture


def test_pay_is_told_once_whatever_else_befell_those_who_had_it():
    war = muster.edit(muster.unit("section", seed=1), "leader", hurt="END=1")
    war = muster.edit(war, gain="cash+9000")
    [told] = muster.tell(muster.edit(war, "all", pay=1000, heal="all").diary[-1]).paragraphs
    assert told.count("paid") == 1 and "and 6 others were paid Cr1,000 each" in told and "recovered" in told


def test_a_return_to_a_post_and_a_knock_down_are_each_told_once():
    war = muster.edit(muster.unit("section", seed=1), "leader", missing=True)
    [told] = muster.tell(muster.edit(war, "leader", returned=True).diary[-1]).paragraphs
    assert "returned to duty" in told and "came back" not in told
    [aside] = muster.tell(muster.edit(war, "all", hurt="END=20").diary[-1]).asides
    assert "stop at 0" in aside


def test_an_outsiders_things_are_known_in_a_fight_by_the_kits_words():
    war = muster.campaign("Kell Varn 998765 Shotgun-2, Sawn-off Shotgun, Gun case, Hide vest")
    text = muster.export(war, "text", fight=True)
    assert "Sawn-off Shotgun (Shotgun-2), Hide vest" in text and "Gun case" not in text
