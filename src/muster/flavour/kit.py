"""Specialties, weapons and kit: what suits a branch and a tech level, and what someone carries."""

from functools import lru_cache

from muster.model.life import Life
from muster.model.marine import Marine
from muster.model.member import is_officer, plain_role
from muster.model.person import Person
from muster.rules.career_sheet import TOP_TECH_LEVEL
from muster.rules.rulebook import Rules, plain_section
from muster.rules.toml_reader import TomlTable
from muster.spelling import fold


class Specialties:
    """The `[specialties]` section. `weapon_skills` has the skill that each mustering-out weapon is used with."""

    def __init__(self, rules: Rules) -> None:
        self.tables = {
            skill: things for skill, things in plain_section(rules, "specialties").items() if things
        }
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


class Kit:
    """The `[kit]` section, at the rules' tech level."""

    def __init__(self, rules: Rules) -> None:
        kit = plain_section(rules, "kit")
        self.specialties = specialties_of(rules)
        self.armour, self.sidearms = kit["armour"], kit["sidearms"]
        self.weapons: dict[str, list[str]] = kit["weapons"]
        self.tools: dict[str, list[str]] = kit["tools"]
        self.posts: dict[str, list[str]] = {fold(role): items for role, items in kit["posts"].items()}
        self.marines: dict[str, list[str]] = {fold(role): items for role, items in kit["marines"].items()}
        self.statistics = {fold(name): str(text) for name, text in kit.get("statistics", {}).items()}
        called = kit.get("called", {})
        self.weapon_words, self.armour_words = tuple(called.get("weapons", ())), set(called.get("armour", ()))
        tables = self.specialties.tables
        self.skill_for = {fold(weapon_of(name)): skill for skill in tables for name in tables[skill]}

    def for_marine(self, marine: Marine) -> list[str]:
        keys = [fold(plain_role(marine.role)), marine.column, "any"]
        return next((list(self.marines[key]) for key in keys if key in self.marines), [])

    def for_soldier(self, life: Life, specialties: dict[str, str]) -> list[str]:
        character = life.character
        # A post's list may name a skill, which stands for a weapon.
        items = self.items_for(life)
        skills = [*self.weapons.get("issued", []), *items, *self.known("if_skilled", life)]
        weapons = [
            weapon_of(specialties.get(skill) or self.specialties.usual(skill, character.branch)[0])
            for skill in skills
            if skill in self.specialties.tables
        ]
        if is_officer(life) or self.known("sidearm", life):
            weapons += self.specialties.in_use(self.sidearms, character.branch)[-1:]
        armour = self.specialties.in_use(self.armour, character.branch)[-1:]
        tools = [item for item in items if item not in self.specialties.tables]
        return list(dict.fromkeys(weapons + armour + tools))

    def known(self, key: str, life: Life) -> list[str]:
        return [skill for skill in self.weapons.get(key, []) if skill in life.character.skills]

    def items_for(self, life: Life) -> list[str]:
        character, role = life.character, plain_role(life.role)
        kin = self.specialties.kin(character.branch or "")
        for post in (*(fold(f"{branch} {role}") for branch in kin), fold(role)):
            if post in self.posts:
                return self.posts[post]
        trades = [skill for skill in self.tools if skill in character.skills]
        keys = ["officer"] if is_officer(life) and "officer" in self.tools else []
        keys += [max(trades, key=character.skills.__getitem__)] if trades else []
        return [item for key in keys or ["any"] for item in self.tools.get(key, [])]


kit_of = lru_cache(maxsize=8)(Kit)


def is_hired(life: Life) -> bool:
    return life.character.status == "veteran" and bool(life.post) and not life.left


def carried_by(person: Person, specialties: dict[str, str], rules: Rules) -> list[str]:
    """Weapons, then armour, then tools. Only those who are serving or hold a post carry any."""
    if isinstance(person, Marine) and person.fate != "discharged":
        return kit_of(rules).for_marine(person)
    if isinstance(person, Life) and (person.character.status == "serving" or is_hired(person)):
        return kit_of(rules).for_soldier(person, specialties)
    return []
