"""Finding the first place where a stored record and its replay differ. Only facts count, never wording."""

from functools import cache

import msgspec
from msgspec import Struct

from muster.errors import MusterError
from muster.lives.recording import relived
from muster.records.events import Event
from muster.records.life import Life
from muster.rulebook.rules import Rules
from muster.text.quoting import printable

# The keys of an event or a question that are only its words.
WORDING = ("label", "outcome", "throw")


def replay_difference(life: Life, rules: Rules) -> str | None:
    """Where a stored life first differs from the one that its dice, choices and orders give."""
    try:
        again, _ = relived(life, rules)
    except MusterError as error:
        return str(error).rstrip(".")
    if life.character.status == "serving" and not life.character.rights:
        # A save need not hold a serving soldier's rights.
        again.character.rights = []
    return parts_difference(life, again, ("log", "character", "question", "dice", "choices"))


def parts_difference(stored: object, replayed: object, parts: tuple[str, ...]) -> str | None:
    for part in parts:
        if found := difference(getattr(stored, part), getattr(replayed, part), part):
            return printable(found)
    return None


def difference(stored: object, replayed: object, place: str) -> str | None:
    if stored == replayed:
        return None
    if isinstance(stored, Struct) and isinstance(replayed, Struct):
        was, now = held_facts(stored), held_facts(replayed, all_of_them=True)
        return difference(was, {key: now.get(key) for key in was}, place)
    if isinstance(stored, dict) and isinstance(replayed, dict):
        inner = (
            difference(stored.get(key), replayed.get(key), f"{place}.{key}") for key in stored | replayed
        )
        return next(filter(None, inner), None)
    if isinstance(stored, list) and isinstance(replayed, list):
        for index, pair in enumerate(zip(stored, replayed, strict=False)):
            if found := difference(*pair, f"{place}[{index}]"):
                return found
        if len(stored) == len(replayed):
            return None
        return f"{place} has {len(stored)} entries in the save, but {len(replayed)} in the replay"
    return f"{place} is {shown(stored)} in the save, but {shown(replayed)} in the replay"


def held_facts(part: Struct, all_of_them: bool = False) -> dict[str, object]:
    """The facts that a part of a save holds. One that may be left out, and is, is not among them."""
    defaults = defaults_of(type(part))
    held = {
        key: value
        for key, value in msgspec.structs.asdict(part).items()
        if key not in WORDING and (all_of_them or key not in defaults or value != defaults[key])
    }
    if isinstance(part, Event):
        del held["kind"]
        held["dms"] = [amount for _, amount in part.dms]
        if part.code == "unknown":
            del held["code"]
    return held


@cache
def defaults_of(kind: type[Struct]) -> dict[str, object]:
    return {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in msgspec.structs.fields(kind)
        if not field.required
    }


def shown(value: object) -> str:
    return msgspec.json.encode(value).decode()[:80]
