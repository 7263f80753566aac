"""Names, from a stream of their own so that they never disturb a life's dice."""

from collections.abc import Iterable
from functools import cached_property
from itertools import count

from muster.details.lists import MOST_LISTS, read_list
from muster.details.pronouns import HE, SHE, usual_set
from muster.engine.chance.stream import Stream
from muster.records.details import THEY
from muster.rulebook.entry import Entry
from muster.rulebook.rules import Rules, in_force

# Enough for the largest unit. A longer list may repeat a name, and its memory stays flat.
MOST_REMEMBERED = 6000
# Up to the size of a company, nobody shares even half a name, if a few tries can help it.
COMPANY = 140
TRIES_FOR_NEW_HALVES = 20
MOST_TRIES = 200
LONGEST_HALF = 28


class People:
    """One people's names. `given` has those that suit each usual set of pronouns, and under None all of them."""

    def __init__(self, entry: Entry) -> None:
        entry.table("she", "he", "any", "family")
        self.she, self.he, self.any = (
            read_list(entry.get(key, []), LONGEST_HALF) for key in ("she", "he", "any")
        )
        self.family = read_list(entry["family"], LONGEST_HALF)
        self.given: dict[str | None, list[str]] = {
            None: self.she + self.he + self.any,
            SHE: self.she + self.any,
            HE: self.he + self.any,
            THEY: self.any,
        }
        if not self.given[None] or not self.family:
            entry.complain("a people needs a family name, and a given name under she, he or any.")


class NameLists:
    """The `[names]` section."""

    def __init__(self, peoples: list[People]) -> None:
        self.peoples = peoples
        self.suiting = {
            pronouns: [people for people in peoples if people.given[pronouns]]
            for pronouns in (None, SHE, HE, THEY)
        }

    @cached_property
    def families(self) -> set[str]:
        return {name for people in self.peoples for name in people.family}

    @cached_property
    def pronouns_by_given(self) -> dict[str, tuple[str, ...]]:
        """What each given name may go with. Pronouns that are listed twice come up twice as often."""
        suited: dict[str, tuple[str, ...]] = {}
        for people in self.peoples:
            suited |= dict.fromkeys(people.she, (SHE,)) | dict.fromkeys(people.he, (HE,))
            suited |= dict.fromkeys(people.any, (SHE, SHE, HE, HE, THEY))
        return suited

    def pronouns_for(self, name: str) -> tuple[str, ...]:
        """The pronouns that may go with a name. One that these lists cannot give was typed, so it gets they/them."""
        space = name.find(" ")
        while space > 0:
            if name[:space] in self.pronouns_by_given and name[space + 1 :] in self.families:
                return self.pronouns_by_given[name[:space]]
            space = name.find(" ", space + 1)
        return (THEY,)


def read_names(entry: Entry, rules: Rules) -> NameLists:
    return NameLists([People(each) for each in entry.some(MOST_LISTS).values()])


class Names:
    """Draws a different name each time, and never one of those `taken`."""

    def __init__(self, seed: object, taken: Iterable[str] = (), rules: Rules | None = None) -> None:
        self.lists = in_force(rules).section("names", read_names)
        self.stream = Stream(str(seed), "names")
        self.taken = set(taken)
        self.words_taken = {word for name in self.taken for word in name.split()}

    def draw(self, pronouns: str | None = None) -> str:
        suits = usual_set(pronouns) if pronouns else None
        if not self.lists.suiting[suits]:
            suits = None
        is_small = len(self.taken) < COMPANY
        for tries in range(MOST_TRIES):
            name = self.any_name(suits)
            is_fussy = is_small and tries < TRIES_FOR_NEW_HALVES
            if self.words_taken.isdisjoint(name.split()) if is_fussy else name not in self.taken:
                break
        else:
            # House rules may give fewer names than a unit has posts.
            numbered = (f"{name} {number}" for number in count(len(self.taken) + 1))
            name = next(each for each in numbered if each not in self.taken)
        if is_small:
            self.words_taken.update(name.split())
        if len(self.taken) < MOST_REMEMBERED:
            self.taken.add(name)
        return name

    def any_name(self, suits: str | None) -> str:
        below, suiting, peoples = self.stream.below, self.lists.suiting[suits], self.lists.peoples
        people = suiting[below(len(suiting))]
        given = people.given[suits]
        # One family in four is of mixed descent.
        family = people.family if below(4) else peoples[below(len(peoples))].family
        return f"{given[below(len(given))]} {family[below(len(family))]}"
