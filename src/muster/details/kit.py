"""Specialties, named weapons, and what a post carries."""

from typing import NamedTuple

from muster.details.lists import MOST_LISTS, read_lists
from muster.records.character import Character
from muster.records.life import Life
from muster.records.marine import Marine
from muster.records.person import Person
from muster.rulebook.entry import Entry
from muster.rulebook.rules import Rules
from muster.text.matching import fold, suggestion

TOP_TECH_LEVEL = 99


class Thing(NamedTuple):
    """A specialty, an armour or a sidearm. `branches` is None if all of them use it."""

    name: str
    is_of_the_time: bool
    branches: list[str] | None


class Kit:
    """The `[kit]` section, at the rules' tech level."""

    def __init__(self, entry: Entry, rules: Rules) -> None:
        entry.table("specialties", "armour", "sidearms", "posts", "tools", "marines")
        specialties = by_skill(entry.get("specialties", {}), rules).named(MOST_LISTS, as_slugs=False)
        things = {skill: read_things(each, rules) for skill, each in specialties.items()}
        self.specialties = {skill: things[skill] for skill in things if things[skill]}
        self.armour = read_things(entry.get("armour", {}), rules)
        self.sidearms = read_things(entry.get("sidearms", {}), rules)
        self.posts = {fold(role): items for role, items in read_lists(entry.get("posts", {})).items()}
        self.tools = read_lists(by_skill(entry.get("tools", {}), rules, "officer", "any"))
        self.marines = {fold(role): items for role, items in read_lists(entry.get("marines", {})).items()}
        # The skill that each mustering-out weapon is used with.
        self.weapon_skills: dict[str, str] = rules.document["possessions"]
        self.usual: dict[tuple[str, str | None], list[str]] = {}

    def choices(self, skill: str) -> list[str]:
        """Every specialty of a skill that a player may choose."""
        return [thing.name for thing in self.specialties.get(skill, [])]

    def usual_specialties(self, skill: str, branch: str | None) -> list[str]:
        """Those that a branch uses. Failing that, any of the tech level, or else the first."""
        if (skill, branch) not in self.usual:
            things = self.specialties[skill]
            of_the_time = [thing.name for thing in things if thing.is_of_the_time]
            self.usual[skill, branch] = in_use(things, branch) or of_the_time or [things[0].name]
        return self.usual[skill, branch]

    def carried_by(self, person: Person, specialties: dict[str, str]) -> list[str]:
        """Weapons, then armour, then tools. Only those who are serving carry any."""
        # A role may end in a remark, as in "Medic (attached)".
        role = (person.role or "").partition(" (")[0]
        if isinstance(person, Marine):
            keys = [fold(role), person.column, "any"]
            return next((list(self.marines[key]) for key in keys if key in self.marines), [])
        assert isinstance(person, Life)
        character = person.character
        if character.status != "serving":
            return []
        tools = self.tools_of(character, role)
        skills = ["Gun Combat", *[item for item in tools if item in self.specialties]]
        skills += ["Blade"] if "Blade" in character.skills else []
        weapons = [
            specialties.get(skill) or self.usual_specialties(skill, character.branch)[0]
            for skill in skills
            if skill in self.specialties
        ]
        if is_officer(character) or "Pistol" in character.skills:
            weapons += in_use(self.sidearms, character.branch)[-1:]
        armour = in_use(self.armour, character.branch)[-1:]
        return list(
            dict.fromkeys([*weapons, *armour, *[item for item in tools if item not in self.specialties]])
        )

    def tools_of(self, character: Character, role: str) -> list[str]:
        for post in (fold(f"{character.branch} {role}"), fold(role)):
            if post in self.posts:
                return self.posts[post]
        trades = [skill for skill in self.tools if skill in character.skills]
        keys = ["officer"] if is_officer(character) else []
        keys += [max(trades, key=character.skills.__getitem__)] if trades else []
        return [item for key in keys or ["any"] for item in self.tools.get(key, [])]


def is_officer(character: Character) -> bool:
    return (character.grade or "").startswith("O")


def in_use(things: list[Thing], branch: str | None) -> list[str]:
    return [
        thing.name
        for thing in things
        if thing.is_of_the_time and (thing.branches is None or branch in thing.branches)
    ]


def by_skill(entry: Entry, rules: Rules, *other_keys: str) -> Entry:
    """A table whose keys are skills."""
    known = {fold(key): key for key in [*rules.skills, *other_keys]}
    return entry.rekeyed(
        lambda key: known.get(fold(key)), lambda key: f"no such skill. {suggestion(key, known.values())}"
    )


def read_things(entry: Entry, rules: Rules) -> list[Thing]:
    return [read_thing(name, each, rules) for name, each in entry.named(MOST_LISTS, as_slugs=False).items()]


def read_thing(name: str, entry: Entry, rules: Rules) -> Thing:
    given = entry.table("tech_level", "until", "branches").contents()
    first = entry["tech_level"].number(0, TOP_TECH_LEVEL) if "tech_level" in given else 0
    last = entry["until"].number(first, TOP_TECH_LEVEL) if "until" in given else TOP_TECH_LEVEL
    branches = None
    if "branches" in given:
        keys = {key: key for key in rules.document["branches"]}
        branches = [each.pick(keys, "branch") for each in entry["branches"].items(MOST_LISTS)]
    return Thing(name, first <= rules.document["options"]["tech_level"] <= last, branches)


def kit_of(rules: Rules) -> Kit:
    return rules.section("kit", Kit)
