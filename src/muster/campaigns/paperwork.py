"""The edits that are no part of anyone's story: names, notes, details and who plays them."""

from muster.arguments import read_text
from muster.campaigns.changed import Changed, label_for
from muster.campaigns.edits import Edit, detail_keys
from muster.english import listed, plural
from muster.errors import MusterError
from muster.flavour.actions import setting_of
from muster.flavour.fields import ALL, add_note, edit_detail, is_redraw, redraw_detail
from muster.model.member import Member
from muster.model.person import COMPANY
from muster.model.unit import Unit
from muster.rules.rulebook import Rules
from muster.spelling import fold


def with_paperwork(person: Member, edit: Edit, rules: Rules, unit: Unit | None) -> Member:
    among, present = (unit.members, unit.present) if unit else ([], None)
    if edit.name is not None:
        person = person.replace(name=read_text(edit.name, "name"))
    if edit.player is not None:
        person = person.replace(player=edit.player)
    for detail in edit.details:
        if unit and present is not None and person.left:
            present = person.left.date
        person = edit_detail(person, detail, rules, among, present)
    return person if edit.note is None else add_note(person, edit.note)


def paperwork_label(people: list[Member], edit: Edit) -> str:
    """`people` are as they were before the paperwork."""
    keys = listed(list(dict.fromkeys(key.strip().lower() for key in detail_keys(edit))), "and")
    names = (
        listed([person.name for person in people], "and")
        if len(people) < 4
        else plural(len(people), "member")
    )
    done = {
        "name": f"renamed {names} to {(edit.name or '').strip()}",
        "note": f"added a note on {names}",
        "details": f"changed the details of {names} ({keys})",
        "player": f"marked {names} as {'' if edit.player else 'no longer '}a player's",
    }
    return "; ".join(done[key] for key in edit.paperwork())


def edit_whole_unit(unit: Unit, edit: Edit, rules: Rules) -> Changed[Unit]:
    """An edit that names nobody can rename the unit, or draw everyone's details."""
    personal = edit.deeds() or edit.note is not None or edit.player is not None
    details = [detail.partition("=") for detail in edit.details]
    if personal or not all(fold(key) == ALL and is_redraw(value) for key, _, value in details):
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
    present = setting_of(rules).present_year + unit.years if unit.present is None else unit.present
    members: list[Member] = []
    for member in unit.members:
        members.append(redraw_detail(member, ALL, rules, members[-COMPANY:], present))
    return unit.replace(members=members, present=present)
