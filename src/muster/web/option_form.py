"""The fields in which a rule option is switched."""

from msgspec import Struct

from muster.rulebook.martel import OPTIONS
from muster.rulebook.rules import Rules
from muster.web.in_force import option_fields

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


class OptionField(Struct):
    """A rule option in a form. One with no `choices` is typed."""

    name: str
    label: str
    value: str
    choices: dict[str, str]


def option_form(rules: Rules) -> list[OptionField]:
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
