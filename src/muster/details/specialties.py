"""The specialties of the general skills, and which of them suit a branch and a tech level."""

from functools import lru_cache

from muster.details.tables import section
from muster.rulebook.entry import TomlTable
from muster.rulebook.rules import Rules

TOP_TECH_LEVEL = 99


class Specialties:
    """The `[specialties]` section. `weapon_skills` has the skill that each mustering-out weapon is used with."""

    def __init__(self, rules: Rules) -> None:
        self.tables = {skill: things for skill, things in section(rules, "specialties").items() if things}
        self.tech_level: int = rules.document["options"]["tech_level"]
        self.weapon_skills: dict[str, str] = {
            thing: skill for thing, skill in rules.document["possessions"].items() if skill in self.tables
        }
        self.kin = rules.kin
        self.usual = lru_cache(maxsize=None)(self.find_usual)

    def choices(self, skill: str) -> list[str]:
        """Every specialty of a skill that a player may choose."""
        return list(self.tables.get(skill, []))

    def find_usual(self, skill: str, branch: str | None) -> list[str]:
        """Those that a branch uses. Failing that, any of the tech level, or else the first."""
        things = self.tables[skill]
        return self.in_use(things, branch) or self.in_use(things, None) or list(things)[:1]

    def in_use(self, things: TomlTable, branch: str | None) -> list[str]:
        """The specialties, armour or sidearms of the tech level, in one branch and its kin if it is given."""
        kin = set(self.kin(branch)) if branch else set()
        return [
            name
            for name, thing in things.items()
            if thing.get("tech_level", 0) <= self.tech_level <= thing.get("until", TOP_TECH_LEVEL)
            and (not kin or not kin.isdisjoint(thing.get("branches", kin)))
        ]


specialties_of = lru_cache(maxsize=8)(Specialties)


def weapon_of(specialty: str) -> str:
    """What one with this specialty would carry. A want may ask for another edition's whole family of guns."""
    return f"{specialty} Rifle" if specialty in ("Slug", "Energy", "Laser") else specialty
