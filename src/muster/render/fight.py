"""What a referee needs of each person in a fight: their points, their weapons with their skill, and their armour."""

import re
from contextlib import suppress

from msgspec import Struct

from muster.errors import MusterError, printable
from muster.flavour.kit import kit_of, weapon_of
from muster.model.life import Outsider
from muster.model.marine import Marine, skill_name
from muster.model.member import Member, Points, profile
from muster.render.sheet_parts import Skill
from muster.rules.marine_sheet import MarineTables
from muster.rules.rulebook import Rules, rules_or_default, stored_rules
from muster.spelling import fold


class Gear(Struct):
    """`skill` is the skill with a weapon, with its level. `statistics` are the house rules' own text."""

    name: str
    skill: str = ""
    statistics: str = ""

    def notes(self) -> str:
        return printable("; ".join(filter(None, [self.skill, self.statistics])))

    def __str__(self) -> str:
        return printable(f"{self.name} ({self.notes()})" if self.notes() else self.name)


class Fighter(Struct):
    """`other` is any other kit that house rules give statistics. `skills` are an outsider's that no weapon shows."""

    points: dict[str, Points]
    is_down: bool
    weapons: list[Gear]
    armour: list[Gear]
    other: list[Gear]
    skills: list[Skill] = []

    def in_words(self) -> str:
        parts = [f"{place} {points_in_words(points)}" for place, points in self.points.items()]
        parts += [*map(str, self.weapons or [Gear("Unarmed")]), *map(str, self.armour or [Gear("No armour")])]
        return ", ".join([*parts, *map(str, self.other), *map(str, self.skills)])


def points_in_words(points: Points) -> str:
    return f"{points.left}/{points.most}" if points.left < points.most else str(points.most)


def fighter(person: Member, campaign_rules: Rules | None = None) -> Fighter:
    """Statistics come from the campaign's house rules, or else from the person's own."""
    rules = rules_or_default(None)
    with suppress(MusterError):
        rules = stored_rules(person.rules)
    now, kit = profile(person), kit_of(rules)
    statistics = kit.statistics | kit_of(campaign_rules or rules).statistics
    chosen, named = (person.details.specialties, person.details.weapons) if person.details else ({}, {})
    skill_for = kit.skill_for | {fold(weapon_of(name)): skill for skill, name in chosen.items()}
    skill_for |= {fold(name): skill for name, skill in kit.specialties.weapon_skills.items()}
    made = Fighter(now.points, now.is_down, [], [], [])
    for name in dict.fromkeys(named.get(item) or item for item in now.items):
        gear = Gear(name, statistics=statistics.get(fold(name), ""))
        words = re.findall(r"\w+", name.partition("(")[0].lower()) or [""]
        if isinstance(person, Marine) and (skill := marine_skill(name, now.skills, rules.marines)):
            gear.skill = skill
            made.weapons.append(gear)
        elif name in kit.armour or kit.armour_words.intersection(words):
            made.armour.append(gear)
        elif fold(name) in skill_for or name in kit.sidearms or words[-1].endswith(kit.weapon_words):
            # A skill may be named for the weapon itself, or for its kind, which is the last word of its name.
            kinds = (fold(name), fold(name.split()[-1]), fold(skill_for.get(fold(name), "")))
            skills = [skill for kind in kinds for skill in now.skills if fold(skill) == kind]
            gear.skill = (
                str(Skill(skills[0], now.skills[skills[0]], percent=isinstance(person, Marine)))
                if skills
                else "no skill"
            )
            if skills and (specialty := chosen.get(skills[0])) and fold(weapon_of(specialty)) != fold(name):
                gear.skill += f", but trained on {specialty}"
            made.weapons.append(gear)
        elif gear.statistics:
            made.other.append(gear)
    if isinstance(person, Outsider):
        # A beast's claws are a skill, and no kit.
        every = [Skill(printable(name), level) for name, level in now.skills.items()]
        made.skills = [each for each in every if not any(str(each) in gear.skill for gear in made.weapons)]
    return made


def marine_skill(weapon: str, skills: dict[str, int], sheet: MarineTables) -> str:
    """As in "Firearms 45% and 10% specialised". It is empty for a thing that is no skill's weapon."""
    for name, skill in sheet.skills.items():
        if fold(weapon) in map(fold, skill.weapons):
            own = [level for each, level in skills.items() if fold(each) == fold(skill_name(name, weapon))]
            return f"{name} {skills.get(name, 0)}%" + (f" and {own[0]}% specialised" if own else "")
    return ""
