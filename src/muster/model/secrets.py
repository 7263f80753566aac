"""Taking the details, or only the secrets, off a save."""

from collections.abc import Callable, Iterable

from msgspec import structs

from muster.model.document import Opened, Saved, checked, everyone_in
from muster.model.life import Life
from muster.model.member import Member
from muster.model.person import SECRETS
from muster.model.unit import Unit


def without_details(saved: Opened) -> Opened:
    return for_everyone(saved, lambda person: person.replace(details=None))


def without_secrets(saved: Opened) -> Opened:
    """Every seed goes too, since whoever has one can roll the motives and hooks again."""
    return for_everyone(saved, keeping_no_secret, seed=None)


def has_secrets(saved: Saved) -> bool:
    return any(getattr(person.details, key, "") for person in everyone_in(saved) for key in SECRETS)


def keeping_no_secret(person: Member) -> Member:
    person = person.replace(seed=None)
    if isinstance(person, Life) and person.draws:
        # The seed of a later year is made from the first.
        person.draws = tuple(structs.replace(draw, seed=None) for draw in person.draws)
    details = person.details
    if details is None:
        return person
    # A line's source would give the line away.
    sources = {part: source for part, source in details.sources.items() if part not in SECRETS}
    given = [key for key in details.given if key not in SECRETS]
    return person.replace(details=details.replace(**dict.fromkeys(SECRETS, ""), sources=sources, given=given))


def for_everyone(saved: Opened, change: Callable[[Member], Member], **in_unit: object) -> Opened:
    def changed(item: Saved) -> Saved:
        if isinstance(item, Unit):
            return item.replace(
                members=list(map(change, item.members)), former=list(map(change, item.former)), **in_unit
            )
        return change(item)

    return map(changed, map(checked, saved)) if isinstance(saved, Iterable) else changed(checked(saved))
