"""Drawing a person's look, manner, motive and hook, and keeping them true as the record changes."""

from __future__ import annotations

import re
from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import TypeVar

from muster.engine.decks import Line, LineDeck
from muster.engine.dice import Stream
from muster.english import capitalised
from muster.flavour.actions import actions_behind, actions_of, setting_of
from muster.flavour.kit import carried_by, specialties_of, weapon_of
from muster.flavour.names import name_lists
from muster.model.life import Life, Outsider
from muster.model.marine import Marine
from muster.model.member import status_of, years_served
from muster.model.person import COMPANY, Action, Details, Person, Source
from muster.rules.rulebook import Rules, plain_section
from muster.rules.tags import ACTION, COMIC, PLACE, tags_of
from muster.spelling import fold

Someone = TypeVar("Someone", bound=Person)
PLAIN_SHAPE = "{build}, with {feature}."


@lru_cache(maxsize=64)
def lines_of(rules: Rules, part: str, is_comic: bool) -> dict[str, list[Line]]:
    """One part's lines under each fact. No list is empty."""
    is_look = part in ("build", "feature")
    lists = plain_section(rules, "looks")[f"{part}s"] if is_look else plain_section(rules, f"{part}s")
    lines = {
        fact: [
            Line(text.removesuffix(COMIC), fact, place)
            for place, text in enumerate(texts)
            if is_comic or not text.endswith(COMIC)
        ]
        for fact, texts in lists.items()
    }
    return {fact: some for fact, some in lines.items() if some}


@lru_cache(maxsize=8)
def shapes_of(rules: Rules) -> list[str]:
    """Halves that replace Muster's own may not read well in Muster's other shapes."""
    house = rules.house.get("looks", {})
    is_replaced = "shapes" not in house and any(
        "replace" in house.get(half, {}) for half in ("builds", "features")
    )
    return [PLAIN_SHAPE] if is_replaced else plain_section(rules, "looks")["shapes"] or [PLAIN_SHAPE]


def worded_look(shape: str, build: str, feature: str) -> str:
    if not (build and feature):
        shape = "{build}{feature}." if build or feature else ""
    # Only a capital that begins an ordinary word is lowered.
    build = build[:1].lower() + build[1:] if not build[1:2].isupper() else build
    build, feature = build.removesuffix("."), feature.removesuffix(".")
    return with_capitals(shape).format(
        build=build, feature=feature, Build=capitalised(build), Feature=capitalised(feature)
    )


@lru_cache(maxsize=64)
def with_capitals(shape: str) -> str:
    """With a blank that begins a sentence as {Build} or {Feature}."""
    return re.sub(r"(?:^|\. )\{.", lambda start: start[0].upper(), shape)


def look_apart(look: str, rules: Rules) -> tuple[str, str, str]:
    """A drawn look's shape, build and feature."""
    for shape in sorted({PLAIN_SHAPE, *shapes_of(rules)}, key=lambda shape: (-len(shape), shape)):
        if halves := re.fullmatch(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+?)", re.escape(shape)), look):
            return shape, halves["build"], halves["feature"][0].lower() + halves["feature"][1:]
    return PLAIN_SHAPE, look, ""


class Comrades:
    """Sorting the posts keeps each sub-unit together, so a place in that order says how near two people are."""

    def __init__(self, among: Iterable[Person], newcomers: Iterable[Person]) -> None:
        self.people = list(among)
        self.posts = sorted({person.post or "" for person in [*self.people, *newcomers]})
        # By part, fact and line, the places of those who have it, in order.
        self.holders: dict[tuple[str, str, int], list[int]] = {}
        self.specialties: dict[str | None, dict[str, str]] = {}
        for person in self.people:
            if person.details:
                self.add(person, person.details)

    def place(self, person: Person) -> int:
        return bisect_left(self.posts, person.post or "")

    def add(self, person: Person, details: Details) -> None:
        place = self.place(person)
        for part, source in details.sources.items():
            insort(self.holders.setdefault((part, source.fact, source.line), []), place)
        if isinstance(person, Life):
            branch = person.character.branch
            self.specialties[branch] = details.specialties | self.specialties.get(branch, {})

    def usual_specialty(self, branch: str | None, skill: str) -> str | None:
        """The first that anyone of this branch in the unit had: a unit mostly shares its rifles and vehicles."""
        return self.specialties.get(branch, {}).get(skill)

    def choose(self, person: Person, part: str, lines: Iterable[Line]) -> Line | None:
        """The first of these lines that nobody near has, or else the one whose holder is farthest off."""
        place = self.place(person)
        best, best_gap = None, -1
        for line in lines:
            held = self.holders.get((part, line.fact, line.place), ())
            at = bisect_left(held, place)
            before = place - held[at - 1] if at else COMPANY
            after = held[at] - place if at < len(held) else COMPANY
            gap = before if before < after else after
            # People of different companies may share a line.
            if gap >= COMPANY:
                return line
            if gap > best_gap:
                best, best_gap = line, gap
        return best


# For each part, the percentage of lines that come from the person's record, and not from the list for anyone.
FROM_THE_RECORD = {"build": 55, "feature": 35, "manner": 40, "motive": 40, "hook": 65, "callsign": 45}
ALL_BUT_CALLSIGN = ("build", "feature", "manner", "motive", "hook")
PERCENT_WITH_CALLSIGNS = 40
PERCENT_WITH_THE_UNITS_SPECIALTY = 85
# By then a list has used the lines that suit most people, so the rest of it is dealt without a memory.
REMEMBERED = 500


class DetailGenerator:
    """Draws the details of a run of people. It reads no table until it first draws.

    Nobody gets a line that a comrade or someone earlier in the list has, while another that suits them is left.
    `pronouns` and `specialties` are those that were asked for.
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
        self.decks: dict[str, dict[str, LineDeck]] = {}
        # The places of the lines that are taken, by part and fact.
        self.taken: dict[str, dict[str, set[int]]] = {part: defaultdict(set) for part in FROM_THE_RECORD}
        self.reached = 0
        self.unread: dict[int, Details | None] = {}
        # Those whose biographies are not yet counted among the `wordings`. One person alone needs no count.
        self.uncounted = [
            (each, each.details)
            for each in (comrades.people if comrades else [])
            if each.details and not isinstance(each, Outsider)
        ]
        self.told = len(self.uncounted)
        self.wordings = Counter[tuple[str, int]]()
        for part, fact, line in comrades.holders if comrades else ():
            self.taken[part][fact].add(line)

    @cached_property
    def cut(self) -> int:
        return Stream(self.seed, "cuts").below(2**30)

    def decks_for(self, person: Person) -> dict[str, LineDeck]:
        """Each part's deck, which is cut once for the whole run."""
        if person.ruleset not in self.decks:
            is_comic = setting_of(self.rules).is_comic_for(person)
            decks = self.decks[person.ruleset] = {}
            for part, percent in FROM_THE_RECORD.items():
                lines, cut = lines_of(self.rules, part, is_comic), Stream(self.seed, part).below(2**30)
                decks[part] = LineDeck(lines, self.taken[part], percent, self.stream, cut)
        return self.decks[person.ruleset]

    def in_list(self, person: Person, number: int, roll_again: Callable[[int], Person]) -> Details | None:
        """The details of the one with this place in a list, whoever's were read first.

        They depend on everyone before, so any of those who are not yet drawn are rolled again, and not kept.
        """
        if number >= REMEMBERED or number < self.reached:
            return self.unread.pop(number) if number in self.unread else self.draw(person, number)
        for earlier in range(self.reached, number):
            self.unread[earlier] = self.draw_next(roll_again(earlier), earlier)
        self.reached = number + 1
        return self.draw_next(person, number)

    def draw_next(self, person: Person, number: int, present: int | None = None) -> Details | None:
        """As `draw`, and nobody after them gets these lines."""
        details = self.draw(person, number, present)
        if details:
            for part, source in details.sources.items():
                self.taken[part][source.fact].add(source.line)
            if self.comrades:
                self.comrades.add(person, details)
            self.word_biography(person, details)
        return details

    def word_biography(self, person: Person, details: Details) -> None:
        """In sentences that the others have not used. In more than a company, none is left unused."""
        if self.told >= COMPANY:
            return
        if self.told:
            from muster.flavour.biography import wordings_for

            for other, theirs in self.uncounted:
                self.wordings.update((theirs.wordings or wordings_for(other, theirs)).items())
            self.uncounted.clear()
            details.wordings = wordings_for(person, details, self.wordings)
        self.uncounted.append((person, details))
        self.told += 1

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
        facts = tags_of(person, self.rules)
        has_callsign = stream.below(100) < PERCENT_WITH_CALLSIGNS and "served" in facts
        self.draw_lines(person, details, FROM_THE_RECORD if has_callsign else ALL_BUT_CALLSIGN, facts, number)
        self.equip(person, details)
        if isinstance(person, Marine):
            self.train(person, details)
        return details

    def roll_skill_points(self, least: int = 0) -> int:
        """A Marine has 2d10 x 10. They are rolled until there are `least`, as a post is until someone fits it."""
        while (points := self.stream.total(2, 10) * 10) < least:
            pass
        return points

    def train(self, marine: Marine, details: Details) -> None:
        from muster.flavour.marine_skills import dealt, points_needed

        sheet, points = self.rules.marines, details.skill_points or 0
        if points < (needed := points_needed(marine, sheet)):
            points = details.skill_points = self.roll_skill_points(needed)
        details.skills = dealt(marine, {}, points, sheet, self.stream, details.kit)

    def draw_lines(
        self, person: Person, details: Details, parts: Collection[str], facts: list[str], number: int = 0
    ) -> None:
        """Draw these parts into `details`, in place of any that it has."""
        decks = self.decks_for(person)
        # Far down a long list, or for one person alone, there is nothing to avoid.
        avoids = bool(self.comrades) or 0 < number < REMEMBERED
        shapes = shapes_of(self.rules)
        shape, halves = shapes[(self.cut + number) % len(shapes)], {"build": "", "feature": ""}
        if details.look and ("build" in parts) != ("feature" in parts):
            shape, halves["build"], halves["feature"] = look_apart(details.look, self.rules)
        actions = partial(actions_behind, person, details)
        for part in parts:
            line = decks[part].deal(facts, number, actions, avoids)
            if line is None:
                # All are taken, so it is one that nobody near has.
                suited = decks[part].suited(actions)
                line = self.comrades.choose(person, part, suited) if self.comrades else next(suited, None)
            text = ""
            if line is None:
                details.sources.pop(part, None)
            else:
                details.sources[part] = Source(line.fact, line.place)
                text = self.with_action(line, part, actions(line.fact)) if line.names_action else line.text
            if part in halves:
                halves[part] = text
            else:
                setattr(details, part, text)
        if "build" in parts or "feature" in parts:
            details.look = worded_look(shape, **halves)

    def with_action(self, line: Line, part: str, actions: list[Action]) -> str:
        action = actions[self.stream.below(len(actions))]
        filled = line.text.replace(PLACE, action.place).replace(ACTION, action.name)
        return capitalised(filled) if line.text[0] == "{" and part != "feature" else filled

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
        # The dead keep what they had, for others to pick up.
        if "kit" not in details.given and not (details.kit and status_of(person) == "dead"):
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


def draw_for_group(
    people: Sequence[Someone],
    rules: Rules,
    seed: object,
    among: Iterable[Person] = (),
    present: int | None = None,
    is_crowd: bool = False,
) -> list[Someone]:
    """These people with new details, which repeat none of each other's, nor of those that they serve `among`.

    Their posts must be set already. Their lives end in the calendar year `present`, or else in the setting's.
    With `is_crowd` they join so many that no sentence of a biography is left unused, so none is looked for.
    """
    drawer = DetailGenerator(seed, rules, comrades=Comrades(among, people))
    drawer.told = COMPANY if is_crowd else drawer.told
    return [
        person.replace(details=drawer.draw_next(person, number, present))
        for number, person in enumerate(people)
    ]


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
    untrue = untrue_parts(after, details, lost, rules)
    comrades = Comrades(among, [after]) if untrue else None
    drawer = DetailGenerator(seed_for(after, details.present), rules, comrades=comrades)
    if untrue:
        drawer.draw_lines(after, details, untrue, tags_of(after, rules))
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


def untrue_parts(person: Person, details: Details, lost: list[Action], rules: Rules) -> list[str]:
    """Those whose fact no longer holds, or which name an action that is `lost` from the record."""
    facts = {"any", *tags_of(person, rules, LEEWAY)}
    untrue = []
    for part, source in details.sources.items():
        # A callsign outlives its reason, the dead stay as they were known, and a player's character is theirs.
        is_fixed = part == "callsign" or "dead" in facts or person.player
        is_outgrown = source.fact not in facts and not is_fixed
        line = getattr(details, part, details.look)
        if is_outgrown or any(action.place in line or action.name in line for action in lost):
            untrue.append(part)
    return untrue
