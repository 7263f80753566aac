"""A kept unit's diary, the newest first, with the fallen and everyone else who has left."""

from flask import Blueprint, Response
from msgspec import Struct

from muster.campaigns.account import Telling, tell
from muster.model.member import Member
from muster.web.context import barracks
from muster.web.kept import KeptQuery, Toolbar, as_unit, item_of, toolbar_of
from muster.web.page import Page, Paging, page_of, read, render
from muster.web.unit_parts import Former, UnitHead, former, head_of

routes = Blueprint("diary", __name__)

ENTRIES = 12
PEOPLE = 100


class DiaryQuery(KeptQuery):
    """Each of the three lists has its own page number."""

    page: int = 1
    fallen: int = 1
    others: int = 1


class RollOfNames(Struct):
    title: str
    people: list[Former]
    paging: Paging


class DiaryPage(Page, kw_only=True):
    template = "diary.html"
    toolbar: Toolbar
    head: UnitHead
    entries: list[Telling]
    paging: Paging
    rolls: list[RollOfNames]


@routes.get("/diary")
def show() -> Response:
    query = read(DiaryQuery)
    kept = barracks().open(query.key)
    unit = as_unit(item_of(kept.saved, query))
    view = query.replace(done=False)
    entries, paging = page_of(
        unit.diary[::-1], query.page, ENTRIES, lambda page: view.replace(page=page).address("diary.show")
    )
    fallen = unit.fallen()
    fallen_ids = {person.id for person in fallen}
    others = [person for person in unit.former if person.id not in fallen_ids]
    page = DiaryPage(
        toolbar=toolbar_of(kept, query, unit),
        head=head_of(unit, query),
        entries=[tell(entry) for entry in entries],
        paging=paging,
        rolls=[
            roll_of("Roll of the fallen", fallen, view, "fallen"),
            roll_of("Others who left", others, view, "others"),
        ],
    )
    return render(page)


def roll_of(title: str, people: list[Member], query: DiaryQuery, field: str) -> RollOfNames:
    shown, paging = page_of(
        people[::-1],
        getattr(query, field),
        PEOPLE,
        lambda page: query.replace(**{field: page}).address("diary.show"),
    )
    return RollOfNames(title, [former(person, query) for person in shown], paging)
