"""Drawing a person's look, manner, motive and hook, and keeping them true as the record changes."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

from muster.engine.decks import LineDeck
from muster.engine.dice import Stream
from muster.english import capitalised
from muster.flavour.actions import actions_behind, actions_of, setting_of
from muster.flavour.kit import carried_by, specialties_of, weapon_of
from muster.flavour.names import name_lists
from muster.model.life import Life
from muster.model.member import years_served
from muster.model.person import COMPANY, Action, Details, Person, Source
from muster.rules.rulebook import Rules, plain_section
from muster.rules.tags import ACTION, PLACE, tags_of
from muster.spelling import fold

# The lines under each fact.
Lines = dict[str, list[str]]


@lru_cache(maxsize=8)
def line_lists(rules: Rules) -> dict[str, Lines]:
    """The lines for each part of a person's details. No list is empty."""
    looks = plain_section(rules, "looks")
    parts = {part: looks[f"{part}s"] for part in ("build", "feature")}
    parts |= {part: plain_section(rules, f"{part}s") for part in ("manner", "motive", "hook", "callsign")}
    return {part: {fact: lines for fact, lines in lists.items() if lines} for part, lists in parts.items()}


class Comrades:
    """Sorting the posts keeps each sub-unit together, so a place in that order says how near two people are."""

    def __init__(self, among: Iterable[Person], newcomers: Iterable[Person]) -> None:
        others = list(among)
        self.posts = sorted({person.post or "" for person in [*others, *newcomers]})
        self.holders: dict[tuple[str, Source], list[int]] = {}
        self.specialties: dict[str | None, dict[str, str]] = {}
        for person in others:
            if person.details:
                self.add(person, person.details)

    def place(self, person: Person) -> int:
        return bisect_left(self.posts, person.post or "")

    def add(self, person: Person, details: Details) -> None:
        place = self.place(person)
        for part, source in details.sources.items():
            self.holders.setdefault((part, source), []).append(place)
        if isinstance(person, Life):
            branch = person.character.branch
            self.specialties[branch] = details.specialties | self.specialties.get(branch, {})

    def usual_specialty(self, branch: str | None, skill: str) -> str | None:
        """The first that anyone of this branch in the unit had: a unit mostly shares its rifles and vehicles."""
        return self.specialties.get(branch, {}).get(skill)

    def choose(self, person: Person, part: str, sources: Iterable[Source]) -> Source | None:
        """The first of these lines that nobody near has, or else the one whose holder is farthest off."""
        place = self.place(person)
        best, best_gap = None, -1
        for source in sources:
            gap = min([abs(place - held) for held in self.holders.get((part, source), [])], default=COMPANY)
            # People of different companies may share a line.
            if gap >= COMPANY:
                return source
            if gap > best_gap:
                best, best_gap = source, gap
        return best


# For each part, the percentage of lines that come from the person's record, and not from the list for anyone.
FROM_THE_RECORD = {"build": 55, "feature": 35, "manner": 40, "motive": 40, "hook": 65, "callsign": 45}
ALL_BUT_CALLSIGN = ("build", "feature", "manner", "motive", "hook")
PERCENT_WITH_CALLSIGNS = 40
PERCENT_WITH_THE_UNITS_SPECIALTY = 85
WITH = ", with "


class DetailGenerator:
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
        facts = tags_of(person)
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


Someone = TypeVar("Someone", bound=Person)


def draw_for_group(
    people: Sequence[Someone],
    rules: Rules,
    seed: object,
    among: Iterable[Person] = (),
    present: int | None = None,
) -> list[Someone]:
    """These people with new details, which repeat none of each other's, nor of those that they serve `among`.

    Their posts must be set already. Their lives end in the calendar year `present`, or else in the setting's.
    """
    comrades = Comrades(among, people)
    drawer = DetailGenerator(seed, rules, comrades=comrades)
    dealt = []
    for number, person in enumerate(people):
        details = drawer.draw(person, number, present)
        if details:
            comrades.add(person, details)
        dealt.append(person.replace(details=details))
    return dealt


# A line is drawn again only when it has become plainly untrue, since the players know this person by it.
LEEWAY = 2


def refresh_details(
    before: Person, after: Someone, rules: Rules, among: Iterable[Person] = (), present: int | None = None
) -> Someone:
    """`after`, with its details carried on from the record `before` to the record that it has now.

    New combat years are named, new skills get specialties, the kit follows the post, and a drawn line that
    is no longer true is drawn again. What the user set stays, and a bare record stays bare. The life's last
    year is the calendar year `present`, or else the calendar moves on by the years served since `before`.
    """
    if after.details is None or after.details.present is None:
        return after
    details = mutable_copy(after.details)
    details.present = (
        after.details.present + years_served(after) - years_served(before) if present is None else present
    )
    if isinstance(after, Life):
        # Someone who is seated in a unit with another calendar takes on its history.
        enlisted = details.present - after.character.years
        known = [action for action in details.actions if action.date == enlisted + action.year]
        details.actions = actions_of(after, setting_of(rules), details.present, known)
    lost = [action for action in after.details.actions if action not in details.actions]
    untrue = untrue_parts(after, details, lost)
    comrades = Comrades(among, [after]) if untrue else None
    drawer = DetailGenerator(seed_for(after, details.present), rules, comrades=comrades)
    if untrue:
        drawer.draw_lines(after, details, untrue, tags_of(after))
    drawer.equip(after, details)
    return after.replace(details=details)


def seed_for(person: Person, occasion: int) -> str:
    """A player's copy has the id but not the seed, so it cannot draw the referee's next hook."""
    return f"{person.seed} {person.id} {occasion}"


def mutable_copy(details: Details) -> Details:
    """A copy that can be changed in place, leaving the first as it was."""
    return details.replace(
        specialties=dict(details.specialties),
        weapons=dict(details.weapons),
        sources=dict(details.sources),
        given=list(details.given),
    )


def untrue_parts(person: Person, details: Details, lost: list[Action]) -> list[str]:
    """Those whose fact no longer holds, or which name an action that is `lost` from the record."""
    facts = {"any", *tags_of(person, LEEWAY)}
    untrue = []
    for part, source in details.sources.items():
        # A callsign outlives its reason, the dead stay as they were known, and a player's character is theirs.
        is_fixed = part == "callsign" or "dead" in facts or person.player
        is_outgrown = source.fact not in facts and not is_fixed
        line = getattr(details, part, details.look)
        if is_outgrown or any(action.place in line or action.name in line for action in lost):
            untrue.append(part)
    return untrue
