"""Reading a whole want. One that is already plain is read here, and any other is left to `prose`."""

import re
from itertools import pairwise

from muster.english import plural
from muster.errors import MusterError, is_control, quoted
from muster.wants.conditions import TYPESET, Condition, read_condition, tidy
from muster.wants.vocabulary import LONG_CHARACTERISTICS, Vocabulary

MOST_CHARACTERS = 1000
# These come along with pasted text: a zero-width space, a soft hyphen and a byte order mark.
INVISIBLE = dict.fromkeys((0x200B, 0xAD, 0xFEFF))


class Unreadable(MusterError):
    """A want has words that cannot be used. `offer` is the want without them, and may be empty."""

    def __init__(self, complaint: str, offer: str = "") -> None:
        super().__init__(complaint + (f" Without that, the want is: {offer}" if offer else ""))
        self.offer = offer


class Reading:
    """What a want asks for.

    Attributes:
        labels: A condition's text with its specialty, by its text alone, for those that have one.
        foreign: What a stat line lists that the sheet does not have, such as "Gambling-1".
        after_list: The conditions with an `or` that the one before might seem to be part of.
        as_typed: Whether the want was plain already.
    """

    def __init__(self, conditions: list[Condition], as_typed: bool = False) -> None:
        self.conditions = conditions
        self.as_typed = as_typed
        self.count: int | None = None
        self.name: str | None = None
        self.pronouns: str | None = None
        self.upp: str | None = None
        self.specialties: dict[str, str] = {}
        self.labels: dict[str, str] = {}
        self.foreign: list[str] = []
        self.after_list: list[Condition] = []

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
        ]

    def __str__(self) -> str:
        """The want in plain words, which read back the same."""
        return ", ".join(self.parts(self.conditions))


def read_want(text: str, words: Vocabulary) -> Reading:
    """Raises MusterError if the text is too long, has a word that cannot be used, or could mean two things."""
    if len(text) > MOST_CHARACTERS:
        raise MusterError(f"A want may be {MOST_CHARACTERS:,} characters at most.")
    if unseen := [char for char in text if is_control(char) and not char.isspace()]:
        raise MusterError(f"A want cannot hold the control character {quoted(unseen[0])}.")
    conditions = read_plain(text, words) if text else []
    if conditions is not None:
        return Reading(conditions, as_typed=True)
    from muster.wants.prose.translating import translate

    return translate(text.translate(TYPESET | INVISIBLE).strip(), words)


def read_conditions(text: str, words: Vocabulary) -> list[Condition]:
    """The conditions of a want that may have nothing else, such as a post's."""
    reading = read_want(text, words)
    if reading.count or reading.name or reading.pronouns or reading.upp:
        raise MusterError(f"{quoted(text)} may hold conditions only, with no count, name, pronouns or UPP.")
    return reading.conditions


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
        groups[place - 1][0] == groups[place][0] in ("branch", "rank") for place in range(1, len(groups))
    )
    doubtful = any(is_doubtful(each.text, its) for each, its in zip(conditions, groups, strict=True))
    return None if spelt_out or listed or doubtful or after_list(conditions, words) else conditions


def after_list(conditions: list[Condition], words: Vocabulary) -> list[Condition]:
    """The conditions that seem to end a list, as the second of "Medical, Recon or Tactics" does."""
    found = []
    for before, condition in pairwise(conditions):
        groups = {words.group_of(span.fact) for span in before.spans + condition.spans}
        alike = len(groups) == 1 and groups <= {"skill", "count", "school"}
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
    if text.endswith("+") and ("=" in text or ("count" in groups and not numbered[-1])):
        return True
    return any(numbered) and not all(numbered) and "skill" in groups
