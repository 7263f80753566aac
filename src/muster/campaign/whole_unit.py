"""The edits that name nobody: renaming a unit, and drawing everyone's details."""

from muster.campaign.edits import Edit
from muster.campaign.outcome import Changed, label_for
from muster.details.editing import ALL, REDRAW, redraw_detail
from muster.details.setting import present_year
from muster.errors import MusterError
from muster.lives.arguments import read_text
from muster.records.unit import Member, Unit
from muster.rulebook.rules import Rules
from muster.text.matching import fold
from muster.units.chain import COMPANY


def edit_whole_unit(unit: Unit, edit: Edit, rules: Rules) -> Changed[Unit]:
    personal = edit.deeds() or edit.note is not None or edit.player is not None
    if personal or any(fold(detail) != ALL + REDRAW for detail in edit.details):
        raise MusterError("This is a unit, so say who: a post, such as leader, or a name.", "who")
    done = []
    if edit.name is not None:
        name = read_text(edit.name, "name")
        whole, *parts = unit.organisation
        unit = unit.replace(name=name, organisation=[whole.replace(designation=name), *parts])
        done.append(f"renamed the unit to {name}")
    if edit.details:
        unit = with_details(unit, rules)
        done.append("drew every member's details")
    return Changed(unit, [], label_for([], "; ".join(done)))


def with_details(unit: Unit, rules: Rules) -> Unit:
    """A bare unit gains a calendar as well, which began in the setting's present year."""
    present = present_year(rules) + unit.years if unit.present is None else unit.present
    members: list[Member] = []
    for member in unit.members:
        members.append(redraw_detail(member, ALL, rules, members[-COMPANY:], present))
    return unit.replace(members=members, present=present)
