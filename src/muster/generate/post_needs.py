"""What a post needs of its holder, read from its stored conditions, and how people rank."""

from functools import cache

from muster.engine import facts
from muster.model.life import Conditions, Range
from muster.model.marine import Marine
from muster.model.member import Member
from muster.wants.vocabulary import grade_number

# The fact that a Marine post's conditions are about.
SENIORITY = "seniority"
# This many grades above a post's highest, its holder has clearly outgrown it.
OUTGROWN_BY = 2
# This many grades short, someone may still act in a post that needs no skill.
ACTING_BY = 2


grade_rank = cache(grade_number)


def seniority(person: Member) -> int:
    """A number that rises with rank, in either game."""
    return person.seniority if isinstance(person, Marine) else grade_rank(person.character.grade or "E0")


class PostNeeds:
    """The parts of a post's want that still count once a campaign has begun.

    Attributes:
        lowest: With `highest`, the seniorities that it allows.
        least_years: The service that it asks for.
        branch: Its conditions on the branch, which two posts of one branch have alike.
        skills: Its conditions on skills and schools.
    """

    def __init__(self, conditions: Conditions) -> None:
        def about(*kinds: str) -> list[tuple[Range, ...]]:
            return [each for each in conditions if all(span.fact.split(":")[0] in kinds for span in each)]

        ranks = about("grade", SENIORITY)
        self.lowest = max([1, *map(low_end, ranks)])
        self.highest = min([facts.UNBOUNDED, *map(high_end, ranks)])
        self.least_years = max([1, *map(low_end, about("years"))])
        self.branch = set(about("branch"))
        self.skills = about("skill", "school")

    def outgrown_by(self, person: Member) -> bool:
        return seniority(person) >= self.highest + OUTGROWN_BY

    def allows_branch(self, index: int) -> bool:
        return all(any(holds(span, index) for span in each) for each in self.branch)

    def least_to_act(self) -> int:
        return self.lowest if self.skills else self.lowest - ACTING_BY

    def skills_met_by(self, person: Member) -> bool:
        return all(any(has(person, span) for span in condition) for condition in self.skills)


def low_end(condition: tuple[Range, ...]) -> int:
    return min(span.low for span in condition)


def high_end(condition: tuple[Range, ...]) -> int:
    return max(facts.UNBOUNDED if span.high is None else span.high for span in condition)


def holds(span: Range, value: int) -> bool:
    return span.low <= value <= high_end((span,))


def has(person: Member, span: Range) -> bool:
    if isinstance(person, Marine):
        return False
    group, _, name = span.fact.partition(":")
    level = (person.character.skills if group == "skill" else person.character.schools).get(name, 0)
    return holds(span, level)
