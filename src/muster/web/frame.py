"""What surrounds every page, and the choices that several pages' forms share."""

from flask import request
from msgspec import Struct

from muster.errors import MusterError
from muster.rulebook.martel import OPTIONS
from muster.rulebook.rules import Rules
from muster.web.in_force import house_rules, option_fields, switches
from muster.web.site import in_browser

# A redirect names one of these in its address, so that no other text can be put into a page that way.
NOTICES = {
    "kept": "Kept in the barracks.",
    "added": "A copy is now in the barracks.",
    "restored": "Brought back to the barracks.",
    "erased": "The deleted saves are gone for good.",
    "undone": "Undone.",
    "stale": "This had already changed, so nothing was done. Here it is as it stands.",
}
MEANINGS = {
    "death": "Death",
    "discharge": "Discharged, wounded",
    "civilian": "Stays a civilian",
    "draft": "Drafted anyway",
    "year": "A year of unit duty",
    "mos": "One MOS roll",
    "term": "Lapse each term",
    "career": "Last for ever",
}


class Frame(Struct):
    """Every template knows this as `frame`.

    Attributes:
        house_sign: The sign that house rules are in force, if they are.
        switches: The options switched from those rules, as fields.
        notice: A word on what the last request did.
    """

    house_sign: str | None
    switches: dict[str, str]
    notice: str | None
    in_browser: bool


class OptionField(Struct):
    """A rule option in a form. One with no `choices` is typed."""

    name: str
    label: str
    value: str
    choices: dict[str, str]


def frame_of_request() -> Frame:
    try:
        sign = "House rules are in force" if house_rules().house else None
    except MusterError:
        sign = "The house rules have a mistake"
    return Frame(sign, switches(), NOTICES.get(request.args.get("notice", "")), in_browser())


def options_form(rules: Rules) -> list[OptionField]:
    """The options of these rules, as the request has switched them."""
    return [
        OptionField(name, name.replace("_", " ").capitalize(), value, choices_for(name))
        for name, value in option_fields(rules).items()
    ]


def choices_for(option: str) -> dict[str, str]:
    allowed = OPTIONS[option]
    if allowed is None:
        return {"true": "On", "false": "Off"}
    return {} if isinstance(allowed, range) else {value: MEANINGS.get(value, value) for value in allowed}
