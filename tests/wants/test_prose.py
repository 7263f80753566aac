"""Wants as referees write them. Each expected reading is model-labelled."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import muster
from muster.errors import is_control
from muster.wants.conditions import read_condition
from muster.wants.prose.tables import word_tables
from muster.wants.prose.translating import lexicon_of
from muster.wants.want import Want

RULES = muster.load_rules()

READINGS = {
    # How far "no" and a level reach.
    "not wounded with Medical or Recon": "no wounds, Medical or Recon",
    "no wounds Cavalry or Infantry": "no wounds, Cavalry or Infantry",
    "without DSM or VSM": "no DSM, no VSM",
    "a medic who has never been wounded": "Medical, no wounds",
    "anything but infantry": "not Infantry",
    "a sergeant who never served in the Guards": "Sergeant, not served Guards",
    "officer with Leader or Tactics 2+": "officer, Leader 2+ or Tactics 2+",
    "Leader or Tactics-2": "Leader-1 or Tactics-2",
    "STR or END 9+": "STR 9+ or END 9+",
    "INT & EDU both 9+": "INT 9+, EDU 9+",
    "a sergeant, Recon, Tactics at least 3": "Sergeant, Recon, Tactics 3+",
    "Cavalry, Infantry or Artillery": "Cavalry or Infantry or Artillery",
    "Medical, Recon, or Tactics": "Medical or Recon or Tactics",
    "an officer, Major or Colonel": "officer, Major or Colonel",
    "at most Medical 2": "Medical <= 2",
    "colonel by age 40": "Colonel, age <= 40",
    "a captain, not yet retired": "Captain, serving",
    "nobody above sergeant": "<= Sergeant",
    "I need a major, needs Tactics": "Major, Tactics",
    "VSM or better": "VSM or CS",
    "Medical, Recon or Tactics": "Medical, and either Recon or Tactics",
    "one of Medical, Recon and Tactics": "Medical or Recon or Tactics",
    "Recon, Survival, both 2+": "Recon 2+, Survival 2+",
    "with 5 terms or senior NCO": "terms 5 or senior NCO",
    "anybody but infantry": "not Infantry",
    "a trooper who never made corporal": "Trooper, < Corporal",
    "an engineer no older than 30": "Combat Engineering, age <= 30",
    "medals: yes, wounds: no": "medals, no wounds",
    "infantry, then cavalry": "served Infantry, Cavalry",
    # "any" is a status only where it may be one.
    "any general": "any, General",
    "any general, alive": "General",
    "any medic with any wounds": "Medical, wounds",
    # Time.
    "late 20s to early 30s": "age 26-33",
    "pushing forty": "age 37-40",
    "over two decades in the army": "years > 20",
    "28 year old medic": "age 28, Medical, serving",
    "veteran sergeant, still serving": "years 8+, Sergeant, serving",
    "medic under 30": "Medical, age < 30",
    "a female medic under 30 with a medal": "she/her, Medical, age < 30, medals",
    "commando under 30": "Commando School, age < 30",
    "leader 30+": "Leader, age 30+",
    "25-30 Recon": "age 25-30, Recon",
    "decorated over 40": "medals, age > 40",
    "pensioner over 50": "pension, age > 50",
    "Leader under 3": "Leader under 3",
    "combat ribbons over 20": "combat ribbons over 20",
    # Forms and lists.
    "Two (2) corporals": "2 people, Corporal",
    "Recon, level three": "Recon-3",
    "Recon, level 2 Tactics": "Recon, Tactics-2",
    "Gender: F. Minimum rank: Captain. Age: n/a": "she/her, Captain+",
    "Rank: any; Branch: Cavalry": "Cavalry",
    "Skills: any of Medical, Recon": "Medical or Recon",
    "Captain - age 30 - Cr10k": "Captain, age 30, cash 10000+",
    "O1 / 3869A4 / F / serving / Admin-2": "she/her, UPP 3869A4, O1, serving, Admin = 2",
    "commando who never joined the grenadiers": "Commando School, not served Grenadiers",
    "someone who never joined": "civilian",
    "turned down at the recruiting office": "civilian",
    "Major 3869A4 Jack-of-all-Trades 2": 'UPP 3869A4, Major, also "Jack-of-all-Trades 2"',
    "34M, pay grade E3 thru E5": "he/him, age 34, E3-E5",
    "Infantry -> Guards": "served Infantry, Guards",
    '{"name": "Ann Lee", "upp": "586A93", "skills": {"Recon": 2}}': 'named "Ann Lee", UPP 586A93, Recon = 2',
    "OKORO, Nia; upp=6B9995": 'named "Nia Okoro", UPP 6B9995',
    # A degree of skill, or a kind of person.
    "expert pilot": "Ship's Boat 3+",
    "strong Tactics": "Tactics 2+",
    "strong medic": "STR 8+, Medical",
    # One person, however they are described.
    "a sergeant who is also a medic": "Sergeant, Medical",
    "a corporal with a medic background": "Corporal, Medical",
    "a major with an estate": "Major, SOC 11+",
    "someone who fixes the truck": "Mechanical",
    "armoured corps major for the gate": "Cavalry, Major",
    # A weapon or its skill.
    "Gun-2": "Gun Combat-2",
    "good with guns": "Gun Combat 2+",
    "Benefits: High Passage, Blade": "High Passage, Blade (owned)",
    "Benefits: Gun. Skills: Blade": "Gun, Blade",
    "Gun x2": "2+ Gun",
    "a major who owns a blade": "Major, Blade (owned)",
    # Abbreviations, numbers and punctuation.
    "Sgt, infantry, 3 terms": "Sergeant, Infantry, terms 3",
    "Wpnr, GunCbt-2": "Weaponeer, Gun Combat-2",
    "a INT A": "INT 10+",
    "Gun Cbt-2": "Gun Combat-2",
    "three-term cavalry corporal": "terms 3, Cavalry, Corporal",
    "Age 38 (5 terms)": "age 38, terms 5",
    "Skills: Tactics-2, Leader-1.": "Tactics-2, Leader-1",
    "Sergeant Medical 3 terms": "Sergeant, Medical, terms 3",
    "Sergeant - Cavalry - 3 terms": "Sergeant, Cavalry, terms 3",
    "SGT / CAV / 3 TERMS": "Sergeant, Cavalry, terms 3",
    "retired army colonel": "veteran, Colonel",
    "ex-commando with demolitions": "Commando School, Demolitions",
    "serving ex-cavalry infantry sergeant": "serving, served Cavalry, Infantry, Sergeant",
    "ex-enlisted captain": "OCS, Captain",
    "a 30 years old major": "age 30, Major",
    "sergeant, 34": "Sergeant, age 34",
    "twenty-two year old trooper": "age 22, Trooper",
    "wounded twice, two medals": "wounds 2+, medals 2+",
    "a sergeant wounded 2 medals": "Sergeant, wounds, medals 2+",
    "second-term corporal": "years 5-8, Corporal",
    "below the rank of sergeant": "< Sergeant",
    "branch=technical int=9+": "Technical, INT 9+",
    "a Cr10,000": "cash 10000+",
    "commando school graduate": "Commando School",
    # How many, and who.
    "4 infantry troopers": "4 people, Infantry, Trooper",
    "three wounded sergeants": "3 people, wounds, Sergeant",
    "couple of mechanics": "2 people, Mechanical",
    "mechanic x2": "2 people, Mechanical",
    "a few troopers": "3 people, Trooper",
    "four-man patrol": "4 people",
    "inf. vets (3)": "3 people, Infantry, veteran",
    "top of her class": "she/her, Valedictorian",
    "Sergeant Ann Lee, infantry": 'named "Ann Lee", Sergeant, Infantry',
    "Captain Fwd Obs < 1": "Captain, Forward Observer < 1",
    "Sergeant Young S7 D9 E8 I6 Ed5 So3": 'named "Young", UPP 798653, Sergeant',
    "troopers x8": "8 people, Trooper",
    "4 term veterans": "terms 4, veteran",
    "03 Grenadiers": "O3, Grenadiers",
    "an officer in her thirties": "she/her, officer, age 30-39",
    "an officer in their thirties": "officer, age 30-39",
    "nonbinary cav corporal": "they/them, Cavalry, Corporal",
    "sergeant named Ann Lee with Medical": 'named "Ann Lee", Sergeant, Medical',
    # Other editions.
    "Leadership": "Leader",
    "Medic 1": "Medical-1",
    "Rifle-2": "Gun Combat-2 (Rifle)",
    "Gun Combat (slug) 2": "Gun Combat-2 (Slug)",
    "Melee (unarmed) 1, Electronics (comms) 2": "Brawling-1, Communications-2",
    "medic (female)": "she/her, Medical",
    # Roles.
    "combat medic": "Medical, combat ribbons",
    "tank driver": "Cavalry, Vehicle (Tracked)",
    "green lieutenant": "years <= 4, Lieutenant",
    "grizzled sergeant major": "years 16+, combat ribbons, Sergeant Major",
    "medic or sniper": "Medical-1 or Gun Combat 3+ (Rifle), Medical or Recon",
    "not a sniper": "not Gun Combat 3+ or no Recon",
}

REFUSALS = {
    "cavalry zorbler sergeant": 'No word "zorbler". Without that, the want is: Cavalry, Sergeant',
    "cavalry, not a zorbler": 'No word "zorbler". Without that, the want is: Cavalry',
    "Tactcs-2, officer": 'No word "Tactcs". Did you mean "Tactics"? Without that, the want is: officer',
    "Hvy Wepons": 'No word "Hvy Wepons". Did you mean "Heavy Weapons"?',
    "5th cavalry": 'No word "5th". Without that, the want is: Cavalry',
    "star": 'No word "star".',
    "a major who needs bodyguards, wounded": 'Cannot use "needs bodyguards". A want describes one kind of soldier. '
    "Without that, the want is: Major, wounds",
    "psionic": 'No word "psionic".',
    "deserter": 'Cannot use "deserter". Nobody leaves the army that way on the sheet.',
    "!dead": 'Cannot read "!" here. To rule something out, write "no" or "not".',
}

DOUBTS = {
    "Team Leader-1": 'takes no number.*Did you mean "Leader-1"',
    "cavalry officer or infantry sergeant": "two kinds of soldier",
    "2 medics and a sniper": "two kinds of soldier",
    "not a cavalry sergeant": "how much of .* is ruled out",
    "sergeant with no wounds, medals or ribbons": "could mean two things",
    "sergeant with Medical, Recon or Tactics": "could mean two things",
    "recon/survival": "both or either",
    "Recon or (Cavalry and Medical)": "not several in brackets",
    "sergeant, no skills": "Cannot tell what is ruled out",
    "not female": "Cannot tell what is ruled out",
    "recon, maybe survival": "every condition",
    "infantry platoon": "A unit has a roll of its own",
    "a male woman": "both he/him and she/her",
    "a driver for a colonel": "one kind of soldier",
    "a major with a bodyguard": "one kind of soldier.*the want is: Major$",
    "a captain and his driver": "one kind of soldier.*the want is: Captain$",
    "a colonel's driver": "one kind of soldier.*the want is: Vehicle$",
    "a sergeant who killed an officer": "one kind of soldier",
    "any branch is fine but infantry": "whether .* is ruled out",
    "any branch except support and technical": "how much of .* is ruled out",
    "wounds irrelevant": "irrelevant",
    "wounded at 25": "not when something happened",
    "combat skills": "Name the skills",
    "battalion leader": "no such rank",
    "0 sergeants": "1 to 10,000 people",
    "terms 2.5": "2.5",
}


def meaning(want):
    conditions = {frozenset(each.spans) for each in want.conditions}
    return conditions, want.count, want.name, want.pronouns, want.specialties, want.lacking


@pytest.mark.parametrize("typed", READINGS)
def test_a_want_is_read_as_a_person_means_it(typed):
    want = Want(typed, RULES)
    assert want.reading == READINGS[typed]
    assert meaning(Want(want.reading, RULES)) == meaning(want)


@pytest.mark.parametrize("typed", REFUSALS)
def test_a_refusal_names_the_word_and_offers_the_rest(typed):
    with pytest.raises(muster.MusterError) as refusal:
        Want(typed, RULES)
    assert (str(refusal.value), refusal.value.field) == (REFUSALS[typed], "want")
    assert refusal.value.offer == REFUSALS[typed].partition("the want is: ")[2]


@pytest.mark.parametrize("typed", DOUBTS)
def test_what_could_mean_two_things_is_refused(typed):
    with pytest.raises(muster.MusterError, match=DOUBTS[typed]):
        Want(typed, RULES)


SPELLINGS = sorted({term.spelling for terms in lexicon_of(RULES.words).terms.values() for term in terms})
PIECES = st.one_of(
    st.sampled_from(SPELLINGS),
    st.sampled_from(RULES.words.known()),
    st.sampled_from(list(READINGS)),
    st.sampled_from("no not or and with , , 1 2 2+ 3-4 34 ( ) - / 797896 Zed".split()),
)


@settings(max_examples=600)
@given(st.lists(PIECES, min_size=1, max_size=5).map(" ".join) | st.text(max_size=30))
def test_any_text_is_refused_or_has_a_reading_that_reads_back_the_same(text):
    try:
        want = Want(text, RULES)
    except muster.MusterError as error:
        assert not any(map(is_control, str(error)))
        return
    again = Want(want.reading, RULES)
    assert meaning(again) == meaning(want)
    assert not again.reworded


def test_wants_keep_the_meaning_that_the_first_release_gave_them():
    lines = (Path(__file__).parents[1] / "data" / "released-wants.tsv").read_text().splitlines()[1:]
    assert len(lines) > 400
    for typed, *conditions in (line.split("\t") for line in lines):
        released = {frozenset(read_condition(text, RULES.words).spans) for text in conditions}
        assert meaning(Want(typed, RULES))[0] == released, typed


def test_the_reading_is_shown_only_when_it_differs(run):
    assert "Read as: Sergeant, Infantry" in run("roll", "Sgt, inf", "--seed", 1).err
    assert "Read as" not in run("roll", "Sergeant, infantry", "--seed", 1).err


def test_a_count_pronouns_and_a_specialty_reach_the_soldiers():
    lives = list(muster.rolls("4 female infantry troopers with Shotgun-2", seed=1))
    assert len(lives) == 4
    for life in lives:
        assert (life.character.branch, life.character.grade) == ("infantry", "E1")
        assert life.character.skills["Gun Combat"] >= 2
        assert (life.details.pronouns, life.details.specialties["Gun Combat"]) == ("she/her", "Shotgun")


def test_a_title_may_have_a_comma(house):
    rules = house('[ranks.line]\nE5 = "Sergeant, Junior"')
    for want in ("Sergeant, Junior", "cavalry sergeant, junior, with no wounds"):
        assert muster.roll(want, seed=1, rules=rules).character.grade == "E5"
    with pytest.raises(muster.MusterError, match='Did you mean "Sergeant, Junior"'):
        muster.roll("Sergeant Junoir", rules=rules)


def test_a_title_that_house_rules_took_away_is_not_read_in_part(house):
    with pytest.raises(muster.MusterError, match="no such rank"):
        Want("Section Leader", house('[ranks.line]\nE5 = "Squad Boss"'))


def test_every_specialty_is_a_word():
    for skill, names in RULES.document_with(["specialties"])["specialties"].items():
        assert set(names) <= set(word_tables().specialties[skill])


def test_a_dm_is_never_read_as_prose(house):
    rules = house('[enlistment]\ndms = { "Leader or Tactics 2+" = 1, "Gun-2" = 1 }')
    assert rules.house["enlistment"]["dms"] == {"Leader or Tactics 2+": 1, "Gun 2+": 1}
    either = next(dm.bound for dm in rules.tables.enlistment.roll.dms if dm.bound.alternative)
    assert (either.low, either.alternative.low) == (1, 2)
    with pytest.raises(muster.MusterError, match="no word"):
        house('[enlistment]\ndms = { "sniper" = 1 }')


def test_the_manual_shows_true_readings():
    manual = (Path(__file__).parents[2] / "docs" / "wants.md").read_text()
    rows = re.findall(r"(?m)^\| `([^`]+)` \| `([^`]+)` \|$", manual)
    assert len(rows) > 10
    assert [(typed, Want(typed, RULES).reading) for typed, _ in rows] == rows


def test_a_house_ruled_specialty_is_a_word(house):
    rules = house('[specialties."Gun Combat"]\nNeedler = {}')
    assert Want("Needler-2", rules).reading == "Gun Combat-2 (Needler)"
