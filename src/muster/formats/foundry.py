"""An actor for Foundry VTT's Twodsix system, complete in itself since an import runs no set-up."""

import io
import re
import zipfile
from html import escape
from typing import Any

import msgspec

from muster.errors import MusterError
from muster.records.life import Life
from muster.records.unit import Member
from muster.text.matching import file_stem
from muster.text.quoting import printable
from muster.views.sheet import Sheet, sheet_of

# A stamp newer than the user's Foundry is refused, and none at all is read as very old data.
STATS = {"coreVersion": "13.341", "systemId": "twodsix", "systemVersion": "7.5.2"}
CHARACTERISTICS = (
    "strength",
    "dexterity",
    "endurance",
    "intelligence",
    "education",
    "socialStanding",
    "psionicStrength",
)
UNTRAINED = "untrained0000001"


def item(identity: str, name: str, kind: str, system: dict[str, Any]) -> dict[str, Any]:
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


def skill_items(sheet: Sheet) -> list[dict[str, Any]]:
    items = []
    taken = {""}
    for number, (name, level) in enumerate(
        [("Untrained", -3), *((skill.name, skill.level) for skill in sheet.skills)]
    ):
        # Twodsix tells skills apart by their ASCII letters and digits alone.
        while (key := re.sub(r"[^A-Za-z0-9]", "", name)) in taken:
            name += f" {number}"
        taken.add(key)
        system = {"value": level, "characteristic": "NONE", "type": "skills"}
        items.append(item(f"skill{number:011}" if number else UNTRAINED, name, "skills", system))
    return items


def paragraphs(lines: list[str]) -> str:
    # Foundry runs [[...]] as a roll and @Name[...] as a link; a word joiner keeps them as text.
    return "".join(f"<p>{escape(line).replace('[', '&#8288;[')}</p>" for line in lines if line)


def actor(life: Member) -> bytes:
    if not isinstance(life, Life):
        raise MusterError(
            "Foundry's Twodsix system is for Traveller, so a Marine cannot be exported to it.", "format"
        )
    sheet, character = sheet_of(life), life.character
    values = [stat.value or 0 for stat in sheet.stats] + [0]
    money = {"cash": character.cash, "pension": character.pension, "debt": 0, "livingCosts": 0}
    description = [
        ", ".join(filter(None, [sheet.rank, sheet.role, *sheet.summary])),
        ", ".join(award.text for award in sheet.awards),
    ]
    story = [
        f"{row.heading}: {', '.join(filter(None, [row.duty, *(result.text for result in row.results)]))}"
        for row in sheet.rows
        if row.duty or row.results
    ]
    possessions = [
        item(f"item{number:012}", printable(name), "equipment", {"quantity": count})
        for number, (name, count) in enumerate(sorted(character.possessions.items()), 1)
    ]
    document = {
        "name": sheet.name,
        "type": "traveller",
        "img": "systems/twodsix/assets/icons/default_actor.png",
        "system": {
            "characteristics": {
                key: {"value": value, "damage": 0} for key, value in zip(CHARACTERISTICS, values, strict=True)
            },
            "age": {"value": character.age, "min": 0},
            "gender": "",
            "species": "Human",
            "homeWorld": "Martel",
            "movement": {"walk": 25, "units": "m"},
            "finances": {key: str(amount) for key, amount in money.items()}
            | {"payments": "0", "financial-notes": ""},
            "financeValues": money | {"payment": 0},
            "description": paragraphs(
                description + [f"{label}: {text}" for label, text in sheet.facts.items()]
            ),
            "bio": paragraphs(story),
            "notes": "",
            "contacts": "",
            "untrainedSkill": UNTRAINED,
        },
        "items": skill_items(sheet) + possessions,
        "effects": [],
        "flags": {},
        "prototypeToken": {"name": sheet.name, "actorLink": True, "bar1": {"attribute": "hits"}},
        "_stats": STATS,
    }
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def actors(people: list[Member]) -> bytes:
    """A zip, since one file holds one actor."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for number, person in enumerate(people, 1):
            entry = zipfile.ZipInfo(f"{number:0{len(str(len(people)))}}-{file_stem(person.name)}.json")
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, actor(person), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
