"""Setting a detail, or drawing it again."""

from collections.abc import Iterable

from muster.details.checking import LONGEST_CALLSIGN
from muster.details.comrades import Comrades
from muster.details.dealing import Someone
from muster.details.drawing import Drawer
from muster.details.facts import facts_of
from muster.details.fields import OWNED, PARTS, field_named
from muster.details.keeping import own_copy, seed_for
from muster.details.kit import carried_by
from muster.details.pronouns import read_pronouns
from muster.details.specialties import specialties_of
from muster.details.typed import (
    LONGEST_NAME,
    LONGEST_TEXT,
    read_kit,
    read_line,
    read_notes,
    read_skill_points,
)
from muster.errors import MusterError
from muster.records.details import THEY, Details
from muster.records.life import Life
from muster.records.person import Person
from muster.rulebook.rules import Rules
from muster.text.matching import fold, one_of
from muster.text.quoting import quoted

HELP = (
    "Set a detail: pronouns, callsign, look, manner, motive, hook, kit, notes, or a specialty, as in "
    '"Gun Combat=Rifle". KEY=redraw draws it again, and all=redraw draws them all, for a bare record too.'
)
REDRAW = "redraw"
ALL = "all"


def edit_detail(
    person: Someone, edit: str, rules: Rules, among: Iterable[Person] = (), present: int | None = None
) -> Someone:
    """The person after one `--detail KEY=VALUE`."""
    key, equals, value = edit.partition("=")
    if not equals:
        raise MusterError(
            f'A detail is written KEY=VALUE, as in "callsign=Magpie" or "hook={REDRAW}", not {quoted(edit)}.',
            "detail",
        )
    if is_redraw(value):
        return redraw_detail(person, key, rules, among, present)
    if fold(key) == ALL:
        raise MusterError(f'Details are set one at a time. "{ALL}={REDRAW}" draws them all.', "detail")
    return set_detail(person, key, value, rules)


def is_redraw(value: str) -> bool:
    """Only that very word, since any other value is someone's own text."""
    return value.strip().lower() == REDRAW


def set_detail(person: Someone, key: str, value: str, rules: Rules) -> Someone:
    """The person with one detail as typed. An empty value clears it. A bare record gains nothing else."""
    field = field_named(key, person, rules)
    # Pronouns that the user confirms count as given, and so outlast the drawing of a bare record's details.
    if value == field.value and not (field.key == "pronouns" and person.details):
        return person
    key, details = field.key, own_copy(person.details or Details())
    if key == "pronouns":
        details.pronouns = read_pronouns(value.strip() or None) or THEY
    elif key == "notes":
        details.notes = read_notes(value)
    elif key == "kit":
        details.kit = read_kit(value)
    elif key == "skill_points":
        details.skill_points = read_skill_points(value)
    elif key in PARTS:
        setattr(details, key, read_line(value, key, LONGEST_CALLSIGN if key == "callsign" else LONGEST_TEXT))
        details.sources = {part: details.sources[part] for part in details.sources if part not in PARTS[key]}
    else:
        name = one_of(value, field.choices, f"{key} specialty", "detail") if field.choices else value
        set_weapon_or_specialty(person, details, key, read_line(name, key, LONGEST_NAME), rules)
    if key not in details.given:
        details.given.append(key)
    return person.replace(details=details)


def set_weapon_or_specialty(person: Person, details: Details, key: str, name: str, rules: Rules) -> None:
    if key.startswith(OWNED):
        if not name:
            raise MusterError(f'The {key} needs a name, or "{REDRAW}".', "detail")
        details.weapons[key.removeprefix(OWNED)] = name
        return
    details.specialties[key] = name
    # The weapons that went with the old specialty go with the new one.
    for thing in details.weapons:
        if specialties_of(rules).weapon_skills.get(thing) == key and OWNED + thing not in details.given:
            details.weapons[thing] = name
    if details.present is not None and "kit" not in details.given:
        details.kit = carried_by(person, details.specialties, rules)


def redraw_detail(
    person: Someone, key: str, rules: Rules, among: Iterable[Person] = (), present: int | None = None
) -> Someone:
    """The person with one detail drawn again, unlike the last and unlike those that they serve `among`.

    The key "all" draws everything that the user has not set. It is how a bare record gains details, and its
    life then ends in the calendar year `present`, or else in the setting's.
    """
    details = own_copy(person.details or Details())
    details.redraws += 1
    drawer = Drawer(seed_for(person, details.redraws), rules, comrades=Comrades([person, *among], []))
    if fold(key) == ALL:
        redraw_all(person, details, drawer, present)
        return person.replace(details=details)
    field = field_named(key, person, rules)
    if not field.redraws:
        raise MusterError(f"The {field.key} cannot be drawn. Give the text that you want.", "detail")
    key = field.key
    details.given = [each for each in details.given if each != key]
    if key in PARTS:
        drawer.draw_lines(person, details, PARTS[key], facts_of(person))
    elif key == "kit":
        details.kit = carried_by(person, details.specialties, rules)
    elif key == "skill_points":
        details.skill_points = drawer.roll_skill_points()
    elif isinstance(person, Life):
        skill = specialties_of(rules).weapon_skills.get(key.removeprefix(OWNED), key)
        usual = specialties_of(rules).usual(skill, person.character.branch)
        others = [name for name in usual if name != field.value] or usual
        set_weapon_or_specialty(person, details, key, others[drawer.stream.below(len(others))], rules)
    return person.replace(details=details)


def redraw_all(person: Person, details: Details, drawer: Drawer, present: int | None) -> None:
    keys = [key for key in PARTS if key != "callsign" or key in details.sources]
    if details.present is None:
        first = drawer.draw_all(person, 0, present)
        details.setting, details.present, details.actions = first.setting, first.present, first.actions
        details.skill_points = details.skill_points or first.skill_points
        details.pronouns = details.pronouns if "pronouns" in details.given else first.pronouns
        keys = [key for key in PARTS if key in keys or getattr(first, key)]
    parts = [part for key in keys if key not in details.given for part in PARTS[key]]
    drawer.draw_lines(person, details, parts, facts_of(person))
    drawer.equip(person, details)


def add_note(person: Someone, note: str) -> Someone:
    """The person with one more line of notes. A bare record gains nothing else."""
    details = person.details or Details()
    return person.replace(details=details.replace(notes=read_notes(f"{details.notes}\n{note}")))
