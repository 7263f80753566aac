"""What a phrase asks for, and how that is written as a plain condition."""

from itertools import product
from typing import NamedTuple

from muster.errors import MusterError

MOST_CONDITIONS = 64
THINGS_HAD = ("skill", "count", "possession", "school", "honors")


class Need(NamedTuple):
    """One side of an `or`. `group` is its word's, or `rank`. `sign` is empty where none was typed."""

    name: str
    group: str
    sign: str = ""
    number: str = ""
    specialty: str = ""
    negated: bool = False

    def written(self) -> str:
        if not self.negated:
            return self.amount()
        return f"{'no' if self.group in THINGS_HAD and not self.number else 'not'} {self.amount()}"

    def amount(self) -> str:
        if not self.number:
            return self.name
        if not self.sign and self.group == "skill" and self.number.isdigit():
            return f"{self.name}-{self.number}"
        amount = f"{self.number}+" if self.sign == ">=" else f"{self.sign} {self.number}".strip()
        # "Gun 2+" would be the skill.
        return f"{amount} {self.name}" if self.group == "possession" else f"{self.name} {amount}"

    def opposite(self) -> "Need":
        return self._replace(negated=not self.negated, specialty="")


# Each inner list is one condition, which any of its needs will meet.
Needs = list[list[Need]]


def any_of(alternatives: list[Needs]) -> Needs:
    """The conditions that hold just when one of the alternatives does."""
    size = 1
    for needs in alternatives:
        size *= len(needs)
    if size > MOST_CONDITIONS:
        raise MusterError('This want has too many roles around "or" or "not". Ask for fewer at a time.')
    return [list(dict.fromkeys(need for part in parts for need in part)) for parts in product(*alternatives)]


def none_of(needs: Needs) -> Needs:
    """The conditions that hold just when these do not all hold."""
    return any_of([[[need.opposite()] for need in condition] for condition in needs])


def written(condition: list[Need], specialties: dict[str, str] | None = None) -> str:
    """A condition in plain words, with those of its specialties that are among the ones given."""
    # A plain "no" or "served" would reach over the alternatives that follow it, so those come last.
    ordered = sorted(dict.fromkeys(condition), key=lambda need: (need.negated, need.group == "served"))
    shown = specialties or {}
    return " or ".join(
        need.written() + (f" ({need.specialty})" if shown.get(need.name) == need.specialty else "")
        for need in ordered
    )
