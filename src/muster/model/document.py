"""What a save holds, and what must be true of a campaign in one."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from muster.errors import MusterError, quoted
from muster.model.campaign import Campaign, Unit, Vacancy
from muster.model.life import Life, Outsider
from muster.model.marine import Marine
from muster.model.member import Member

Saved = Life | Marine | Outsider | Unit | Campaign
Document = Saved | list[Saved]
Opened = Saved | Iterable[Saved]

MOST_BYTES = 200_000_000
DEEPEST = 130


def schema() -> dict[str, Any]:
    about = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A Muster save, format 3"}
    whole: dict[str, Any] = about | msgspec.json.schema(Document)
    # A save may have keys of its owner's.
    for definition in whole["$defs"].values():
        definition.pop("additionalProperties", None)
    return whole


def checked(item: object) -> Saved:
    if not isinstance(item, Saved):
        raise MusterError(f"Expected a life, a Marine, a unit or a campaign, not {quoted(item)}.")
    return item


def each_of(saved: Saved | Iterable[Saved]) -> Iterator[Saved]:
    return map(checked, saved if isinstance(saved, Iterable) else [saved])


def people_in(item: Saved) -> list[Member]:
    return item.active() if isinstance(item, Campaign) else [item]


def everyone_in(item: Saved) -> list[Member]:
    """With a unit's former members too."""
    return item.everyone() if isinstance(item, Campaign) else [item]


def check_campaign(campaign: Campaign, source: str) -> None:
    """Refuse a saved campaign that holds someone twice, or has a unit whose posts are not one tree.

    Raises:
        MusterError: It names `source` and the place in it.
    """
    if fault := next(faults_in(campaign), None):
        raise MusterError(f"{source}: at {fault}.", "file")


def faults_in(campaign: Campaign) -> Iterator[str]:
    units = {"": campaign} if isinstance(campaign, Unit) else {}
    units |= {f"units[{index}].": unit for index, unit in enumerate(campaign.units)}
    lists = {"people": campaign.people}
    for place, unit in units.items():
        if place and (unit.units or unit.people or unit.diary):
            yield f"{place[:-1]}: a unit in a campaign has no units, people or diary of its own"
        if fault := misplaced(unit) or misrecorded(unit):
            yield place + fault
        lists |= {f"{place}members": unit.members, f"{place}former": unit.former}
    ids: set[str] = set()
    for key, people in lists.items():
        for index, person in enumerate(people):
            if person.id in ids:
                yield f"{key}[{index}]: someone else in the save has the id {quoted(person.id)}"
            if key == "people" and (person.post or person.left):
                yield f"{key}[{index}]: someone of no unit has no post, and has not left one"
            ids.add(person.id)


def misplaced(unit: Unit) -> str | None:
    known = unit.wants_of()
    groups: dict[str, list[Member] | list[Vacancy]] = {"members": unit.members, "vacancies": unit.vacancies}
    places: dict[str | None, str] = {}
    for key, seats in groups.items():
        for index, seat in enumerate(seats):
            if seat.post in places or seat.post not in known:
                return f"{key}[{index}]: the post {quoted(seat.post)} is held twice or is not in the organisation"
            places[seat.post] = f"{key}[{index}]"
    # Each post must report to one before it, which makes the chain of command a tree.
    depths: dict[str | None, int] = {None: 0}
    for seat in unit.seats():
        second_commander = seat.reports_to is None and len(depths) > 1
        if second_commander or depths.get(seat.reports_to, DEEPEST) >= DEEPEST:
            leader = quoted(seat.reports_to)
            return f"{places[seat.post]}: reports_to is {leader}, which is not an earlier member's post"
        depths[seat.post] = depths[seat.reports_to] + 1
    return None if places else "members: a unit needs at least one post"


def misrecorded(unit: Unit) -> str | None:
    posts = {seat.post for seat in unit.seats()}
    for key, people in (("members", unit.members), ("former", unit.former)):
        for index, person in enumerate(people):
            if (person.left is None) != (key == "members"):
                return f'{key}[{index}]: only a former member has "left", and each must'
            if person.post not in posts:
                return f"{key}[{index}]: {quoted(person.post)} is not one of the unit's posts"
    return None
