"""A newly rolled unit. Once it is kept, it is the barracks' pages that show it."""

from flask import Blueprint
from msgspec import Struct

from muster.campaigns import organisation
from muster.campaigns.posts import reroll
from muster.errors import MusterError
from muster.model.campaign import Unit
from muster.render.character_sheet import sheet_of
from muster.render.roster import roster_of
from muster.rules.organisations import EXPERIENCE
from muster.rules.rulebook import Rules
from muster.web.context import time_limit
from muster.web.downloads import download_of
from muster.web.page import Answer, Link, Page, read, render
from muster.web.rolled import Rolled, RolledQuery, go_to_seed, keep, rolled
from muster.web.roster_links import anchor_of, chain_of
from muster.web.switches import OptionField, barracks_rules, option_form, rules_in_force

routes = Blueprint("unit", __name__)

MARINES = "marines"


class UnitQuery(RolledQuery):
    """The unit to roll, and what to show of it.

    Attributes:
        new: The posts that have since been rolled again, in order.
        post: Shows one member.
        under: Shows the sub-unit that this post leads.
    """

    size: str = ""
    branch: str = ""
    experience: str = "regular"
    veterans: bool = False
    new: list[str] = []
    post: str | None = None
    under: str | None = None


class UnitChoices(Struct):
    """What a form for a new unit offers. `sizes` has the branches that have a unit of each size."""

    sizes: dict[str, list[str]]
    branches: dict[str, str]
    experiences: dict[str, str]


class UnitPage(Page, kw_only=True):
    template = "unit.html"
    query: UnitQuery
    choices: UnitChoices
    options: list[OptionField]
    rolled: Rolled | None = None


@routes.get("/unit")
def show() -> Answer:
    query = unit_query()
    page = UnitPage(query=query, choices=unit_choices(barracks_rules()), options=option_form())
    try:
        if query.seed is None:
            return go_to_seed(query, "unit.show")
        unit = roll(query, rules_in_force())
        member = unit.member(query.post) if query.post else None
    except MusterError as error:
        page.error = error
        return render(page)
    if file := download_of(member or unit, (member or unit).name):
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
    unit = roll(query, rules_in_force())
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


def unit_choices(rules: Rules) -> UnitChoices:
    sizes: dict[str, list[str]] = {}
    for branch, templates in rules.organisations.templates.items():
        for size in templates:
            sizes.setdefault(size, []).append(branch)
    branches = {branch.key: branch.name for branch in rules.tables.branches} | {MARINES: "Marines"}
    return UnitChoices(sizes, branches, {key: key.capitalize() for key in EXPERIENCE})


def roll(query: UnitQuery, rules: Rules) -> Unit:
    marines = query.branch == MARINES
    unit = organisation.unit(
        query.size,
        branch=None if marines else query.branch or None,
        marines=marines,
        experience=None if marines else query.experience,
        veterans=query.veterans and not marines,
        seed=query.seed,
        name=query.name,
        rules=rules,
        progress=time_limit(),
    )
    # One at a time, since a post may have been replaced more than once.
    for post in query.new:
        unit = reroll(unit, post, progress=time_limit())
    return unit
