"""A house-rules file: reading its TOML, laying it over the built-in tables, and finding what differs."""

import io
import os
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from muster.errors import MusterError, printable, quoted, shown_path
from muster.rules.built_in import SECTIONS
from muster.rules.career_sheet import OWN_KEYS
from muster.rules.toml_reader import MAIN_KEYS, ROW, Keys, Problem, TomlTable, too_deep
from muster.spelling import fold, one_of

MOST_BYTES = 1_000_000
CURLY_QUOTES = set("\u2018\u201c\u201d\u201e")
# The TOML reader takes minutes over a key of many thousand parts.
LONG_KEY = r"""(?:^|[\[{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){100}"""


def read_file(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise MusterError(f"Cannot read {shown_path(path)}: {error.strerror}.", "rules") from None


def read_toml(data: bytes, source: str) -> TomlTable:
    import tomllib

    if len(data) > MOST_BYTES:
        raise MusterError(f"{source}: a rules file may be 1 MB at most.", "rules")
    text = decoded(data, source)
    if re.search(LONG_KEY, text, re.M):
        raise too_deep(source)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep(source) from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1][:100] if place else ""
        # Escapes show what the eye cannot, such as a no-break space.
        typed = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)
        message = f"{source}: not valid TOML: {printable(str(error)[:200])}."
        message += ' Put straight quotes (") around text.' if CURLY_QUOTES & set(line) else ""
        message += f" The line is: {typed}" if line else ""
        raise MusterError(message, "rules") from None


def decoded(data: bytes, source: str) -> str:
    import json

    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding=json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        message = f"{source}: line {line} is not {error.encoding.upper()} text. Save the file as UTF-8."
        raise MusterError(message, "rules") from None


# A longer list is stored as what was added to it, and is not spelled out in a list of changes.
SHORT_LIST = 10


def deep_copy(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: deep_copy(item) for key, item in value.items()}
    return [deep_copy(item) for item in value] if isinstance(value, list) else value


def is_whole(key: str) -> bool:
    """DMs are replaced whole, so that a changed threshold never leaves the old DM behind."""
    return fold(key).endswith(("dms", "extrarolls"))


def same_key(key: str) -> str:
    return str(int(key)) if ROW.fullmatch(key) else fold(key)


def lay_over(base: TomlTable, house: TomlTable, problems: list[Problem], place: Keys = ()) -> None:
    in_section = bool(place) and place[0] in SECTIONS
    if in_section:
        house = after_replacing(base, house, problems, place)
    keys = {same_key(key): key for key in base}
    seen = set()
    for typed, value in house.items():
        key = keys.setdefault(same_key(typed), typed)
        if key in seen:
            problems.append(Problem((*place, key), f"this is given twice, once as {quoted(typed)}."))
        seen.add(key)
        if isinstance(value, dict) and key not in base and place == ("branches",):
            value = start_like(base, key, value, problems)
        if isinstance(value, dict) and key not in base and in_section:
            # Something new is laid over an empty one, so that `add` and `replace` work there too.
            base[key] = {} if additions(value) is None else []
        old = base.get(key)
        if isinstance(old, list) and (added := additions(value)) is not None:
            old += [deep_copy(item) for item in added]
        elif not isinstance(old, dict) or is_whole(key):
            base[key] = deep_copy(value)
        elif isinstance(value, dict):
            lay_over(old, value, problems, (*place, key))
        elif isinstance(value, str | int) and (main := next(iter(old), "")) in MAIN_KEYS:
            old[main] = value
        else:
            base[key] = deep_copy(value)


def additions(value: object) -> list[Any] | None:
    """The items of `{ add = [...] }`, or None for any other value."""
    if not isinstance(value, dict) or [fold(key) for key in value] != ["add"]:
        return None
    [added] = value.values()
    return added if isinstance(added, list) else [added]


def as_typed(keys: Keys, house: Any, merged: Any) -> Keys:
    """A place in the merged tables, as the file has it: an added item counts among those added."""
    if keys and isinstance(keys[0], int) and (added := additions(house)) and isinstance(merged, list):
        place = keys[0] - (len(merged) - len(added))
        return ("add", place, *keys[1:]) if place >= 0 else keys
    if keys and isinstance(house, dict) and isinstance(merged, dict):
        for typed, value in house.items():
            if same_key(typed) == same_key(str(keys[0])):
                return (keys[0], *as_typed(keys[1:], value, merged.get(keys[0])))
    return keys


def after_replacing(base: TomlTable, house: TomlTable, problems: list[Problem], place: Keys) -> TomlTable:
    """Empty a table whose house rules say `replace = true`, and return what is left to lay over it."""
    for key in house:
        if fold(key) != "replace":
            continue
        if house[key] is True:
            base.clear()
        elif house[key] is not False:
            problems.append(Problem((*place, key), "this takes true or false, with no quotes."))
    return {key: value for key, value in house.items() if fold(key) != "replace"}


def start_like(branches: TomlTable, key: str, branch: TomlTable, problems: list[Problem]) -> TomlTable:
    """Begin a new branch as a copy of the one that it is `like`, and return what is left to lay over it."""
    for like in [name for name in branch if fold(name) == "like"]:
        models = {name: model for name, model in branches.items() if isinstance(model, dict)}
        if not models:
            problems.append(Problem(("branches", key, "like"), "no branch comes before this one."))
            break
        try:
            model = one_of(branch[like], models, "branch")
        except MusterError as error:
            problems.append(Problem(("branches", key, "like"), str(error)))
            model = next(iter(models))
        tables = {name: deep_copy(value) for name, value in models[model].items() if name not in OWN_KEYS}
        branches[key] = {"selection": {"throw": "auto"}} | tables | {"takes_after": model}
    return {name: value for name, value in branch.items() if fold(name) != "like"}


def difference(base: TomlTable, changed: TomlTable) -> TomlTable:
    """The least that, laid over `base`, gives `changed`."""
    if base.keys() - changed.keys():
        return {"replace": True} | changed
    house: TomlTable = {}
    for key, value in changed.items():
        old = base.get(key)
        if value == old:
            continue
        if isinstance(old, dict) and isinstance(value, dict) and not is_whole(key):
            house[key] = difference(old, value)
        elif is_long_list(old) and isinstance(value, list) and value[: len(base[key])] == old:
            house[key] = {"add": value[len(base[key]) :]}
        else:
            house[key] = value
    return house


def is_long_list(value: object) -> bool:
    return isinstance(value, list) and len(value) > SHORT_LIST


class RuleChange(NamedTuple):
    """`old` is None for something new."""

    keys: tuple[str, ...]
    old: Any
    new: Any

    def __str__(self) -> str:
        line = f"{'.'.join(self.keys)} = {as_toml(self.new)}"
        if self.old is None:
            return line
        was = f"a list of {len(self.old):,}" if is_long_list(self.old) else as_toml(self.old)
        return f"{line}  (was {was})"


def changes(house: TomlTable, base: TomlTable, place: tuple[str, ...] = ()) -> Iterator[RuleChange]:
    for key, value in house.items():
        old = base.get(key)
        if isinstance(value, dict) and value and not is_whole(key):
            yield from changes(value, old if isinstance(old, dict) else {}, (*place, key))
        else:
            yield RuleChange((*place, key), old, value)


def as_toml(value: Any) -> str:
    """A value as TOML writes it."""
    if isinstance(value, dict):
        pairs = ", ".join(f'"{key}" = {as_toml(item)}' for key, item in value.items())
        return f"{{ {pairs} }}" if value else "{}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()
