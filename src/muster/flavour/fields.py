"""A person's details as fields that a user can set, or draw again."""

import re
from collections.abc import Iterable

from msgspec import Struct

from muster.arguments import whole_number
from muster.engine.dice import Stream
from muster.errors import MusterError, is_control, quoted
from muster.flavour.details import Comrades, DetailGenerator, Someone, mutable_copy, seed_for
from muster.flavour.kit import carried_by, specialties_of
from muster.flavour.marine_skills import MOST_ROLLED, dealt, spending_fault
from muster.flavour.names import USUAL, read_pronouns
from muster.model.life import Life
from muster.model.marine import Marine
from muster.model.person import SECRETS, THEY, Details, Person
from muster.rules.rulebook import Rules
from muster.rules.sections import LONGEST_CALLSIGN
from muster.rules.tags import tags_of
from muster.spelling import fold, look_up, one_of

LONGEST_NAME = 60
LONGEST_TEXT = 500
LONGEST_NOTES = 20_000
MOST_KIT = 40
MOST_SKILL_POINTS = 1000


def read_line(text: str, key: str, longest: int) -> str:
    line = " ".join(text.split())
    check_text(line, key, longest)
    return line


def read_notes(text: str) -> str:
    notes = "\n".join(text.expandtabs(4).strip().splitlines())
    check_text(notes.replace("\n", " "), "notes", LONGEST_NOTES)
    return notes


def read_kit(text: str) -> list[str]:
    items = [
        read_line(item, "name of an item", LONGEST_NAME) for item in re.split(r"[,;\n]", text) if item.strip()
    ]
    if len(items) > MOST_KIT:
        raise MusterError(f"The kit may have {MOST_KIT} items at most, not {len(items):,}.", "detail")
    return items


def read_skill_points(text: str) -> int | None:
    points = int(text) if re.fullmatch(r"\s*[0-9]{1,9}\s*", text) else text
    return whole_number(points, 0, MOST_SKILL_POINTS, "The skill points", "detail") if text.strip() else None


def check_text(text: str, key: str, longest: int) -> None:
    if len(text) > longest:
        raise MusterError(f"The {key} may be {longest:,} characters at most, not {len(text):,}.", "detail")
    if control := next(filter(is_control, text), None):
        raise MusterError(f"The {key} cannot hold the control character {quoted(control)}.", "detail")


# The drawn parts that make up each line.
PARTS = {
    "callsign": ["callsign"],
    "look": ["build", "feature"],
    "manner": ["manner"],
    "motive": ["motive"],
    "hook": ["hook"],
}
OWNED = "owned "


class Field(Struct):
    """One detail that can be edited.

    Attributes:
        key: Its name, for `set_detail` and `redraw_detail`.
        value: What it is now, as text that `set_detail` takes.
        choices: The values on offer. A specialty must be one of them, and other pronouns can be typed.
        secret: Whether it is for the referee alone.
        redraws: Whether it can be drawn again.
    """

    key: str
    label: str
    value: str
    choices: list[str] = []
    secret: bool = False
    redraws: bool = True


def fields_of(person: Person, rules: Rules) -> list[Field]:
    """Every detail that this person can have, in the order of a sheet."""
    details, specialties = person.details or Details(), specialties_of(rules)
    fields = [Field("pronouns", "Pronouns", details.pronouns, list(USUAL), redraws=False)]
    fields += [Field(key, key.capitalize(), getattr(details, key), secret=key in SECRETS) for key in PARTS]
    if isinstance(person, Life):
        fields += [
            Field(skill, skill, details.specialties.get(skill, ""), specialties.choices(skill))
            for skill in person.character.skills
            if skill in specialties.tables
        ]
        fields += [
            Field(OWNED + thing, f"Owned {thing.lower()}", details.weapons.get(thing, ""))
            for thing in person.character.possessions
            if thing in specialties.weapon_skills
        ]
    else:
        points = "" if details.skill_points is None else str(details.skill_points)
        fields.append(Field("skill_points", "Skill points", points))
    fields.append(Field("kit", "Kit", ", ".join(details.kit)))
    return [*fields, Field("notes", "Notes", details.notes, secret=True, redraws=False)]


def field_named(key: str, person: Person, rules: Rules) -> Field:
    fields = {field.key: field for field in fields_of(person, rules)}
    # A save keeps specialties under one key, so people will type that too.
    key = re.sub(r"(?i)^\s*specialt(y|ies)[.\s]+", "", key)
    for skill in specialties_of(rules).tables:
        if fold(skill) == fold(key) and skill not in fields:
            raise MusterError(
                f"{quoted(person.name)} has no {skill} skill, and so no specialty in it.", "detail"
            )
    return look_up(key, fields, "detail", "detail")


HELP = (
    "Set a detail: pronouns, callsign, look, manner, motive, hook, kit, notes, owned gun, owned blade, "
    "a Marine's skill points, or a specialty, as SKILL=NAME. An empty value clears it. KEY=redraw draws it "
    "again, and all=redraw draws all that you did not write, for a bare record too."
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
    key, details = field.key, mutable_copy(person.details or Details())
    if key == "pronouns":
        details.pronouns = read_pronouns(value.strip() or None) or THEY
    elif key == "notes":
        details.notes = read_notes(value)
    elif key == "kit":
        details.kit = read_kit(value)
    elif key == "skill_points":
        set_skill_points(person, details, read_skill_points(value), rules)
    elif key in PARTS:
        setattr(details, key, read_line(value, key, LONGEST_CALLSIGN if key == "callsign" else LONGEST_TEXT))
        details.sources = {part: details.sources[part] for part in details.sources if part not in PARTS[key]}
    else:
        name = one_of(value, field.choices, f"{key} specialty", "detail") if field.choices else value
        set_weapon_or_specialty(person, details, key, read_line(name, key, LONGEST_NAME), rules)
    if key not in details.given:
        details.given.append(key)
    return person.replace(details=details)


def points_chosen(person: Person) -> int:
    return sum((person.state.spent or {}).values())


def set_skill_points(person: Person, details: Details, points: int | None, rules: Rules) -> None:
    """Skills that were dealt are dealt again. Those that a player chose stay, so the points must cover them."""
    if (points or 0) < (chosen := points_chosen(person)):
        raise MusterError(
            f"{quoted(person.name)} has spent {chosen:,} skill points, so take some back before having fewer.",
            "detail",
        )
    details.skill_points = points
    if isinstance(person, Marine) and details.skills and person.state.spent is None:
        stream = Stream(seed_for(person, details.redraws), "skills")
        details.skills = dealt(person, {}, points or 0, rules.marines, stream, details.kit)
        if fault := spending_fault(person.replace(details=details), rules.marines):
            raise MusterError(f"{quoted(person.name)} cannot have those skill points: {fault}.", "detail")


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
    details = mutable_copy(person.details or Details())
    details.redraws += 1
    drawer = DetailGenerator(
        seed_for(person, details.redraws), rules, comrades=Comrades([person, *among], [])
    )
    if fold(key) == ALL:
        redraw_all(person, details, drawer, present)
        return person.replace(details=details)
    field = field_named(key, person, rules)
    if not field.redraws:
        raise MusterError(f"The {field.key} cannot be drawn. Give the text that you want.", "detail")
    key = field.key
    details.given = [each for each in details.given if each != key]
    if key in PARTS:
        drawer.draw_lines(person, details, PARTS[key], tags_of(person, rules))
    elif key == "kit":
        details.kit = carried_by(person, details.specialties, rules)
    elif key == "skill_points":
        set_skill_points(
            person, details, drawer.roll_skill_points(min(points_chosen(person), MOST_ROLLED)), rules
        )
    elif isinstance(person, Life):
        skill = specialties_of(rules).weapon_skills.get(key.removeprefix(OWNED), key)
        usual = specialties_of(rules).usual(skill, person.character.branch)
        others = [name for name in usual if name != field.value] or usual
        set_weapon_or_specialty(person, details, key, others[drawer.stream.below(len(others))], rules)
    return person.replace(details=details)


def redraw_all(person: Person, details: Details, drawer: DetailGenerator, present: int | None) -> None:
    keys = [key for key in PARTS if key != "callsign" or key in details.sources]
    if details.present is None:
        first = drawer.draw_all(person, 0, present)
        details.setting, details.present, details.actions = first.setting, first.present, first.actions
        if details.skill_points is None:
            details.skill_points = first.skill_points and max(first.skill_points, points_chosen(person))
            details.skills = first.skills
        details.pronouns = details.pronouns if "pronouns" in details.given else first.pronouns
        keys = [key for key in PARTS if key in keys or getattr(first, key)]
    parts = [part for key in keys if key not in details.given for part in PARTS[key]]
    drawer.draw_lines(person, details, parts, tags_of(person, drawer.rules))
    drawer.equip(person, details)


def add_note(person: Someone, note: str) -> Someone:
    """The person with one more line of notes. A bare record gains nothing else."""
    details = person.details or Details()
    return person.replace(details=details.replace(notes=read_notes(f"{details.notes}\n{note}")))
