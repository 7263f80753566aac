"""What players may see of a save, and taking the details off one."""

from collections.abc import Callable, Iterable
from typing import TypeVar, cast

from msgspec import structs

from muster.model.campaign import OURS, Campaign
from muster.model.diary import POST_CODES, DiaryEntry, Effect
from muster.model.document import Opened, Saved, checked, everyone_in
from muster.model.life import Life
from muster.model.member import Member, with_reason_changed
from muster.model.person import SECRETS

AnySaved = TypeVar("AnySaved", bound=Saved)


def for_each(saved: Opened, change: Callable[[Saved], Saved]) -> Opened:
    """A list stays a list, so that a format may look at everyone before it begins."""
    if not isinstance(saved, Iterable):
        return change(checked(saved))
    changed = map(change, map(checked, saved))
    return list(changed) if isinstance(saved, list) else changed


def without_details(saved: Opened) -> Opened:
    def bare(person: Member) -> Member:
        return person.replace(details=None)

    return for_each(
        saved, lambda item: item.with_everyone(bare) if isinstance(item, Campaign) else bare(item)
    )


def without_secrets(saved: Opened) -> Opened:
    return for_each(saved, for_players)


def has_secrets(saved: Saved) -> bool:
    if isinstance(saved, Campaign) and (
        any(each.notes for each in (saved, *saved.units))
        or any(map(saved.is_hidden, saved.sides()))
        or any(entry.secret for entry in saved.diary)
    ):
        return True
    return any(getattr(person.details, key, "") for person in everyone_in(saved) for key in SECRETS)


def for_players(saved: AnySaved) -> AnySaved:
    """Copy a save as players may see it.

    Args:
        saved: A person, a unit or a campaign.

    Returns:
        A copy with no note, motive, hook, secret entry or hidden side. It has no seed either, since whoever has
        one can roll the motives and hooks again. It verifies, and can go on.

    Raises:
        MusterError: `saved` is something else.
    """
    whole = checked(saved)
    if not isinstance(whole, Campaign):
        return cast(AnySaved, keeping_no_secret(whole).replace(side=OURS))
    # What befell someone on a hidden side stays with them when they come into view, but not the reason for it.
    unseen: dict[str, list[tuple[int, Effect]]] = {}
    for number, entry in enumerate(whole.diary):
        for effect in entry.happenings if entry.why else ():
            if whole.is_hidden(effect.side):
                unseen.setdefault(effect.id, []).append((number, effect))

    def as_seen(person: Member) -> Member:
        for number, effect in unseen.get(person.id, ()):
            person = with_reason_changed(person, effect, number, whole.diary[number].why, "")
        return keeping_no_secret(person)

    units = [
        unit.replace(seed=None, notes="") for unit in whole.all_units() if not whole.is_hidden(unit.side)
    ]
    open_copy = whole.with_units(units).replace(
        seed=None,
        notes="",
        fight=[],
        people=[person for person in whole.people if not whole.is_hidden(person.side)],
        diary=open_entries(whole.diary, whole),
    )
    return cast(AnySaved, open_copy.with_everyone(as_seen))


def open_entries(entries: Iterable[DiaryEntry], campaign: Campaign) -> list[DiaryEntry]:
    """What players may see of some of a campaign's entries."""
    seen: list[DiaryEntry] = []
    for entry in filter(None, (open_entry(each, campaign) for each in entries)):
        # A year that a unit has told of already needs no entry for others who are out of sight.
        if entry.happenings or not (seen and entry.is_rest_of(seen[-1])):
            seen.append(entry)
    return seen


def open_entry(entry: DiaryEntry, campaign: Campaign) -> DiaryEntry | None:
    """What players may see of an entry, if anything."""
    if campaign.is_hidden(entry.side):
        return None
    seen = [each for each in entry.happenings if not campaign.is_hidden(each.side) and each.code != "redrawn"]
    if entry.secret or len(seen) < len(entry.happenings):
        # A reason goes with those that it is about, and not with the posts or the money that moved behind them.
        is_told = any(each.code not in (*POST_CODES, "purse") for each in seen)
        hidden = {each.name for each in entry.happenings if campaign.is_hidden(each.side)}
        entry = entry.replace(
            text="" if entry.secret else entry.text,
            secret=False,
            why=entry.why if is_told or not hidden else "",
            happenings=[each.replace(other="") if each.other in hidden else each for each in seen],
        )
    return None if entry.is_empty else entry


def keeping_no_secret(person: Member) -> Member:
    effects = tuple(effect.replace(side=OURS, entry=None) for effect in person.effects)
    person = person.replace(seed=None, effects=effects)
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
