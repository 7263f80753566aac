"""Taking the details, or only the secrets, off a save."""

from collections.abc import Callable, Iterable

from muster.records.details import SECRETS
from muster.records.people import Member
from muster.records.unit import Unit
from muster.saves.document import Opened, Saved, checked


def without_details(saved: Opened) -> Opened:
    return for_everyone(saved, lambda person: person.replace(details=None))


def without_secrets(saved: Opened) -> Opened:
    return for_everyone(saved, keeping_no_secret)


def keeping_no_secret(person: Member) -> Member:
    details = person.details
    if details is None:
        return person
    # A line's source would give the line away.
    sources = {part: source for part, source in details.sources.items() if part not in SECRETS}
    given = [key for key in details.given if key not in SECRETS]
    return person.replace(details=details.replace(**dict.fromkeys(SECRETS, ""), sources=sources, given=given))


def for_everyone(saved: Opened, change: Callable[[Member], Member]) -> Opened:
    def changed(item: Saved) -> Saved:
        if isinstance(item, Unit):
            return item.replace(
                members=list(map(change, item.members)), former=list(map(change, item.former))
            )
        return change(item)

    return map(changed, map(checked, saved)) if isinstance(saved, Iterable) else changed(checked(saved))
