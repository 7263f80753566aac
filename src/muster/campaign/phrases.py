"""The small pieces that the diary's sentences are made of."""

from collections.abc import Callable

from muster.records.diary import Code, DiaryEntry, Happening
from muster.text.english import listed, plural

NUMBERS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
ORDINALS = {2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth"}
# A list is cut down to its most senior only once it is longer than a platoon's would be.
MOST_NAMED = 16
MOST_NAMED_IN_FULL = 45
NAMED_WHEN_CUT = 5

AWAY = "were away on other duty"
# By the assignment's name. The years take these in turn, so that two alike do not read alike.
QUIET_YEARS = {
    "Garrison": (
        "spent the year in garrison",
        "stood a year of garrison duty",
        "had a quiet year in garrison",
    ),
    "Training": ("spent the year in training", "spent the year on the ranges and in the field, training"),
    "Internal Security": ("spent the year on internal security", "kept the peace, on internal security duty"),
    "Ship's Troops": ("spent the year aboard, as ship's troops", "shipped out for a year as ship's troops"),
}
# By the code of the event that ended the service: the words for one, and for several.
ENDINGS = {
    "": ("went home", "went home at the end of their terms"),
    "refused_reenlistment": ("was refused another term, and went home", "were refused another term"),
    "term_limit": ("retired", "retired"),
    "wounded_out": ("was invalided out", "were invalided out"),
}
LEAVINGS: dict[Code, tuple[str, str]] = {
    "discharged": ("was discharged", "were discharged"),
    "posted away": ("was posted away", "were posted away"),
    "replaced": ("was replaced", "were replaced"),
}
# Duties and assignments whose names do not read well after "on".
DUTIES = {
    "Aide": "as a general's aide",
    "Attache": "as a military attache",
    "Admin": "at a desk",
    "Basic Training": "in basic training",
    "Counterinsurgency": "in a counterinsurgency",
    "Cross Training": "cross-training with another branch",
    "Garrison": "in garrison",
    "Internal Security": "on internal security",
    "OCS": "at Officer Candidate School",
    "Police Action": "in a police action",
    "Procurement": "in procurement",
    "Protected Forces": "with the Protected Forces",
    "Raid": "on a raid",
    "Recruiting": "out recruiting",
    "Ship's Troops": "aboard ship",
    "Training": "in training",
}


def counted(number: int, noun: str = "") -> str:
    """As in "three", "one soldier" and "31 soldiers"."""
    word = NUMBERS[number] if 0 <= number < len(NUMBERS) else f"{number:,}"
    return f"{word} {noun}{'' if number == 1 else 's'}" if noun else word


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"


def times(wounds: int) -> str:
    return f"for the {ORDINALS[wounds]} time" if wounds in ORDINALS else "yet again"


def most_senior(group: list[Happening], most: int = MOST_NAMED) -> tuple[list[Happening], int]:
    """Those to name, and how many others there are. The fewer sub-units in a post's name, the higher it stands."""
    if len(group) <= most:
        return group, 0
    ranked = sorted(group, key=lambda each: (each.post.count("."), not each.post.endswith("leader")))
    return ranked[:NAMED_WHEN_CUT], len(group) - NAMED_WHEN_CUT


def series(
    group: list[Happening], words: Callable[[Happening], str], in_full: bool = False, last: str = "and"
) -> str:
    """A list in a sentence, with semicolons if its items have commas."""
    shown, rest = most_senior(group, MOST_NAMED_IN_FULL if in_full else MOST_NAMED)
    items = [*map(words, shown), *([plural(rest, "other")] if rest else [])]
    if len(items) > 1 and any(", " in item for item in items):
        return f"{'; '.join(items[:-1])}; {last} {items[-1]}"
    return listed(items, last)


def duty_phrase(name: str) -> str:
    """Where someone was, given a duty, an assignment or a named action."""
    if name in DUTIES:
        return DUTIES[name]
    return f"at {name}" if name.endswith(("School", "College")) else f"in {name}"


def opening_phrase(entry: DiaryEntry) -> str:
    assignment = entry.assignment or ""
    if not entry.combat:
        ways = QUIET_YEARS.get(assignment, (f"spent the year on {assignment}",))
        return ways[(entry.year - 1) % len(ways)]
    if not entry.action:
        return f"saw combat {duty_phrase(assignment)}"
    return f"went into {entry.action}, {with_article(assignment.lower())} at {entry.place}"


def gain_phrase(group: list[Happening]) -> str:
    """As in "gained Recon +1 and Cr500, and lost 1 STR"."""

    def words(each: Happening) -> str:
        size = abs(each.amount)
        return f"Cr{size:,}" if each.what == "cash" else f"{size:,} {each.what}"

    gained = [words(each) for each in group if each.amount > 0]
    lost = [words(each) for each in group if each.amount < 0 and each.what != "cash"]
    spent = [words(each) for each in group if each.amount < 0 and each.what == "cash"]
    parts = {"gained": gained, "lost": lost, "spent": spent}
    return ", and ".join(f"{verb} {listed(items, 'and')}" for verb, items in parts.items() if items)
