"""A kept soldier or Marine, alone or in a unit: the sheet, with its details open to editing."""

from muster.barracks.folder import Kept
from muster.campaign.editing import edits_for, rules_for
from muster.campaign.edits import Edit
from muster.details.editing import Field, fields_of
from muster.records.life import Life
from muster.records.unit import Member, Unit
from muster.views.people import sheet_of
from muster.views.sheet import Sheet
from muster.web.chain import Link, anchor_of
from muster.web.kept import KeptQuery, Toolbar, toolbar_of
from muster.web.page import Page


class PersonPage(Page, kw_only=True):
    """One person's record, and all that may be done to it now.

    Attributes:
        details: Every field that can be edited, the notes last. Those in `traits` stand on the sheet itself.
        edits: The names of the edits that apply, as `campaign.editing.Edit` has them.
        branches: Those that they could be transferred to, by key.
        is_bare: Whether no details have ever been drawn for them.
        holds_post: Whether they are one of a unit's present members.
        can_serve_on: Whether they are a serving soldier of no unit, whose years can be lived or played.
    """

    template = "person.html"
    toolbar: Toolbar
    sheet: Sheet
    details: list[Field]
    edits: list[str]
    branches: dict[str, str]
    is_bare: bool
    is_player: bool
    holds_post: bool
    can_serve_on: bool
    was_played: bool
    is_in_play: bool
    traits: tuple[str, ...] = ("pronouns", "callsign", "look", "manner", "motive", "hook")


def person_page(kept: Kept, query: KeptQuery, person: Member, unit: Unit | None) -> PersonPage:
    rules, back = rules_for(person, Edit()), None
    if unit:
        home = query.place().replace(who=None).address("diary.show" if person.left else "save.show")
        back = Link(unit.name, f"{home}#{anchor_of(person.id)}")
    life = person if isinstance(person, Life) else None
    return PersonPage(
        toolbar=toolbar_of(kept, query, person, back),
        sheet=sheet_of(person, log=True, secrets=True),
        details=fields_of(person, rules),
        edits=edits_for(person, unit),
        branches={
            branch.key: branch.name
            for branch in rules.tables.branches
            if life and branch.key != life.character.branch
        },
        is_bare=person.details is None or person.details.present is None,
        is_player=person.player,
        holds_post=unit is not None and person.left is None,
        can_serve_on=unit is None
        and life is not None
        and life.character.status == "serving"
        and not life.fate,
        was_played=unit is None and life is not None and life.play is not None and not life.fate,
        is_in_play=life is not None and life.question is not None,
    )
