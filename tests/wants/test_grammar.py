"""Wants as referees write them. Each expected reading is model-labelled."""

import re
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import muster
from muster.errors import is_control
from muster.wants.completion import complete, unfinished
from muster.wants.conditions import read_condition
from muster.wants.lexicon import lexicon_of, table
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
    "a sergeant, Recon, Tactics at least 3": "Sergeant, Recon, Tactics 3+",
    "Cavalry, Infantry or Artillery": "Cavalry or Infantry or Artillery",
    "Medical, Recon, or Tactics": "Medical or Recon or Tactics",
    "an officer, Major or Colonel": "officer, and either Major or Colonel",
    "a captain, not yet retired": "Captain, serving",
    "VSM or better": "VSM or CS",
    "Medical, Recon or Tactics": "Medical, and either Recon or Tactics",
    "one of Medical, Recon and Tactics": "Medical or Recon or Tactics",
    "with 5 terms or senior NCO": "terms 5 or senior NCO",
    "anybody but infantry": "not Infantry",
    "an engineer no older than 30": "Combat Engineering, age <= 30",
    "infantry, then cavalry": "served Infantry, Cavalry",
    # "any" is a status only where it may be one.
    "any general": "any, General",
    "any general, alive": "any, General, veteran",
    "any medic with any wounds": "Medical, wounds",
    # Time.
    "pushing forty": "age 37-40",
    "over two decades in the army": "years > 20",
    "28 year old medic": "age 28, Medical, serving",
    "medic under 30": "Medical, age < 30",
    "a female medic under 30 with a medal": "she/her, Medical, age < 30, medals",
    "commando under 30": "Commando School, age < 30",
    "leader 30+": "Leader, age 30+",
    "decorated over 40": "medals, age > 40",
    "pensioner over 50": "pension, age > 50",
    "Leader under 3": "Leader under 3",
    "combat ribbons over 20": "combat ribbons over 20",
    # Forms and lists.
    "Recon, level 2 Tactics": "Recon, Tactics-2",
    "Rank: any; Branch: Cavalry": "Cavalry",
    "Skills: any of Medical, Recon": "Medical or Recon",
    "Captain - age 30 - Cr10k": "Captain, age 30, cash 10000+",
    "O1 / 3869A4 / F / serving / Admin-2": "she/her, UPP 3869A4, O1, serving, Admin = 2",
    "Major 3869A4 Jack-of-all-Trades 2": 'UPP 3869A4, Major, also "Jack-of-all-Trades 2"',
    # A degree of skill, or a kind of person.
    "expert pilot": "Ship's Boat 3+",
    "strong Tactics": "Tactics 2+",
    "strong medic": "STR 8+, Medical",
    # One person, however they are described.
    "a sergeant who is also a medic": "Sergeant, Medical",
    "a corporal with a medic background": "Corporal, Medical",
    "armoured corps major for the gate": "Cavalry, Major",
    # A weapon or its skill.
    "Gun-2": "Gun Combat-2",
    "good with guns": "Gun Combat 2+",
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
    "a Cr10,000": "cash 10000+",
    "commando school graduate": "Commando School",
    # How many, and who.
    "4 infantry troopers": "4 people, Infantry, Trooper",
    "three wounded sergeants": "3 people, wounds, Sergeant",
    "couple of mechanics": "2 people, Mechanical",
    "mechanic x2": "2 people, Mechanical",
    "a few troopers": "3 people, Trooper",
    "four-man patrol": "4 people",
    "Sergeant Ann Lee, infantry": 'named "Ann Lee", Sergeant, Infantry',
    "Captain Fwd Obs < 1": "Captain, Forward Observer < 1",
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
    # Sentences built to mislead, which have one sure meaning all the same.
    "a teenage girl": "she/her, age <= 19, serving",
    "an infantryman who transferred to the cavalry": "served Infantry, Cavalry",
    "a sergeant who isn't very smart": "Sergeant, INT <= 5",
    "non-cavalry sergeant": "not Cavalry, Sergeant",
    "ex-army medic": "veteran, Medical",
    "an officer with the rank of major": "officer, Major",
    "a sergeant with Leader": "Sergeant, Leader",
    "good at Tactics and Recon": "Tactics 2+, Recon 2+",
    "a sergeant who was in the cavalry": "Sergeant, served Cavalry",
    "a squad of six troopers": "6 people, Trooper",
    "a four-man cavalry patrol": "4 people, Cavalry",
    "not a very good medic": "not Medical 3+",
    "a good medic": "Medical 2+",
    "a veteran of 3 terms": "veteran, terms 3",
    "a medic who can't drive": "Medical, no Vehicle",
    "sergeant named ann lee with medical": 'named "ann lee", Sergeant, Medical',
    "E3-5 medic, wounded at least twice": "E3-5, Medical, wounds 2+",
    "sergeant with at most Medical-2": "Sergeant, Medical <= 2",
    "colonel with a pension of Cr6,000": "Colonel, pension 6000+",
    "Sergeant J. Roe": 'named "J. Roe", Sergeant',
    "4 commandos": "4 people, Commando School",
    "2 wounded infantry": "2 people, wounds, Infantry",
    "Sergeant Ann Young, cavalry": 'named "Ann Young", Sergeant, Cavalry',
    "sniper, note: no medals or ribbons": "Gun Combat 3+ (Rifle), Recon, note: no medals or ribbons",
    # Schooling, service and skill, as they are said aloud.
    "has been to college": "College",
    "a sergeant who has never been to college": "Sergeant, no College",
    "a captain who didn't go to college": "Captain, no College",
    "an officer who went through OCS": "officer, OCS",
    "has been in the cavalry": "served Cavalry",
    "has never been in the cavalry": "not served Cavalry",
    "has never been an officer": "not officer",
    "has never been in combat": "no combat ribbons",
    "a sergeant who is good with a rifle": "Sergeant, Gun Combat 2+ (Rifle)",
    "handy with a rifle and a knife": "Gun Combat 2+ (Rifle), Blade 2+ (Dagger)",
    "a sergeant who is poor with a rifle": "Sergeant, Gun Combat <= 1 (Rifle)",
    "strong with a pension": "STR 8+, pension",
    "knows how to drive": "Vehicle",
    # Roles.
    "3 scouts": "3 people, Recon",
    "combat medic": "Medical, combat ribbons",
    "tank driver": "Cavalry, Vehicle (Tracked)",
    "green lieutenant": "years <= 4, Lieutenant",
    "grizzled sergeant major": "years 16+, combat ribbons, Sergeant Major",
    "medic or sniper": "Medical-1 or Gun Combat 3+ (Rifle), Medical or Recon",
    "not a sniper": "not Gun Combat 3+ or no Recon",
}

# Each of these would give a wrong soldier if a word were passed over. With it is every offer, in order.
OFFERS = {
    # An unknown word takes its clause with it.
    "a friend of the colonel": ["veteran"],
    "a friend of the colonel with Medical": ["veteran"],
    "the colonel's driver": ["veteran"],
    "college dropout": ["veteran"],
    "worked her way up to captain": ["veteran"],
    "a would-be officer, Tactics-2": ["Tactics-2"],
    "cavalry, not a zorbler": ["cavalry"],
    "Recon, Medical or zorbling": ["veteran"],
    "officer, Medical, Recon, or zorbling": ["officer"],
    "a sergeant who hates officers, medics or snipers": ["Sergeant"],
    "a corporal who was promoted to captain": ["veteran"],
    "a wounded infantryman who defected to the cavalry": ["wounds"],
    "Benefits: High Passage, Blade": ["veteran"],
    "a driver for the base commander": ["Vehicle"],
    "a sergeant with major wounds": ["Sergeant"],
    "a sergeant with old wounds": ["Sergeant"],
    "a captain with 2 terms in the Guards": ["Captain"],
    "a sergeant who is not very strong": ["Sergeant"],
    "sergeant called up": ["veteran"],
    "not yet a sergeant": ["veteran"],
    "not a very good sniper": ["veteran"],
    "a bad medic": ["veteran"],
    "good with a medic": ["veteran"],
    "ten troopers and a sergeant": ["10 people, Trooper"],
    "wounded at 25": ["veteran"],
    "retired 10 years": ["veteran"],
    "!dead": ["veteran"],
    "not female": ["veteran"],
    "sergeant, no skills": ["sergeant"],
    # A slip.
    "captian": ["captain"],
    "a cavalry captian with Tactcs-2": ["a cavalry captain with Tactics-2"],
    "Hvy Wepons": ["Hvy Weapons"],
    "mayor": ["veteran"],
    # Character and looks.
    "a cowardly quartermaster": ["Support, Admin, note: cowardly"],
    "a one-eyed sniper": ["Gun Combat 3+ (Rifle), Recon, note: one-eyed"],
    "a tall sergeant with red hair": ["Sergeant, note: tall, note: red hair"],
    "a sergeant who hates officers": ["Sergeant, note: hates officers", "Sergeant"],
    "not a cowardly sergeant": ["veteran"],
    # Several people.
    "a squad of infantry": ["section of Infantry", "8 people, Infantry"],
    "cavalry platoon": ["platoon of Cavalry", "30 people, Cavalry"],
    "a squad of medics": ["8 people, Medical"],
    "a tank crew": ["4 people, Cavalry, Vehicle or Heavy Weapons"],
    "a sergeant with a squad": ["Sergeant, note: with a squad", "Sergeant"],
    "battalion leader": ["veteran"],
    "2 medics and a sniper": ["2 people, Medical"],
    "a major with a bodyguard": ["Major"],
    "a captain and his driver": ["Captain"],
    "a sergeant who killed an officer": ["Sergeant"],
    "cavalry officer or infantry sergeant": ["veteran"],
    "wounded sergeant or decorated corporal": ["veteran"],
    # Two meanings.
    "she has 26 years": ["she/her, age 26", "she/her, years 26"],
    "started in the infantry and moved to the cavalry": ["served Infantry, Cavalry"],
    "recon/survival": ["recon, survival", "recon or survival"],
    "sergeant with Medical, Recon or Tactics": [
        "Sergeant, Medical, and either Recon or Tactics",
        "Sergeant, Medical or Recon or Tactics",
    ],
    "a sergeant wounded 2 medals": ["Sergeant, wounds, medals 2+", "Sergeant, wounds 2+, medals"],
    "any branch except support and technical": ["not Support, not Technical", "not Support, Technical"],
    "any officer but a captain": ["any, officer, not Captain", "any, officer, Captain"],
    "Major Green": ['named "Green", Major', "Major, years <= 4"],
    "not a cavalry sergeant": ["veteran"],
    "Recon or (Cavalry and Medical)": ["veteran"],
    # Nobody could meet it.
    "sergeant, age 40": ["sergeant, age 40, serving", "sergeant"],
    "NCO, Bribery": ["NCO", "Bribery"],
}

COMPLAINTS = {
    "cavalry, zorbler": 'No word "zorbler". Try "cavalry".',
    "Tactcs-2, officer": 'No word "Tactcs". Did you mean "Tactics-2, officer"?',
    "deserter": 'Cannot use "deserter". Nobody leaves that way on the sheet. Try "veteran".',
    "!dead": 'Cannot read "!" here. To rule something out, write "no" or "not". Try "veteran".',
    "0 sergeants": 'A want can ask for 1 to 10,000 people, not 0. Try "veteran".',
    "a male woman": 'A want asks for one set of pronouns, not both he/him and she/her. Try "veteran".',
}
REFERENCE = (Path(__file__).parents[2] / "docs/reference.md").read_text(encoding="utf-8")
MANUAL = REFERENCE.partition("\n## Wants")[2].partition("\n## ")[0]


def meaning(want):
    conditions = {frozenset(each.spans) for each in want.conditions}
    return conditions, want.count, want.name, want.pronouns, want.specialties, want.lacking


@pytest.mark.parametrize("typed", READINGS)
def test_a_want_is_read_as_a_person_means_it(typed):
    want = Want(typed, RULES)
    assert want.reading == READINGS[typed]
    assert meaning(Want(want.reading, RULES)) == meaning(want)


def refusal_of(typed):
    with pytest.raises(muster.MusterError) as refusal:
        Want(typed, RULES)
    return refusal.value


@pytest.mark.parametrize("typed", OFFERS)
def test_a_misleading_want_is_refused_and_no_offer_is_wrong(typed):
    offers = refusal_of(typed).offers
    assert [offer.want or f"{offer.unit} of {offer.branch}" for offer in offers] == OFFERS[typed]


@pytest.mark.parametrize("typed", COMPLAINTS)
def test_a_refusal_names_the_cause(typed):
    refusal = refusal_of(typed)
    assert (str(refusal), refusal.field) == (COMPLAINTS[typed], "want")


def test_a_note_is_kept_on_the_soldier_and_is_as_secret_as_any():
    for details in (True, False):
        life = muster.roll("quartermaster, note: cowardly, note: one-eyed", seed=1, details=details)
        assert life.details.notes == "cowardly\none-eyed"
        assert "cowardly" in muster.export(life, "text")
        assert "cowardly" not in muster.export(life, "json", secrets=False)


def test_a_plain_want_does_not_load_the_grammar():
    program = "import muster, sys; muster.roll('Cavalry, E4+, Medical-1'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split()
    assert "muster.wants.want" in loaded
    assert "muster.wants.lexicon" not in loaded


SPELLINGS = sorted({term.spelling for terms in lexicon_of(RULES.words).terms.values() for term in terms})
# Most spellings are of a few kinds, so the grammar's own words would seldom meet by chance.
ONE_OF_EACH_KIND = sorted(
    {
        tuple(term.kind for term in terms): terms[0].spelling
        for terms in lexicon_of(RULES.words).terms.values()
    }.values()
)
PIECES = st.one_of(
    st.sampled_from(SPELLINGS),
    st.sampled_from(ONE_OF_EACH_KIND),
    st.sampled_from(RULES.words.known()),
    st.sampled_from([*READINGS, *OFFERS]),
    st.sampled_from("no not or and with , , 1 2 2+ 3-4 34 ( ) - / 797896 Zed".split()),
)


@settings(max_examples=1500, derandomize=True)
@given(st.lists(PIECES, min_size=1, max_size=5).map(" ".join) | st.text(max_size=30))
def test_any_text_is_refused_or_has_a_reading_that_reads_back_the_same(text):
    assert text.startswith(unfinished(text, RULES.words)[0])
    assert all(each.word in each.before for each in complete(text, "", RULES.words))
    try:
        want = Want(text, RULES)
    except muster.MusterError as error:
        assert not any(map(is_control, str(error)))
        assert error.offers
        for offer in error.offers:
            Want(offer.want, RULES)
        return
    again = Want(want.reading, RULES)
    assert meaning(again) == meaning(want)
    assert not again.reworded


def test_a_generated_want_keeps_the_meaning_that_the_first_release_gave_it_or_is_refused():
    lines = (Path(__file__).parents[1] / "data" / "released-wants.tsv").read_text().splitlines()[1:]
    read = 0
    for typed, *conditions in (line.split("\t") for line in lines):
        released = {frozenset(read_condition(text, RULES.words).spans) for text in conditions}
        with suppress(muster.MusterError):
            assert meaning(Want(typed, RULES, offer=False))[0] == released, typed
            read += 1
    assert read > len(lines) * 3 // 4


def test_every_example_of_the_released_manual_keeps_its_meaning():
    lines = (Path(__file__).parents[1] / "data" / "released-examples.tsv").read_text().splitlines()[1:]
    assert len(lines) > 100
    for typed, reading in (line.split("\t") for line in lines):
        assert meaning(Want(typed, RULES)) == meaning(Want(reading, RULES)), typed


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
    with pytest.raises(muster.MusterError, match='Did you mean "Sergeant Junior"'):
        muster.roll("Sergeant Junoir", rules=rules)


def test_a_title_that_house_rules_took_away_is_not_read_in_part(house):
    with pytest.raises(muster.MusterError, match="Section"):
        Want("Section Leader", house('[ranks.line]\nE5 = "Squad Boss"'))


def test_every_specialty_is_a_word():
    for skill, names in RULES.document_with(["specialties"])["specialties"].items():
        assert set(names) <= set(table("synonyms")["specialties"][skill])


def test_a_dm_is_never_read_as_prose(house):
    rules = house('[enlistment]\ndms = { "Leader or Tactics 2+" = 1, "Gun-2" = 1 }')
    assert rules.house["enlistment"]["dms"] == {"Leader or Tactics 2+": 1, "Gun 2+": 1}
    either = next(dm.bound for dm in rules.tables.enlistment.roll.dms if dm.bound.alternative)
    assert (either.low, either.alternative.low) == (1, 2)
    with pytest.raises(muster.MusterError, match="no word"):
        house('[enlistment]\ndms = { "sniper" = 1 }')


def test_the_manual_shows_true_readings():
    rows = re.findall(r"(?m)^\| `([^`]+)` \| `([^`]+)` \|$", MANUAL)
    assert len(rows) > 10
    assert [(typed, Want(typed, RULES).reading) for typed, _ in rows] == rows


def test_a_house_ruled_specialty_is_a_word(house):
    rules = house('[specialties."Gun Combat"]\nNeedler = {}')
    assert Want("Needler-2", rules).reading == "Gun Combat-2 (Needler)"


def test_the_manual_shows_true_offers():
    rows = re.findall(r"(?m)^\| [^`|]+ \| `([^`]+)` \| `([^`]+)` \|$", MANUAL.partition("## Refusals")[2])
    assert len(rows) > 5
    for typed, offered in rows:
        assert offered in [offer.want for offer in refusal_of(typed).offers]


def test_every_example_of_the_grammar_can_be_read():
    rows = MANUAL.partition("| Phrase |")[2].partition("\n\n")[0].splitlines()
    examples = [each for row in rows for each in re.findall("`([^`]+)`", row.split("|")[-2])]
    assert len([Want(each, RULES) for each in examples]) > 40


def test_the_command_line_offers_commands_that_work(run):
    for typed, offered in (("a squad of cavalry", 2), ("cavalry captian", 1), ("Major Green", 2)):
        refusal = run("roll", typed, "--seed", 1, code=2).err.splitlines()
        commands = [shlex.split(line)[1:] for line in refusal[1:]]
        assert len(commands) == offered
        for command in commands:
            assert "Seed 1\n" in run(*command).err
    assert refusal[1:] == [
        """  muster roll 'named "Green", Major' --seed 1""",
        '  muster roll "Major, years <= 4" --seed 1',
    ]
