"""What a want was read as, or why it was refused; and reading one that is already plain."""

import re
from itertools import pairwise

from msgspec import Struct

from muster.english import plural
from muster.errors import MusterError, printable
from muster.wants.conditions import Condition, read_condition, tidy
from muster.wants.vocabulary import LONG_CHARACTERISTICS, Vocabulary

MOST_CHARACTERS = 1000


class Problem(Struct):
    """A stretch of a want that cannot be used. Each of `rewrites` is something that it may have meant."""

    start: int
    end: int
    reason: str
    rewrites: tuple[str, ...] = ()
    is_trait: bool = False


class Offer(Struct, frozen=True):
    """A way on from a refusal: a want, or else a `unit` of some size, of a `branch` if one was named."""

    want: str
    unit: str = ""
    branch: str = ""
    corrects: bool = False

    def __str__(self) -> str:
        if self.want:
            return f'"{printable(self.want)}"'
        return f"a whole {self.unit}" + (f" of {self.branch}" if self.branch else "")


class Refusal(MusterError):
    """A want cannot be read, or nobody could meet it.

    Attributes:
        want: The text that was refused.
        complaint: The reason, without the offers.
        offers: What to ask for instead. `Want` always gives at least one.
        understood: The parts that could be read, in plain words. `left_out` has the others, as they were typed.
    """

    def __init__(self, *problems: Problem, complaint: str = "") -> None:
        # One bad word is often why its neighbours cannot be read, so only the most telling reasons are given.
        reasons = list(dict.fromkeys(each.reason for each in problems))
        for opening in ("Cannot use", "No word"):
            reasons = [each for each in reasons if each.startswith(opening)] or reasons
        self.complaint = complaint or " ".join(reasons[: 2 if reasons[0].startswith("No word") else 1])
        super().__init__(self.complaint, "want")
        self.want = ""
        self.problems = problems
        self.offers: list[Offer] = []
        self.understood: list[str] = []
        self.left_out: list[str] = []

    def __str__(self) -> str:
        offers = " or ".join(map(str, self.offers))
        if not offers:
            return self.complaint
        if self.offers[0].corrects:
            return f"{self.complaint} Did you mean {offers}?"
        return f"{self.complaint} Try {offers}."


class Reading(Struct):
    """What a want asks for.

    Attributes:
        labels: A condition's text with its specialty, by its text alone, for those that have one.
        foreign: What a stat line lists that the sheet does not have, such as "Gambling-1".
        notes: The referee's own words, to be kept on the soldier.
        after_list: The conditions with an `or` that the one before might seem to be part of.
        as_typed: Whether the want was plain already.
    """

    conditions: list[Condition]
    as_typed: bool = False
    count: int | None = None
    name: str | None = None
    pronouns: str | None = None
    upp: str | None = None
    specialties: dict[str, str] = {}
    labels: dict[str, str] = {}
    foreign: list[str] = []
    notes: list[str] = []
    after_list: list[Condition] = []

    def parts(self, conditions: list[Condition]) -> list[str]:
        """The want in plain words, with just these of its conditions."""
        return [
            *([plural(self.count, "person", "people")] if self.count else []),
            *([f'named "{self.name}"'] if self.name else []),
            *([self.pronouns] if self.pronouns else []),
            *([f"UPP {self.upp}"] if self.upp else []),
            *(
                ("and either " if each in self.after_list else "") + self.labels.get(each.text, each.text)
                for each in conditions
            ),
            *(f'also "{each}"' for each in self.foreign),
            *(f"note: {each}" for each in self.notes),
        ]

    def __str__(self) -> str:
        """The want in plain words, which read back the same."""
        return ", ".join(self.parts(self.conditions))


def read_plain(text: str, words: Vocabulary) -> list[Condition] | None:
    """A want is plain if it has one condition between commas, and none that a person might read otherwise."""
    # A comma may be one of a number's.
    parts = [tidy(part) for part in re.split(r"[,;]", re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text))]
    try:
        conditions = [read_condition(part, words) for part in parts if part]
    except MusterError:
        return None
    groups = [[words.group_of(span.fact) for span in each.spans] for each in conditions]
    spelt_out = sum(each == ["characteristic"] for each in groups) >= len(LONG_CHARACTERISTICS)
    listed = any(len(each.spans) > 1 for each in conditions) and any(
        one[0] == other[0] in ("branch", "rank") for one, other in pairwise(groups)
    )
    doubtful = any(is_doubtful(each.text, its) for each, its in zip(conditions, groups, strict=True))
    return None if spelt_out or listed or doubtful or after_list(conditions, words) else conditions


def after_list(conditions: list[Condition], words: Vocabulary) -> list[Condition]:
    """The conditions that seem to end a list, as the second of "Medical, Recon or Tactics" does."""
    found = []
    for before, condition in pairwise(conditions):
        groups = {words.group_of(span.fact) for span in before.spans + condition.spans}
        alike = len(groups) == 1 and groups <= {"skill", "count", "school", "branch", "rank"}
        if alike and " or " in condition.text.lower() and len(before.spans) == 1:
            found.append(condition)
    return found


def is_doubtful(text: str, groups: list[str]) -> bool:
    """Whether a person would read it otherwise: `Gun-2`, `at most age 30`, `VSM or better`, `Leader or Tactics 2+`."""
    numbered = [any(char.isdigit() for char in side) for side in text.lower().split(" or ")]
    sign_first = text.startswith(("<", ">")) and text.lstrip("<>= ")[:1].isalpha() and "rank" not in groups
    if any(numbered) and ("possession" in groups or sign_first):
        return True
    if "skill" in groups and "x" in text.lower() and re.search(r"(?i)\bx ?[0-9]|[0-9] ?x\b", text):
        return True
    # In "commando under 30" and "decorated over 40", the number is an age.
    of_a_person = not {"skill", "school"}.isdisjoint(groups) or ("count" in groups and "ed " in text.lower())
    if of_a_person and re.search(r"[0-9]{2}", text):
        return True
    # "26 years" may be an age.
    if text.lower().endswith("years") and re.search(r"\b(?:1[89]|[2-9][0-9])\b", text):
        return True
    if text.endswith("+") and ("=" in text or ("count" in groups and not numbered[-1])):
        return True
    return any(numbered) and not all(numbered) and "skill" in groups
