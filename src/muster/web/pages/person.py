"""A kept soldier or Marine, alone or in a campaign: the sheet, with its details open to editing."""

from typing import Literal

from muster.campaigns.account import rules_of
from muster.campaigns.edits import edits_for
from muster.flavour.fields import Field, fields_of
from muster.model.campaign import Campaign
from muster.model.life import Life
from muster.model.member import Member, Points, drawn_details, is_present, profile
from muster.render.character_sheet import Sheet, sheet_of
from muster.storage.barracks import Kept
from muster.web.kept_saves import KeptQuery, Toolbar, toolbar_of
from muster.web.page import Link, Page
from muster.web.pages.people import can_be_called_back, part_with
from muster.web.roster_links import anchor_of
from muster.web.screen import Head, head_of

CareerState = Literal["in play", "serving", "played"]


class PersonPage(Page, kw_only=True):
    """One person's record, and all that may be done to it now.

    Attributes:
        details: Every field that can be edited, the notes last. Those in `traits` stand on the sheet itself.
        edits: The names of the edits that apply, as `Edit` has them.
        branches: Those that they could be transferred to, by key.
        is_bare: Whether no details have ever been drawn for them.
        holds_post: Whether they are one of a unit's present members.
        career: For a soldier of no unit, what there is to go on with, or to go back to.
        head: Their campaign's, if they are in one. `others` are those in it to whom they can hand something.
    """

    template = "person.html"
    toolbar: Toolbar
    person: Member
    sheet: Sheet
    details: list[Field]
    edits: list[str]
    branches: dict[str, str]
    is_bare: bool
    holds_post: bool
    career: CareerState | None
    can_come_back: bool
    points: dict[str, Points]
    head: Head | None
    others: dict[str, str]
    traits: tuple[str, ...] = ("pronouns", "callsign", "look", "manner", "motive", "hook")


def person_page(kept: Kept, query: KeptQuery, person: Member, unit: Campaign | None) -> PersonPage:
    rules, back = rules_of(person), None
    if unit:
        home = query.place().replace(who=None, part=part_with(person, unit)).address("people.show")
        back = Link(unit.name, f"{home}#{anchor_of(person.id)}")
    life = person if isinstance(person, Life) else None
    company = sorted(unit.active() if unit else [], key=lambda each: (each.side, not each.player, each.name))
    return PersonPage(
        toolbar=toolbar_of(kept, query, person, back),
        person=person,
        sheet=sheet_of(person, log=True, secrets=True),
        details=fields_of(person, rules),
        edits=edits_for(person, unit),
        branches={
            branch.key: branch.name
            for branch in rules.tables.branches
            if life and branch.key != life.character.branch
        },
        is_bare=drawn_details(person) is None,
        holds_post=unit is not None and person.left is None and bool(person.post),
        can_come_back=unit is not None and person.id in can_be_called_back(unit),
        points=profile(person).points,
        head=head_of(unit, query) if unit else None,
        others={
            each.id: " · ".join(filter(None, [each.name, each.side]))
            for each in company
            if each is not person and is_present(each)
        },
        career=None if unit else career_of(person),
    )


def career_of(person: Member) -> CareerState | None:
    if not isinstance(person, Life) or person.fate:
        return None
    if person.question:
        return "in play"
    if person.character.status == "serving":
        return "serving"
    return "played" if person.play else None
