"""Where a person stands: their post, what befell them beside the dice, and how they were found."""

from muster.records.life import Life
from muster.records.unit import Member
from muster.text.english import listed
from muster.views.sections import Fact, facts_from


def fate_of(person: Member) -> list[str]:
    return []


def flags_of(person: Member) -> list[str]:
    return []


def missed_by(person: Member) -> tuple[str, ...]:
    """For the closest life to a want that none met, the conditions that it failed."""
    return person.search.missed if isinstance(person, Life) and person.search else ()


def bias_of(person: Member) -> list[str]:
    """A word for a life that is no fair sample of what was asked for."""
    if missed_by(person):
        return ["Closest miss"]
    return ["Steered"] if person.origin == "steered" else []


def post_of(person: Member) -> str:
    if not person.post:
        return ""
    return f"{person.role}, post {person.post}"


def notices_of(person: Member) -> list[Fact]:
    missed = missed_by(person)
    return facts_from(
        {
            "Post": post_of(person),
            "Missed": f"The closest life found, not a match: it fails {listed(missed, 'and')}."
            if missed
            else "",
        }
    )


def caveats_of(person: Member) -> list[Fact]:
    steered = "Steered: cut and relived to meet the want, so not a fair sample."
    return facts_from({"Origin": steered if person.origin == "steered" else ""})
