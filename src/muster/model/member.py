"""What can be asked of a person of either game."""

from muster.model.life import Life
from muster.model.marine import Marine
from muster.model.person import Details, Person
from muster.spelling import fold

Member = Life | Marine


def years_served(person: Person) -> int:
    """A Marine has no years."""
    return person.character.years if isinstance(person, Life) else 0


def people_named(text: str, people: list[Member]) -> list[Member]:
    """Those with that whole name, or else that word or callsign, or else that part of a name."""
    wanted = fold(text) or text.strip()
    whole = [person for person in people if wanted in (fold(person.name), person.name)]
    if whole:
        # A newcomer may bear the name of someone who has left.
        return [person for person in whole if not person.left] or whole
    by_word = [
        person
        for person in people
        if wanted in map(fold, [*person.name.split(), person.details.callsign if person.details else ""])
    ]
    return by_word or [person for person in people if wanted in fold(person.name)]


def rank_of(person: Member) -> str:
    """The title, which is empty for a civilian."""
    return person.rank if isinstance(person, Marine) else person.character.rank or ""


def is_officer(person: Member) -> bool:
    if isinstance(person, Life):
        return (person.character.grade or "").startswith("O")
    return person.column == "officer"


def status_of(person: Member) -> str:
    """A life's status, with a death beside it counted. A living Marine is serving."""
    if person.fate == "killed":
        return "dead"
    return person.character.status if isinstance(person, Life) else "serving"


def drawn_details(person: Person) -> Details | None:
    """None for a bare record too, even one that has since been given a note."""
    return person.details if person.details and person.details.present is not None else None


def plain_role(role: str | None) -> str:
    """Without any remark at its end, as "Medic (attached)" has."""
    return (role or "").partition(" (")[0]
