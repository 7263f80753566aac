"""The words that the rules in force give to conditions: skills, branches, ranks, schools and the rest."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, Protocol

from msgspec import Struct

from muster.engine import facts
from muster.engine.tables import Tables
from muster.spelling import fold


class Span(NamedTuple):
    fact: int
    low: int
    high: int


class Word(Struct, frozen=True):
    """`bare` is what the word means with no number. One that `counts` takes a number, by default as a floor."""

    name: str
    group: str
    fact: int
    bare: tuple[int, int] | None
    counts: bool = True
    exact: bool = False


SOME = (1, facts.UNBOUNDED)
LONG_CHARACTERISTICS = ("strength", "dexterity", "endurance", "intelligence", "education", "social standing")
STANDINGS = {facts.STATUS: "status", facts.BRANCH: "branch", facts.GRADE: "rank", facts.RANK: "rank"}
SYNONYMS = {
    facts.WOUNDS: ("wound", "wounded"),
    facts.MEDALS: ("medal", "decorated", "decorations"),
    facts.COMBAT_RIBBONS: ("ribbons", "ribbon", "combat ribbon", "combat"),
    facts.COMMAND_RIBBONS: ("command ribbon",),
}


def grade_name(grade: int) -> str:
    return facts.GRADE_NAMES[grade]


def grade_number(name: str) -> int:
    return int(name[1:]) + (facts.OFFICER if name[0] in "Oo" else 0)


class Vocabulary:
    """A word keeps its first meaning, so `Admin` and `Blade` mean the skills."""

    def __init__(self, start_age: int) -> None:
        self.names = list(facts.SLOT_NAMES)
        self.groups: list[str] = []
        self.words: dict[str, Word] = {}
        self.served: dict[int, int] = {}
        self.assignments: list[str] = []
        self.titles: dict[int, str] = {}
        # The medals' slots, lowest first.
        self.medals: list[int] = []
        # For prose, by an entry's name: its other names, and what one calls a person who has it.
        self.called: dict[str, list[str]] = {}
        self.people: dict[str, list[str]] = {}
        # The names of the service itself, and of anyone in it.
        self.service: list[str] = []
        self.members: list[str] = []
        # The rulebook sets these, which are called only for prose: each role's want by its name, each size of
        # unit by its folded names, and the names of each skill's specialties if house rules have changed them.
        self.units: Callable[[], dict[str, str]] = dict
        self.roles: Callable[[], dict[str, str]] = dict
        self.specialties: Callable[[], Mapping[str, Iterable[str]]] = dict
        most_years = facts.MOST_TERMS * facts.TERM_YEARS
        self.limits = {
            **dict.fromkeys(range(facts.SOC + 1), (1, 15)),
            facts.TERMS: (0, facts.MOST_TERMS),
            facts.YEARS: (0, most_years),
            facts.AGE: (start_age, start_age + facts.TERM_YEARS + most_years),
            facts.BRANCH: (-1, facts.UNBOUNDED),
        }
        self.learn_fixed_words()

    def learn_fixed_words(self) -> None:
        for slot, name in enumerate(self.names):
            if slot <= facts.SOC:
                word = Word(name, "characteristic", slot, None)
                self.add(word, LONG_CHARACTERISTICS[slot])
            else:
                word = Word(name, "count", slot, SOME)
                self.add(word, *SYNONYMS.get(slot, ()))
            self.groups.append(word.group)
        for status in (facts.VETERAN, facts.SERVING, facts.DEAD, facts.CIVILIAN):
            self.add(Word(facts.STATUSES[status], "status", facts.STATUS, (status, status), counts=False))
        self.add(Word("any", "status", facts.STATUS, (facts.VETERAN, facts.CIVILIAN), counts=False))
        self.add(Word("age", "number", facts.AGE, None, exact=True), "aged", "years old")
        self.add(Word("terms", "number", facts.TERMS, None, exact=True), "term")
        self.add(Word("years", "number", facts.YEARS, None, exact=True), "year")
        self.add(Word("cash", "number", facts.CASH, SOME), "Cr", "credits")
        self.add(Word("pension", "number", facts.PENSION, SOME))
        self.add(Word("MOS", "number", facts.MOS, SOME))
        self.add(Word("tech level", "number", facts.TECH_LEVEL, None), "TL")

    def add(self, word: Word, *synonyms: str) -> None:
        for name in (word.name, *synonyms):
            self.words.setdefault(fold(name), word)

    def add_slot(self, name: str, group: str, *synonyms: str) -> int:
        self.names.append(name)
        self.groups.append(group)
        slot = len(self.names) - 1
        if group == "possession" and fold(name) in self.words:
            # The name alone is a skill's.
            self.add(Word(f"{name} (owned)", group, slot, SOME), f"owns a {name}")
        self.add(Word(name, group, slot, SOME), *synonyms)
        return slot

    def add_medal(self, key: str, standing: int) -> int:
        self.add(Word(f"{key} this year", "dm", facts.MEDAL_THIS_YEAR, (standing, standing), counts=False))
        self.medals.append(self.add_slot(key, "count"))
        return self.medals[-1]

    def add_branch(self, index: int, key: str, name: str) -> None:
        self.add(Word(name, "branch", facts.BRANCH, (index, index), counts=False), key)
        self.served[index] = self.add_slot(f"served {name}", "served")

    def limit(self, fact: int) -> tuple[int, int]:
        return self.limits.get(fact, (0, facts.UNBOUNDED))

    def named(self, name: str) -> Word:
        return self.words[fold(name)]

    def group_of(self, fact: int) -> str:
        if fact >= 0:
            return self.groups[fact]
        return STANDINGS.get(fact, "number")

    def group(self, group: str) -> list[str]:
        return list(dict.fromkeys(word.name for word in self.words.values() if word.group == group))

    def known(self) -> list[str]:
        """What a mistyped word may have meant."""
        names = [word.name for word in self.words.values() if word.group not in ("dm", "served")]
        return [*names, *self.titles.values()]


class CareerRules(Protocol):
    """All that a want needs of the rules in force."""

    tables: Tables
    words: Vocabulary
