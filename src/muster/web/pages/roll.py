"""The first page: a soldier to order, or a few."""

from itertools import islice

from flask import Blueprint

from muster.arguments import read_seed, whole_number
from muster.errors import MusterError
from muster.generate.roll import NoMatch, RollOptions, RollSequence
from muster.model.life import Life
from muster.render.character_sheet import sheet_of
from muster.render.sheet_parts import search_note
from muster.wants.want import Want
from muster.web.context import MOST_TRIES, time_limit
from muster.web.downloads import download_of
from muster.web.page import Answer, Link, Page, read, render
from muster.web.rolled import PARTY, Rolled, RolledQuery, as_named, go_to_seed, keep, rolled
from muster.web.roster_links import MOST_LINES, anchor_of, list_of
from muster.web.switches import OptionField, option_form, rules_in_force
from muster.web.want_box import WantBox, want_box

routes = Blueprint("roll", __name__)


class RollQuery(RolledQuery):
    """`item` picks one, counting from 1, where the want asks for several."""

    want: str | None = None
    upp: str | None = None
    item: int | None = None


class RollPage(Page, kw_only=True):
    """`note` says how many lives the search took."""

    template = "roll.html"
    query: RollQuery
    want: WantBox
    options: list[OptionField]
    rolled: Rolled | None = None
    note: str | None = None


@routes.get("/")
def show() -> Answer:
    query = read(RollQuery)
    page = RollPage(query=query, want=want_box(query.want), options=option_form())
    try:
        if query.seed is None:
            return go_to_seed(query, "roll.show")
        lives, page.error = find(query)
    except MusterError as error:
        page.error = error
        return render(page)
    if is_party(query, lives):
        addresses = (query.replace(item=number).address("roll.show") for number in range(1, len(lives) + 1))
        page.rolled = rolled(query, [*lives], list_of(lives, addresses))
        return download_of([*lives], PARTY) or render(page)
    life = chosen(query, lives)
    back = Link(PARTY, f"{query.replace(item=None).address('roll.show')}#{anchor_of(life.id)}")
    sheet = sheet_of(life, log=True, secrets=True)
    page.rolled = rolled(query, life, sheet, back if len(lives) > 1 else None)
    if life.search and not page.error:
        search = life.search
        page.note = search_note(search.lives, search.died, search.turned_away, life.origin == "steered")
    return download_of(life, life.name) or render(page)


@routes.post("/keep")
def keep_it() -> Answer:
    query = read(RollQuery)
    lives, _ = find(query)
    return keep(query, [*lives] if is_party(query, lives) else chosen(query, lives))


def find(query: RollQuery) -> tuple[list[Life], NoMatch | None]:
    """The lives that the want asks for, or else the closest life and what it missed."""
    rules = rules_in_force()
    want = Want(query.want, rules)
    count = whole_number(want.count or 1, 1, MOST_LINES, "The number wanted", "want")
    check = time_limit()
    asked = RollOptions(read_seed(query.seed), query.upp, tries=MOST_TRIES)
    lives = RollSequence(want, rules, asked, check).lives
    found = []
    try:
        for life in islice(lives, count):
            check()
            found.append(life)
    except NoMatch as missed:
        return [as_named(query, missed.closest) if count == 1 else missed.closest], missed
    return [as_named(query, found[0])] if count == 1 else found, None


def is_party(query: RollQuery, lives: list[Life]) -> bool:
    return len(lives) > 1 and query.item is None


def chosen(query: RollQuery, lives: list[Life]) -> Life:
    return lives[whole_number(query.item or 1, 1, len(lives), "The item") - 1]
