"""Laying one rules document over another, and finding what differs between two."""

from collections.abc import Iterator
from typing import Any

from muster.errors import MusterError
from muster.rulebook.entry import MAIN_KEYS, ROW, Document
from muster.text.matching import fold, look_up
from muster.text.quoting import printable, quoted


def copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: copied(item) for key, item in value.items()}
    return [copied(item) for item in value] if isinstance(value, list) else value


def is_whole(key: str) -> bool:
    """DMs are replaced whole, so that a changed threshold never leaves the old DM behind."""
    return fold(key).endswith(("dms", "extrarolls"))


def same_key(key: str) -> str:
    return str(int(key)) if ROW.fullmatch(key) else fold(key)


def lay_over(base: Document, house: Document, problems: list[str], path: str = "") -> None:
    keys = {same_key(key): key for key in base}
    seen = set()
    for typed, value in house.items():
        key = keys.setdefault(same_key(typed), typed)
        place = f"{path}{printable(key[:60])}"
        if key in seen:
            problems.append(f"{place}: this is given twice, once as {quoted(typed)}.")
        seen.add(key)
        if isinstance(value, dict) and key not in base and path == "branches.":
            value = start_like(base, key, value, problems)
        old = base.get(key)
        if not isinstance(old, dict) or is_whole(key):
            base[key] = copied(value)
        elif isinstance(value, dict):
            lay_over(old, value, problems, f"{place}.")
        elif isinstance(value, str | int) and (main := next(iter(old), "")) in MAIN_KEYS:
            old[main] = value
        else:
            base[key] = copied(value)


def start_like(branches: Document, key: str, branch: Document, problems: list[str]) -> Document:
    """Begin a new branch as a copy of the one that it is `like`, and return what is left to lay over it."""
    for like in [name for name in branch if fold(name) == "like"]:
        models = {name: model for name, model in branches.items() if isinstance(model, dict)}
        try:
            model = look_up(branch[like], models, "branch")
        except MusterError as error:
            problems.append(f"branches.{printable(key[:60])}.like: {error}")
            model = next(iter(models.values()), {})
        branches[key] = {"selection": {"throw": "auto"}} | {
            name: copied(value) for name, value in model.items() if name != "name"
        }
    return {name: value for name, value in branch.items() if fold(name) != "like"}


def difference(base: Document, changed: Document) -> Document:
    """The least that, laid over `base`, gives `changed`."""
    house = {}
    for key, value in changed.items():
        old = base.get(key)
        if value != old:
            nested = isinstance(old, dict) and isinstance(value, dict) and not is_whole(key)
            house[key] = difference(base[key], value) if nested else value
    return house


def changes(house: Document, base: Document, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each changed place, as its path, its old value (None if it is new) and its new one."""
    for key, value in house.items():
        old = base.get(key)
        if isinstance(value, dict) and value and not is_whole(key):
            yield from changes(value, old if isinstance(old, dict) else {}, f"{path}{key}.")
        else:
            yield f"{path}{key}", old, value


def written(value: Any) -> str:
    """A value as TOML writes it."""
    if isinstance(value, dict):
        return (
            "{ " + ", ".join(f'"{key}" = {written(item)}' for key, item in value.items()) + " }"
            if value
            else "{}"
        )
    if isinstance(value, list):
        return "[" + ", ".join(map(written, value)) + "]"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()
