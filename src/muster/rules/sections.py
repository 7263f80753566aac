"""The sections beside the sheets: the lists that details are drawn from, roles and units.

First come their readers, and then how the built-in ones are fitted to a sheet that stands alone.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial, reduce
from operator import getitem
from typing import Any, get_args

from muster.engine.facts import OFFICER
from muster.engine.tables import Ladder
from muster.engine.throws import clamp
from muster.english import capitalised
from muster.errors import quoted
from muster.model.character import COMMON_AWARDS
from muster.model.events import Code
from muster.model.marine import ATTRIBUTES
from muster.rules.built_in import DEFAULT_SHEET, SECTIONS, built_in
from muster.rules.career_sheet import TOP_TECH_LEVEL, Sheets
from muster.rules.organisations import Organisations
from muster.rules.overlay import deep_copy
from muster.rules.sheet_words import BLANK, entries_in, name_of
from muster.rules.tags import ACTION, COMIC, COMMON_BLANKS, COMMON_CLAIMS, PLACE, claims_in, known_tags
from muster.rules.toml_reader import MISSING, Entry, Keys, Problem, TomlTable, TooManyProblems
from muster.spelling import fold, searchable, slug, suggestion
from muster.wants.vocabulary import grade_name, grade_number

# The sections whose lists are kept under facts about a person.
TAGGED = ("looks", "manners", "motives", "hooks", "callsigns")
# Those whose lines may name things of the default sheet's.
WORDED = (*TAGGED, "setting", "biography", "specialties", "kit")
# What is under these keys owes nothing to the career sheet.
FOR_MARINES = {"marines", "marine", "in the Corps", "no gift", "no weakness", *ATTRIBUTES}
GRADE = re.compile(r"\b[EO][0-9]+")
HIGHEST_ENLISTED_LEADER = 5
MOST_ROLES = 1000
LONGEST_ROLE = 200
MOST_ITEMS = 5000
MOST_LISTS = 500
LONGEST_LINE = 200
LONGEST_CALLSIGN = 24
LONGEST_HALF_OF_A_NAME = 27
LAST_YEAR = 100_000


def keyed_by(entry: Entry, keys: Iterable[str], complaint: str) -> dict[str, Entry]:
    """A table that may have any of these keys, however they are typed."""
    exact = sorted(keys)
    by_fold = {fold(key): key for key in exact}
    entry.rekeyed(
        lambda key: key if key in exact else by_fold.get(fold(key)),
        lambda key: f"{complaint} {suggestion(key, exact)}",
    )
    return {key: entry[key] for key in entry.contents()}


def check_setting(entry: Entry, rules: Sheets) -> None:
    entry.table("name", "present_year", "details", "comic", "comic_marines", "actions")
    entry["name"].text()
    entry["present_year"].number(-LAST_YEAR, LAST_YEAR)
    for key in ("details", "comic", "comic_marines"):
        entry.get(key, key != "comic_marines").flag()
    kinds = keyed_by(entry["actions"], [*rules.document["assignments"], "any"], "no such assignment.")
    if not kinds:
        entry["actions"].complain("this needs names and places for at least one assignment, or for any.")
    for kind in kinds.values():
        kind.table("names", "places")
        if not all([kind["names"].texts(MOST_ITEMS), kind["places"].texts(MOST_ITEMS)]):
            kind.complain("this needs at least one name and one place.")


def check_names(entry: Entry, rules: Sheets) -> None:
    peoples = entry.named(MOST_LISTS)
    if not peoples:
        entry.complain("this needs at least one people, as in [names.settlers].")
    for people in peoples.values():
        people.table("she", "he", "any", "family")
        given = [
            people.get(key, []).texts(MOST_ITEMS, LONGEST_HALF_OF_A_NAME) for key in ("she", "he", "any")
        ]
        if not people["family"].texts(MOST_ITEMS, LONGEST_HALF_OF_A_NAME) or not any(given):
            people.complain("a people needs a family name, and a given name under she, he or any.")


def check_lines(entry: Entry, rules: Sheets, longest: int = LONGEST_LINE) -> None:
    complaint = "a list's key is a fact about a person, and this is not one."
    for lines in keyed_by(entry, known_tags(rules), complaint).values():
        for line in lines.items(MOST_ITEMS):
            is_comic = isinstance(line.value, str) and line.value.endswith(COMIC)
            for blank in BLANK.findall(line.text(longest + is_comic * len(COMIC))):
                if blank not in (PLACE, ACTION):
                    line.complain(f"found {quoted(blank)}, but a line's blanks are {PLACE} and {ACTION}.")


def check_looks(entry: Entry, rules: Sheets) -> None:
    entry.table("builds", "features", "shapes")
    for shape in entry.get("shapes", []).items(MOST_LISTS):
        if sorted(BLANK.findall(shape.text(LONGEST_LINE // 2))) != ["{build}", "{feature}"]:
            shape.complain("a shape has the blanks {build} and {feature}, once each.")
    for half in ("builds", "features"):
        check_lines(entry.get(half, {}), rules, LONGEST_LINE // 2)


def check_biography(entry: Entry, rules: Sheets) -> None:
    usual = built_in("biography")["biography"]
    for topic, lists in keyed_by(entry, usual, "no such topic.").items():
        facts = {claim.fact for key in usual[topic] for claim in claims_in(key)}
        facts |= {*COMMON_CLAIMS, *get_args(Code), *(f"at {school.key}" for school in rules.tables.schools)}
        own = BLANK.findall(" ".join(line for lines in usual[topic].values() for line in lines))
        blanks = sorted({*own, *(f"{{{blank}}}" for blank in COMMON_BLANKS)})
        for key in list(lists.contents())[:MOST_LISTS]:
            for line in lists[key].items(MOST_ITEMS):
                for blank in BLANK.findall(line.text(LONGEST_LINE)):
                    if blank not in blanks:
                        line.complain(f"this topic has no blank {quoted(blank)}. {suggestion(blank, blanks)}")
            for claim in claims_in(key):
                if claim.fact not in facts:
                    hint = suggestion(claim.fact, sorted(facts))
                    lists[key].complain(f"a sentence cannot claim {quoted(claim.fact)}. {hint}")
        if len(lists.contents()) > MOST_LISTS:
            lists.complain(f"found {len(lists.contents()):,} lists, but the limit is {MOST_LISTS}.")


def check_specialties(entry: Entry, rules: Sheets) -> None:
    for things in keyed_by(entry, rules.skills, "no such skill.").values():
        check_things(things, rules)


def check_kit(entry: Entry, rules: Sheets) -> None:
    entry.table("armour", "sidearms", "posts", "tools", "marines", "weapons", "statistics", "called")
    if called := entry.given("called"):
        for key in called.table("weapons", "armour").contents():
            called[key].texts(100)
    # House rules that replace the kit still arm those who carry it.
    usual = built_in("kit")["kit"]["weapons"]
    weapons = entry.get(
        "weapons", {key: [each for each in usual[key] if each in rules.skills] for key in usual}
    )
    weapons.table("issued", "if_skilled", "sidearm")
    for key in weapons.contents():
        for skill in weapons[key].items(20):
            skill.one_of(rules.skills, "skill")
    for text in entry.get("statistics", {}).named(MOST_LISTS, as_slugs=False).values():
        text.text(LONGEST_LINE)
    check_things(entry.get("armour", {}), rules)
    check_things(entry.get("sidearms", {}), rules)
    posts = entry.get("posts", {}).named(MOST_LISTS, as_slugs=False)
    tools = keyed_by(entry.get("tools", {}), [*rules.skills, "officer", "any"], "no such skill.")
    marines = entry.get("marines", {}).named(MOST_LISTS, as_slugs=False)
    for items in [*posts.values(), *tools.values(), *marines.values()]:
        items.texts(20)


def check_things(entry: Entry, rules: Sheets) -> None:
    branches = {key: key for key in rules.document["branches"]}
    for thing in entry.named(MOST_LISTS, as_slugs=False).values():
        given = thing.table("tech_level", "until", "branches", "trade").contents()
        if "trade" in given:
            thing["trade"].text()
        first = thing["tech_level"].number(0, TOP_TECH_LEVEL) if "tech_level" in given else 0
        if "until" in given:
            thing["until"].number(first, TOP_TECH_LEVEL)
        for branch in thing["branches"].items(MOST_LISTS) if "branches" in given else []:
            branch.pick(branches, "branch")


def check_glossary(entry: Entry, rules: Sheets) -> None:
    entry.table("terms", "names")
    for part in ("terms", "names"):
        for meaning in entry.get(part, {}).named(MOST_LISTS, as_slugs=False).values():
            meaning.text(2 * LONGEST_LINE)


def check_roles(entry: Entry, rules: Sheets) -> None:
    entries = entry.named(MOST_ROLES, as_slugs=False)
    roles = entry.settle({name: want.text(LONGEST_ROLE) for name, want in entries.items()})
    # A built-in role that house rules have spoilt, as by renaming a branch, is refused only when it is used.
    usual = built_in("roles")["roles"]
    if changed := [name for name, want in roles.items() if want != usual.get(name)]:
        for name, fault in faults_of(changed, roles, rules).items():
            entries[name].complain(fault)


def faults_of(names: Iterable[str], roles: dict[str, str], rules: Sheets) -> dict[str, str]:
    """What is wrong with any of these roles."""
    from muster.wants.grammar import role_fault
    from muster.wants.lexicon import Lexicon

    lexicon = Lexicon(rules.words, roles)
    return {name: fault for name in names if (fault := role_fault(name, lexicon))}


READERS: dict[str, Callable[[Entry, Sheets], object]] = {
    "setting": check_setting,
    "names": check_names,
    "looks": check_looks,
    "manners": check_lines,
    "motives": check_lines,
    "hooks": check_lines,
    "callsigns": partial(check_lines, longest=LONGEST_CALLSIGN),
    "biography": check_biography,
    "specialties": check_specialties,
    "kit": check_kit,
    "roles": check_roles,
    "units": Organisations,
    "glossary": check_glossary,
}


@cache
def default_sheet() -> TomlTable:
    return built_in(DEFAULT_SHEET)


def own_words(document: TomlTable) -> set[str]:
    """Whatever a sheet names, and its jargon."""
    left_out = (*SECTIONS, "marines", "skill_tables", "skills")
    named = {
        name_of(keys, entry)
        for keys, entry in entries_in({key: document[key] for key in document if key not in left_out})
        if "name" in entry or "title" in entry or keys[-2:-1] == ("posts",)
    }
    named |= {
        *document.get("words", {}).get("jargon", []),
        *(key for key in document["awards"] if key not in COMMON_AWARDS),
        document["sheet"].get("service", "").removeprefix("the "),
    }
    return set(map(searchable, named - {""}))


def lacking_in(document: TomlTable) -> Callable[[str], bool]:
    """Tells whether a text names something of the default sheet's which this one lacks."""
    own = f" {' '.join(own_words(document))} "
    lacking = sorted(word for word in own_words(default_sheet()) if f" {word} " not in own)
    search = re.compile(rf"\b(?:{'|'.join(map(re.escape, lacking))})s?\b").search
    return lambda text: bool(lacking and search(searchable(text)))


def without_lacking(section: TomlTable, document: TomlTable, keys_too: bool) -> TomlTable:
    """A built-in section, less every line that names something which this sheet lacks."""
    names_one = lacking_in(document)

    def kept(value: Any) -> Any:
        if isinstance(value, dict):
            return {
                key: inner if key in FOR_MARINES else kept(inner)
                for key, inner in value.items()
                if not (keys_too and names_one(key))
            }
        if isinstance(value, list):
            return [each for each in value if not names_one(BLANK.sub("", each))]
        return value

    return dict(kept(section))


def lacking_finder(rules: Sheets, document: TomlTable) -> Callable[[str], bool]:
    """Tells whether a text names a grade, a skill or anything else of the default sheet's that this one lacks."""
    skills = [skill for skill in default_sheet()["skills"] if skill not in document["skills"]]
    names_one = lacking_in(document)
    grades = set(map(grade_name, rules.tables.ladders[0].ranks))
    return lambda text: (
        names_one(text)
        or any(skill in text for skill in skills)
        or not grades.issuperset(GRADE.findall(text))
    )


def general_roles(roles: dict[str, str], rules: Sheets) -> dict[str, str]:
    """A wound badge is a role too, so the sheet's own take the place of the built-in ones."""
    badges, usual = rules.tables.service.wound_badges, default_sheet()["awards"]["wounds"].values()
    own = {badge: f"wounds {'>' * (badge == badges[-1])}= {wounds}" for wounds, badge in enumerate(badges, 1)}
    lacks = lacking_finder(rules, rules.document)
    kept = {
        name: want for name, want in roles.items() if name not in usual and not lacks(f"{name}, {want}")
    } | own
    faults = faults_of(kept, kept, rules)
    return {name: want for name, want in kept.items() if name not in faults}


def fitted_grade(ladder: Ladder, found: re.Match[str]) -> str:
    """A post's grade on a shorter ladder. Each leader must still outrank the led, so all move down together."""
    grade = grade_number(found[0])
    if grade < OFFICER:
        lowered = grade - max(HIGHEST_ENLISTED_LEADER - ladder.top_enlisted, 0)
        return grade_name(clamp(lowered, 1, ladder.top_enlisted))
    ends_a_range = found.string[: found.start()].endswith("-")
    return grade_name(min(grade, max(ladder.ranks)) if ends_a_range else grade)


def fit_units(templates: TomlTable, rules: Sheets) -> None:
    """A post asks only for what the sheet has. One whose role or commission the sheet lacks is left to go."""
    # A unit's own words, such as "platoon", are no reason to drop it.
    lacks = lacking_finder(rules, rules.document | {"words": default_sheet()["words"]})
    ladder, member = rules.tables.ladders[0], next(iter(rules.words.members), "soldier")
    for template in templates.values():
        template["posts"] = {
            key: post for key, post in template.get("posts", {}).items() if not lacks(post["role"])
        }
        for post in (template["leader"], *template["posts"].values()):
            want = GRADE.sub(partial(fitted_grade, ladder), post["want"])
            want = re.sub(r"\b([EO][0-9]+)-\1\b", r"\1", want)
            post["want"] = ", ".join(
                part for part in want.split(", ") if GRADE.match(part) or not lacks(part)
            )
        # A post's key is what one types to name its holder.
        if "soldier" in template["posts"] and slug(member) != "leader":
            template["posts"][slug(member)] = template["posts"].pop("soldier") | {"role": capitalised(member)}
        if lacks(template["leader"]["role"]):
            template["leader"]["role"] = "Leader"


def general_section(key: str, rules: Sheets) -> TomlTable:
    """A built-in section for a sheet that stands alone: without whatever its reader finds that the sheet lacks."""
    general = built_in(key)
    if key in WORDED:
        # The biography's keys are claims, which are the same under any sheet.
        general[key] = without_lacking(general[key], rules.document, keys_too=key != "biography")
    if key in TAGGED:
        # Only a list's key can be amiss, and reading every line would be half of a roll's time.
        tags, section = {fold(tag): tag for tag in known_tags(rules)}, general[key]
        for lists in [section["builds"], section["features"]] if key == "looks" else [section]:
            known = {tags[fold(tag)]: lines for tag, lines in lists.items() if fold(tag) in tags}
            lists.clear()
            lists.update(known)
        return dict(section)
    if key == "setting":
        general[key]["name"] = rules.tables.heading.name
    if key == "glossary":
        lacks = lacking_finder(rules, rules.document)
        general[key]["names"] = {
            name: text for name, text in general[key]["names"].items() if not lacks(name)
        }
    if key == "roles":
        general[key] = general_roles(general[key], rules)
    if key == "units":
        fit_units(general[key]["general"], rules)
    while True:
        problems: list[Problem] = []
        entry = Entry.root(deep_copy(general), problems)[key]
        with suppress(TooManyProblems):
            READERS[key](entry, rules)
        # What lacks a part goes whole. From the end, so that a list's other items keep their places.
        places = [problem.keys[:-1] if problem.message == MISSING else problem.keys for problem in problems]
        if not sum(drop(general, place) for place in reversed(places) if len(place) > 1):
            return dict(entry.value)


def drop(table: Any, keys: Keys) -> bool:
    """Take out what is at a place, and return whether anything was there."""
    try:
        del reduce(getitem, keys[:-1], table)[keys[-1]]
    except (LookupError, TypeError):
        return False
    return True
