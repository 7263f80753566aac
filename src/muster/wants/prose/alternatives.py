"""A phrase with its alternatives, which together make one condition."""

from muster.errors import quoted
from muster.wants.prose.grammar import Grammar
from muster.wants.prose.phrase import Phrase

# A soldier has just one of each of these.
SINGLE = {"branch": "branch", "rank": "rank", "ranks": "rank", "status": "status"}


class Alternatives:
    """A phrase and any alternatives to it, with the kinds of small word that led up to it."""

    def __init__(self, phrase: Phrase, lead: list[str]) -> None:
        self.phrases = [phrase]
        self.negations = ["not" in lead]
        self.lead = lead

    @property
    def group(self) -> str:
        return group_of(self.phrases[0])

    def is_plainly(self, group: str) -> bool:
        """Whether it has only words of this group, with no numbers."""
        return all(group_of(each) == group and not each.need.number for each in self.phrases)

    @property
    def new_clause(self) -> bool:
        return "comma" in self.lead or "start" in self.lead


def group_of(phrase: Phrase) -> str:
    return "role" if phrase.kind == "role" else SINGLE.get(phrase.need.group, phrase.need.group)


def shown(grammar: Grammar, first: Alternatives, last: Alternatives) -> str:
    """The words from one choice to another, as an error quotes them."""
    return quoted(grammar.typed(first.phrases[0]._replace(past=last.phrases[-1].past)))
