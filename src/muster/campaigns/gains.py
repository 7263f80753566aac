"""Reading what a referee types as a gain, a loss, a hurt or a spending, and holding it against what someone has."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from muster.campaigns.effects import WOUNDS, medals_of
from muster.engine.dice import Stream
from muster.english import listed
from muster.errors import MusterError, printable, quoted
from muster.flavour.fields import redraw_detail
from muster.flavour.kit import kit_of
from muster.flavour.marine_skills import dealt, limit_passed, spending_fault
from muster.model.character import CHARACTERISTICS
from muster.model.diary import CASH, Effect, EffectCode
from muster.model.life import MOST_AMOUNT, Life, Outsider
from muster.model.marine import ATTRIBUTES, Marine, skill_name, split_skill
from muster.model.member import Member, profile
from muster.model.person import Details
from muster.rules.marine_sheet import MarineTables
from muster.rules.rulebook import Rules, stored_rules
from muster.spelling import fold, look_up, nearest, suggestion, with_plain_minus

LONGEST_NAME = 60
MOST_LEVELS = 999
MOST_ITEMS = 9999
MOST_KINDS = 200
HIGHEST = 15
# A new name that is at least this like a known one is taken for a slip.
NEAR_MISS = 0.8
CASH_WORDS = (CASH, "Cr", "credits")
MEDAL_WORDS = r"\b(medal|award|decoration|badge|heart|star|cross)s?$"
AMOUNT = r"(?P<cr>cr ?)?(?P<amount>[0-9][0-9,]{0,24})"
FORMS = (
    rf"(?P<what>.*?) ?(?P<sign>[+-]) ?{AMOUNT}",
    rf"(?P<sign>[+-]) ?{AMOUNT} ?(?P<what>.*)",
    rf"(?P<what>.+) (?P<sign>x) ?{AMOUNT}",
    rf"(?P<what>)(?P<sign>)(?=cr){AMOUNT}",
)
# A hyphen may be part of an item's name, as in "AK-47".
ITEM_FORMS = (rf"(?P<what>.+) (?P<sign>x) ?{AMOUNT}", rf"(?P<what>.+?) ?(?P<sign>\+) ?{AMOUNT}")


class Intent(NamedTuple):
    """An effect that is yet to be applied."""

    code: EffectCode
    what: str = ""
    amount: int = 0


class Typed(NamedTuple):
    """`amount` is None if no number was given. `kind` is "skill" or "item" if the text says which."""

    what: str
    amount: int | None
    kind: str


def read_typed(text: str) -> Typed:
    """As in "Recon+1", "+1 STR", "cash-500", "Cr500", "Medkit x2", "Medkit" or "item:AK-47"."""
    typed = " ".join(with_plain_minus(text[:200]).split())
    kind, colon, rest = typed.partition(":")
    kind, typed = (kind.lower(), rest.strip()) if colon and kind.lower() in ("skill", "item") else ("", typed)
    forms = ITEM_FORMS if kind == "item" else FORMS
    match = next(filter(None, (re.fullmatch(form, typed, re.IGNORECASE) for form in forms)), None)
    what = (match["what"] or match["cr"] or "").strip() if match else typed
    amount = int(match["amount"].replace(",", "")) * (-1 if match["sign"] == "-" else 1) if match else None
    if not kind and re.fullmatch(r"[+-]?[0-9,]+", typed):
        raise MusterError(f'Say what {quoted(text)} is a number of. A sum reads like "Cr500".', "gain")
    if not fold(what) or len(what) > LONGEST_NAME:
        raise MusterError(
            f'A gain names what is gained, in up to {LONGEST_NAME} characters, as in "Recon+1", not {quoted(text)}.',
            "gain",
        )
    if abs(amount or 0) > MOST_AMOUNT:
        raise MusterError(f"The amount in {quoted(text)} must be from 1 to {MOST_AMOUNT:,}.", "gain")
    is_cash = not kind and fold(what) in map(fold, CASH_WORDS)
    is_counted = match and match["sign"].lower() == "x"
    return Typed(CASH if is_cash else printable(what), amount, kind or ("item" if is_counted else ""))


def read_gain(person: Member, text: str, losing: bool = False) -> Intent:
    """What a text does to someone. With `losing` it takes away: one of an item, or the whole of a skill.

    A name that nobody knows is a skill if it has a level, and otherwise an item.
    """
    what, amount, kind = read_typed(text)
    now, rules = profile(person), stored_rules(person.rules)
    has_sheet = isinstance(person, Life)
    awards = rules.tables.titles.award_names if has_sheet and not isinstance(person, Outsider) else {}
    skills = [*(rules.skills if has_sheet else rules.marines.skills), *now.skills]
    known = {name: name for name in [*skills, *now.characteristics, CASH, *awards]}
    known |= {title: key for key, title in awards.items()} | {WOUNDS: WOUNDS, "wound": WOUNDS}
    name = {fold(each): meaning for each, meaning in known.items()}.get(fold(what))
    is_held = name in (*now.skills, *now.characteristics, CASH, *awards)
    item = item_named(what, list(now.items), in_part=losing and not is_held)
    if name is None and item is None:
        item = item_named(what, issued_gear(rules))
    step = 1 if amount is None else amount
    step = -abs(step) if losing else step
    if kind == "item" or (item and not kind and (name is None or amount is None)):
        return item_gain(person, item or what, step)
    if name is None and not kind:
        check_new(person, what, text, [*known, *now.items], list(awards))
        if amount is None:
            return item_gain(person, what, step)
    name = name or what
    if name == WOUNDS and step > 0:
        return Intent("wounded", amount=step)
    if name == CASH:
        return cash_gain(person, 0 if amount is None else step, text)
    if name in now.characteristics:
        level = now.characteristics[name]
        if not step or not 1 <= level + step <= HIGHEST:
            hint = " A hurt takes points for now, down to 0." if step < 0 else ""
            raise cannot(person, text, f"{name} is {level}, and runs from 1 to {HIGHEST}.{hint}")
        return Intent("gained", name, step)
    if name in awards or name == WOUNDS:
        held = person.character.awards[name] if isinstance(person, Life) else 0
        if not step or not 0 <= held + step <= MOST_LEVELS:
            raise cannot(person, text, f"the record has {held or 'none'}.")
        return Intent("gained", name, step)
    return skill_gain(person, name, None if losing and amount is None else step, text)


def item_named(what: str, items: list[str], in_part: bool = False) -> str | None:
    """`in_part` lets "Rifle" mean someone's only rifle."""
    found = [item for item in items if fold(item) == fold(what)]
    if in_part and not found:
        found = [item for item in items if fold(what) in map(fold, item.split())]
        return found[0] if len(found) == 1 else None
    return found[0] if found else None


def issued_gear(rules: Rules) -> list[str]:
    """The armour and tools in anyone's kit."""
    kit = kit_of(rules)
    lists = [kit.armour, *kit.tools.values(), *kit.posts.values(), *kit.marines.values()]
    return [item for each in lists for item in each if item not in kit.specialties.tables]


def cannot(person: Member, text: str, reason: str) -> MusterError:
    return MusterError(f"{quoted(text)} does not fit {printable(person.name)}: {reason}", "gain")


def check_new(person: Member, what: str, text: str, known: list[str], awards: list[str]) -> None:
    """Refuse a new name that is likely to be a slip for a known one."""
    last, _, number = what.rpartition(" ")
    if fold(last) in map(fold, [*known, *CASH_WORDS]) and number.replace(",", "").isdigit():
        raise MusterError(f'A gain has a sign, as in "Recon+1" or "cash-500", not {quoted(text)}.', "gain")
    if not isinstance(person, Life) and fold(what) in map(fold, [*ATTRIBUTES, *CHARACTERISTICS]):
        raise cannot(
            person, text, "a Marine's attributes do not change. A hurt takes points from a location."
        )
    rules = stored_rules(person.rules)
    if awards and medals_of(rules) and re.search(MEDAL_WORDS, what, re.IGNORECASE):
        medals = [f"{key} ({rules.tables.titles.award_names[key]})" for key in medals_of(rules)]
        hint = f"The medals are {listed(medals, 'and')}. A wound brings its own badge."
    elif nearest(what, known, NEAR_MISS):
        hint = suggestion(what, known)
    else:
        return
    raise MusterError(
        f'There is no {quoted(what)} to gain. {hint} If it is new, put "skill:" or "item:" before it.', "gain"
    )


def cash_gain(person: Member, amount: int, text: str) -> Intent:
    """A fine takes what there is, and the record says how much that was."""
    cash = profile(person).cash
    if not amount:
        raise MusterError(f'A sum needs its amount, as in "cash+500", not {quoted(text)}.', "gain")
    if amount < 0 and not cash:
        raise cannot(person, text, "there is no cash to take.")
    return Intent("gained", CASH, max(amount, -cash))


def item_gain(person: Member, item: str, amount: int) -> Intent:
    items = profile(person).items
    held = items.get(item, 0)
    if held + amount < 0:
        has = f"only {held} of" if held else "no"
        hint = f" {suggestion(item, items)}" if items and not held else ""
        raise MusterError(f"{printable(person.name)} has {has} {quoted(item)}.{hint}", "gain")
    if not amount or held + amount > MOST_ITEMS or (not held and len(items) >= MOST_KINDS):
        raise cannot(person, item, f"someone has 1 to {MOST_ITEMS:,} each of up to {MOST_KINDS} things.")
    return Intent("item", item, amount)


def skill_gain(person: Member, skill: str, amount: int | None, text: str) -> Intent:
    """An `amount` of 0 gives the skill at level 0, and None takes all of it."""
    skills = profile(person).skills
    level = skills.get(skill)
    if isinstance(person, Marine) and (amount is not None or level is not None):
        # A gain is beyond their points, but within the game's limits.
        step = -(level or 0) if amount is None else amount
        after = {name: each for name, each in (skills | {skill: (level or 0) + step}).items() if each}
        fault = limit_passed(after, stored_rules(person.rules).marines)
        if fault or not step or len(after) > MOST_KINDS:
            raise cannot(
                person, text, f"{fault or f'a Marine has up to {MOST_KINDS} skills, each above 0%'}."
            )
        return Intent("gained" if skill in after or skill in person.bought else "forgot", skill, step)
    if amount is None and level is not None:
        is_on_the_sheet = isinstance(person, Life) and skill in person.character.skills
        return Intent("gained" if is_on_the_sheet and level else "forgot", skill, -level)
    if amount is None:
        raise cannot(person, text, "there is no such skill to lose.")
    if (level or 0) + amount < 0:
        # A sheet writes a level that way, so it is likely to be a slip.
        has = "the skill is new" if level is None else f"the level is {level}"
        raise cannot(
            person, text, f'it takes away, and {has}. To reach it, use "{skill}+{-amount - (level or 0)}".'
        )
    if not amount and level is not None:
        raise cannot(person, text, f"the level is {level} already.")
    if (level or 0) + amount > MOST_LEVELS or (level is None and len(skills) >= MOST_KINDS):
        raise cannot(person, text, f"someone has up to {MOST_KINDS} skills, at up to level {MOST_LEVELS}.")
    return Intent("gained", skill, amount)


def read_points(person: Member, text: str, code: EffectCode) -> list[Intent]:
    """A hurt or a healing, as in "END=4" or "left arm=all". To heal "END" heals all of it, and "all" every place."""
    now, field = profile(person), "hurt" if code == "hurt" else "heal"
    if code == "healed" and fold(text) == "all":
        return [Intent(code, place, amount) for place, amount in person.state.hurts.items()]
    if code == "healed" and fold(text) in map(fold, now.points):
        text += "=all"
    match = re.fullmatch(r"(?i)\s*(.+?)\s*[=:]\s*([0-9]+|all)\s*", text[:200])
    if match is None or not match[2].strip("0"):
        example = f"{list(now.points)[-1]}=4"
        raise MusterError(f"Give a place and its points, as in {quoted(example)}, not {quoted(text)}.", field)
    place = look_up(match[1], {place: place for place in now.points}, f"place to {field}", field)
    points = now.points[place]
    room = points.left if code == "hurt" else points.most - points.left
    amount = min(int(match[2]), room) if match[2].isdigit() else room
    if code == "healed" and not points.left and amount:
        # A characteristic that was lowered since the hurt leaves more to heal than there were points.
        amount += person.state.hurts[place] - points.most
    return [Intent(code, place, amount)] if amount or code == "hurt" else []


def with_points(marine: Marine) -> Marine:
    """A Marine whose skill points were never rolled rolls them now, and always alike."""
    if marine.unspent is not None:
        return marine
    return redraw_detail(marine, "skill_points", stored_rules(marine.rules))


def read_spending(marine: Marine, texts: Sequence[str]) -> dict[str, int]:
    """All that a Marine's points buy after these texts. Only the end result is held to the limits."""
    sheet, bought, gains = stored_rules(marine.rules).marines, marine.bought, marine.state.gains
    for text in (part for each in texts for part in each[:2000].split(",")):
        match = re.fullmatch(
            r"([^=+]{1,100})([=+-]) ?([0-9]{1,9}) ?%?", " ".join(with_plain_minus(text).split())
        )
        if fold(text) == "none":
            bought = {}
        elif fold(text) == "rest":
            bought = with_the_rest_spent(marine, bought, sheet)
        elif match is None:
            raise MusterError(
                f'Give a skill and its percentage, as in "Medicine=40", or "none" or "rest", not {quoted(text)}.',
                "spend",
            )
        else:
            name, number = spent_on(match[1], sheet, profile(marine).skills), int(match[3])
            had, gained = bought.get(name, 0), gains.get(name, 0)
            bought[name] = {"=": number - gained, "+": had + number, "-": had - number}[match[2]]
            if bought[name] < 0:
                raise MusterError(
                    f"{printable(marine.name)} has only {had} points in {name} to take back.", "spend"
                )
        bought = {name: points for name, points in bought.items() if points}
    if fault := spending_fault(marine.with_effects([*marine.effects, Effect("spent", skills=bought)]), sheet):
        raise MusterError(f"{printable(marine.name)} cannot spend points that way: {fault}.", "spend")
    return bought


def with_the_rest_spent(marine: Marine, bought: dict[str, int], sheet: MarineTables) -> dict[str, int]:
    """The points are dealt on top of the skills as they stand, gains and all."""
    details, gains = marine.details or Details(), marine.state.gains
    left = (details.skill_points or 0) - sum(bought.values())
    if left <= 0:
        return bought
    totals = {name: bought.get(name, 0) + gains.get(name, 0) for name in bought | gains if name != CASH}
    levels = {name: level for name, level in totals.items() if level}
    after = dealt(marine, levels, left, sheet, Stream(marine.id, "skills"), details.kit)
    return {name: bought.get(name, 0) + after.get(name, 0) - levels.get(name, 0) for name in bought | after}


def spent_on(text: str, sheet: MarineTables, held: dict[str, int]) -> str:
    """The skill or specialisation that a text names."""
    if name := next((name for name in held if fold(name) == fold(text)), None):
        return name
    typed, specialisation = split_skill(text)
    skill = look_up(typed, {name: name for name in sheet.skills}, "Marine skill", "spend")
    choices = {each: each for each in sheet.skills[skill].specialisations}
    if specialisation and not choices:
        raise MusterError(f"These rules give {skill} no specialisations.", "spend")
    return skill_name(
        skill, specialisation and look_up(specialisation, choices, f"{skill} specialisation", "spend")
    )
