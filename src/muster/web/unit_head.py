"""What heads each of a kept unit's pages."""

from msgspec import Struct

from muster.records.unit import Unit
from muster.views.roster import Roster, roster_of
from muster.web.kept import KeptQuery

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
