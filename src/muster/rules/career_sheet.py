"""Reading a career sheet into the engine's tables."""

import re
from functools import cache, partial
from typing import Any

from muster.engine import choices, facts
from muster.engine.choices import Choice
from muster.engine.tables import (
    AgeBand,
    Assignment,
    Branch,
    Grant,
    Heading,
    Ladder,
    Medal,
    MusteringOut,
    Options,
    Rank,
    School,
    Service,
    SkillTable,
    Special,
    Tables,
    TermEnd,
    Titles,
)
from muster.engine.throws import AUTO, Column, Gain, Roll, Stake, Throw
from muster.english import capitalised
from muster.model.character import COMMON_AWARDS, RIBBONS
from muster.rules.built_in import SECTIONS
from muster.rules.cells import CHARACTERISTIC_SLOTS, DESCRIBED, Cells, dice, target
from muster.rules.colours import COLOURS, read_insignia, read_stripes
from muster.rules.event_wording import DROPPED, badge, describe
from muster.rules.marine_sheet import MarineTables
from muster.rules.schools import SchoolReader, declare_posts, declare_specials, read_special
from muster.rules.toml_reader import ROW, Entry, TomlTable, at
from muster.spelling import fold, keys_by_name, slug
from muster.wants.vocabulary import Vocabulary, Word, grade_name, grade_number

TOP_TECH_LEVEL = 99
OPTIONS: dict[str, range | tuple[str, ...] | None] = {
    "tech_level": range(TOP_TECH_LEVEL + 1),
    "failed_survival": ("death", "discharge"),
    "failed_enlistment": ("civilian", "draft"),
    "basic_training": None,
    "cross_training": ("year", "mos"),
    "transfer_offers": ("term", "career"),
    "ageing": None,
    "pension": None,
    "max_terms": range(1, facts.MOST_TERMS + 1),
    "upp_dice": ("sheet", "2D", "3D drop lowest"),
    "skill_cap": None,
    "heroics": range(6),
}
# The top-level tables of a sheet, beside one for each school.
PARTS = (
    "sheet", "options", "skills", "characteristics", "enlistment", "reenlistment", "service", "assignments",
    "branches", "skill_tables", "ranks", "special_assignments", "specials", "awards", "ageing", "possessions",
    "mustering_out", "social_status", "words",
)  # fmt: skip
HEADING = (
    "name", "key", "version", "service", "called", "people", "schools", "usual_branch", "usual_assignment",
    "wants", "goals",
)  # fmt: skip
COMMON_SLOTS = (facts.WOUNDS, facts.COMBAT_RIBBONS, facts.COMMAND_RIBBONS)
# Who may roll on a skill table, in the order of the engine's numbers.
OPEN_TO = ["all", "enlisted", "nco", "officers", "command", "staff", "aboard"]


class Sheets:
    """Both games' sheets, as read. `document` has every table in its one written form."""

    def __init__(self, root: Entry, printed: TomlTable) -> None:
        """`printed` is the career sheet that any house rules lie over."""
        school_keys = read_school_keys(root, printed)
        root.table(*PARTS, *school_keys, "marines")
        self.document: TomlTable = root.value
        self.printed = printed
        self.tables, cells = read_career(root, school_keys, printed)
        self.words, self.skills, self.possessions = cells.words, cells.skills, cells.possessions
        self.marines = MarineTables(root["marines"])

    def kin(self, branch: str) -> list[str]:
        """For Muster's own packages: a branch's key, then that of the branch that it takes after, and so on."""
        keys: list[str] = []
        while branch in self.document["branches"] and branch not in keys:
            keys.append(branch)
            branch = self.document["branches"][branch].get("takes_after", "")
        return keys or [branch]


def read_school_keys(root: Entry, printed: TomlTable) -> list[str]:
    """Each school has a top-level table of its own. That of a school that house rules close is dropped."""
    heading = root["sheet"].table(*HEADING)
    keys: list[str] = []
    for item in heading.get("schools", []).items(8):
        key = item.settle(slug(item.text()))
        if fold(key) in map(fold, (*PARTS, *SECTIONS, *keys, "marines", "base", "version", "enlist")):
            item.complain("this name is taken. Give the school another key.")
        else:
            keys.append(key)
    for closed in set(printed.get("sheet", {}).get("schools", [])) - set(keys):
        del root.value[closed]
    known = set(map(fold, (*PARTS, *keys)))
    for key, table in list(root.value.items()):
        is_school = key == "schools" or (isinstance(table, dict) and "admission" in table)
        if is_school and fold(key) not in known:
            root[key].complain("a school is a top-level table, whose key is listed in sheet.schools.")
            del root.value[key]
    return keys


def read_career(root: Entry, school_keys: list[str], printed: TomlTable) -> tuple[Tables, Cells]:
    start = root.get("characteristics", {}).table("age", *CHARACTERISTIC_SLOTS)
    start_age = start.get("age", 18).number(10, 60)
    cells = Cells(Vocabulary(start_age), printed)
    # Every name is declared before any DM is read, so that a DM can use any of them. A word keeps its first meaning.
    medals = declare_medals(root["awards"], cells)
    school_readers = [SchoolReader(root[key], cells) for key in school_keys]
    posts = declare_posts(root["specials"], cells)
    named = order_branches(root["branches"])
    terms = {
        key: cells.declare(name, name.text(), "count")
        for key, branch in named.items()
        if (name := branch.given("terms_called"))
    }
    declare_skills(root, cells)
    declare_branches(named, cells)
    ranks, nco, senior_nco = read_ranks(root["ranks"], cells)
    specials = declare_specials(root["specials"], cells)
    for school_reader in school_readers:
        school_reader.declare_honors()
    assignments = declare_assignments(root["assignments"], cells)
    award_names = declare_award_titles(root["awards"], medals, cells)

    root["special_assignments"].table("enlisted", *(f"{key}_officers" for key in ranks))
    skill_tables = read_skill_tables(root.get("skill_tables", {}), cells)
    for key, special in specials.items():
        read_special(special, root["specials"][key], cells, posts.get(key, {}), skill_tables, named)
    service = read_service(root, cells, specials, nco, senior_nco, medals, skill_tables)
    mustering_out = read_mustering_out(root["mustering_out"], cells)
    ladders = {key: build_ladder(root, key, ranks, cells, specials) for key in ranks}
    reader = BranchReader(root, cells, assignments, ladders)
    branches = [
        reader.read(index, key, entry, terms.get(key, -1)) for index, (key, entry) in enumerate(named.items())
    ]
    link_elite(branches, list(specials.values()))
    schools = [school_reader.read() for school_reader in school_readers]
    options = read_options(root["options"])
    upp_dice = root["options"]["upp_dice"].value
    return Tables(
        read_heading(root, branches, cells),
        options,
        cells.words.names,
        list_choices(schools, branches, next(iter(ladders.values())), skill_tables, options.heroics),
        start_age,
        [characteristic_roll(start.get(name, "2D"), upp_dice) for name in CHARACTERISTIC_SLOTS],
        schools,
        cells.throw(root["enlistment"], "Enlistment"),
        list(ladders.values()),
        branches,
        list(specials.values()),
        service,
        read_term_end(root, cells),
        mustering_out,
        read_social_status(root.get("social_status", {}), cells),
        list_titles(root, cells, specials, service, award_names),
    ), cells


def read_heading(root: Entry, branches: list[Branch], cells: Cells) -> Heading:
    entry, printed = root["sheet"], cells.printed
    name = entry["name"].text()
    # A name with a mistake has had its complaint.
    key = entry.get("key", slug(name) or "sheet").settle(slug(entry["key"].text()))
    if key == "marines":
        entry["key"].complain("the Marine rank roll has this key. Give the sheet another.")
    entry.get("version", 1).number(1, 999)
    for fixed in ("key", "version") if printed else ():
        if entry[fixed].value != printed["sheet"][fixed]:
            entry[fixed].complain('only a sheet that stands alone, with base = "none", can set this.')
    for examples in ("wants", "goals"):
        entry.get(examples, []).texts(12, 200)
    if words := root.given("words"):
        words.contents()
    names = keys_by_name({branch.key: branch.name for branch in branches})
    usual_branch = entry.get("usual_branch", branches[0].key).pick(names, "branch")
    service = entry.get("service", "the service").text()
    cells.words.service = [name, service.removeprefix("the "), *entry.get("called", []).texts(100)]
    cells.words.members = entry.get("people", []).texts(100)
    return Heading(key, name, service, usual_branch)


def characteristic_roll(entry: Entry, upp_dice: object) -> Roll:
    count, plus, _, _ = dice(entry)
    if upp_dice == "3D drop lowest":
        return Roll(entry.key, 3, 0, [], DROPPED)
    return Roll(entry.key, 2, 0, []) if upp_dice == "2D" else Roll(entry.key, count, plus, [])


def list_titles(
    root: Entry, cells: Cells, specials: dict[str, Special], service: Service, award_names: dict[str, str]
) -> Titles:
    def slots(group: str) -> list[int]:
        return [slot for slot, its_group in enumerate(cells.words.groups) if its_group == group]

    # A year that leads to a post is listed as that post.
    postings = [special.slot for special in specials.values() if special.posts]
    return Titles(
        sorted(slots("skill"), key=cells.words.names.__getitem__),
        slots("possession"),
        [slot for slot in slots("school") if slot not in postings],
        slots("honors"),
        {medal.key: medal.slot for medal in service.medals}
        | dict(zip(COMMON_AWARDS, COMMON_SLOTS, strict=True)),
        award_names,
        cache(lambda wounds: badge(service.wound_badge(wounds), service.palms(wounds))),
        partial(describe, medals=tuple(medal.key for medal in service.medals)),
        read_rights(root["social_status"], serving=False),
        read_rights(root["social_status"], serving=True),
    )


def read_options(entry: Entry) -> Options:
    entry.table(*OPTIONS)
    values: dict[str, Any] = {}
    for name, allowed in OPTIONS.items():
        if isinstance(allowed, range):
            values[name] = entry[name].number(allowed[0], allowed[-1])
        else:
            values[name] = entry[name].flag() if allowed is None else entry[name].one_of(allowed)
    return Options(values, values["tech_level"], values["max_terms"], values["heroics"])


def declare_skills(root: Entry, cells: Cells) -> None:
    for name, line in root["skills"].named(300, as_slugs=False).items():
        if isinstance(line.value, dict):
            line.table("about", "roster", *DESCRIBED)["about"].text(300)
            if roster := line.given("roster"):
                roster.one_of(("leaders", "always"), "place on a roster")
            cells.describe(line, name)
        else:
            line.text(300)
        if fold(name) in cells.words.words or fold(name) == "none":
            line.complain("this word already means something else. Give the skill another name.")
        else:
            cells.skills[name] = cells.words.add_slot(name, "skill")
    cells.skills = cells.skills or {"?": cells.words.add_slot("?", "skill")}
    for name, teaches in root.get("possessions", {}).named(100, as_slugs=False).items():
        skill = -1 if teaches.says("none") else cells.skill(teaches).slot
        cells.possessions[name] = Gain(cells.words.add_slot(name, "possession"), 1, True, skill)


def read_skill_tables(entry: Entry, cells: Cells) -> list[SkillTable]:
    """In the order of the choice: those open to all, the MOS table, and then the rest."""
    tables = []
    for key, table in entry.named(20).items():
        name = table.table("name", "open_to", "dms", "rows")["name"].text()
        if key == "mos":
            table.complain("each branch has its own MOS table, under [branches].")
        rows = cells.column(table["rows"], Roll(name, 1, 0, cells.dms(table.get("dms", {}))), cells.gain)
        tables.append(SkillTable(key, name, OPEN_TO.index(table["open_to"].one_of(OPEN_TO)), rows))
    return sorted([*tables, SkillTable("mos", "MOS", 0, None)], key=lambda table: table.open_to > 0)


def read_service(
    root: Entry,
    cells: Cells,
    specials: dict[str, Special],
    nco: int,
    senior_nco: int,
    medals: list[Medal],
    skill_tables: list[SkillTable],
) -> Service:
    entry = root.get("service", {}).table(
        *("basic_training", "mos_dms", "general_assignment_dms", "buck_dm"),
        *("survival_dms", "decoration_dms", "skills_dms"),
    )
    return Service(
        [cells.gain(item) for item in entry.get("basic_training", []).items(20)],
        entry.get("buck_dm", -1).number(-20, 20),
        nco,
        senior_nco,
        medals,
        list(map(read_badge, cells.rows(root["awards"]["wounds"], 1, 1, 20, 20))),
        skill_tables,
        read_special_column(root, "enlisted", cells, specials),
    )


def read_badge(entry: Entry) -> str:
    if not isinstance(entry.value, dict):
        return entry.text()
    if ribbon := entry.table("title", "ribbon").given("ribbon"):
        read_stripes(ribbon)
    return entry["title"].text()


def declare_medals(entry: Entry, cells: Cells) -> list[Medal]:
    """Every award but the common ones is a medal. They rank by their margins."""
    common = {fold(key): key for key in COMMON_AWARDS}
    entry.rekeyed(lambda key: common.get(fold(key), key), str)
    margins = {}
    for key, medal in entry.named(12, as_slugs=False, beside=COMMON_AWARDS).items():
        margins[key] = medal.table("title", "margin", "ribbon", *DESCRIBED)["margin"].number(0, 99)
    listed = {key: margins[key] for key in at(cells.printed, entry.keys) or margins if key in margins}
    if list(listed.values()) != sorted(listed.values()):
        entry.complain(
            f"found the margins {list(listed.values())}, but they must not fall from {' to '.join(listed)}."
        )
    medals = []
    for standing, key in enumerate(sorted(margins, key=margins.__getitem__), facts.LOWEST_MEDAL):
        cells.check_unused(entry[key], key)
        medals.append(Medal(key, cells.words.add_medal(key, standing), margins[key], standing))
    return medals


def declare_award_titles(entry: Entry, medals: list[Medal], cells: Cells) -> dict[str, str]:
    """The titles become words of the want language."""
    titles = {}
    for key in (*(medal.key for medal in medals), *RIBBONS):
        award = entry[key].table("title", "ribbon", *DESCRIBED) if key in RIBBONS else entry[key]
        titles[key] = award["title"].text()
        word = cells.words.named(key)
        cells.words.add(word, titles[key])
        cells.describe(award, word.name)
        if ribbon := award.given("ribbon"):
            read_stripes(ribbon)
    return titles


def list_choices(
    schools: list[School],
    branches: list[Branch],
    ladder: Ladder,
    skill_tables: list[SkillTable],
    heroics: int,
) -> list[Choice]:
    """By kind. A school and a ladder have questions of their own in place of the general ones."""
    risks = range(1, heroics + 1)
    keys, names = [branch.key for branch in branches], [branch.name for branch in branches]
    entry = sum(not branch.elite for branch in branches)
    yes_no = ["yes", "no"], ["Yes", "No"]
    return [
        Choice(
            choices.PATH,
            "Path",
            [*(each.key for each in schools), "enlist"],
            [*(capitalised(each.in_text) for each in schools), "Enlist"],
        ),
        Choice(choices.COMMISSION, "Try for a commission", *yes_no),
        Choice(choices.BRANCH, "Branch", keys[:entry], names[:entry]),
        ladder.next_assignment,
        Choice(choices.BUCK, "Buck for command", *yes_no),
        Choice(
            choices.SKILL_TABLE,
            "Skill table",
            [each.key for each in skill_tables],
            [each.name for each in skill_tables],
        ),
        Choice(choices.CROSS_TRAIN, "Cross-train with", keys[:entry], names[:entry]),
        Choice(choices.REENLIST, "Reenlist", *yes_no),
        Choice(choices.TRANSFER, "Transfer", ["stay", *keys], ["Stay", *names]),
        Choice(choices.MUSTER, "Mustering out", ["cash", "benefit"], ["Cash", "Benefit"]),
        Choice(choices.REPEAT_WEAPON, "Second weapon", ["skill", "weapon"], ["Skill", "Weapon"]),
        Choice(
            choices.HEROICS,
            "Heroics",
            ["none", *(f"risk_{n}" for n in risks)],
            ["None", *(f"Risk {n}" for n in risks)],
        ),
    ]


COLUMNS = ("mos", "general_assignment", "unit_assignment")
THROWS = ("survival", "decoration", "promotion", "skills")
DUTIES = ["Command", "Staff", "Special"]
BRANCH_KEYS = ("name", "takes_after", "selection", "promotion_dms", *COLUMNS, "resolution")
# What makes a branch the one that it is, and so is not copied by `like`.
OWN_KEYS = ("name", "elite", "needs", "ladder", "terms_called", "patch", *DESCRIBED)
# A transfer's options and the keys under [units] stand beside the branches' names.
NOT_BRANCHES = ("stay", "general", "marines", "elite", "experience")


def order_branches(entry: Entry) -> dict[str, Entry]:
    """The entry branches, and then the elite ones."""
    found = {key: branch.table(*BRANCH_KEYS, *OWN_KEYS) for key, branch in entry.some(24).items()}
    if all(branch.is_set("elite") for branch in found.values()):
        entry.complain("every branch is elite, so a recruit has none to join.")
    return dict(sorted(found.items(), key=lambda item: item[1].is_set("elite")))


def declare_branches(branches: dict[str, Entry], cells: Cells) -> None:
    for index, (key, branch) in enumerate(branches.items()):
        if takes_after := branch.given("takes_after"):
            takes_after.one_of([other for other in branches if other != key] or [key], "branch")
        name = branch.get("name", key.replace("_", " ").title()).text()
        for word in (key, name):
            if fold(word) in cells.words.words or fold(word) in NOT_BRANCHES:
                other = "a skill" if word in cells.skills or name in cells.skills else "something else"
                branch.complain(f'"{word}" names both this branch and {other}. Rename one of them.')
        cells.words.add_branch(index, key, name)
        cells.describe(branch, name)
        if patch := branch.given("patch"):
            patch.one_of(COLOURS, "colour")


# A unit assignment's name, and whether it is combat and aboard.
AssignmentKind = tuple[str, bool, bool]


def declare_assignments(entry: Entry, cells: Cells) -> dict[str, AssignmentKind]:
    kinds = {}
    for key, kind in entry.some(40).items():
        name = kind.table("name", "combat", "aboard", *DESCRIBED)["name"].text()
        kinds[key] = name, kind.get("combat", False).flag(), kind.get("aboard", False).flag()
        cells.words.assignments.append(name)
        cells.describe(kind, name)
    return kinds


def link_elite(branches: list[Branch], specials: list[Special]) -> None:
    """Work out the way into each elite branch, for those who plan for one."""
    for branch in branches:
        branch.openers = [special for special in specials if branch.elite and special.offer == branch.index]
        needed = {
            need.fact for need in branch.needs if need.fact >= 0 and need.low > 0 and need.alternative is None
        }
        for earlier in branches[: branch.index]:
            if earlier.elite and needed & {earlier.terms, earlier.served}:
                branch.through, earlier.leads_on = earlier, True


def read_duty(cell: Entry) -> int:
    return DUTIES.index(cell.one_of(DUTIES, "duty"))


class BranchReader:
    def __init__(
        self, root: Entry, cells: Cells, kinds: dict[str, AssignmentKind], ladders: dict[str, Ladder]
    ) -> None:
        self.cells, self.kinds, self.ladders = cells, kinds, ladders
        self.dms = {
            key: cells.dms(root["service"].get(f"{key}_dms", {}))
            for key in ("mos", "general_assignment", "survival", "decoration", "skills")
        }
        self.keys = keys_by_name({key: kind[0] for key, kind in kinds.items()})
        usual = root["sheet"].given("usual_assignment")
        self.usual = usual.pick(self.keys, "assignment") if usual else ""

    def read(self, index: int, key: str, entry: Entry, terms: int) -> Branch:
        cells, name, elite = self.cells, entry["name"].text(), entry.is_set("elite")
        selection = Throw(Roll("", 2, 0, []), AUTO, False)
        if entry.given("selection") or not elite:
            selection = cells.throw(entry["selection"], f"{name} selection")
            selection.roll.bonus_reason = "honors"
        resolution = self.read_resolution(entry)

        def read_assignment(cell: Entry) -> Assignment:
            kind = cell.pick(self.keys, "assignment")
            # A cell with a mistake has had its complaint, and its stand-in leads nowhere.
            if kind not in resolution and not cell.quiet:
                message = 'unit_assignment leads here, so this cannot be left out or be "n/a".'
                entry["resolution"][kind].complain(message)
            return resolution.get(kind) or Assignment(0, "?", False, False, *[selection] * len(THROWS))

        general = Roll("General assignment", 1, 0, self.dms["general_assignment"], "bucking for command")
        ladder = entry.given("ladder")
        branch = Branch(
            index,
            key,
            name,
            cells.words.served[index],
            self.ladders[ladder.one_of(self.ladders, "ladder") if ladder else next(iter(self.ladders))],
            selection,
            cells.column(entry["mos"], Roll(f"{name} MOS", 1, 0, self.dms["mos"]), cells.gain),
            cells.column(entry["general_assignment"], general, read_duty, first=0),
            cells.column(entry["unit_assignment"], Roll("Unit assignment", 2, 0, []), read_assignment),
            [resolution.get(kind) for kind in self.kinds],
            resolution.get(self.usual),
        )
        branch.elite, branch.terms = elite, terms
        if needs := entry.given("needs"):
            branch.needs = [cells.bound(need) for need in needs.items(20)]
            if branch.needs and not elite:
                needs.complain(
                    "only a branch with elite = true has needs. For an entry branch, use selection DMs."
                )
        return branch

    def read_resolution(self, branch: Entry) -> dict[str, Assignment]:
        dms = self.dms | {"promotion": self.cells.dms(branch.get("promotion_dms", {}))}
        rolls = {throw: Roll(throw.capitalize(), 2, 0, dms[throw], "heroics") for throw in THROWS}
        entry = branch["resolution"].table(*self.kinds)
        resolution = {}
        for index, (key, kind) in enumerate(self.kinds.items()):
            row = entry.get(key, "n/a")
            if row.says("n/a") or any(row[throw].says("n/a") for throw in row.table(*THROWS).contents()):
                row.settle("n/a")
                continue
            throws = []
            for throw in THROWS:
                words = ("auto",) if throw == "survival" else ("auto", "none")
                throws.append(Throw(rolls[throw], *target(row[throw], throw == "promotion", words)))
            resolution[key] = Assignment(index, *kind, *throws)
        return resolution


Ranks = dict[int, Rank]


def as_grade(text: str) -> str | None:
    return fold(text).upper() if re.fullmatch(r"[eo]([1-9]|[12][0-9])", fold(text)) else None


def last_enlisted(ranks: Ranks) -> int:
    return max(grade for grade in ranks if grade < facts.OFFICER)


def read_ranks(entry: Entry, cells: Cells) -> tuple[dict[str, Ranks], int, int]:
    """Each ladder's ranks by its key, and the first grades of the NCOs and the senior NCOs."""
    words, named = cells.words, entry.named(facts.MOST_LADDERS, beside=("nco", "senior_nco"))
    keys = list(named) or ["line"]
    ladders = {key: read_ladder(entry[key], place, cells) for place, key in enumerate(keys)}
    first = ladders[keys[0]]
    for key, ladder in ladders.items():
        for grade in ladder.keys() - first.keys():
            entry[key].child(grade_name(grade)).complain(
                f"the {ladder_name(keys[0])} needs this grade too, for anyone who transfers to it."
            )
    words.titles = {rank.code: rank.title for ladder in ladders.values() for rank in ladder.values()}
    top_enlisted, top_officer = last_enlisted(first), max(first)
    enlisted = [grade_name(grade) for grade in range(1, top_enlisted + 1)]
    nco, senior = (
        grade_number(entry[key].one_of(enlisted, "enlisted grade")) for key in ("nco", "senior_nco")
    )
    for name, low, high in (
        ("enlisted", 1, top_enlisted),
        ("NCO", nco, top_enlisted),
        ("senior NCO", senior, top_enlisted),
        ("officer", facts.OFFICER + 1, top_officer),
    ):
        words.add(Word(name, "ranks", facts.GRADE, (low, high), counts=False), f"{name}s")
    return ladders, nco, senior


def ladder_name(key: str) -> str:
    return key.replace("_", " ").title()


def read_ladder(entry: Entry, place: int, cells: Cells) -> Ranks:
    """The first ladder begins at E1. Another may begin higher."""
    entry.rekeyed(as_grade, lambda key: 'a grade is written like "E4" or "O2", up to 29.')
    code, grades = place * facts.LADDER, {facts.OFFICER + 1, *map(grade_number, entry.value)}
    if place == 0 or min(grades) > facts.OFFICER:
        grades.add(1)
    top_enlisted = max(grade for grade in grades if grade < facts.OFFICER)
    ranks = {}
    for grade in [*range(min(grades), top_enlisted + 1), *range(facts.OFFICER + 1, max(grades) + 1)]:
        rank = entry.child(grade_name(grade))
        if rank.key not in entry.value:
            why = "Every ladder needs it." if rank.key == "O1" else "That leaves a gap in the ladder."
            rank.complain(f"this grade is missing. {why}")
            ranks[grade] = Rank("?", code + grade, 0)
            continue
        rank.table("title", "soc", "insignia", *DESCRIBED)
        if insignia := rank.given("insignia"):
            read_insignia(insignia)
        cells.describe(rank, rank["title"].text())
        ranks[grade] = Rank(rank["title"].text(), code + grade, rank.get("soc", 0).number(-14, 14))
    return ranks


def gives_choice(special: Special) -> bool:
    return any(post.chooses for post in special.every_post())


def read_special_column(root: Entry, key: str, cells: Cells, specials: dict[str, Special]) -> Column[Special]:
    entry = root["special_assignments"][key].table("dms", "rows")
    keys = keys_by_name({special.key: special.name for special in specials.values()})

    def read(cell: Entry) -> Special:
        special = specials[cell.pick(keys, "special assignment")]
        if gives_choice(special) if key == "enlisted" else special.commissions:
            cell.complain(
                f"only {'officers' if key == 'enlisted' else 'enlisted ranks'} can be sent to {special.name}."
            )
        return special

    return cells.column(
        entry["rows"], Roll("Special assignment", 1, 0, cells.dms(entry.get("dms", {}))), read
    )


def build_ladder(
    root: Entry, key: str, ladders: dict[str, Ranks], cells: Cells, specials: dict[str, Special]
) -> Ladder:
    """A ladder with no column of its own for special duty, cash or benefits has the first ladder's."""
    first, own, leaving = next(iter(ladders)), ladders[key], root["mustering_out"]
    officers = key if root["special_assignments"].given(f"{key}_officers") else first
    officer_specials = read_special_column(root, f"{officers}_officers", cells, specials)
    picks = [special for special in dict.fromkeys(officer_specials.cells) if not gives_choice(special)]
    next_assignment = Choice(
        choices.ASSIGNMENT,
        "Next assignment",
        ["command", "staff", *(special.key for special in picks)],
        ["Command", "Staff", *(special.name for special in picks)],
    )
    cash, benefits = (
        leaving[part].table(*ladders).given(key) or leaving[part][first] for part in ("cash", "benefits")
    )
    cash_roll = Roll("Cash", 1, 0, cells.dms(leaving.get("cash_dms", {})))
    benefit_roll = Roll("Benefit", 1, 0, cells.dms(leaving.get("benefit_dms", {})))
    # Ruling: a grade past the top of a ladder keeps its title from the first.
    return Ladder(
        ladder_name(key),
        ladders[first] | own,
        min(own),
        last_enlisted(own),
        max(own),
        officer_specials,
        next_assignment,
        picks,
        cells.column(cash, cash_roll, lambda cell: cell.number(0, 10**9)),
        cells.column(benefits, benefit_roll, lambda cell: cells.gain(cell, benefit=True)),
    )


HOLDINGS = {
    "children": "Children allowed",
    "acres_may_buy": "Acres to buy",
    "acres_granted": "Acres granted",
    "income": "Income",
}


def read_term_end(root: Entry, cells: Cells) -> TermEnd:
    bands: list[AgeBand] = []
    for band in root.get("ageing", {}).named(20).values():
        age = band.table("age", *CHARACTERISTIC_SLOTS)["age"].number(0, 999)
        if any(other.age == age for other in bands):
            band["age"].complain(f"another band also begins at {age}.")
        losses = []
        for name, slot in CHARACTERISTIC_SLOTS.items():
            if name in band.value:
                throw = cells.throw(band[name], f"Ageing {name}", "loss")
                losses.append(Stake(throw, Gain(slot, -band[name].get("loss", 1).number(0, 14))))
        bands.append(AgeBand(age, losses))
    entry = root["reenlistment"]
    throw = cells.throw(entry, "Reenlistment", "mandatory")
    # The dice are needed for the mandatory band, so this throw is never "auto".
    throw = Throw(throw.roll, target(entry["throw"], words=())[0], False)
    mandatory, _ = target(entry.get("mandatory", "none"), words=("none",))
    return TermEnd(sorted(bands, key=lambda band: -band.age), throw, mandatory)


def read_mustering_out(entry: Entry, cells: Cells) -> MusteringOut:
    rolls = ("rolls_per_term", "extra_rolls", "most_cash_rolls", "benefit_dms", "cash_dms")
    entry.table(*rolls, "pension", "benefits", "cash")
    pension = entry["pension"].table("terms", "amount", "per_further_term")
    return MusteringOut(
        entry.get("rolls_per_term", 1).number(0, 10),
        cells.dms(entry.get("extra_rolls", {}), each=False),
        entry.get("most_cash_rolls", 3).number(0, 99),
        pension["terms"].number(0, 20),
        pension["amount"].number(0, 10**9),
        pension["per_further_term"].number(0, 10**9),
    )


def read_social_status(entry: Entry, cells: Cells) -> list[Grant]:
    dms = cells.dms(entry.table("dms", "rows").get("dms", {}))
    rows = entry.get("rows", {}).rekeyed(
        lambda key: str(int(key)) if ROW.fullmatch(key) and 1 <= int(key) <= 15 else None,
        lambda key: "rows here are SOC 1 to 15.",
    )
    grants = []
    for soc in sorted(map(int, rows.value)):
        row = rows[str(soc)].table("right", "while_serving", *HOLDINGS)
        row["right"].text()
        if while_serving := row.given("while_serving"):
            while_serving.text()
        for holding, (key, label) in enumerate(HOLDINGS.items()):
            if key in row.value and not row[key].says("none"):
                count, plus, times, nested = dice(row[key], grant=True)
                counting = Roll(f"{label}, number of dice", count, 0, []) if nested else None
                grants.append(
                    Grant(soc, holding, counting, Roll(f"{label}, SOC {soc}", count, plus, dms), times)
                )
    return grants


def read_rights(entry: Entry, serving: bool) -> list[list[str]]:
    """The rights held at each SOC. A serving soldier rolls nothing, so has only those that need no roll."""
    rights: list[list[str]] = [[]]
    for soc in range(1, 16):
        row = entry["rows"].contents().get(str(soc), {})
        rolled = any(row.get(holding, "none") != "none" for holding in HOLDINGS)
        right = row.get("while_serving" if serving and rolled else "right")
        rights.append([*rights[-1], right] if right else rights[-1])
    return rights
