"""Naming a side, moving people and units between sides, and taking them out of the campaign."""

import re

from muster.arguments import read_text
from muster.campaigns.draft import Draft
from muster.campaigns.gains import NEAR_MISS
from muster.errors import MusterError, printable, quoted
from muster.model.campaign import ALL, NAMES_FOR_OURS, OURS, Campaign, Group, Unit
from muster.model.diary import DiaryEntry, Effect
from muster.model.member import Member, effect_on
from muster.spelling import fold, nearest

MOST_SIDES = 100


def read_side(campaign: Campaign, text: str) -> str:
    """A side as the campaign spells it, or else a new one."""
    side = read_text(text, "side")
    known = {fold(each): each for each in campaign.sides()} | dict.fromkeys(NAMES_FOR_OURS, OURS)
    if not fold(side) or fold(side) in (ALL, "purse"):
        raise MusterError(f"A side cannot be named {quoted(side)}.", "side")
    if fold(side) not in known and len(campaign.sides()) >= MOST_SIDES:
        raise MusterError(f"A campaign has {MOST_SIDES} sides at most.", "side")
    return known.get(fold(side), side)


def side_meant(campaign: Campaign, text: str) -> str:
    """As `read_side`, but a new name that is nearly an old one is taken for a slip, unless "side:" is before it."""
    name = re.sub("(?i)^side:", "", text) if isinstance(text, str) else text
    side, sides = read_side(campaign, name), campaign.sides()
    # "Patrol 2" is no slip for "Patrol 1".
    is_in_doubt = name == text and side not in sides and not side[-1].isdigit()
    if is_in_doubt and (near := nearest(side, sides[1:], NEAR_MISS)):
        hint = f'Did you mean {quoted(near[0])}? If it is new, put "side:" before it.'
        raise MusterError(f"There is no side {quoted(side)}. {hint}", "side")
    return side


def parts_of(draft: Draft, named: list[Member], groups: list[Group]) -> tuple[list[int], list[Member]]:
    """The places of the whole units among some groups, and everyone else who is meant."""
    sides = [group.name for group in groups if group.unit is None]
    whole = [draft.place_of(group.unit) for group in groups if group.unit and group.kind == "unit"]
    places = [at for at, unit in enumerate(draft.units) if unit.side in sides or at in whole]
    if places[:1] == [0] and isinstance(draft.campaign, Unit):
        raise MusterError(
            f"This is the save of {printable(draft.campaign.name)}, so that unit stays in it, on our side. "
            "Start a campaign from it first.",
            "who",
        )
    people = [
        *named,
        *(each for group in groups for each in group.people if group.unit is None or not each.left),
    ]
    return places, list({each.id: each for each in people if draft.homes.get(each.id) not in places}.values())


def change_side(draft: Draft, named: list[Member], groups: list[Group], side: str) -> None:
    """Players who knew someone hear that they left, even if not for whom."""
    for parting in moved(draft, named, groups, side):
        draft.record(parting.replace(code="changed sides", what=side, side=side))
        if draft.campaign.is_hidden(side) and not draft.campaign.is_hidden(parting.side):
            draft.record(parting)


def moved(draft: Draft, named: list[Member], groups: list[Group], side: str) -> list[Effect]:
    """Move them, and return an effect for each that left a side. Anything less than a whole unit leaves its unit."""
    places, people = parts_of(draft, named, groups)
    partings = []
    for at in places:
        unit = draft.units[at]
        for person in unit.served():
            draft.put(draft.get(person).replace(side=side))
        draft.change_unit(at, side=side)
        if unit.side != side:
            partings.append(Effect("parted", name=unit.name, side=unit.side))
    for person in map(draft.get, people):
        if person.side != side:
            draft.lift(person)
            draft.put(person.alone().replace(side=side))
            partings.append(effect_on(person, "parted"))
    return partings


def rename_side(draft: Draft, side: Group, name: str) -> None:
    moved(draft, [], [side], name)
    draft.fields["revealed"] = [name if each == side.name else each for each in draft.field("revealed")]
    draft.diary = [with_sides_renamed(entry, {side.name: name}) for entry in draft.diary]


def with_sides_renamed(entry: DiaryEntry, names: dict[str, str]) -> DiaryEntry:
    def renamed(effect: Effect) -> Effect:
        side = names.get(effect.side, effect.side)
        return effect.replace(
            side=side, what=side if effect.code in ("added", "changed sides", "revealed") else effect.what
        )

    return entry.with_each_effect(renamed).replace(side=names.get(entry.side, entry.side))


def erase(draft: Draft, named: list[Member], groups: list[Group]) -> None:
    """Take people and units out, with all that the diary says of them. Entries keep their numbers."""
    places, people = parts_of(draft, named, groups)
    units = [draft.units[at] for at in places]
    ids = {person.id for person in [*people, *(each for unit in units for each in unit.served())]}
    names = {unit.name for unit in units}
    gone = {person.name for person in draft.everyone if person.id in ids}
    for person in people:
        draft.lift(person)
    draft.erased = places
    emptied = {person.side for person in draft.everyone if person.id in ids}
    emptied -= {person.side for person in draft.everyone if person.id not in ids}

    def stays(effect: Effect) -> bool:
        if effect.code == "revealed":
            return effect.side not in emptied
        return effect.id not in ids if effect.id else effect.name not in names

    for number, entry in enumerate(draft.diary):
        kept = list(filter(stays, entry.happenings))
        if entry.unit in names:
            draft.diary[number] = DiaryEntry(year=entry.year, date=entry.date, night=entry.night)
        elif len(kept) < len(entry.happenings):
            draft.diary[number] = entry.replace(
                happenings=[each.replace(other="") if each.other in gone else each for each in kept],
                why=entry.why if kept else "",
            )
