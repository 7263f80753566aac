"""Drawing a person's details, from a stream of their own so that they never disturb a life's dice."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from muster.details.actions import actions_of
from muster.details.facts import facts_of
from muster.details.kit import Kit, kit_of
from muster.details.lines import ACTION, PLACE, Lines, lines_of
from muster.details.names import read_names
from muster.details.setting import STRIDE, setting_of
from muster.engine.chance.stream import Stream
from muster.records.details import Action, Details, Source
from muster.records.life import Life
from muster.records.person import Person
from muster.rulebook.rules import Rules
from muster.text.matching import fold

if TYPE_CHECKING:
    from muster.details.comrades import Comrades

# For each part, the percentage of lines that come from the person's record, and not from the list for anyone.
FROM_THE_RECORD = {"build": 55, "feature": 35, "manner": 40, "motive": 40, "hook": 65, "callsign": 45}
PARTS_OF_EVERYONE = ("build", "feature", "manner", "motive", "hook")
PERCENT_WITH_CALLSIGNS = 40
PERCENT_WITH_THE_UNITS_SPECIALTY = 85
# A line from one of these lists names the action in which this happened.
HAPPENED = {"wounded": ("wounded", "wounded_out"), "decorated": ("medal",), "dead": ("killed",)}
WITH = ", with "


class Drawer:
    """Draws the details of a run of people. It reads no table until it first draws.

    What a person gets depends on their number in the run, and not on who was drawn before them.
    `pronouns` and `specialties` are those that were asked for. With `comrades`, their lines are avoided.
    """

    def __init__(
        self,
        seed: object,
        rules: Rules,
        pronouns: str | None = None,
        specialties: Mapping[str, str] | None = None,
        comrades: Comrades | None = None,
    ) -> None:
        self.seed = str(seed)
        self.rules = rules
        self.pronouns = pronouns
        self.specialties = specialties or {}
        self.comrades = comrades
        self.stream = Stream(self.seed, "details")

    @cached_property
    def lines(self) -> dict[str, Lines]:
        return lines_of(self.rules)

    @cached_property
    def kit(self) -> Kit:
        return kit_of(self.rules)

    @cached_property
    def cuts(self) -> dict[str, int]:
        """Where this run starts in each part's lists. Dealing on from there keeps a party's lines apart."""
        stream = Stream(self.seed, "cuts")
        return {part: stream.below(2**30) for part in FROM_THE_RECORD}

    def draw(self, person: Person, number: int, present: int | None = None) -> Details | None:
        """All of a person's details, or None if house rules turn them off."""
        return self.draw_all(person, number, present) if setting_of(self.rules).has_details else None

    def draw_all(self, person: Person, number: int, present: int | None = None) -> Details:
        setting, below = setting_of(self.rules), self.stream.below
        self.stream.start(number, 0)
        suited = self.rules.section("names", read_names).pronouns_for(person.name)
        by_name = suited[below(len(suited))]
        present = setting.present_year if present is None else present
        details = Details(pronouns=self.pronouns or by_name, present=present)
        if self.pronouns:
            details.given.append("pronouns")
        if isinstance(person, Life):
            details.setting = setting.name
            details.actions = actions_of(person, setting, present)
        else:
            details.skill_points = self.roll_skill_points()
        facts = facts_of(person)
        has_callsign = below(100) < PERCENT_WITH_CALLSIGNS and "served" in facts
        parts = (*PARTS_OF_EVERYONE, "callsign") if has_callsign else PARTS_OF_EVERYONE
        self.draw_lines(person, details, parts, facts, number)
        self.equip(person, details)
        return details

    def roll_skill_points(self) -> int:
        """A Marine has 2d10 x 10."""
        return (self.stream.below(10) + self.stream.below(10) + 2) * 10

    def draw_lines(
        self, person: Person, details: Details, parts: Iterable[str], facts: list[str], number: int
    ) -> None:
        """Draw these parts into `details`, in place of any that it has."""
        build, _, feature = details.look.removesuffix(".").partition(WITH)
        look = {"build": build, "feature": feature}
        for part in parts:
            sources = self.candidates(person, details, part, facts, number)
            source = self.comrades.choose(person, part, sources) if self.comrades else next(sources, None)
            line = ""
            if source:
                details.sources[part] = source
                line = self.lines[part][source.fact][source.line]
                if "{" in line:
                    action = actions_for(source.fact, person, details)[-1]
                    line = line.replace(PLACE, action.place).replace(ACTION, action.name)
            else:
                details.sources.pop(part, None)
            if part in look:
                look[part] = line
                details.look = worded_look(look["build"], look["feature"])
            else:
                setattr(details, part, line[:1].upper() + line[1:])

    def candidates(
        self, person: Person, details: Details, part: str, facts: list[str], number: int
    ) -> Iterator[Source]:
        """Every line that suits a person, the one dealt to them first."""
        lists, below = self.lines[part], self.stream.below
        fitting = [fact for fact in facts if fact in lists]
        if "dead" in fitting:
            order = ["dead"]
        elif fitting and below(100) < FROM_THE_RECORD[part]:
            order = [fitting[below(len(fitting))], "any", *fitting]
        else:
            order = ["any", *fitting]
        dealt = self.cuts[part] + number * STRIDE
        for fact in order:
            lines = lists.get(fact, [])
            for step in range(len(lines)):
                line = (dealt + step * STRIDE) % len(lines)
                if "{" not in lines[line] or actions_for(fact, person, details):
                    yield Source(fact, line)

    def equip(self, person: Person, details: Details) -> None:
        """Bring specialties, weapons and kit into line with the record, keeping those already chosen."""
        if isinstance(person, Life):
            character, kit = person.character, self.kit
            details.specialties = {
                skill: details.specialties.get(skill) or self.specialty(skill, character.branch)
                for skill in character.skills
                if skill in kit.specialties or skill in self.specialties or skill in details.specialties
            }
            details.weapons = {
                thing: details.weapons.get(thing)
                or details.specialties.get(skill)
                or self.specialty(skill, character.branch)
                for thing in character.possessions
                if (skill := kit.weapon_skills.get(thing, "")) in kit.specialties
            }
        if "kit" not in details.given:
            details.kit = self.kit.carried_by(person, details.specialties)

    def specialty(self, skill: str, branch: str | None) -> str:
        if asked := self.specialties.get(skill):
            return next((name for name in self.kit.choices(skill) if fold(name) == fold(asked)), asked)
        usual = self.kit.usual_specialties(skill, branch)
        shared = self.comrades.usual_specialty(branch, skill) if self.comrades else None
        if shared in usual and self.stream.below(100) < PERCENT_WITH_THE_UNITS_SPECIALTY:
            return shared
        return usual[self.stream.below(len(usual))]


def worded_look(build: str, feature: str) -> str:
    look = WITH.join([half.removesuffix(".") for half in (build, feature) if half])
    return look and f"{look[0].upper()}{look[1:]}."


def actions_for(fact: str, person: Person, details: Details) -> list[Action]:
    """The actions that a line from this fact's list may name."""
    if not isinstance(person, Life):
        return []
    if fact == "combat command":
        years = [event.year for event in person.log if event.code == "command"]
    elif fact in HAPPENED:
        # What the referee ordered between two years happened in neither's action.
        years = [event.year for event in person.log if event.code in HAPPENED[fact] and event.dice]
    else:
        # The dead have no memories of their last action.
        last = person.character.years - (person.character.status == "dead")
        years = list(range(last + 1))
    return [action for action in details.actions if action.year in years]
