"""Refusing what people would read in two ways, rather than guess at it."""

from itertools import pairwise

from muster.errors import MusterError
from muster.wants.conditions import NEGATIONS
from muster.wants.prose.alternatives import Alternatives, group_of, shown
from muster.wants.prose.grammar import Grammar

EXCEPT = ("except", "excluding", "but", "than", "bar", "save")
LISTED = ("skill", "count", "school", "branch")


class Doubts:
    """`check` raises MusterError at the first doubt, with a way to say each meaning."""

    def __init__(self, grammar: Grammar, choices: list[Alternatives]) -> None:
        self.grammar = grammar
        self.choices = choices

    def check(self) -> None:
        self.check_one_soldier()
        self.check_reach_of_not()
        self.check_lists()
        self.check_but()
        self.check_ages()

    def check_one_soldier(self) -> None:
        """Refuses "cavalry officer or infantry sergeant", and "a medic and a sniper"."""
        for place, choice in enumerate(self.choices):
            before, after = self.clause_before(place), self.clause_after(place)
            left, right = group_of(choice.phrases[0]), group_of(choice.phrases[-1])
            persons = ("branch", "rank", "role")
            repeats = (right in persons and right in before) or (left in persons and left in after)
            if (left not in (right, "served") and repeats) or (
                len(choice.phrases) > 1 and left in persons and set(before) & set(after) & {"branch", "rank"}
            ):
                raise self.two_soldiers(choice)
            named = [each for each in self.choices[:place] if each.group in ("rank", "role")]
            rest = [choice.group, *after[:1]]
            another = "article" in choice.lead or choice.phrases[0].plural
            if (
                named
                and "and" in choice.lead
                and "not" not in choice.lead
                and another
                and {"rank", "role"} & set(rest)
            ):
                raise self.two_soldiers(choice)

    def clause_before(self, place: int) -> list[str]:
        groups = []
        while not self.choices[place].new_clause:
            place -= 1
            groups += [] if self.choices[place].negations[0] else [self.choices[place].group]
        return groups

    def clause_after(self, place: int) -> list[str]:
        groups = []
        for choice in self.choices[place + 1 :]:
            if choice.new_clause:
                break
            groups += [] if choice.negations[0] else [choice.group]
        return groups

    def two_soldiers(self, choice: Alternatives) -> MusterError:
        return MusterError(
            f"This reads as two kinds of soldier, at {shown(self.grammar, choice, choice)}. "
            "Ask for one kind at a time, or put commas between the conditions of one soldier."
        )

    def check_reach_of_not(self) -> None:
        """Refuses "not a cavalry sergeant", which may rule out the branch or only the two together."""
        for choice in self.choices:
            # "no A or B" is neither, and "no A or no B" is either, but a mixture is unclear.
            if choice.negations[0] and len(set(choice.negations[1:])) > 1:
                raise self.unclear_not(choice, choice)
        for first, second in pairwise(self.choices):
            if (
                first.negations == [True]
                and "article" in first.lead[first.lead.index("not") :]
                and not second.lead
            ):
                raise self.unclear_not(first, second)
            # "any branch except Support and Technical"
            excepted = (
                first.negations == [True]
                and any(self.grammar.tokens.says(first.phrases[0].first - back, *EXCEPT) for back in (1, 2))
                and not self.grammar.tokens.says(first.phrases[0].first - 1, *NEGATIONS)
            )
            if (
                excepted
                and first.group == second.group
                and second.lead[:1] == ["and"]
                and not second.negations[0]
            ):
                raise self.unclear_not(first, second)

    def check_lists(self) -> None:
        """Refuses "sergeant with Medical, Recon or Tactics": in prose, the comma may be an "or" too."""
        first = None
        for choice in self.choices:
            listed = first is not None and choice.lead == ["comma"] and choice.is_plainly(first.group)
            if first and listed and len(choice.phrases) > 1:
                raise MusterError(
                    f"{shown(self.grammar, first, choice)} could mean two things. "
                    'Put "or" between them all, or "and" before the part that is needed as well.'
                )
            if not listed:
                in_prose = [kind for kind in choice.lead if kind not in ("not", "article")][-1:] not in (
                    ["start"],
                    ["comma"],
                )
                heads = in_prose and len(choice.phrases) == 1 and choice.group in LISTED
                first = choice if heads and choice.is_plainly(choice.group) else None

    def check_but(self) -> None:
        """Refuses "any officer but a colonel", where "but" may mean "except"."""
        scanner = self.grammar.scanner
        for choice in self.choices:
            first = choice.phrases[0].first
            but = first - 2 if self.grammar.tokens.says(first - 1, "a", "an", "the") else first - 1
            after_any = not choice.negations[0] and any(
                scanner.terms(place, "anyone") for place in range(but)
            )
            if after_any and scanner.tokens.says(but, "but") and choice.group in ("branch", "rank", "role"):
                raise MusterError(
                    f"Cannot tell whether {shown(self.grammar, choice, choice)} is ruled out. "
                    'Write "not" or "and" before it.'
                )

    def check_ages(self) -> None:
        """Refuses "wounded at 25", which is no age that the soldier has now."""
        tokens = self.grammar.tokens
        for event, age in pairwise(self.choices):
            first = age.phrases[0].first
            when = tokens.says(first - 1, "at") or tokens.says(first, "before", "by")
            happened = event.group in ("count", "school") or self.grammar.typed(event.phrases[0]).endswith(
                "ed"
            )
            if (
                age.phrases[0].need.name == "age"
                and when
                and happened
                and event.group != "status"
                and not age.new_clause
            ):
                raise MusterError(
                    "A want can give a soldier's age, but not when something happened, "
                    f"as in {shown(self.grammar, event, age)}."
                )

    def unclear_not(self, first: Alternatives, last: Alternatives) -> MusterError:
        return MusterError(
            f"Cannot tell how much of {shown(self.grammar, first, last)} is ruled out. "
            'Put commas between the conditions, and "no" before each that is.'
        )
