"""Names, from a stream of their own so that they never disturb a life's dice."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from muster.details.pronouns import HE, SHE, usual_set
from muster.details.tables import section
from muster.engine.chance.decks import NameDeck
from muster.engine.chance.stream import Stream
from muster.records.details import THEY
from muster.rulebook.rules import Rules, in_force

# The pronouns that go with each kind of given name. Those that are listed twice come up twice as often.
SUITED = {"she": (SHE,), "he": (HE,), "any": (SHE, SHE, HE, HE, THEY)}


class NameLists:
    """The `[names]` section. `givens` has each people's names for some pronouns, and under None all of them."""

    def __init__(self, rules: Rules) -> None:
        self.peoples: list[dict[str, list[str]]] = list(section(rules, "names").values())
        self.families = [people["family"] for people in self.peoples]
        everyone = [people["she"] + people["he"] + people["any"] for people in self.peoples]
        self.givens: dict[str | None, list[list[str]]] = {
            SHE: [people["she"] + people["any"] for people in self.peoples],
            HE: [people["he"] + people["any"] for people in self.peoples],
            THEY: [people["any"] for people in self.peoples],
        }
        # House rules may have no names for some pronouns.
        self.givens = {key: lists if any(lists) else everyone for key, lists in self.givens.items()}
        self.givens[None] = everyone

    @cached_property
    def all_families(self) -> set[str]:
        return set().union(*self.families)

    @cached_property
    def pronouns_by_given(self) -> dict[str, tuple[str, ...]]:
        return {name: SUITED[kind] for kind in SUITED for people in self.peoples for name in people[kind]}

    def pronouns_for(self, name: str) -> tuple[str, ...]:
        """The pronouns that may go with a name. One that these lists cannot give was typed, so it gets they/them."""
        # A number may have been added to tell two people apart.
        name = name.rstrip("0123456789 ")
        space = name.find(" ")
        while space > 0:
            if name[:space] in self.pronouns_by_given and name[space + 1 :] in self.all_families:
                return self.pronouns_by_given[name[:space]]
            space = name.find(" ", space + 1)
        return (THEY,)


name_lists = lru_cache(maxsize=8)(NameLists)


class Names:
    """Draws a different name each time, and never one of those `taken`."""

    def __init__(self, seed: object, taken: Iterable[str] = (), rules: Rules | None = None) -> None:
        lists = name_lists(in_force(rules))
        self.givens = lists.givens
        self.deck = NameDeck(Stream(str(seed), "names"), lists.families, set(taken))

    def draw(self, pronouns: str | None = None) -> str:
        return self.deck.draw(self.givens[usual_set(pronouns) if pronouns else None])
