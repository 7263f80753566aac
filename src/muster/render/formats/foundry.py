"""An actor for Foundry VTT's Twodsix system, complete in itself since an import runs no set-up."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape

import msgspec

from muster.errors import printable
from muster.model.campaign import Campaign
from muster.model.life import Life
from muster.model.member import as_shown
from muster.render.character_sheet import SoldierSheet, possessions_of, skills_of, soldier_sheet
from muster.render.job import MOST_IN_MEMORY, FileType, Format, Job, Layout, is_several
from muster.render.sheet_parts import Skill, Skills
from muster.rules.rulebook import stored_text
from muster.spelling import file_stem

Json = dict[str, object]

# A stamp newer than the user's Foundry is refused, and none at all is read as very old data.
STATS = {"coreVersion": "13.341", "systemId": "twodsix", "systemVersion": "7.5.2"}
TWODSIX_CHARACTERISTICS = (
    "strength",
    "dexterity",
    "endurance",
    "intelligence",
    "education",
    "socialStanding",
    "psionicStrength",
)
UNTRAINED = "untrained0000001"
WALKING_METRES = {"classic": 25, "cepheus": 6}


def item(identity: str, name: str, kind: str, system: Json) -> Json:
    flags = {"twodsix": {"untrainedSkill": True}} if identity == UNTRAINED else {}
    return {
        "_id": identity,
        "name": name,
        "type": kind,
        "system": system,
        "effects": [],
        "flags": flags,
        "_stats": STATS,
    }


def skill_items(levels: dict[str, int]) -> list[Json]:
    items = []
    taken = {""}
    for number, (name, level) in enumerate([("Untrained", -3), *levels.items()]):
        # Twodsix tells skills apart by their ASCII letters and digits alone.
        while (key := re.sub(r"[^A-Za-z0-9]", "", name)) in taken:
            name += f" {number}"
        taken.add(key)
        system: Json = {"value": level, "characteristic": "NONE", "type": "skills"}
        items.append(item(f"skill{number:011}" if number else UNTRAINED, name, "skills", system))
    return items


def equipment_items(life: Life) -> list[Json]:
    """Weapons are equipment too, since they have a name and no statistics."""
    things = Counter(possessions_of(life)) + Counter(life.details.kit if life.details else [])
    return [
        item(f"item{number:012}", printable(name), "equipment", {"quantity": count})
        for number, (name, count) in enumerate(sorted(things.items()), 1)
    ]


def paragraphs(lines: Iterable[str]) -> str:
    # Foundry runs [[...]] as a roll and @Name[...] as a link; a word joiner keeps them as text.
    return "".join(f"<p>{escape(line).replace('[', '&#8288;[')}</p>" for line in lines if line)


def description(sheet: SoldierSheet) -> str:
    """Twodsix has no field for rank, terms or medals."""
    facts = [fact for each in sheet.sections if not isinstance(each, Skills) for fact in each.as_facts()]
    lines = [f"{fact.label}: {fact.text}" for fact in sheet.notices + facts + sheet.portrait()]
    return paragraphs([", ".join(filter(None, [sheet.rank, *sheet.summary])), *lines])


def actor(life: Life, layout: Layout) -> bytes:
    sheet = soldier_sheet(life, story=True, log=False, secrets=bool(layout.secrets))
    life = as_shown(life)
    character = life.character
    values = [stat.value or 0 for stat in sheet.stats] + [0]
    money = {"cash": character.cash, "pension": character.pension, "debt": 0, "livingCosts": 0}
    document = {
        "name": sheet.name,
        "type": "traveller",
        "img": "systems/twodsix/assets/icons/default_actor.png",
        "system": {
            "characteristics": {
                key: {"value": value, "damage": 0}
                for key, value in zip(TWODSIX_CHARACTERISTICS, values, strict=True)
            },
            "age": {"value": character.age, "min": 0},
            "gender": printable(life.details.pronouns) if life.details else "",
            "species": "Human",
            "homeWorld": printable(stored_text(life.rules, "sheet", "name")),
            "movement": {"walk": WALKING_METRES[layout.pack], "units": "m"},
            "finances": {key: str(amount) for key, amount in money.items()}
            | {"payments": "0", "financial-notes": ""},
            "financeValues": money | {"payment": 0},
            "description": description(sheet),
            "bio": paragraphs(map(": ".join, sheet.career.in_words())),
            "notes": paragraphs(sheet.notes),
            "contacts": "",
            "untrainedSkill": UNTRAINED,
        },
        "items": skill_items(pack_skills(skills_of(life), layout.pack)) + equipment_items(life),
        "effects": [],
        "flags": {},
        "prototypeToken": {"name": sheet.name, "actorLink": True, "bar1": {"attribute": "hits"}},
        "_stats": STATS,
    }
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def journal(campaign: Campaign, last: int | None) -> bytes:
    """A journal entry, with a page for each night and each year."""
    from muster.campaigns.account import recap

    pages = []
    for part in recap(campaign, last):
        text = {"format": 1, "content": paragraphs([*part.paragraphs, *map(": ".join, part.table)])}
        pages.append({"name": part.heading or "At the table", "type": "text", "text": text})
    return msgspec.json.format(msgspec.json.encode({"name": campaign.name, "pages": pages})) + b"\n"


def write(job: Job) -> Iterator[bytes]:
    """One file holds one actor, so several make a zip."""
    if job.layout.diary and isinstance(job.saved, Campaign):
        yield journal(job.saved, job.layout.last)
        return
    lives = [person for person in job.people() if isinstance(person, Life)]
    if not is_several(job.saved):
        yield actor(lives[0], job.layout)
        return
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for done, life in enumerate(lives):
            job.layout.between_parts(done, len(lives))
            entry = zipfile.ZipInfo(f"{done + 1:0{len(str(len(lives)))}}-{file_stem(life.name)}.json")
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, actor(life, job.layout), zipfile.ZIP_DEFLATED)
    yield buffer.getvalue()


FORMAT = Format(
    name="foundry",
    label="Foundry VTT",
    write=write,
    file=FileType(".json", "application/json"),
    bundle=FileType(".zip", "application/zip", binary=True),
    most_people=MOST_IN_MEMORY,
    no_marines="Foundry's Twodsix system is for Traveller, so a Marine cannot be exported to it.",
)


PISTOLS = ("Revolver", "Automatic Pistol", "Body Pistol")
SLUG_PISTOLS = (*PISTOLS, "Snub Pistol", "Submachine Gun")
SLUG_RIFLES = ("Rifle", "Automatic Rifle", "Carbine", "Assault Rifle", "ACR", "Musket")
LASERS = ("Laser Rifle", "Laser Carbine")
PIERCING = ("Dagger", "Blade", "Bayonet", "Foil", "Spear", "Pike")
SLASHING = ("Sword", "Cutlass", "Broadsword", "Halberd")
# A want may ask for another edition's whole family of guns.
FAMILIES = {
    "slug": (*SLUG_RIFLES, *SLUG_PISTOLS, "Shotgun"),
    "slug rifle": SLUG_RIFLES,
    "slug pistol": SLUG_PISTOLS,
    "combat rifleman": ("Rifle", "Carbine", "Assault Rifle", "ACR", "Gauss Rifle"),
    "shotguns": ("Shotgun",),
    "energy": (*LASERS, "Laser Pistol"),
    "energy rifle": LASERS,
    "laser": (*LASERS, "Laser Pistol"),
}
# For each pack and each of our skills: the pack's skill names, and the specialties that each one covers.
PACKS: dict[str, dict[str, dict[str, tuple[str, ...]]]] = {
    "classic": {
        "Gun Combat": {
            f"Gun Combat ({gun})": (gun,)
            for gun in ("Rifle", "Automatic Rifle", "Carbine", "Submachine Gun", *LASERS, *PISTOLS)
        }
        # The pack has a skill for the carbine, but its carbine asks for Slug Rifle.
        | {"Gun Combat (Shotguns)": ("Shotgun",), "Gun Combat (Slug Rifle)": ("Carbine",)},
        "Blade": {f"Blade Combat ({blade})": (blade,) for blade in (*PIERCING, *SLASHING)},
        "Pistol": {f"Gun Combat ({pistol})": () for pistol in PISTOLS},
    },
    "cepheus": {
        "Gun Combat": {
            "Gun Combat (Slug Rifle)": SLUG_RIFLES,
            "Gun Combat (Slug Pistol)": SLUG_PISTOLS,
            "Gun Combat (Energy Rifle)": (*LASERS, "Gauss Rifle"),
            "Gun Combat (Energy Pistol)": ("Laser Pistol",),
            "Gun Combat (Shotguns)": ("Shotgun",),
            # The revolver alone asks for the plain skill.
            "Gun Combat": ("Revolver",),
        },
        "Blade": {"Melee Combat (Piercing Weapons)": PIERCING, "Melee Combat (Slashing Weapons)": SLASHING},
        "Pistol": {"Gun Combat (Slug Pistol)": (), "Gun Combat": ()},
        "Heavy Weapons": {"Gunnery (Heavy Weapons)": ()},
        "Brawling": {"Melee Combat (Natural Weapons)": ()},
    },
}


def pack_skills(skills: list[Skill], pack: str) -> dict[str, int]:
    """A specialty has the skill's level, and the skill's other weapons 0, which spares them the untrained -3.

    A skill with no specialty is general, as on the sheet, so all of its weapons have its level.
    """
    levels: dict[str, int] = {}
    for skill in skills:
        names = PACKS[pack].get(skill.name, {})
        trained = [name for name, covered in names.items() if covers(covered, skill.specialty)]
        if not trained or not skill.specialty:
            trained.append(f"{skill.name} ({skill.specialty})" if skill.specialty else skill.name)
        for name in [*trained, *names]:
            levels[name] = max(levels.get(name, 0), skill.level if name in trained else 0)
    return dict(sorted(levels.items()))


def covers(specialties: tuple[str, ...], specialty: str) -> bool:
    """A name that lists no specialties is for the whole skill."""
    if not specialties or not specialty:
        return True
    weapons = FAMILIES.get(specialty.casefold(), (specialty,))
    return any(weapon.casefold() in map(str.casefold, specialties) for weapon in weapons)
