"""What a unit's pages share: the heading, the roster with its links, and those who have left."""

from msgspec import Struct

from muster.campaigns.account import departure_words
from muster.model.campaign import Unit
from muster.model.member import Member
from muster.render.character_sheet import insignia_of, title_of
from muster.render.roster import Roster, roster_of
from muster.web.kept import KeptQuery
from muster.web.roster_links import anchor_of

TABS = {
    "save.show": "Roster",
    "year.show": "Next year",
    "diary.show": "Diary",
    "seating.show": "Seat someone",
}


class Tab(Struct):
    endpoint: str
    label: str
    address: str


class UnitHead(Struct):
    roster: Roster
    tabs: list[Tab]


def head_of(unit: Unit, query: KeptQuery) -> UnitHead:
    place = KeptQuery(key=query.key, item=query.item)
    tabs = [
        Tab(endpoint, label, place.address(endpoint))
        for endpoint, label in TABS.items()
        if unit.has_years or endpoint != "year.show"
    ]
    return UnitHead(roster_of(unit, diary=False), tabs)


class Former(Struct):
    """`words` say why and when they left."""

    id: str
    title: str
    insignia: str
    words: str
    anchor: str
    address: str


def former(person: Member, query: KeptQuery) -> Former:
    return Former(
        id=person.id,
        title=title_of(person),
        insignia=insignia_of(person),
        words=departure_words(person),
        anchor=anchor_of(person.id),
        address=query.place().replace(who=person.id).address("save.show"),
    )


def is_missing(person: Member) -> bool:
    return person.fate in ("missing", "away") and person.left is not None and person.left.why == person.fate
