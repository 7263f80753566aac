from itertools import islice

import pytest

import muster
from muster.wants.lexicon import lexicon_of
from muster.wants.stat_lines import parse_stat_line
from muster.wants.want import Want

RULES = muster.load_rules()
CAPTAIN = "Army Captain 797896 Age 34 4 terms Rifle-2, Tactics-1"


def test_a_stat_line_gets_a_legal_history_that_ends_as_it_says():
    life = muster.roll(CAPTAIN, seed=1)
    character = life.character
    assert (character.upp, character.rank, character.age, character.terms) == ("797896", "Captain", 34, 4)
    assert (character.skills["Gun Combat"], character.skills["Tactics"]) == (2, 1)
    assert life.details.specialties["Gun Combat"] == "Rifle"
    assert life.origin == "steered"
    assert muster.replay(life.dice, life.choices, upp=life.upp).character == character
    assert muster.roll(CAPTAIN, seed=1).dice == life.dice


def test_the_name_is_kept_and_the_save_verifies(run):
    run("roll", "Sergeant Dario Vitale  2A8A82  Age 30  Cavalry  3 terms", "--seed", 1, "-o", "dario.json")
    assert run("show", "dario.json").out.startswith("Sergeant Dario Vitale  2A8A82  Age 30  Cavalry  3 terms")
    run("show", "dario.json", "--verify")


def test_a_given_upp_is_where_the_life_starts():
    life = muster.roll("Corporal 777777 1 term", upp="677777", seed=1)
    assert (life.upp, life.character.upp) == ("677777", "777777")


@pytest.mark.parametrize(
    "line",
    [
        "Sgt. Ann Lee, 7A8653, 26, Recon-1",
        "Ann Lee (Army Sergeant) [7A8653] age 26 Recon-1",
        "**Sergeant Ann Lee** UPP: 7a8653 Age 26 *Skills:* Recon 1",
        "| Sergeant | Ann Lee | 7-A-8-6-5-3 | 26 | Recon-1 |",
        "1. Sergeant Ann Lee \u2014 UPP 7 10 8 6 5 3 \u2014 26 years old \u2014 Recon-1",
        "Name: Ann Lee\nRank: Sergeant\nAge: 26\n"
        "STR 7 (+0) INT 6 (+0)\nDEX 10 (+1) EDU 5 (-1)\nEND 8 (+0) SOC 3 (-1)\nRecon 1",
        "Sergeant Ann Lee, age 26\nSTR DEX END INT EDU SOC\n7 10 8 6 5 3\nSkills: Athletics 0, Recon 1",
        "Sergeant Ann Lee, Strength 7, Dexterity A, Endurance 8, "
        "Intelligence 6, Education 5, Social Standing 3, age 26, Recon-1",
    ],
)
def test_the_usual_layouts_read_alike(line):
    want = Want(line, RULES)
    assert (want.name, want.upp, want.lacking) == ("Ann Lee", "7A8653", [])
    assert {each.text for each in want.conditions[6:]} == {"Sergeant", "age 26", "Recon = 1", "veteran"}


@pytest.mark.parametrize(
    ("line", "reading"),
    [
        ("Trooper 777773 Age 19", "UPP 777773, Trooper, age 19, serving"),
        ("689765, 34 yrs, 4 terms", "UPP 689765, age 34, terms 4"),
        ("689765, 26 years, 2 terms", "UPP 689765, age 26, terms 2"),
        ("689765 Rifle-2 SMG-1 Blade", "UPP 689765, Gun Combat = 2 (Rifle), Blade (owned)"),
        ("689765 sniper Cr5,000", "UPP 689765, cash = 5000, Gun Combat 3+ (Rifle), Recon"),
        ('Sgt. "Brick" Malone (M) 99B544', 'named ""Brick" Malone", he/him, UPP 99B544, Sergeant'),
        (
            "Major Hunter Green  99B544  Age 30  Cr0  Dead  Steered",
            'named "Hunter Green", UPP 99B544, Major, age 30, cash = 0',
        ),
        ("Cpl Max Power, 99B544", 'named "Max Power", UPP 99B544, Corporal'),
        ('Al "Doc" de Wit 99B544', 'named "Al "Doc" de Wit", UPP 99B544'),
        ("Greta Sommer 25 F 79BA55", 'named "Greta Sommer", she/her, UPP 79BA55, age 25, serving'),
        ("Ann Lee, 26, F, 777777, GunCbt-1", 'named "Ann Lee", she/her, UPP 777777, age 26, Gun Combat = 1'),
        (
            "Casey Lunt 777777 Age 22 Cr0 Battle Dress-0",
            'named "Casey Lunt", UPP 777777, age 22, cash = 0, also "Battle Dress-0"',
        ),
        ("Lady Ada Byron 777777\nRifle, 0 CR", 'named "Lady Ada Byron", she/her, UPP 777777, cash = 0, Gun'),
        (
            "Sir Bo Lee, III (M) UPP: 936-794\nArmy (7 terms)\nGun Combat (any) 2\n+3 Soc, Mid Passage (x2)",
            'named "Sir Bo Lee, III", he/him, UPP 936794, terms 7, Gun Combat = 2, 2+ Mid Passage',
        ),
        (
            "Army Major Al Roe 7A8653\n5 terms\nSkills: Air/Raft-1\nBenefits: 4,000/yr Retirement Pay, Dagger",
            'named "Al Roe", UPP 7A8653, Major, terms 5, pension = 4000, Vehicle = 1 (Grav), Blade (owned)',
        ),
        (
            "777777 Electronics (comms) 1, Tactics (naval) 1",
            'UPP 777777, Communications = 1, also "Tactics (naval) 1"',
        ),
        (
            "Ex-Army Major 777777 Rifle (1), Medic (2), +1 Edu +2 Soc",
            "UPP 777777, Major, veteran, Gun Combat = 1 (Rifle), Medical = 2",
        ),
        ("777777 Army: 4\nHighPsg (1) TAS (1)", 'UPP 777777, terms 4, High Passage, also "TAS (1)"'),
        ("Ann Major 777777", 'named "Ann Major", UPP 777777'),
        ("a major with 125000 credits", "Major, cash 125000+"),
    ],
)
def test_a_line_reads_back_the_same(line, reading):
    assert Want(line, RULES).reading == Want(reading, RULES).reading == reading


@pytest.mark.parametrize("want", ["any", "serving", "Guards", "General-Field Marshal"])
def test_every_line_that_muster_prints_can_be_read(want):
    for life in islice(muster.rolls(want, seed=1), 40 if want in ("any", "serving") else 4):
        read = Want(muster.export(life, "line"), RULES)
        assert (read.name, read.upp, read.obstacles, read.lacking) == (life.name, life.character.upp, [], [])
        assert read.specialties == life.details.specialties


def test_a_short_career_is_found_again_from_its_line():
    for life in islice(muster.rolls("terms <= 2", seed=2), 6):
        found = muster.roll(muster.export(life, "line"), seed=1).character
        assert (found.upp, found.rank, found.cash) == (
            life.character.upp,
            life.character.rank,
            life.character.cash,
        )
        assert life.character.skills.items() <= found.skills.items()


def test_a_line_that_the_sheet_cannot_give_shows_the_closest_life_and_what_differs():
    with pytest.raises(muster.NoMatch) as missed:
        muster.roll("Corporal Ann Lee 777777 Age 22 1 term Bribery-1, Gambling-2", seed=1, tries=3000)
    closest = missed.value.closest
    assert (closest.name, closest.character.upp, closest.character.rank) == ("Ann Lee", "777777", "Corporal")
    assert missed.value.missed == ["Bribery = 1", "Gambling-2"]
    for part in (
        'has no Bribery, for "Bribery = 1"',
        'The sheet has no "Gambling-2"',
        "only officers can learn",
    ):
        assert part in str(missed.value)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Army Captian 787A65", 'Did you mean "Army Captain 787A65"'),
        ("Captain 787A65 Tactcs-1", 'Did you mean "Captain 787A65 Tactics-1"'),
        ("Commodore Sam Voss 7796D5 Age 46\nNavy (7 terms)", 'no career "Navy"'),
        ("Captain UPP 787A60", "runs from 1 to 15"),
        ("787A65 and 777777", "one UPP"),
        (
            "Corporal Ann Lee  Marine  STR 12, DEX 9, CHA 5, INT 7, WIL 11, BUI 14",
            "Marines have a roll of their own",
        ),
    ],
)
def test_a_bad_line_is_refused(line, reason):
    with pytest.raises(muster.MusterError, match=reason):
        Want(line, RULES)


def test_a_line_from_any_career_gives_its_parts_unjudged():
    line = parse_stat_line(
        "Dame Commodore Sam Voss, III [F]\t7796D5\tAge 46\nSurface System Defense (7 terms)\tCr61,000\n"
        "Advocate-0, Pilot (spacecraft) 2, Zero-G-1\n+2 Edu, Explorers' Society, Rifle, Mid Passage (x2)",
        lexicon_of(RULES.words),
    )
    assert (line.name, line.title, line.rank, line.pronouns) == (
        "Sam Voss, III",
        "Dame",
        "Commodore",
        "she/her",
    )
    assert (line.upp, line.age, line.career, line.terms) == ("7796D5", 46, "Surface System Defense", 7)
    assert (line.cash, line.conditions) == (61_000, [])
    assert [skill[:3] for skill in line.skills] == [
        ("Advocate", 0, ""),
        ("Pilot", 2, "spacecraft"),
        ("Zero-G", 1, ""),
    ]
    assert [item[:2] for item in line.items] == [
        ("+2 Edu", 1),
        ("Explorers' Society", 1),
        ("Rifle", 1),
        ("Mid Passage", 2),
    ]


def test_a_text_with_no_upp_is_no_stat_line():
    assert parse_stat_line("a major with 125000 credits", lexicon_of(RULES.words)) is None


def test_level_0_in_a_line_is_no_floor():
    for seed in range(8):
        character = muster.roll("Technical 777777 Age 26 Mechanical-0", seed=seed).character
        assert not character.skills.get("Mechanical")


def test_a_pasted_line_is_read_whatever_its_spaces_and_refused_for_what_is_not_text():
    lexicon, typed = lexicon_of(muster.load_rules().words), "Bad Bob 7A7777 Age 30 Brawling-1, Blade-2"
    line = parse_stat_line(typed.replace(" ", "\u00a0"), lexicon)
    assert (line.name, line.age, [(each.name, each.level) for each in line.skills]) == (
        "Bad Bob",
        30,
        [("Brawling", 1), ("Blade", 2)],
    )
    for junk in ("\x1b[31m", "\udcc3"):
        with pytest.raises(muster.MusterError, match="which is not text"):
            parse_stat_line(junk + typed, lexicon)
