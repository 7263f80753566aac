"""Drawing a person's details, from a stream of their own so that they never disturb a life's dice."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from muster.details.actions import actions_behind, actions_of
from muster.details.facts import facts_of
from muster.details.kit import carried_by
from muster.details.names import name_lists
from muster.details.setting import setting_of
from muster.details.specialties import specialties_of, weapon_of
from muster.details.tables import ACTION, PLACE, line_lists
from muster.engine.chance.decks import LineDeck
from muster.engine.chance.stream import Stream
from muster.records.details import Details, Source
from muster.records.life import Life
from muster.records.person import Person
from muster.rulebook.rules import Rules
from muster.text.english import capitalised
from muster.text.matching import fold

if TYPE_CHECKING:
    from muster.details.comrades import Comrades

# For each part, the percentage of lines that come from the person's record, and not from the list for anyone.
FROM_THE_RECORD = {"build": 55, "feature": 35, "manner": 40, "motive": 40, "hook": 65, "callsign": 45}
ALL_BUT_CALLSIGN = ("build", "feature", "manner", "motive", "hook")
PERCENT_WITH_CALLSIGNS = 40
PERCENT_WITH_THE_UNITS_SPECIALTY = 85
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
        self.asked = specialties or {}
        self.comrades = comrades
        self.stream = Stream(self.seed, "details")

    @cached_property
    def decks(self) -> dict[str, LineDeck]:
        """Each is cut once for the whole run. Dealing on from there keeps a party's lines apart."""
        lines, cuts = line_lists(self.rules), Stream(self.seed, "cuts")
        return {
            part: LineDeck(lines[part], percent, self.stream, cuts.below(2**30))
            for part, percent in FROM_THE_RECORD.items()
        }

    def draw(self, person: Person, number: int, present: int | None = None) -> Details | None:
        """All of a person's details, or None if house rules turn them off."""
        return self.draw_all(person, number, present) if setting_of(self.rules).has_details else None

    def draw_all(self, person: Person, number: int, present: int | None = None) -> Details:
        """Their life ends in the calendar year `present`, or else in the setting's."""
        setting, stream = setting_of(self.rules), self.stream
        stream.start(number, 0)
        suited = name_lists(self.rules).pronouns_for(person.name)
        by_name = suited[stream.below(len(suited))]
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
        has_callsign = stream.below(100) < PERCENT_WITH_CALLSIGNS and "served" in facts
        self.draw_lines(person, details, FROM_THE_RECORD if has_callsign else ALL_BUT_CALLSIGN, facts, number)
        self.equip(person, details)
        return details

    def roll_skill_points(self) -> int:
        """A Marine has 2d10 x 10."""
        return (self.stream.below(10) + self.stream.below(10) + 2) * 10

    def draw_lines(
        self, person: Person, details: Details, parts: Collection[str], facts: list[str], number: int = 0
    ) -> None:
        """Draw these parts into `details`, in place of any that it has."""
        build, _, feature = details.look.removesuffix(".").partition(WITH)
        for part in parts:
            deck = self.decks[part]
            if not deck.deal(facts, number):
                line = ""
                details.sources.pop(part, None)
            elif self.comrades or "{" in deck.text:
                line = self.choose_line(person, details, part)
            else:
                line = deck.text
                details.sources[part] = Source(deck.fact, deck.place)
            if part == "build":
                build = line
            elif part == "feature":
                feature = line
            else:
                setattr(details, part, line)
        if "build" in parts or "feature" in parts:
            details.look = worded_look(build, feature)

    def choose_line(self, person: Person, details: Details, part: str) -> str:
        """From the line that was dealt, go on to one that no comrade has and whose blanks can be filled."""
        deck = self.decks[part]
        sources = usable_lines(deck, person, details)
        source = self.comrades.choose(person, part, sources) if self.comrades else next(sources, None)
        if source is None:
            details.sources.pop(part, None)
            return ""
        details.sources[part] = source
        line = deck.lists[source.fact][source.line]
        if "{" not in line:
            return line
        actions = actions_behind(source.fact, person, details)
        action = actions[self.stream.below(len(actions))]
        filled = line.replace(PLACE, action.place).replace(ACTION, action.name)
        return capitalised(filled) if line[0] == "{" and part != "feature" else filled

    def equip(self, person: Person, details: Details) -> None:
        """Bring specialties, weapons and kit into line with the record, keeping those already chosen."""
        if isinstance(person, Life):
            character, specialties = person.character, specialties_of(self.rules)
            details.specialties = {
                skill: details.specialties.get(skill) or self.specialty(skill, character.branch)
                for skill in character.skills
                if skill in specialties.tables or skill in self.asked or skill in details.specialties
            }
            details.weapons = {
                thing: details.weapons.get(thing)
                or weapon_of(details.specialties.get(skill) or self.specialty(skill, character.branch))
                for thing, skill in specialties.weapon_skills.items()
                if thing in character.possessions
            }
        if "kit" not in details.given:
            details.kit = carried_by(person, details.specialties, self.rules)

    def specialty(self, skill: str, branch: str | None) -> str:
        specialties = specialties_of(self.rules)
        if asked := self.asked.get(skill):
            return next((name for name in specialties.choices(skill) if fold(name) == fold(asked)), asked)
        usual = specialties.usual(skill, branch)
        shared = self.comrades.usual_specialty(branch, skill) if self.comrades else None
        if shared in usual and self.stream.below(100) < PERCENT_WITH_THE_UNITS_SPECIALTY:
            return shared
        return usual[self.stream.below(len(usual))]


def usable_lines(deck: LineDeck, person: Person, details: Details) -> Iterator[Source]:
    """The line that is turned up, and then the rest, but for any that needs an action which the person lacks."""
    has_line = True
    while has_line:
        if "{" not in deck.text or actions_behind(deck.fact, person, details):
            yield Source(deck.fact, deck.place)
        has_line = deck.turn()


def worded_look(build: str, feature: str) -> str:
    look = f"{build.removesuffix('.')}{WITH}{feature}" if build and feature else build or feature
    return look and f"{capitalised(look).removesuffix('.')}."
