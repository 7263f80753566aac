"""The small pieces that the diary's sentences are made of."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from muster.english import in_words, listed, plural, with_article
from muster.model.diary import DiaryEntry, Happening
from muster.model.member import plain_role

Key = TypeVar("Key")

# Up to this strength everyone is named. In a larger unit, a long list is cut down to its most senior.
PLATOON = 45
MOST_NAMED = 8
NAMED_WHEN_CUT = 4

# By the assignment's name.
QUIET_YEARS = {
    "Garrison": (
        "spent the year in garrison",
        "stood a year of garrison duty",
        "had a quiet year in garrison",
    ),
    "Training": ("spent the year in training", "spent the year on the ranges and out on exercise"),
    "Internal Security": ("spent the year on internal security", "kept the peace, on internal security duty"),
    "Ship's Troops": ("spent the year aboard, as ship's troops", "shipped out for a year as ship's troops"),
}
# What went wrong in a year without combat that hurt someone. The dice do not say, so this is only colour.
MISHAPS = {
    "Training": ("an exercise with live rounds went badly wrong", "a carrier overturned on a night exercise"),
    "Internal Security": ("one night, a crowd turned on a patrol", "a bomb went off at a checkpoint"),
    "Ship's Troops": (
        "far from port, a fire broke out below decks",
        "in transit, a compartment lost pressure",
    ),
}
ANY_MISHAP = ("it was not as safe as it should have been",)
# By the code of the event that ended the service: the words for one, and for several.
ENDINGS = {
    "": ("went home", "finished their terms and went home"),
    "refused_reenlistment": ("was refused another term, and went home", "were refused another term"),
    "term_limit": ("retired", "retired"),
    "wounded_out": ("was invalided out", "were invalided out"),
}
# Duties and assignments whose names do not read well after "in".
DUTIES = {
    "Aide": "as a general's aide",
    "Attache": "as a military attache",
    "Admin": "at a desk",
    "Basic Training": "in basic training",
    "Counterinsurgency": "in a counterinsurgency",
    "Cross Training": "on loan to another branch",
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


def grouped(happenings: Iterable[Happening], key: Callable[[Happening], Key]) -> dict[Key, list[Happening]]:
    groups: dict[Key, list[Happening]] = defaultdict(list)
    for each in happenings:
        groups[key(each)].append(each)
    return groups


def titled(each: Happening) -> str:
    return f"{each.rank} {each.name}".strip()


def name_alone(each: Happening) -> str:
    return each.name


def number(count: int) -> str:
    """To open a sentence with, which a figure should not."""
    return in_words(count) if count < 100 else f"in all, {count:,}"


def is_leader(each: Happening) -> bool:
    return each.post.rpartition(".")[2] == "leader"


def highest_first(each: Happening) -> tuple[int, bool]:
    """Sorts the highest post first. The fewer sub-units in a post's name, the higher it stands."""
    return each.post.count("."), not is_leader(each)


def joined(items: list[str], last: str = "and") -> str:
    """A list in a sentence, with semicolons if its items have commas or lists of their own."""
    if len(items) > 1 and any(", " in item or " and " in item for item in items):
        return f"{'; '.join(items[:-1])}; {last} {items[-1]}"
    return listed(items, last)


def series(group: list[Happening], words: Callable[[Happening], str], most: int, last: str = "and") -> str:
    """The words for each of a group, or if there are more than `most`, for its most senior and a count."""
    shown = group if len(group) <= most else sorted(group, key=highest_first)[:NAMED_WHEN_CUT]
    others = [plural(len(group) - len(shown), "other")] if len(shown) < len(group) else []
    return joined([*map(words, shown), *others], last)


def post_phrase(each: Happening) -> str:
    """As in "acting Team Leader of A Team, 2nd Section"."""
    role = f"acting {plain_role(each.role)}" if each.acting else plain_role(each.role)
    return f"{role} {'of' if is_leader(each) else 'in'} {each.what}" if each.what else role


def duty_phrase(name: str) -> str:
    """Where someone was, given a duty, an assignment or a named action."""
    if name in DUTIES:
        return DUTIES[name]
    return f"at {name}" if name.endswith(("School", "College")) else f"in {name}"


def in_turn(ways: tuple[str, ...], entry: DiaryEntry) -> str:
    """The years take these in turn, so that two alike do not read alike."""
    return ways[(entry.year - 1) % len(ways)]


def mishap_phrase(entry: DiaryEntry) -> str:
    return in_turn(MISHAPS.get(entry.assignment or "", ANY_MISHAP), entry)


def opening_phrase(entry: DiaryEntry) -> str:
    """What the year was, after the name of whoever lived it."""
    assignment = entry.assignment or ""
    if not entry.combat:
        return in_turn(QUIET_YEARS.get(assignment, (f"spent the year on {assignment}",)), entry)
    if not entry.action:
        return f"saw combat {duty_phrase(assignment)}"
    return f"went into {entry.action}, {with_article(assignment.lower())} at {entry.place}"


def gain_phrase(group: list[Happening]) -> str:
    """As in "gained 1 Recon and Cr500, and lost 1 STR"."""

    def words(each: Happening) -> str:
        size = abs(each.amount)
        return f"Cr{size:,}" if each.what == "cash" else f"{size:,} {each.what}"

    parts = {
        "gained": [words(each) for each in group if each.amount > 0],
        "lost": [words(each) for each in group if each.amount < 0 and each.what != "cash"],
        "spent": [words(each) for each in group if each.amount < 0 and each.what == "cash"],
    }
    return ", and ".join(f"{verb} {listed(items, 'and')}" for verb, items in parts.items() if items)
