"""What a serving soldier or a Marine carries."""

from functools import lru_cache

from muster.details.specialties import specialties_of, weapon_of
from muster.details.tables import section
from muster.records.life import Life
from muster.records.marine import Marine
from muster.records.people import is_officer, plain_role
from muster.records.person import Person
from muster.rulebook.rules import Rules
from muster.text.matching import fold


class Kit:
    """The `[kit]` section, at the rules' tech level."""

    def __init__(self, rules: Rules) -> None:
        kit = section(rules, "kit")
        self.specialties = specialties_of(rules)
        self.armour, self.sidearms = kit["armour"], kit["sidearms"]
        self.tools: dict[str, list[str]] = kit["tools"]
        self.posts: dict[str, list[str]] = {fold(role): items for role, items in kit["posts"].items()}
        self.marines: dict[str, list[str]] = {fold(role): items for role, items in kit["marines"].items()}

    def for_marine(self, marine: Marine) -> list[str]:
        keys = [fold(plain_role(marine.role)), marine.column, "any"]
        return next((list(self.marines[key]) for key in keys if key in self.marines), [])

    def for_soldier(self, life: Life, specialties: dict[str, str]) -> list[str]:
        character = life.character
        # A post's list may name a skill, which stands for a weapon.
        items = self.items_for(life)
        skills = ["Gun Combat", *items, *(["Blade"] if "Blade" in character.skills else [])]
        weapons = [
            weapon_of(specialties.get(skill) or self.specialties.usual(skill, character.branch)[0])
            for skill in skills
            if skill in self.specialties.tables
        ]
        if is_officer(life) or "Pistol" in character.skills:
            weapons += self.specialties.in_use(self.sidearms, character.branch)[-1:]
        armour = self.specialties.in_use(self.armour, character.branch)[-1:]
        tools = [item for item in items if item not in self.specialties.tables]
        return list(dict.fromkeys(weapons + armour + tools))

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


def carried_by(person: Person, specialties: dict[str, str], rules: Rules) -> list[str]:
    """Weapons, then armour, then tools. Only those who are serving carry any."""
    if isinstance(person, Marine) and person.fate != "discharged":
        return kit_of(rules).for_marine(person)
    if isinstance(person, Life) and person.character.status == "serving":
        return kit_of(rules).for_soldier(person, specialties)
    return []
