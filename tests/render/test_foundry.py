import io
import json
import re
import zipfile

import pytest

import muster

LIFE = muster.roll("terms 3", seed=1, details=False)


def levels(skills, specialties, pack="classic"):
    life = LIFE.replace(
        character=LIFE.character.replace(skills=skills), details=muster.Details(specialties=specialties)
    )
    items = json.loads(muster.export(life, "foundry", pack=pack))["items"]
    return {item["name"]: item["system"]["value"] for item in items if item["type"] == "skills"}


def test_a_foundry_actor():
    life = LIFE.replace(
        character=LIFE.character.replace(
            skills={"E&E": 2, "EE": 1, "射撃": 1}, possessions={"Gun": 2}, rank="<i>[[1d6]]"
        )
    )
    actor = json.loads(muster.export(life, "foundry"))
    system, items = actor["system"], actor["items"]
    assert set(actor) == {
        "name",
        "type",
        "img",
        "system",
        "items",
        "effects",
        "flags",
        "prototypeToken",
        "_stats",
    }
    assert [each["value"] for each in system["characteristics"].values()] == [
        *(int(digit, 16) for digit in life.character.upp),
        0,
    ]
    assert (system["finances"]["cash"], system["financeValues"]["cash"]) == (
        str(life.character.cash),
        life.character.cash,
    )
    assert all(
        re.fullmatch("[A-Za-z0-9]{16}", item["_id"]) and item["_stats"]["coreVersion"] == "13.341"
        for item in items
    )
    skills = [item for item in items if item["type"] == "skills"]
    assert len({re.sub("[^A-Za-z0-9]", "", item["name"]) for item in skills} - {""}) == 4
    assert (skills[0]["_id"], skills[0]["system"]["value"], skills[0]["flags"]) == (
        system["untrainedSkill"],
        -3,
        {"twodsix": {"untrainedSkill": True}},
    )
    assert (items[-1]["type"], items[-1]["system"]) == ("equipment", {"quantity": 2})
    assert "<i>" not in system["description"]
    assert "[[" not in system["description"]


def test_several_soldiers_for_foundry_make_a_zip():
    archive = zipfile.ZipFile(io.BytesIO(muster.export([LIFE.replace(name="../x")] * 2, "foundry")))
    assert archive.namelist() == ["1-x.json", "2-x.json"]
    with pytest.raises(muster.MusterError, match="a Marine cannot"):
        muster.export(muster.marine(), "foundry")


@pytest.mark.parametrize(
    ("pack", "skill", "specialty", "name"),
    [
        ("classic", "Gun Combat", "Laser Rifle", "Gun Combat (Laser Rifle)"),
        ("classic", "Gun Combat", "Shotgun", "Gun Combat (Shotguns)"),
        ("classic", "Gun Combat", "Harpoon", "Gun Combat (Harpoon)"),
        ("classic", "Blade", "Cutlass", "Blade Combat (Cutlass)"),
        ("classic", "Vehicle", "Grav", "Vehicle (Grav)"),
        ("cepheus", "Gun Combat", "automatic rifle", "Gun Combat (Slug Rifle)"),
        ("cepheus", "Gun Combat", "Laser Carbine", "Gun Combat (Energy Rifle)"),
        ("cepheus", "Gun Combat", "Body Pistol", "Gun Combat (Slug Pistol)"),
        ("cepheus", "Blade", "Dagger", "Melee Combat (Piercing Weapons)"),
        ("cepheus", "Blade", "Sword", "Melee Combat (Slashing Weapons)"),
        ("cepheus", "Heavy Weapons", "Mortar", "Gunnery (Heavy Weapons)"),
    ],
)
def test_a_specialty_has_the_name_that_weapons_look_for(pack, skill, specialty, name):
    exported = levels({skill: 3}, {skill: specialty}, pack)
    assert {name: level for name, level in exported.items() if level} == {"Untrained": -3, name: 3}


@pytest.mark.parametrize(
    ("pack", "family", "guns"),
    [
        ("cepheus", "Slug", {"Slug Rifle", "Slug Pistol", "Shotguns", ""}),
        ("cepheus", "Energy", {"Energy Rifle", "Energy Pistol"}),
        ("classic", "Laser", {"Laser Rifle", "Laser Carbine"}),
        ("classic", "Slug Rifle", {"Rifle", "Automatic Rifle", "Carbine", "Slug Rifle"}),
    ],
)
def test_a_family_of_guns_counts_for_each_of_them(pack, family, guns):
    exported = levels({"Gun Combat": 2}, {"Gun Combat": family}, pack)
    names = {f"Gun Combat ({gun})" if gun else "Gun Combat" for gun in guns}
    assert {name for name in exported if exported[name] == 2} == names


def test_other_guns_are_not_untrained():
    exported = levels({"Gun Combat": 3, "Pistol": 1}, {"Gun Combat": "Rifle"})
    guns = ("Rifle", "Submachine Gun", "Revolver")
    assert [exported[f"Gun Combat ({gun})"] for gun in guns] == [3, 0, 1]


def test_a_skill_with_no_specialty_serves_every_weapon():
    exported = levels({"Gun Combat": 3}, {}, "cepheus")
    assert [level for name, level in exported.items() if name.startswith("Gun Combat")] == [3] * 6


@pytest.mark.parametrize(
    ("pack", "skill", "weapons", "asked"),
    [
        ("classic", "Gun Combat", "Carbine", "Gun Combat (Slug Rifle)"),
        ("classic", "Gun Combat", "Rifle, Automatic Rifle, Submachine Gun, Laser Carbine", "Gun Combat ({})"),
        ("classic", "Gun Combat", "Revolver, Automatic Pistol, Body Pistol", "Gun Combat ({})"),
        ("classic", "Blade", "Dagger, Blade, Bayonet, Sword, Broadsword, Foil", "Blade Combat ({})"),
        ("cepheus", "Gun Combat", "Revolver", "Gun Combat"),
        (
            "cepheus",
            "Gun Combat",
            "Submachine Gun, Automatic Pistol, Snub Pistol",
            "Gun Combat (Slug Pistol)",
        ),
        ("cepheus", "Gun Combat", "Rifle, Carbine, Assault Rifle, ACR", "Gun Combat (Slug Rifle)"),
        ("cepheus", "Gun Combat", "Laser Rifle, Gauss Rifle", "Gun Combat (Energy Rifle)"),
        ("cepheus", "Gun Combat", "Shotgun", "Gun Combat (Shotguns)"),
        ("cepheus", "Blade", "Blade, Bayonet, Foil", "Melee Combat (Piercing Weapons)"),
        ("cepheus", "Blade", "Cutlass, Broadsword", "Melee Combat (Slashing Weapons)"),
        ("cepheus", "Heavy Weapons", "Plasma Gun, Fusion Gun, Missile Launcher", "Gunnery (Heavy Weapons)"),
    ],
)
def test_a_weapon_finds_its_skill_wherever_its_pack_files_it(pack, skill, weapons, asked):
    for weapon in weapons.split(", "):
        assert levels({skill: 3}, {skill: weapon}, pack)[asked.format(weapon)] == 3, weapon


def test_the_cepheus_revolver_is_a_pistol_and_no_riflemans_own():
    rifleman = {"Gun Combat": "Rifle"}
    assert levels({"Gun Combat": 3}, rifleman, "cepheus")["Gun Combat"] == 0
    assert levels({"Gun Combat": 3, "Pistol": 2}, rifleman, "cepheus")["Gun Combat"] == 2


def test_brawling_serves_the_cepheus_unarmed_attack():
    assert levels({"Brawling": 2}, {}, "cepheus")["Melee Combat (Natural Weapons)"] == 2


@pytest.mark.parametrize(("pack", "metres"), [("classic", 25), ("cepheus", 6)])
def test_walking_speed_is_the_packs(pack, metres):
    actor = json.loads(muster.export(LIFE, "foundry", pack=pack))
    assert actor["system"]["movement"] == {"walk": metres, "units": "m"}


def test_what_is_recorded_beside_a_life_is_counted_once():
    war = muster.campaign("Pilot Jo Hask 797A86 Age 38 Pilot-3")
    pilot = muster.edit(war, "Jo", gain=["END+1", "Cr500"]).find("Jo")
    system = json.loads(muster.export(pilot, "foundry"))["system"]
    assert system["characteristics"]["endurance"]["value"] == 7 + 1
    assert "Cash: Cr500" in system["description"]


def test_a_diarys_text_is_never_a_roll_or_a_link():
    war = muster.diary(muster.unit("team", seed=1), "He said [[1d6]] to @Actor[Bo]")
    (page,) = json.loads(muster.export(war, "foundry", diary=True))["pages"]
    assert "1d6" in page["text"]["content"]
    assert not re.search(r"\[\[|@\w+\[", page["text"]["content"])
