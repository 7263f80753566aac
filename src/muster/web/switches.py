"""The rules for one request: the server's, the barracks' house rules and any switched options."""

from contextlib import suppress
from functools import lru_cache

import msgspec
from flask import abort, g, request
from msgspec import Struct
from werkzeug.exceptions import RequestEntityTooLarge

from muster.english import capitalised
from muster.errors import MusterError
from muster.render.game_view import upp_dice_ways
from muster.rules.built_in import DEFAULT_SHEET, about_shipped, shipped
from muster.rules.career_sheet import OPTIONS
from muster.rules.lint import lint_rules
from muster.rules.rulebook import Rules, shipped_house
from muster.rules.toml_reader import RulesError
from muster.storage.barracks import HOUSE_RULES, house_bytes
from muster.storage.history import digest
from muster.web.context import site

# The mark of the rules as they come, which an address may leave out.
NO_HOUSE = "none"


@lru_cache(maxsize=4)
def laid_over(started: Rules, toml: bytes | None, source: str = HOUSE_RULES) -> Rules:
    """Some rules under a house-rules file. It is remembered, since every request asks."""
    return started if toml is None else lint_rules(toml, source, over=started).rules


@lru_cache(maxsize=32)
def switched(rules: Rules, options: frozenset[tuple[str, str]]) -> Rules:
    try:
        return rules.with_options(**dict(sorted(options)))
    except RulesError as error:
        keys, message = error.problems[0]
        raise MusterError(capitalised(message), str(keys[-1])) from None


def barracks_rules() -> Rules:
    """The rules before any switches.

    Raises:
        MusterError: Something outside the app has left a mistake in the barracks' rules file.
    """
    if "house_rules" not in g:
        g.house_rules = laid_over(site().rules, house_bytes(site().barracks))
    rules: Rules = g.house_rules
    return rules


def sign_of(rules: Rules) -> str | None:
    if rules.base == DEFAULT_SHEET:
        return "House rules are in force" if rules.house else None
    is_changed = rules.house != rules.unchanged().house
    return f"The {rules.tables.heading.name} sheet is in force{', with house rules' if is_changed else ''}"


def house_mark() -> str:
    """A short sign of the house rules. An address holds it, since a seed gives someone else under others."""
    house = barracks_rules().house
    return digest(msgspec.json.encode(house, order="sorted"))[:6] if house else NO_HOUSE


def mark_for_address() -> str | None:
    return None if house_mark() == NO_HOUSE else house_mark()


def is_from_other_rules(mark: str | None) -> bool:
    return (mark or NO_HOUSE) != house_mark()


def check_same_rules(mark: str | None) -> None:
    """Refuse to act on what a page showed, if its seed now gives someone else. Our forms always send a mark."""
    if mark and is_from_other_rules(mark):
        abort(409, "The house rules have changed since this was rolled, so its seed now gives someone else.")


def as_field(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def switches_asked() -> dict[str, str]:
    """The options that this request has otherwise than the barracks' rules."""
    usual = barracks_rules().options
    given = {name: request.values.get(name, "").strip() for name in usual}
    return {name: text for name, text in given.items() if text not in ("", as_field(usual[name]))}


def rules_in_force() -> Rules:
    """The rules for anything new.

    Raises:
        MusterError: An option is switched to what it cannot be. Its name is the error's field.
    """
    return switched(barracks_rules(), frozenset(switches_asked().items()))


def switches() -> dict[str, str]:
    """The switched options, which every link and form carries along. None are carried if one is a mistake."""
    if "switches" not in g:
        g.switches = {}
        # The page that refuses a form too large to read has links too.
        with suppress(MusterError, RequestEntityTooLarge):
            rules_in_force()
            g.switches = switches_asked()
    carried: dict[str, str] = g.switches
    return carried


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


class Shipped(Struct):
    """A sheet or a set of house rules that comes with Muster."""

    name: str
    about: str
    is_in_force: bool


def shipped_rules() -> list[Shipped]:
    house = None
    with suppress(MusterError):
        house = barracks_rules().house
    return [Shipped(name, about_shipped(name), shipped_house(name) == house) for name in shipped()]


class OptionField(Struct):
    """A rule option in a form. One with no `choices` is typed."""

    name: str
    label: str
    value: str
    choices: dict[str, str]


def option_form() -> list[OptionField]:
    """Every option, as the request has switched it."""
    rules, asked, fields = barracks_rules(), switches_asked(), []
    for name, value in rules.options.items():
        label = name.replace("_", " ").capitalize().replace("Upp", "UPP")
        fields.append(OptionField(name, label, asked.get(name, as_field(value)), choices_for(name, rules)))
    return fields


def switches_in_words() -> list[str]:
    fields = option_form() if switches() else []
    return [
        f"{each.label}: {each.choices.get(each.value, each.value)}"
        for each in fields
        if each.name in switches()
    ]


def choices_for(option: str, rules: Rules) -> dict[str, str]:
    if option == "upp_dice":
        return {value: way.label for value, way in upp_dice_ways(rules).items()}
    allowed = OPTIONS[option]
    if allowed is None:
        return {"true": "On", "false": "Off"}
    return {} if isinstance(allowed, range) else {value: MEANINGS.get(value, value) for value in allowed}
