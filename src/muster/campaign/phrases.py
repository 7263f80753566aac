"""The small pieces that the diary's sentences are made of."""

from collections.abc import Callable

from muster.records.diary import Code, DiaryEntry, Happening
from muster.text.english import listed, plural
from muster.text.prose import in_words, with_article

# Up to this strength everyone is named. In a larger unit, a long list is cut down to its most senior.
PLATOON = 45
MOST_NAMED = 8
NAMED_WHEN_CUT = 4

# By the assignment's name. The years take these in turn, so that two alike do not read alike.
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
# By the code of the event that ended the service: the words for one, and for several.
ENDINGS = {
    "": ("went home", "finished their terms and went home"),
    "refused_reenlistment": ("was refused another term, and went home", "were refused another term"),
    "term_limit": ("retired", "retired"),
    "wounded_out": ("was invalided out", "were invalided out"),
}
# By a happening's code and its `what`.
LEAVINGS: dict[tuple[Code, str], tuple[str, str]] = {
    ("discharged", ""): ("was discharged", "were discharged"),
    ("posted away", "outgrown"): (
        "had outgrown every post on offer, and was posted away",
        "had outgrown every post on offer, and were posted away",
    ),
    ("posted away", ""): ("was posted to another unit", "were posted to other units"),
    ("replaced", ""): ("was replaced", "were replaced"),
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
ADJECTIVE_BRANCHES = ("Support", "Technical")


def counted(number: int, noun: str) -> str:
    """As in "one soldier" and "thirty-one soldiers"."""
    return f"{in_words(abs(number))} {noun}{'' if number == 1 else 's'}"


def is_leader(each: Happening) -> bool:
    return each.post.rpartition(".")[2] == "leader"


def most_senior(group: list[Happening], most: int) -> list[Happening]:
    """Those of a group to name. The fewer sub-units in a post's name, the higher it stands."""
    if len(group) <= most:
        return group
    return sorted(group, key=lambda each: (each.post.count("."), not is_leader(each)))[:NAMED_WHEN_CUT]


def joined(items: list[str], last: str = "and") -> str:
    """A list in a sentence, with semicolons if its items have commas or lists of their own."""
    if len(items) > 1 and any(", " in item or " and " in item for item in items):
        return f"{'; '.join(items[:-1])}; {last} {items[-1]}"
    return listed(items, last)


def series(group: list[Happening], words: Callable[[Happening], str], most: int, last: str = "and") -> str:
    shown = most_senior(group, most)
    others = [plural(len(group) - len(shown), "other")] if len(shown) < len(group) else []
    return joined([*map(words, shown), *others], last)


def role_of(each: Happening) -> str:
    return each.role.removesuffix(" (attached)")


def post_phrase(each: Happening) -> str:
    """As in "acting Team Leader of A Team, 2nd Section"."""
    role = f"acting {role_of(each)}" if each.acting else role_of(each)
    return f"{role} {'of' if is_leader(each) else 'in'} {each.what}" if each.what else role


def branch_phrase(name: str) -> str:
    return f"the {name} branch" if name in ADJECTIVE_BRANCHES else f"the {name}"


def duty_phrase(name: str) -> str:
    """Where someone was, given a duty, an assignment or a named action."""
    if name in DUTIES:
        return DUTIES[name]
    return f"at {name}" if name.endswith(("School", "College")) else f"in {name}"


def opening_phrase(entry: DiaryEntry) -> str:
    """What the year was, after the name of whoever lived it."""
    assignment = entry.assignment or ""
    if not entry.combat:
        ways = QUIET_YEARS.get(assignment, (f"spent the year on {assignment}",))
        return ways[(entry.year - 1) % len(ways)]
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
