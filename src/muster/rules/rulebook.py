"""The rules in force: the built-in tables of both games, with any house rules laid over them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

import msgspec

from muster.engine import choices
from muster.engine.tables import Tables
from muster.english import plural
from muster.errors import MusterError, quoted, shown_path
from muster.rules.built_in import SECTIONS, built_in, settled_sheets
from muster.rules.career_sheet import OPTIONS, Sheets
from muster.rules.entry import MOST_DEPTH, Entry, Problem, TomlTable, TooManyProblems, rules_error, too_deep
from muster.rules.overlay import RuleChange, as_typed, changes, difference, lay_over
from muster.spelling import fold, keys_by_name, look_up, one_of, slug

if TYPE_CHECKING:
    from muster.rules.organisations import Organisations


class Rules(Sheets):
    """The built-in tables under any house rules. `load_rules` makes one, to pass as `rules=`.

    It never changes, and it can be pickled.

    Attributes:
        house: What differs from the built-in tables, as a save stores it.
        options: The value of each option, by name.
    """

    def __init__(self, house: TomlTable, source: str = "", over: Rules | None = None) -> None:
        earlier = over.house if over else {}
        # A section joins the document when it is first read.
        self.document = built_in("martel") | built_in("marines")
        self._sections: dict[str, object] = {}
        keys = [*self.document, *SECTIONS]
        # What the house rules change is read at once, so that its mistakes are reported with the rest.
        changed = sections_in([*earlier, *house])
        for key in changed:
            self.document |= built_in(key)
        check_shape(house, source)
        problems: list[Problem] = []
        with suppress(TooManyProblems):
            lay_over(self.document, earlier, problems)
            lay_over(self.document, without_stray_options(house, problems), problems)
            root = Entry(vars(self), "document", problems).table(*keys)
            super().__init__(root)
            self.words.roles = lambda: self.section("roles")
            self.words.units = lambda: self.organisations.sizes()
            self.words.specialties = lambda: self.document.get("specialties", {})
            for key in changed:
                self._sections[key] = self._read_section(root[key])
        if problems:
            typed = [each._replace(keys=as_typed(each.keys, house, self.document)) for each in problems]
            raise rules_error(source, typed, base_document(changed))
        self._house = msgspec.json.encode(house_of(self.document, changed) if house or earlier else {})

    def _read_section(self, entry: Entry) -> object:
        from muster.rules.sections import READERS

        return READERS[entry.key](entry, self)

    def section(self, key: str) -> Any:
        """For Muster's own packages: what its reader makes of an optional section, read on first use."""
        if key not in self._sections:
            document = built_in(key)
            problems: list[Problem] = []
            with suppress(TooManyProblems):
                read = self._read_section(Entry({"": document}, "", problems)[key])
            if problems:
                raise rules_error(f"The built-in {key}, under these house rules", problems, {})
            self.document.update(document)
            self._sections[key] = read
        return self._sections[key]

    def document_with(self, sections: Iterable[str]) -> TomlTable:
        """For Muster's own packages: `document`, once these sections have been read."""
        for key in sections:
            self.section(key)
        return self.document

    @property
    def organisations(self) -> Organisations:
        """The posts and parts of each size of unit."""
        organisations: Organisations = self.section("units")
        return organisations

    @property
    def house(self) -> TomlTable:
        """What differs from the built-in tables. Each read gives a copy, so no two records share one."""
        house: TomlTable = msgspec.json.decode(self._house)
        return house

    @property
    def options(self) -> dict[str, Any]:
        """The value of each option, as in `{"tech_level": 12, ...}`."""
        return dict(self.document["options"])

    def with_options(self, /, **options: object) -> Rules:
        """These rules with some options set.

        Args:
            **options: Each option's new value, as in `tech_level=9`.

        Returns:
            The new rules. These ones are unchanged.

        Raises:
            MusterError: An option or its value is unknown.
        """
        return Rules({"options": options}, over=self) if options else self

    def changes(self) -> list[str]:
        """What the house rules change.

        Returns:
            A line for each change, as in `options.tech_level = 9  (was 12)`.
        """
        return describe_house(self.house)

    def __repr__(self) -> str:
        lines = [line.partition("  (was ")[0] for line in self.changes()]
        more = [f"and {plural(len(lines) - 3, 'more change')}"] if len(lines) > 3 else []
        return f"<Rules: {', '.join(lines[:3] + more) or 'built in'}>"

    def __reduce__(self) -> tuple[Callable[[TomlTable], Rules], tuple[TomlTable]]:
        return stored_rules, (self.house,)


def sections_in(keys: Iterable[str]) -> list[str]:
    named = {fold(key) for key in keys}
    return [key for key in SECTIONS if fold(key) in named]


def without_stray_options(house: TomlTable, problems: list[Problem]) -> TomlTable:
    stray = [key for key in house if slug(key) in OPTIONS and not isinstance(house[key], dict)]
    problems += [Problem((key,), "an option belongs under [options].") for key in stray]
    return {key: house[key] for key in house if key not in stray}


def house_of(document: TomlTable, sections: list[str]) -> TomlTable:
    base = base_document(sections)
    return difference(base, {key: document[key] for key in base})


def describe_house(house: TomlTable) -> list[str]:
    """A new branch is told by how it differs from the one that it is like."""
    base = base_document(sections_in(house))
    models, branches = dict(base["branches"]), dict(house.get("branches", {}))
    for key, branch in branches.items():
        if key not in models and (model := base["branches"].get(branch.get("takes_after"))):
            models[key] = {part: model[part] for part in model if part not in ("name", "takes_after")}
            branches[key] = {"takes_after": branch["takes_after"]} | difference(models[key], branch)
    told = house | {"branches": branches} if branches else house
    return [str(change) for change in changes(told, base | {"branches": models})]


@cache
def base_rules() -> Rules:
    return Rules({})


def base_document(sections: list[str]) -> TomlTable:
    """The built-in sheets and these sections, in their one written form. It must not be changed."""
    return base_sheets() | {key: base_rules().document_with([key])[key] for key in sections}


@cache
def base_sheets() -> TomlTable:
    return settled_sheets(lambda: Rules({}).document)


def rules_or_default(rules: Rules | None, field: str = "rules") -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise MusterError(f"{field}= takes what load_rules() returns, not {quoted(rules)}.", field)
    return rules or base_rules()


def stored_rules(house: TomlTable) -> Rules:
    """The rules that a save was made under."""
    return rules_from_json(msgspec.json.encode(house)) if house else base_rules()


# Every life in a list carries the same house rules, and reading them costs more than a replay.
@lru_cache(maxsize=8)
def rules_from_json(house: bytes) -> Rules:
    return Rules(msgspec.json.decode(house), "The save's house rules")


def check_shape(value: object, source: str, depth: int = 0) -> None:
    if depth > MOST_DEPTH:
        raise too_deep(source)
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            check_shape(item, source, depth + 1)


def load_rules(path: str | os.PathLike[str] | None = None, **options: object) -> Rules:
    """The built-in rules, under a house-rules file and then any options.

    Args:
        path: A TOML file of house rules, or None.
        **options: Options to set over the file, as in `tech_level=9`.

    Returns:
        The rules, to pass as `rules=`.

    Raises:
        MusterError: The file cannot be read, or has mistakes. The message has a line for each, and the
            error's `path` is the place of the first, as in "branches.cavalry.mos.3".
    """
    if path is None:
        return Rules({"options": options}) if options else base_rules()
    from muster.rules.overlay import read_file, read_toml

    source = shown_path(path)
    return Rules(read_toml(read_file(path), source), source).with_options(**options)


def rules_difference(saved: TomlTable, rules: Rules) -> str | None:
    """The first house rule that only one side has, in words, or None if they are the same."""
    theirs, ours = telling_changes(saved), telling_changes(rules.house)
    for keys, change in theirs.items():
        if ours.get(keys) != change:
            return f"the save has a house rule that the given rules lack: {change}"
    for keys, change in ours.items():
        if keys not in theirs:
            return f"the given rules have a house rule that the save lacks: {change}"
    return None


def telling_changes(house: TomlTable) -> dict[tuple[str, ...], RuleChange]:
    """`takes_after` changes no life, and a format-1 save lacks it, so it is left out."""
    every = changes(house, base_document(sections_in(house)))
    return {change.keys: change for change in every if change.keys[-1] != "takes_after"}


def plain_section(rules: Rules, key: str) -> TomlTable:
    """A section as plain values.

    One that house rules change was checked as they were loaded. Checking the built-in ones again, with their
    2,000 lines, would take a tenth of the time of `muster roll`.
    """
    found: TomlTable = (rules.document if key in rules.document else built_in(key))[key]
    return found


Choose = Mapping[str, str | Sequence[str]]


def read_choose(choose: Choose | None, tables: Tables) -> dict[str, list[str]]:
    fixed: dict[str, list[str]] = {}
    if choose is not None and not isinstance(choose, Mapping):
        raise MusterError(
            f'choose= takes a dict such as {{"branch": ["cavalry"]}}, not {quoted(choose)}.', "choose"
        )
    for typed, options in (choose or {}).items():
        kind = one_of(typed, choices.KINDS, "choice", "choose")
        lists = [tables.choices[choices.KINDS.index(kind)]]
        if kind == "assignment":
            lists.append(tables.guards.ladder.aide_choice)
        titles = {key: title for each in lists for key, title in zip(each.options, each.titles, strict=True)}
        for option in options if isinstance(options, list | tuple) else [options]:
            fixed.setdefault(kind, []).append(
                look_up(option, keys_by_name(titles), f"{kind} option", "choose")
            )
    return fixed
