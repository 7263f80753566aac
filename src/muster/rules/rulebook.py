"""The rules in force: a career sheet and the Marine rank sheet, with any house rules laid over them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import msgspec

from muster.engine.tables import Tables
from muster.english import listed, plural
from muster.errors import MusterError, quoted, shown_path
from muster.model.person import id_from
from muster.rules.built_in import ALONE, DEFAULT_SHEET, SECTIONS, built_in, settled, shipped
from muster.rules.career_sheet import OPTIONS, OWN_KEYS, Sheets
from muster.rules.overlay import (
    RuleChange,
    as_typed,
    changes,
    deep_copy,
    difference,
    lay_over,
    read_file,
    read_toml,
)
from muster.rules.sheet_words import check_words
from muster.rules.toml_reader import (
    MOST_DEPTH,
    Entry,
    Problem,
    TomlTable,
    TooManyProblems,
    rules_error,
    too_deep,
)
from muster.spelling import fold, keys_by_name, look_up, one_of, slug, suggestion

if TYPE_CHECKING:
    from muster.rules.organisations import Organisations


class Rules(Sheets):
    """A sheet's tables under any house rules. `load_rules` makes one, to pass as `rules=`.

    It never changes, and it can be pickled.

    Attributes:
        base: The name of the shipped sheet beneath them, or "none" for a sheet that stands alone.
        house: All that a save stores of them: their `base`, unless that is the default, and what differs from it.
        options: The value of each option, by name.
    """

    def __init__(self, house: TomlTable, source: str = "", over: Rules | None = None) -> None:
        check_shape(house, source)
        self.base, self._layers = layers_of(house, source, over)
        self._sections: dict[str, object] = {}
        self._general: dict[str, TomlTable] = {}
        # A section joins the document when it is first read. One that is changed is read at once, so that its
        # mistakes are reported with the rest.
        changed = sections_in(key for layer in self._layers for key in layer)
        problems: list[Problem] = []
        with suppress(TooManyProblems):
            self._read_sheets(problems)
            for key in changed:
                self._sections[key] = self._read_section(key, self.document, problems)
        if problems:
            typed = [each._replace(keys=as_typed(each.keys, house, self.document)) for each in problems]
            typed = [*forgotten_base(house), *typed]
            raise rules_error(source, typed, {} if self.base == ALONE else base_document(self.base, changed))
        differences = self._differences(changed) if self._layers else {}
        order = {ORDER: {part: list(self.document[part]) for part in ORDERED}} if self.base == ALONE else {}
        self._house = msgspec.json.encode(stamp(self.base) | differences | order)
        IN_USE.setdefault(self._house, self)

    def _read_sheets(self, problems: list[Problem]) -> None:
        self.document = starting_sheet(self.base, self._layers)
        for layer in self._layers:
            tables = {key: layer[key] for key in layer if not sections_in([key])}
            lay_over(self.document, without_stray_options(tables, problems), problems)
        root = Entry.root(self.document, problems)
        super().__init__(root, base_sheets(self.base) if self._layers and self.base != ALONE else {})
        if self._layers:
            check_words(root)
        self.words.roles = lambda: plain_section(self, "roles")
        self.words.units = lambda: self.organisations.sizes()
        self.words.specialties = lambda: (
            self.document.get("specialties", {})
            if self.base == DEFAULT_SHEET
            else plain_section(self, "specialties")
        )

    def _read_section(self, key: str, document: TomlTable, problems: list[Problem]) -> object:
        """Put a section in a document, under any house rules, and give what its reader makes of it."""
        from muster.rules.sections import READERS

        document[key] = self.starting_section(key)
        for layer in self._layers:
            lay_over(document, {typed: layer[typed] for typed in layer if fold(typed) == fold(key)}, problems)
        return READERS[key](Entry.root(document, problems)[key], self)

    def _differences(self, sections: list[str]) -> TomlTable:
        if self.base == ALONE:
            base = {key: self.starting_section(key) for key in sections}
            base |= self.beneath() if self.document["marines"] == self.beneath()["marines"] else {}
        else:
            base = base_document(self.base, sections)
        kept = {key: table for key, table in self.document.items() if key in sections or key not in SECTIONS}
        return difference({key: base[key] for key in base if key in kept}, kept)

    def beneath(self) -> TomlTable:
        """For Muster's own packages: the sheets without the house rules. It must not be changed."""
        if self.base == ALONE:
            return {"marines": base_sheets(DEFAULT_SHEET)["marines"]}
        return base_sheets(self.base)

    def unchanged(self) -> Rules:
        """For Muster's own packages: the same sheet, with no house rules."""
        return self if self.base == ALONE else stored_rules(stamp(self.base))

    def starting_section(self, key: str) -> TomlTable:
        """For Muster's own packages: a copy of a section as it stands before any house rules."""
        if self.base == DEFAULT_SHEET:
            section: TomlTable = built_in(key)[key]
            return section
        if self.base != ALONE:
            return base_section(self.base, key)

        def fit() -> TomlTable:
            from muster.rules.sections import general_section

            return general_section(key, self)

        if key not in self._general:
            # Fitting takes longer than all else that a roll reads. The results for up to 16 sheets are kept.
            self._general[key] = settled(f"{ALONE}-{self._fingerprint[0]}.{key}", fit, self._fingerprint)
        return dict(deep_copy(self._general[key]))

    @cached_property
    def _fingerprint(self) -> str:
        return id_from(ascii(self._layers))

    def section(self, key: str) -> Any:
        """For Muster's own packages: what its reader makes of an optional section, read on first use."""
        if key not in self._sections:
            document: TomlTable = {}
            problems: list[Problem] = []
            with suppress(TooManyProblems):
                read = self._read_section(key, document, problems)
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
        """What a save stores. Each read gives a copy, so no two records share one."""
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

    def outline(self) -> str:
        """Return the sheet's name, and how many it has of each thing."""
        tables = self.tables
        counts = [
            plural(len(tables.branches), "branch", "branches"),
            plural(len(tables.ladders), "ladder") + " of ranks",
            plural(len(tables.schools), "school"),
            plural(len(self.words.assignments), "unit assignment"),
            plural(len(tables.specials), "special assignment"),
            plural(len(tables.service.medals), "medal"),
            plural(len(self.skills), "skill"),
        ]
        return f"{tables.heading.name}, with {listed(counts, 'and')}"

    def __repr__(self) -> str:
        lines = [line.partition("  (was ")[0] for line in self.changes()]
        more = [f"and {plural(len(lines) - 3, 'more change')}"] if len(lines) > 3 else []
        return f"<Rules: {', '.join(lines[:3] + more) or 'built in'}>"

    def __reduce__(self) -> tuple[Callable[[TomlTable], Rules], tuple[TomlTable]]:
        return stored_rules, (self.house,)


# The key under which a save lists the keys of those tables of a whole sheet whose order matters.
ORDER = "order_of_keys"
ORDERED = ("ranks", "branches", "assignments", "skill_tables", "awards")
# By what a save stores of them.
IN_USE: WeakValueDictionary[bytes, Rules] = WeakValueDictionary()


def layers_of(house: TomlTable, source: str, over: Rules | None) -> tuple[str, list[TomlTable]]:
    """The sheet beneath some rules, and what is laid over it in turn. Rules that name a base owe nothing to `over`."""
    named = {fold(key): house[key] for key in house if fold(key) in ("base", "version")}
    own = {key: house[key] for key in house if fold(key) not in named}
    if "base" not in named:
        base, layers = layers_of(over.house, source, None) if over else (DEFAULT_SHEET, [])
        return base, [*layers, house] if house else layers
    try:
        base = one_of(named["base"], [ALONE, *shipped()], "base")
    except MusterError as error:
        raise rules_error(source, [Problem(("base",), str(error))], {}) from None
    layers = [in_order(own)] if base == ALONE else [own] if own else []
    if base in (ALONE, DEFAULT_SHEET):
        version = 1
    elif shipped_tables(base).get("base") != ALONE:
        base, beneath = layers_of(built_in(base), base, None)
        layers, version = beneath + layers, 1
    else:
        version = stamp(base)["version"]
    if named.get("version", version) != version:
        message = (
            f"these need version {quoted(named['version'])} of {base}, and this Muster has version {version}."
        )
        raise rules_error(source, [Problem(("version",), message)], {})
    return base, layers


def in_order(sheet: TomlTable) -> TomlTable:
    """A saved sheet with its tables as they were written, although a JSON tool may have sorted their keys."""
    try:
        order = msgspec.convert(sheet.get(ORDER), dict[str, list[str]])
        parts = {part: {key: sheet[part][key] for key in order[part]} | sheet[part] for part in ORDERED}
    except (msgspec.ValidationError, LookupError, TypeError):
        return sheet
    return {key: table for key, table in (sheet | parts).items() if key != ORDER}


def forgotten_base(house: TomlTable) -> list[Problem]:
    """The likely cause of a file's mistakes, if it names a sheet of its own and no base."""
    heading, usual = house.get("sheet"), shipped_tables(DEFAULT_SHEET)["sheet"]["name"]
    if "base" in map(fold, house) or not isinstance(heading, dict) or heading.get("name", usual) == usual:
        return []
    message = (
        'not given, so the file is read as house rules. For a whole sheet, make base = "none" its first line.'
    )
    return [Problem(("base",), message)]


def stamp(base: str) -> TomlTable:
    """How a save names the sheet beneath its rules."""
    if base in (ALONE, DEFAULT_SHEET):
        return {"base": base} if base == ALONE else {}
    return {"base": base, "version": shipped_tables(base)["sheet"]["version"]}


def shipped_house(name: str) -> TomlTable:
    """What a save would store of shipped rules. A whole sheet need not be read for that."""
    return stamp(name) if shipped_tables(name).get("base") == ALONE else stored_rules({"base": name}).house


def starting_sheet(base: str, layers: list[TomlTable]) -> TomlTable:
    """A copy of the tables that these layers are laid over."""
    if base == DEFAULT_SHEET:
        return built_in(base) | built_in("marines")
    if base != ALONE:
        return dict(deep_copy(base_sheets(base)))
    start, usual = {"options": built_in(DEFAULT_SHEET)["options"], "branches": {}}, built_in("marines")
    # A sheet that stands alone may have the whole Marine sheet too, which then owes nothing to the built-in one.
    for layer in layers:
        if isinstance(own := layer.get("marines"), dict) and own.keys() >= usual["marines"].keys():
            return start
    return start | usual


@cache
def as_written(base: str) -> Rules:
    """A shipped sheet, read from its file. Its settled tables are kept, so this is seldom needed."""
    return base_rules() if base == DEFAULT_SHEET else Rules(built_in(base), base)


def sections_in(keys: Iterable[str]) -> list[str]:
    named = {fold(key) for key in keys}
    return [key for key in SECTIONS if fold(key) in named]


def without_stray_options(house: TomlTable, problems: list[Problem]) -> TomlTable:
    stray = [key for key in house if slug(key) in OPTIONS and not isinstance(house[key], dict)]
    problems += [Problem((key,), "an option belongs under [options].") for key in stray]
    return {key: house[key] for key in house if key not in stray}


def base_of(house: TomlTable) -> str:
    base: str = house.get("base", DEFAULT_SHEET)
    return base


def without_base(house: TomlTable) -> TomlTable:
    return {key: table for key, table in house.items() if key not in ("base", "version", ORDER)}


def describe_house(house: TomlTable) -> list[str]:
    """A line for any sheet but the default, and one for each change to it."""
    named = [f'base = "{house["base"]}"'] if "base" in house else []
    own = [f'sheet.name = "{house["sheet"]["name"]}"'] if base_of(house) == ALONE else []
    return named + own + house_changes(house)


def house_changes(house: TomlTable) -> list[str]:
    """A new branch is told by how it differs from the one that it is like, and a whole sheet by its options."""
    # A save may hold anything here.
    house = rules_to_show(house).house
    if base_of(house) == ALONE:
        options = difference(built_in(DEFAULT_SHEET)["options"], house["options"])
        return [str(change) for change in changes(options, {}, ("options",))]
    base, house = base_document(base_of(house), sections_in(house)), without_base(house)
    models, branches = dict(base["branches"]), dict(house.get("branches", {}))
    for key, branch in branches.items():
        if key not in models and (model := base["branches"].get(branch.get("takes_after"))):
            models[key] = {part: model[part] for part in model if part not in (*OWN_KEYS, "takes_after")}
            branches[key] = {"takes_after": branch["takes_after"]} | difference(models[key], branch)
    told = house | {"branches": branches} if branches else house
    return [str(change) for change in changes(told, base | {"branches": models})]


@cache
def base_rules() -> Rules:
    return Rules({})


def base_document(base: str, sections: list[str]) -> TomlTable:
    """A shipped sheet and these sections, in their one written form. It must not be changed."""
    return base_sheets(base) | {key: base_section(base, key) for key in sections}


def base_section(base: str, key: str) -> TomlTable:
    return settled(f"{base}.{key}", lambda: as_written(base).document_with([key])[key])


@cache
def base_sheets(base: str) -> TomlTable:
    def read() -> TomlTable:
        return {key: table for key, table in as_written(base).document.items() if key not in SECTIONS}

    return settled(base, read)


def rules_or_default(rules: Rules | None, field: str = "rules") -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise MusterError(f"{field}= takes what load_rules() returns, not {quoted(rules)}.", field)
    return rules or base_rules()


def stored_rules(house: TomlTable) -> Rules:
    """The rules that a save was made under."""
    return rules_from_json(msgspec.json.encode(house)) if house else base_rules()


def rules_to_show(house: TomlTable) -> Rules:
    """A record's rules, which are not read again if it was just rolled. It can be shown even if they are unreadable."""
    try:
        return (house and IN_USE.get(msgspec.json.encode(house))) or stored_rules(house)
    except MusterError:
        return base_rules()


# Every life in a list carries the same house rules, and reading them costs more than a replay.
@lru_cache(maxsize=8)
def rules_from_json(house: bytes) -> Rules:
    return Rules(msgspec.json.decode(house), "The save's house rules")


def stored_text(house: TomlTable, *keys: str) -> str:
    """One text of a save's rules, the first of a list, or "". It loads no rules, so any record can be shown."""
    for table in stored_tables(house):
        value: object = table
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
            if value is None:
                break
        value = value[0] if isinstance(value, list) and value else value
        if isinstance(value, str):
            return value
    return ""


def stored_tables(house: TomlTable) -> tuple[TomlTable, TomlTable]:
    """A save's rules, and any shipped sheet beneath them."""
    return house, shipped_tables(str(base_of(house)))


def person_words(house: TomlTable) -> tuple[str, str]:
    """What a sheet calls one of its people, and several."""
    one = stored_text(house, "sheet", "people") or "soldier"
    return one, f"{one[:-2]}en" if one.endswith("man") and one != "human" else f"{one}s"


def has_house_rules(house: TomlTable) -> bool:
    """To play another sheet, or to switch an option, is still to play by the book."""
    return base_of(house) != ALONE and not without_base(house).keys() <= {"options"}


def rules_in_brief(house: TomlTable) -> list[str]:
    """As in `["League Navy", "house rules"]`, and nothing for the default sheet as it stands."""
    sheet = [stored_text(house, "sheet", "name") or "another sheet"] if "base" in house else []
    if has_house_rules(house):
        return [*sheet, "house rules"]
    return sheet + ["options switched"] * ("options" in house and base_of(house) != ALONE)


@lru_cache(maxsize=8)
def shipped_tables(base: str) -> TomlTable:
    return built_in(base) if base in shipped() else {}


def check_shape(value: object, source: str, depth: int = 0) -> None:
    if depth > MOST_DEPTH:
        raise too_deep(source)
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            check_shape(item, source, depth + 1)


def load_rules(path: str | os.PathLike[str] | None = None, **options: object) -> Rules:
    """The built-in rules, or those of a file or a name, under any options.

    Args:
        path: A TOML file of house rules or of a whole sheet, a name that Muster ships, such as "navy", or None.
        **options: Options to set over the file, as in `tech_level=9`.

    Returns:
        The rules, to pass as `rules=`.

    Raises:
        MusterError: The file cannot be read, or has mistakes. The message has a line for each, and the
            error's `path` is the place of the first, as in "branches.cavalry.mos.3".
    """
    if path is None:
        return Rules({"options": options}) if options else base_rules()
    if name := shipped_name(path):
        return Rules({"base": name} | ({"options": options} if options else {}))
    source = shown_path(path)
    if isinstance(path, str) and path.isalnum() and not os.path.exists(path):
        raise MusterError(
            f"No file {source}, and no rules of that name. {suggestion(path, shipped())}", "rules"
        )
    return Rules(read_toml(read_file(path), source), source).with_options(**options)


def shipped_name(path: object) -> str | None:
    """A file of that name comes first."""
    is_name = isinstance(path, str) and path.lower() in shipped() and not os.path.isfile(path)
    return str(path).lower() if is_name else None


def rules_difference(saved: TomlTable, rules: Rules) -> str | None:
    """The first house rule that only one side has, in words, or None if they are the same."""
    made_under = stored_rules(saved)
    if made_under.base != rules.base:
        return f"the save has base = {quoted(made_under.base)}, and the given rules have {quoted(rules.base)}"
    theirs, ours = telling_changes(made_under.house), telling_changes(rules.house)
    for keys, change in theirs.items():
        if ours.get(keys) != change:
            return f"the save has a house rule that the given rules lack: {change}"
    for keys, change in ours.items():
        if keys not in theirs:
            return f"the given rules have a house rule that the save lacks: {change}"
    return None


def telling_changes(house: TomlTable) -> dict[tuple[str, ...], RuleChange]:
    """`takes_after` changes no life, and a format-1 save lacks it, so it is left out."""
    base = {} if base_of(house) == ALONE else base_document(base_of(house), sections_in(house))
    every = changes(without_base(house), base)
    return {change.keys: change for change in every if change.keys[-1] != "takes_after"}


def plain_section(rules: Rules, key: str) -> TomlTable:
    """A section as plain values.

    One that house rules change was checked as they were loaded. Checking the built-in ones again, with their
    2,000 lines, would take a tenth of the time of `muster roll`.
    """
    found: TomlTable = rules.document[key] if key in rules.document else rules.starting_section(key)
    return found


Choose = Mapping[str, str | Sequence[str]]


def read_choose(choose: Choose | None, tables: Tables) -> dict[str, list[str]]:
    fixed: dict[str, list[str]] = {}
    if choose is not None and not isinstance(choose, Mapping):
        raise MusterError(
            f'choose= takes a dict such as {{"reenlist": ["yes"]}}, not {quoted(choose)}.', "choose"
        )
    for typed, options in (choose or {}).items():
        every = tables.every_choice()
        kind = one_of(typed, [choice.name for choice in every], "choice", "choose")
        lists = [choice for choice in every if choice.name == kind]
        titles = {key: title for each in lists for key, title in zip(each.options, each.titles, strict=True)}
        for option in options if isinstance(options, list | tuple) else [options]:
            fixed.setdefault(kind, []).append(
                look_up(option, keys_by_name(titles), f"{kind} option", "choose")
            )
    return fixed
