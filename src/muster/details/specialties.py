"""The specialties of the general skills, and which of them suit a branch and a tech level."""

from functools import lru_cache

from muster.details.tables import section
from muster.rulebook.entry import Document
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
        self.usual = lru_cache(maxsize=None)(self.find_usual)

    def choices(self, skill: str) -> list[str]:
        """Every specialty of a skill that a player may choose."""
        return list(self.tables.get(skill, []))

    def find_usual(self, skill: str, branch: str | None) -> list[str]:
        """Those that a branch uses. Failing that, any of the tech level, or else the first."""
        things = self.tables[skill]
        return in_use(things, self.tech_level, branch) or in_use(things, self.tech_level) or list(things)[:1]


specialties_of = lru_cache(maxsize=8)(Specialties)


def weapon_of(specialty: str) -> str:
    """What one with this specialty would carry. A want may ask for another edition's whole family of guns."""
    return f"{specialty} Rifle" if specialty in ("Slug", "Energy", "Laser") else specialty


def in_use(things: Document, tech_level: int, branch: str | None = None) -> list[str]:
    """The specialties, armour or sidearms of a tech level, in one branch if it is given."""
    return [
        name
        for name, thing in things.items()
        if thing.get("tech_level", 0) <= tech_level <= thing.get("until", TOP_TECH_LEVEL)
        and (branch is None or branch in thing.get("branches", [branch]))
    ]
