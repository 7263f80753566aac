"""A newly rolled unit. Once it is kept, it is the barracks' pages that show it."""

from flask import Blueprint, redirect
from msgspec import Struct

from muster.campaigns import organisation
from muster.campaigns.people import reroll
from muster.errors import MusterError
from muster.model.campaign import Unit
from muster.render.character_sheet import sheet_of
from muster.render.roster import roster_of
from muster.rules.organisations import EXPERIENCE
from muster.rules.rulebook import Rules
from muster.web.context import time_limit
from muster.web.page import Answer, Link, Page, read, render
from muster.web.rolled import Rolled, RolledQuery, address_with_seed, download, keep, rolled
from muster.web.roster_links import anchor_of, chain_of
from muster.web.switches import OptionField, barracks_rules, option_form, rules_in_force

routes = Blueprint("unit", __name__)

MARINES = "marines"


class UnitQuery(RolledQuery):
    """The unit to roll, and what to show of it.

    Attributes:
        new: The posts that have since been rolled again, in order.
        replaced: The same, with spaces between, in the addresses that Muster 0.1 made.
        post: Shows one member.
        under: Shows the sub-unit that this post leads.
    """

    size: str = ""
    branch: str = ""
    experience: str = "regular"
    veterans: bool = False
    new: list[str] = []
    replaced: str = ""
    post: str | None = None
    under: str | None = None


class Size(Struct):
    """`branches` are those that have a unit of this size."""

    key: str
    name: str
    branches: list[str]


class UnitPage(Page, kw_only=True):
    template = "unit.html"
    query: UnitQuery
    sizes: list[Size]
    branches: dict[str, str]
    experiences: dict[str, str]
    options: list[OptionField]
    rolled: Rolled | None = None


@routes.get("/unit")
def show() -> Answer:
    query, rules = unit_query(), barracks_rules()
    page = UnitPage(
        query=query,
        sizes=sizes_of(rules),
        branches={branch.key: branch.name for branch in rules.tables.branches} | {MARINES: "Marines"},
        experiences={key: key.capitalize() for key in EXPERIENCE},
        options=option_form(rules),
    )
    try:
        if query.seed is None:
            return redirect(address_with_seed(query, "unit.show"))
        unit = roll(query)
        member = unit.member(query.post) if query.post else None
    except MusterError as error:
        page.error = error
        return render(page)
    if file := download(query, member or unit, (member or unit).name):
        return file
    if member:
        back = Link(unit.name, f"{query.replace(post=None).address('unit.show')}#{anchor_of(member.id)}")
        page.rolled = rolled(query, member, sheet_of(member, log=True, secrets=True), back)
    else:
        chain = chain_of(
            roster_of(unit),
            query.under,
            person_at=lambda post: query.replace(post=post.post).address("unit.show"),
            part_at=lambda post: query.replace(under=post).address("unit.show"),
        )
        page.rolled = rolled(query, unit, chain)
    return render(page)


@routes.post("/unit/keep")
def keep_it() -> Answer:
    query = unit_query()
    unit = roll(query)
    return keep(query, unit.member(query.post).alone() if query.post else unit)


def unit_query() -> UnitQuery:
    """With the sheet's usual branch and a middling size, unless others are asked for."""
    query, rules = read(UnitQuery), barracks_rules()
    query.branch = query.branch or rules.tables.heading.usual_branch
    sizes = list(rules.organisations.templates.get(query.branch, {}))
    query.size = query.size or (
        "platoon" if "platoon" in sizes or not sizes else sizes[(len(sizes) - 1) // 2]
    )
    return query


def sizes_of(rules: Rules) -> list[Size]:
    sizes: dict[str, Size] = {}
    for branch, templates in rules.organisations.templates.items():
        for key in templates:
            sizes.setdefault(key, Size(key, key.replace("_", " ").capitalize(), [])).branches.append(branch)
    return list(sizes.values())


def roll(query: UnitQuery) -> Unit:
    marines = query.branch == MARINES
    unit = organisation.unit(
        query.size,
        branch=None if marines else query.branch,
        marines=marines,
        experience=None if marines else query.experience,
        veterans=query.veterans and not marines,
        seed=query.seed,
        name=query.name,
        rules=rules_in_force(),
        progress=time_limit(),
    )
    # One at a time, since a post may have been replaced more than once.
    for post in [*query.replaced.split(), *query.new]:
        unit = reroll(unit, post, progress=time_limit())
    return unit
