"""What a sheet that stands alone gets for the sections that it leaves out."""

import re
from itertools import islice

import muster
from muster.rules.built_in import built_in, built_in_text
from muster.rules.rulebook import plain_section

TOPICS = built_in("biography")["biography"]
RENAMED = {
    "Artillery": "Ordnance", "Cavalry": "Outriders", "Infantry": "Footmen", "Grenadier": "Stormer",
    "Guards": "Wardens", "Guardsman": "Warden", "Academy": "Citadel", "Commando": "Ranger", "Garrison": "Watch",
    "Raid": "Foray", "Concordiat": "Dominion", "Martel": "Dominion", "Sergeant": "Decurion", "Colonel": "Tribune",
    "Procurement": "Victualling", "Attache": "Envoy", "College": "Lyceum", "army": "legion", "OCS": "Forge",
}  # fmt: skip


def renamed_sheet():
    text = built_in_text("martel")
    for old, new in RENAMED.items():
        text = text.replace(old, new).replace(old.lower(), new.lower())
    return f'base = "none"\n{text}'


def words_about(people):
    return " ".join(f"{muster.biography(each)} {each.details.to_dict()}".replace("é", "e") for each in people)


def test_a_renamed_sheet_shows_none_of_the_old_names(house):
    rules = house(renamed_sheet())
    people = [
        life
        for want in ("any", "serving", "terms 5+")
        for life in islice(muster.rolls(want, seed=1, rules=rules), 400)
    ]
    text = words_about(people)
    assert re.findall(rf"\b(?:{'|'.join(RENAMED)})s?\b", text, re.I) == []
    assert "the legion" in text and "the Wardens" in text and "platoon" in text
    assert all(life.details.hook and life.details.look for life in people)


def test_a_sheet_without_the_jargon_gets_none_of_it(house):
    rules = house(re.sub(r"jargon = \[.*?\]", "jargon = []", renamed_sheet(), flags=re.S))
    text = words_about(islice(muster.rolls("serving", seed=1, rules=rules), 600))
    assert re.findall(r"\b(?:mortar|platoon|regiment|barracks|soldier|entrenching)s?\b", text, re.I) == []


def test_the_navy_does_not_read_as_an_army():
    rules = muster.load_rules("navy")
    people = [
        life for want in ("any", "serving") for life in islice(muster.rolls(want, seed=1, rules=rules), 600)
    ]
    army = "army|soldier|mortar|platoon|regiment|barracks|sergeant|colonel|OCS|academy|guards|concordiat"
    assert re.findall(rf"\b(?:{army})s?\b", words_about(people), re.I) == []


def test_a_sheet_with_no_name_in_common_keeps_a_sentence_for_every_claim(house):
    rules = house(re.sub(r"jargon = \[.*?\]", "jargon = []", renamed_sheet(), flags=re.S))
    for each in (rules, muster.load_rules("navy")):
        topics = plain_section(each, "biography")
        assert [(topic, key) for topic in TOPICS for key in TOPICS[topic] if not topics[topic].get(key)] == []
