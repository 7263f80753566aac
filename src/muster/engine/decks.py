"""Drawing names and lines of text. No rule uses these: they are here to be compiled."""

from collections.abc import Callable, Iterator
from typing import Final

from mypy_extensions import i64

from muster.engine.dice import Stream
from muster.model.person import COMPANY, Action

# A prime above the length of any list. Stepping by it visits every item before it repeats one.
STRIDE: Final = 7919
# Enough for the largest unit. A longer run may repeat a name, and its memory stays flat.
MOST_REMEMBERED: Final = 6000
TRIES_FOR_NEW_HALVES: Final = 20
MOST_TRIES: Final = 200
LONG_LIST: Final = 8
Actions = Callable[[str], list[Action]]


class NameDeck:
    """Draws a different name each time, and never one of those `taken`. `families` has a list for each people."""

    def __init__(self, stream: Stream, families: list[list[str]], taken: set[str]) -> None:
        self.stream = stream
        self.families = families
        self.taken = taken
        self.words_taken = {word for name in taken for word in name.split()}

    def draw(self, givens: list[list[str]]) -> str:
        """`givens` has each people's given names to draw from. Some may be empty, but not all."""
        # Up to the size of a company, nobody shares even half a name, if a few tries can help it.
        # The compiler builds that size in, so a change to it needs a new build.
        is_small = len(self.taken) < COMPANY
        name = self.any_name(givens)
        tries: i64 = 1
        while is_small and tries < TRIES_FOR_NEW_HALVES and not self.words_taken.isdisjoint(name.split()):
            name = self.any_name(givens)
            tries += 1
        while name in self.taken:
            name = self.any_name(givens)
            tries += 1
            if tries > MOST_TRIES:
                # House rules may give fewer names than a unit has posts.
                name = f"{name} {len(self.taken) + tries - MOST_TRIES}"
        if is_small:
            self.words_taken.update(name.split())
        if len(self.taken) < MOST_REMEMBERED:
            self.taken.add(name)
        return name

    def any_name(self, givens: list[list[str]]) -> str:
        stream = self.stream
        people = stream.below(len(givens))
        while not givens[people]:
            people = stream.below(len(givens))
        given = givens[people]
        # One family in four is of mixed descent.
        family = self.families[people if stream.below(4) else stream.below(len(givens))]
        return given[stream.below(len(given))] + " " + family[stream.below(len(family))]


class Line:
    """`place` is in the rules' list for `fact`. A line with a blank names an action."""

    def __init__(self, text: str, fact: str, place: int) -> None:
        self.text = text
        self.fact = fact
        self.place = place
        self.names_action = "{" in text


class LineDeck:
    """Lists of lines, each kept under a fact that must be true of whoever gets one, or under "any".

    `percent` of deals begin under one of the person's facts, and the rest under "any". `taken` has the places of
    the lines that someone has, by fact. `actions` gives those that a line under a fact may name.
    """

    def __init__(
        self, lists: dict[str, list[Line]], taken: dict[str, set[int]], percent: i64, stream: Stream, cut: i64
    ) -> None:
        self.lists = lists
        self.percent = percent
        self.stream = stream
        self.cut = cut
        self.taken = taken
        # The last deal's lists, the best first, and where each begins.
        self.facts: list[str] = []
        self.start: i64 = 0

    def deal(self, facts: list[str], number: i64, actions: Actions, avoids: bool) -> Line | None:
        """The first line that suits, or with `avoids` the first that is not taken either.

        People with different numbers get different lines, until a list runs out.
        """
        fitting = [fact for fact in facts if fact in self.lists]
        self.facts = ["dead"] if "dead" in fitting else self.in_order(fitting)
        self.start = self.cut + number * STRIDE
        for fact in self.facts:
            lines, taken = self.lists[fact], self.taken.get(fact) if avoids else None
            for turn in range(i64(len(lines))):
                line = lines[(self.start + turn * STRIDE) % len(lines)]
                if (taken is None or line.place not in taken) and (not line.names_action or actions(fact)):
                    return line
        return None

    def suited(self, actions: Actions) -> Iterator[Line]:
        """Every line that suits the last deal, taken or not, in its order."""
        for fact in self.facts:
            lines = self.lists[fact]
            for turn in range(len(lines)):
                line = lines[(self.start + turn * STRIDE) % len(lines)]
                if not line.names_action or actions(fact):
                    yield line

    def in_order(self, fitting: list[str]) -> list[str]:
        facts = fitting.copy()
        if "any" in self.lists:
            facts.append("any")
        if fitting and self.stream.below(100) < self.percent:
            facts.append(self.one_of(fitting))
        facts.reverse()
        return facts

    def one_of(self, facts: list[str]) -> str:
        """A short list is chosen less often, or its few lines would be everywhere."""
        while True:
            fact = facts[self.stream.below(len(facts))]
            if self.stream.below(LONG_LIST) < len(self.lists[fact]):
                return fact
