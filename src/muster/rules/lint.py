"""`muster rules --check`: house rules that are valid, but have no effect or seldom do what was meant."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product, zip_longest
from typing import NamedTuple

from muster.engine import facts
from muster.engine.tables import ABOARD, YearlySchool
from muster.engine.throws import AUTO, DM, NONE, clamp
from muster.english import listed
from muster.errors import MusterError
from muster.rules.built_in import ALONE, SECTIONS
from muster.rules.cells import Cells
from muster.rules.overlay import is_whole, read_toml, same_key
from muster.rules.rulebook import Rules, without_base
from muster.rules.toml_reader import Entry, Keys, Problem, TomlTable, at
from muster.spelling import fold
from muster.wants.scope import sources
from muster.wants.want import Want


class Linted(NamedTuple):
    """`doubts` are no mistakes: another tech level or a referee's order may reach a row that no throw does."""

    rules: Rules
    doubts: list[Problem]


def lint_rules(
    toml: bytes, source: str, options: Mapping[str, object] | None = None, over: Rules | None = None
) -> Linted:
    """Read every section, even those that the file leaves alone: they must still work under it.

    The file is laid over the rules `over`, or else the built-in ones, and `options` are set last.
    """
    house = read_toml(toml, source)
    rules = Rules(house, source, over).with_options(**(options or {}))
    rules.document_with(SECTIONS)
    return Linted(rules, [*unreachable(house, rules), *surprises(rules)])


ONE_DIE = set(range(1, 7))
TWO_DICE = set(range(2, 13))
# A DM that counts each level is tried this far, which passes the last row that any column can have.
MOST_LEVELS = 100


# A column's place in the rules, and every total that can be rolled on it.
Reach = tuple[Keys, set[int]]


def unreachable(house: TomlTable, rules: Rules) -> list[Problem]:
    """`house` is the file as it was typed, and `rules` the result of it."""
    found = [*unreachable_rows(rules), *unreachable_resolutions(rules), *unused_additions(rules)]
    built_in = rules.beneath()
    return [
        problem
        for problem in found
        if is_typed(house, problem.keys) and at(rules.document, problem.keys) != at(built_in, problem.keys)
    ]


def unreachable_rows(rules: Rules) -> Iterator[Problem]:
    for keys, totals in [*career_columns(rules), *marine_columns(rules)]:
        rows = [int(row) for row in at(rules.document, keys)]
        reached = {clamp(total, min(rows), max(rows)) for total in totals}
        yield from (Problem((*keys, str(row)), why_not(row, totals)) for row in rows if row not in reached)


def why_not(row: int, totals: set[int]) -> str:
    if not totals:
        return "nobody rolls on this column."
    if row < min(totals):
        return f"the lowest total, with its DMs, is {min(totals)}."
    if row > max(totals):
        return f"the highest total, with its DMs, is {max(totals)}."
    return "the DMs carry the total past this row."


def unreachable_resolutions(rules: Rules) -> Iterator[Problem]:
    for key, branch in rules.document["branches"].items():
        for kind, row in branch["resolution"].items():
            if row != "n/a" and kind not in branch["unit_assignment"].values():
                message = "no row of this branch's unit_assignment leads here."
                yield Problem(("branches", key, "resolution", kind), message)


def unused_additions(rules: Rules) -> Iterator[Problem]:
    document, built_in = rules.document, rules.beneath()
    given = sources(rules.tables)
    used = {
        "skills": {name for name, slot in rules.skills.items() if slot in given},
        "possessions": {name for name, gain in rules.possessions.items() if gain.slot in given},
        "specials": {
            key for table in document["special_assignments"].values() for key in table["rows"].values()
        },
        "assignments": {
            key for branch in document["branches"].values() for key in branch["unit_assignment"].values()
        },
    }
    for part, keys in used.items():
        for key in document[part]:
            if key not in keys and key not in built_in.get(part, {}):
                yield Problem((part, key), "no table leads to this.")


def career_columns(rules: Rules) -> Iterator[Reach]:
    document = rules.document
    service, leaving = document["service"], document["mustering_out"]

    def one_die(dms: TomlTable) -> set[int]:
        return added(ONE_DIE, dm_totals(dms, rules))

    general = added(one_die(service["general_assignment_dms"]), {0, service["buck_dm"]})
    for branch in document["branches"]:
        yield ("branches", branch, "mos"), one_die(service["mos_dms"])
        yield ("branches", branch, "general_assignment"), general
    for part in ("skill_tables", "special_assignments"):
        for key, table in document[part].items():
            yield (part, key, "rows"), one_die(table["dms"])
    for part, dms in (("benefits", "benefit_dms"), ("cash", "cash_dms")):
        for ladder in leaving[part]:
            yield ("mustering_out", part, ladder), one_die(leaving[dms])
    for key, special in document["specials"].items():
        if "rows" in special:
            yield ("specials", key, "rows"), ONE_DIE
    for school in rules.tables.schools:
        if isinstance(school, YearlySchool) and school.standings:
            year = {mark.honors for mark in school.marks.cells if not mark.ejected}
            yield (school.key, "honors"), added(TWO_DICE, *[year] * len(school.classes))


def marine_columns(rules: Rules) -> Iterator[Reach]:
    sheet = rules.marines
    scores = range(sheet.attribute_dice, sheet.attribute_dice * 10 + 1)
    bright = [score for score in scores if score + scores[-1] > sheet.threshold]
    modifiers = set(map(sheet.modifier, bright))
    d10 = set(range(1, 11))
    yield ("marines", "enlisted"), d10 if 2 * scores[0] <= sheet.threshold else set()
    yield ("marines", "nco"), added(d10, {dm for dm in modifiers if 1 + dm <= sheet.officer_over})
    yield ("marines", "officer"), added(d10, {dm for dm in modifiers if 10 + dm > sheet.officer_over})


def read_dms(dms: TomlTable, rules: Rules) -> list[DM]:
    return Cells(rules.words, {}).dms(Entry.root(dms, []))


def dm_totals(dms: TomlTable, rules: Rules) -> set[int]:
    """Every sum that these DMs might give. It may hold sums that no life gets, but never lacks one."""
    by_fact: dict[int, list[DM]] = defaultdict(list)
    parts = []
    for dm in read_dms(dms, rules):
        if dm.bound.alternative is None:
            by_fact[dm.bound.fact].append(dm)
        else:
            parts.append({0, dm.amount})
    for fact, alike in by_fact.items():
        parts.append({sum(amount(dm, value) for dm in alike) for value in values_of(fact, alike, rules)})
    return added({0}, *parts)


def values_of(fact: int, dms: list[DM], rules: Rules) -> set[int]:
    """Enough values of a fact to try every way that its DMs can fall."""
    if fact == facts.TECH_LEVEL:
        return {rules.options["tech_level"]}
    edges = {edge for dm in dms for edge in (dm.bound.low - 1, dm.bound.low, dm.bound.high + 1)}
    return set(range(MOST_LEVELS)) | (set() if any(dm.each for dm in dms) else edges)


def amount(dm: DM, value: int) -> int:
    if dm.each:
        return dm.amount * value
    return dm.amount if dm.bound.low <= value <= dm.bound.high else 0


def added(totals: set[int], *parts: set[int]) -> set[int]:
    for part in parts:
        totals = {total + more for total, more in product(totals, part)}
    return totals


def is_typed(house: object, keys: Keys) -> bool:
    """Whether the file gives this place itself, and does not just copy it with `like`."""
    if not keys or not isinstance(house, dict):
        return True
    return any(same_key(key) == same_key(str(keys[0])) and is_typed(house[key], keys[1:]) for key in house)


AFTER_SERVICE = ("mustering_out", "social_status")


def surprises(rules: Rules) -> list[Problem]:
    house = without_base(rules.house)
    during_service = {key: table for key, table in house.items() if key not in AFTER_SERVICE}
    return [
        *dms_for_a_status(during_service, rules),
        *unreached_parts(rules),
        *hopeless_throws(rules),
        *namesakes(rules),
        *impossible_wants(house, rules),
        *lost_posts(rules),
        *unused_posts(rules),
    ]


def dms_for_a_status(table: TomlTable, rules: Rules, place: Keys = ()) -> Iterator[Problem]:
    for key, value in table.items():
        if isinstance(value, dict) and not is_whole(key):
            yield from dms_for_a_status(value, rules, (*place, key))
        elif isinstance(value, dict):
            for dm in read_dms(value, rules):
                if dm.bound.fact == facts.STATUS and dm.bound.alternative is None:
                    message = "nobody has a status until their service ends or stops."
                    yield Problem((*place, key, dm.reason), message)


def unreached_parts(rules: Rules) -> Iterator[Problem]:
    tables = rules.tables
    for branch in tables.elite:
        if not (branch.openers or branch.needs):
            message = "no special assignment has its offer, and it has no needs, so nobody joins it."
            yield Problem(("branches", branch.key), message)
    keys = [key for key in rules.document["ranks"] if key not in ("nco", "senior_nco")]
    for key, ladder in list(zip(keys, tables.ladders, strict=True))[1:]:
        if not any(branch.ladder is ladder for branch in tables.branches):
            yield Problem(("ranks", key), f'no branch has ladder = "{key}".')
    is_aboard = any(each and each.aboard for branch in tables.branches for each in branch.assignments)
    for table in tables.service.skill_tables:
        if table.open_to == ABOARD and not is_aboard:
            yield Problem(("skill_tables", table.key), "no branch has an assignment with aboard = true.")


def hopeless_throws(rules: Rules) -> Iterator[Problem]:
    """Survival throws that nobody makes, and medals that nobody wins."""
    service, medals = rules.document["service"], rules.tables.service.medals
    survival, decoration = (
        12 + max(dm_totals(service[key], rules)) for key in ("survival_dms", "decoration_dms")
    )
    best_margin = 0
    for branch in rules.tables.branches:
        for key, duty in zip(rules.document["assignments"], branch.assignments, strict=True):
            if duty and duty.survival.target > survival:
                keys = ("branches", branch.key, "resolution", key, "survival")
                yield Problem(keys, f"nobody survives this: the highest total, with its DMs, is {survival}.")
            if duty and duty.decoration.target not in (AUTO, NONE):
                best_margin = max(best_margin, decoration + rules.options["heroics"] - duty.decoration.target)
    for medal, higher in zip_longest(medals, medals[1:]):
        if medal.margin > best_margin:
            yield Problem(("awards", medal.key), f"nobody wins this: the best margin is {best_margin}.")
        elif higher and higher.margin == medal.margin:
            yield Problem(("awards", medal.key), f"nobody wins this: {higher.key} has the same margin.")


def namesakes(rules: Rules) -> Iterator[Problem]:
    for part in ("assignments", "specials"):
        keys: dict[str, str] = {}
        for key, entry in rules.document[part].items():
            if (first := keys.setdefault(fold(entry["name"]), key)) != key:
                yield Problem(
                    (part, key), f"{first} has the same name, so a row that gives it may mean either."
                )


def impossible_wants(house: TomlTable, rules: Rules) -> Iterator[Problem]:
    """Among the sheet's examples and the roles. An order may still make such a soldier, but no roll can."""
    wants: dict[Keys, object] = {}
    for key in ("wants", "goals"):
        wants |= {("sheet", key, place): want for place, want in enumerate(at(house, ("sheet", key)))}
    wants |= {("roles", name): want for name, want in house.get("roles", {}).items()}
    for keys, want in wants.items():
        try:
            Want(want if isinstance(want, str) else None, rules)
        except MusterError as error:
            yield Problem(keys, str(error))


def lost_posts(rules: Rules) -> Iterator[Problem]:
    """Those that a branch had from the general organisation, until it was given posts of its own."""
    built_in = {} if rules.base == ALONE else rules.unchanged().organisations.templates
    for branch, sizes in rules.house.get("units", {}).items():
        for size, was in built_in.get(branch, {}).items():
            if "posts" in sizes.get(size, {}) and not sizes[size]["posts"].get("replace"):
                kept = {post.key for post in rules.organisations.templates[branch][size].posts}
                if lost := [post.key for post in was.posts if post.key not in kept]:
                    message = f"these replace the general posts, so there is now no {listed(lost)}."
                    yield Problem(("units", branch, size, "posts"), message)


def unused_posts(rules: Rules) -> Iterator[Problem]:
    """A file that itself gives a branch its own posts knows that they replace the general ones."""
    units = rules.document["units"] if "units" in rules.house else {}
    for size, changed in rules.house.get("units", {}).get("general", {}).items():
        own = [
            branch.name
            for branch in rules.tables.branches
            if any("posts" in units.get(kin, {}).get(size, {}) for kin in rules.kin(branch.key))
            and not any(size in rules.house["units"].get(kin, {}) for kin in rules.kin(branch.key))
        ]
        if own and isinstance(changed, dict) and "posts" in changed:
            message = f"a branch with posts of its own does not get these: {listed(own, 'and')}."
            yield Problem(("units", "general", size, "posts"), message)
