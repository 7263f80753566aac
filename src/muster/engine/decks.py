"""Drawing names and lines of text. No rule uses these: they are here to be compiled."""

from typing import Final

from mypy_extensions import i64

from muster.engine.dice import Stream
from muster.model.person import COMPANY

# A prime above the length of any list. Stepping by it visits every item before it repeats one.
STRIDE: Final = 7919
# Enough for the largest unit. A longer run may repeat a name, and its memory stays flat.
MOST_REMEMBERED: Final = 6000
TRIES_FOR_NEW_HALVES: Final = 20
MOST_TRIES: Final = 200
LONG_LIST: Final = 8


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


class LineDeck:
    """Lists of lines, each kept under a fact that must be true of whoever gets one, or under "any".

    `deal` turns up a line for a person, as `fact`, `place` and `text`, and leaves in `facts_left` the lists
    that suit them, the best last. `percent` of deals are under one of the person's facts, and the rest under "any".
    """

    def __init__(self, lists: dict[str, list[str]], percent: i64, stream: Stream, cut: i64) -> None:
        self.lists = lists
        self.percent = percent
        self.stream = stream
        self.cut = cut
        self.fact = ""
        self.place: i64 = 0
        self.text = ""
        self.start: i64 = 0
        self.facts_left: list[str] = []

    def deal(self, facts: list[str], number: i64) -> bool:
        """Whether any line suits. People with different numbers get different lines, until a list runs out."""
        fitting = [fact for fact in facts if fact in self.lists]
        if "dead" in fitting:
            self.facts_left = ["dead"]
        else:
            self.facts_left = fitting.copy()
            if "any" in self.lists:
                self.facts_left.append("any")
            if fitting and self.stream.below(100) < self.percent:
                self.facts_left.append(self.one_of(fitting))
        self.start = self.cut + number * STRIDE
        if self.facts_left:
            self.fact = self.facts_left[-1]
            lines = self.lists[self.fact]
            self.place = self.start % len(lines)
            self.text = lines[self.place]
        return bool(self.facts_left)

    def one_of(self, facts: list[str]) -> str:
        """A short list is chosen less often, or its few lines would be everywhere."""
        while True:
            fact = facts[self.stream.below(len(facts))]
            if self.stream.below(LONG_LIST) < len(self.lists[fact]):
                return fact
