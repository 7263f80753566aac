"""Skills under the names that the weapons of a Twodsix compendium look for."""

from muster.views.sections import Skill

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
