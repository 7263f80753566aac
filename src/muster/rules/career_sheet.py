"""Reading a career sheet into the engine's tables."""

import re
from functools import cache

from muster.engine import choices, facts
from muster.engine.choices import Choice
from muster.engine.tables import (
    AIDE_ATTACHE,
    COMMANDO_SCHOOL,
    CROSS_TRAINING,
    OCS,
    SCHOOL,
    SPECIALIST_SCHOOL,
    Academy,
    AcademyYear,
    AgeBand,
    Assignment,
    Branch,
    College,
    Grant,
    Honors,
    Ladder,
    MusteringOut,
    Options,
    Rank,
    Service,
    Special,
    Tables,
    TermEnd,
    Titles,
)
from muster.engine.throws import NONE, Column, Gain, Roll, Stake, Throw
from muster.model.character import MEDALS, RIBBONS
from muster.rules.cells import CHARACTERISTIC_SLOTS, Cells, column, dice, target
from muster.rules.entry import ROW, Entry, TomlTable
from muster.rules.marine_sheet import MarineTables
from muster.rules.wording import DROPPED, badge, describe
from muster.spelling import fold, keys_by_name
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
# Each skill table's title and its last printed row, in the order of the choice.
SKILL_TABLES = {
    "army_life": ("Army Life", 8),
    "mos": ("MOS", 7),
    "nco": ("NCO Skills", 10),
    "command": ("Command Skills", 8),
    "staff": ("Staff Skills", 8),
    "ship_life": ("Ship Life", 6),
}


class Sheets:
    """Both games' sheets, as read. `document` has every table in its one written form."""

    def __init__(self, root: Entry) -> None:
        self.document: TomlTable = root.value
        self.tables, cells = read_martel(root)
        self.words, self.skills, self.possessions = cells.words, cells.skills, cells.possessions
        self.marines = MarineTables(root["marines"])

    def kin(self, branch: str) -> list[str]:
        """For Muster's own packages: a branch's key, then that of the branch that it takes after, and so on."""
        keys: list[str] = []
        while branch in self.document["branches"] and branch not in keys:
            keys.append(branch)
            branch = self.document["branches"][branch].get("takes_after", "")
        return keys or [branch]


def read_martel(root: Entry) -> tuple[Tables, Cells]:
    start = root["characteristics"].table("age", *CHARACTERISTIC_SLOTS)
    start_age = start["age"].number(10, 60)
    cells = Cells(Vocabulary(start_age))
    # Every name is declared before any DM is read, so that a DM can use any of them.
    declare_skills(root, cells)
    named = name_branches(root["branches"], cells)
    line, guards, nco, senior_nco = read_ranks(root["ranks"], cells.words)
    specials = read_specials(root["specials"], cells)
    college_honors, standings = read_honors(root, cells)

    root["special_assignments"].table("enlisted", "line_officers", "guards_officers")
    service = read_service(root, cells, specials, nco, senior_nco)
    mustering_out = read_mustering_out(root["mustering_out"], cells)
    line_ladder = build_ladder(root, "line", line, line, cells, specials)
    guards_ladder = build_ladder(root, "guards", guards, line, cells, specials)
    reader = BranchReader(root, cells)
    all_branches = [
        reader.read(index, key, entry, guards_ladder if key == "guards" else line_ladder)
        for index, (key, entry) in enumerate(named.items())
    ]
    options = read_options(root["options"])
    return Tables(
        options,
        cells.words.names,
        list_choices(all_branches, line_ladder.aide_choice, options.heroics),
        start_age,
        [
            characteristic_roll(start[name], root["options"]["upp_dice"].value)
            for name in CHARACTERISTIC_SLOTS
        ],
        read_college(root["college"], cells, college_honors),
        read_academy(root["academy"], cells, standings),
        cells.throw(root["enlistment"], "Enlistment"),
        all_branches,
        service,
        read_term_end(root, cells),
        mustering_out,
        read_social_status(root["social_status"], cells),
        list_titles(root, cells, specials, service),
    ), cells


def characteristic_roll(entry: Entry, upp_dice: object) -> Roll:
    count, plus, _, _ = dice(entry)
    if upp_dice == "3D drop lowest":
        return Roll(entry.key, 3, 0, [], DROPPED)
    return Roll(entry.key, 2, 0, []) if upp_dice == "2D" else Roll(entry.key, count, plus, [])


def list_titles(root: Entry, cells: Cells, specials: dict[str, Special], service: Service) -> Titles:
    def slots(group: str) -> list[int]:
        return [slot for slot, its_group in enumerate(cells.words.groups) if its_group == group]

    return Titles(
        sorted(slots("skill"), key=cells.words.names.__getitem__),
        slots("possession"),
        # That year is listed as whichever of the two it was.
        [slot for slot in slots("school") if slot != specials["aide_attache"].slot],
        slots("honors"),
        {key: root["awards"][key]["title"].text() for key in (*MEDALS, *RIBBONS)},
        cache(lambda wounds: badge(service.wound_badge(wounds), service.palms(wounds))),
        describe,
        read_rights(root["social_status"], serving=False),
        read_rights(root["social_status"], serving=True),
    )


def read_options(entry: Entry) -> Options:
    entry.table(*OPTIONS)
    values: dict[str, object] = {}
    numbers = {}
    for name, allowed in OPTIONS.items():
        if isinstance(allowed, range):
            numbers[name] = entry[name].number(allowed[0], allowed[-1])
        else:
            values[name] = entry[name].flag() if allowed is None else entry[name].one_of(allowed)
    return Options(values, numbers["tech_level"], numbers["max_terms"], numbers["heroics"])


def declare_skills(root: Entry, cells: Cells) -> None:
    for name, line in root["skills"].named(300, as_slugs=False).items():
        line.text(300)
        if fold(name) in cells.words.words or fold(name) == "none":
            line.complain("this word already means something else. Give the skill another name.")
        else:
            cells.skills[name] = cells.words.add_slot(name, "skill")
    cells.skills = cells.skills or {"?": cells.words.add_slot("?", "skill")}
    for name, teaches in root["possessions"].named(100, as_slugs=False).items():
        skill = -1 if teaches.says("none") else cells.skill(teaches).slot
        cells.possessions[name] = Gain(cells.words.add_slot(name, "possession"), 1, True, skill)


def read_service(
    root: Entry, cells: Cells, specials: dict[str, Special], nco: int, senior_nco: int
) -> Service:
    entry = root["service"].table(
        *("basic_training", "mos_dms", "general_assignment_dms", "buck_dm"),
        *("survival_dms", "decoration_dms", "skills_dms"),
    )
    shared = root["skill_tables"].table(*(key for key in SKILL_TABLES if key != "mos"))

    def skill_table(key: str, title: str, last: int) -> Column[Gain]:
        table = shared[key].table("dms", "rows")
        return column(table["rows"], Roll(title, 1, 0, cells.dms(table["dms"])), 1, last, cells.gain)

    school, aide = root["specials"]["specialist_school"], root["specials"]["aide_attache"]
    dsm_margin, vsm_margin, cs_margin = read_awards(root["awards"], cells.words)
    return Service(
        [cells.gain(item) for item in entry["basic_training"].items(20)],
        entry["buck_dm"].number(-20, 20),
        nco,
        senior_nco,
        dsm_margin,
        vsm_margin,
        cs_margin,
        [badge.text() for badge in root["awards"]["wounds"].rows(1, 4, 20)],
        [None if key == "mos" else skill_table(key, *shape) for key, shape in SKILL_TABLES.items()],
        read_special_column(root, "enlisted", cells, specials),
        column(school["rows"], Roll(specials["specialist_school"].name, 1, 0, []), 1, 6, cells.gain),
        column(
            aide["rows"],
            Roll(specials["aide_attache"].name, 1, 0, []),
            1,
            6,
            lambda cell: cell.one_of(("Attache", "Aide")) == "Attache",
        ),
        aide["soc"].number(-14, 14),
    )


def read_awards(entry: Entry, words: Vocabulary) -> list[int]:
    """The medals' margins. The titles become words of the want language."""
    entry.table(*MEDALS, *RIBBONS, "wounds")
    margins: list[int] = []
    for key in (*MEDALS, *RIBBONS):
        award = entry[key].table("title", "margin") if key in MEDALS else entry[key].table("title")
        words.add(words.words[fold(key)], award["title"].text())
        if key in MEDALS:
            margins.append(award["margin"].number(0, 99))
    if margins != sorted(margins):
        entry.complain(f"found the margins {margins}, but they must not fall from DSM to VSM to CS.")
    return margins


def list_choices(all_branches: list[Branch], aide_choice: Choice, heroics: int) -> list[Choice]:
    risks = range(1, heroics + 1)
    keys, names = [branch.key for branch in all_branches], [branch.name for branch in all_branches]
    yes_no = ["yes", "no"], ["Yes", "No"]
    return [
        Choice(choices.PATH, "Path", ["college", "academy", "enlist"], ["College", "The Academy", "Enlist"]),
        Choice(choices.ROTC, "Try for ROTC", *yes_no),
        Choice(choices.BRANCH, "Branch", keys[:-2], names[:-2]),
        aide_choice,
        Choice(choices.BUCK, "Buck for command", *yes_no),
        Choice(
            choices.SKILL_TABLE,
            "Skill table",
            list(SKILL_TABLES),
            [title for title, _ in SKILL_TABLES.values()],
        ),
        Choice(choices.CROSS_TRAIN, "Cross-train with", keys[:-2], names[:-2]),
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


SPECIAL_KINDS = {
    "specialist_school": (SPECIALIST_SCHOOL, ("rows",)),
    "cross_training": (CROSS_TRAINING, ()),
    "commando_school": (COMMANDO_SCHOOL, ("throw", "skills")),
    "ocs": (OCS, ()),
    "aide_attache": (AIDE_ATTACHE, ("soc", "rows")),
}


def read_specials(entry: Entry, cells: Cells) -> dict[str, Special]:
    specials = {}
    for key, special in (entry.named(40) | {key: entry[key] for key in SPECIAL_KINDS}).items():
        kind, keys = SPECIAL_KINDS.get(key, (SCHOOL, ("throw", "skills")))
        name = special.table("name", *keys)["name"].text()
        if key in ("command", "staff"):
            special.complain("an aide's choice already has this name.")
        lessons = []
        if "skills" in keys:
            needed, _ = target(special["throw"])
            for item in special["skills"].items(20):
                gain = cells.gain(item)
                lessons.append(
                    Stake(Throw(Roll(f"Learn {cells.words.names[gain.slot]}", 1, 0, []), needed, False), gain)
                )
        specials[key] = Special(key, name, cells.words.add_slot(name, "school", key), kind, lessons)
    return specials


def read_honors(root: Entry, cells: Cells) -> tuple[Honors, dict[str, Honors]]:
    """College honors, and the Academy's standings."""
    college = root["college"].table(
        "admission", "success", "rotc", "honors", "edu_bonus", "honors_title", "honors_branch_dm", "classes"
    )
    title = college["honors_title"].text()
    slot = cells.words.add_slot(title, "honors")
    college_honors = Honors(title, slot, college["honors_branch_dm"].number(-20, 20), False, 0, False)
    academy = root["academy"].table(
        "admission", "edu_bonus", "classes", "success", "marks", "honors", "standings"
    )
    standings = {}
    for key, standing in academy["standings"].some(20).items():
        standing.table("title", "honors", "branch_dm", "choice_of_branch", "edu_dm", "cheating")
        title = standing["title"].text()
        standings[key] = Honors(
            title,
            cells.words.add_slot(title, "honors") if standing.get("honors", False).flag() else -1,
            standing.get("branch_dm", 0).number(-20, 20),
            standing.get("choice_of_branch", False).flag(),
            standing.get("edu_dm", 0).number(-20, 20),
            standing.get("cheating", False).flag(),
        )
    return college_honors, standings


def read_college(entry: Entry, cells: Cells, honors: Honors) -> College:
    return College(
        cells.throw(entry["admission"], "College admission"),
        cells.throw(entry["success"], "College success"),
        [cells.skill(row) for row in entry["classes"].rows(1, 4)],
        cells.throw(entry["rotc"], "ROTC"),
        cells.throw(entry["honors"], "College honors"),
        honors,
        cells.roll(entry["edu_bonus"], "EDU bonus"),
    )


def read_academy(entry: Entry, cells: Cells, standings: dict[str, Honors]) -> Academy:
    marks = {}
    for key, mark in entry["marks"].some(20).items():
        mark.table("title", "levels", "honors_dm", "ejected")
        marks[key] = AcademyYear(
            mark["title"].text(),
            mark.get("levels", 0).number(0, 9),
            mark.get("honors_dm", 0).number(-20, 20),
            mark.get("ejected", False).flag(),
        )
    mark_keys = keys_by_name({key: mark.title for key, mark in marks.items()})
    standing_keys = keys_by_name({key: standing.title for key, standing in standings.items()})
    edu = cells.roll(entry["edu_bonus"], "EDU bonus")
    edu.bonus_reason = "class standing"
    return Academy(
        cells.throw(entry["admission"], "Academy admission"),
        [cells.skill(row) for row in entry["classes"].rows(1, 4)],
        column(
            entry["success"],
            Roll("Academy year", 2, 0, []),
            2,
            12,
            lambda cell: marks[cell.pick(mark_keys, "mark")],
        ),
        column(
            entry["honors"],
            Roll("Academy honors", 2, 0, [], "four years' marks"),
            2,
            12,
            lambda cell: standings[cell.pick(standing_keys, "standing")],
        ),
        edu,
    )


ELITE = ("grenadiers", "guards")
COLUMNS = ("mos", "general_assignment", "unit_assignment")
THROWS = ("survival", "decoration", "promotion", "skills")
DUTIES = ["Command", "Staff", "Special"]


def name_branches(entry: Entry, cells: Cells) -> dict[str, Entry]:
    """The branches in order, entry branches first. DMs may name any of them, so this comes before the rest."""
    found = entry.named(24)
    branches = {key: branch for key, branch in found.items() if key not in ELITE} | {
        key: entry[key] for key in ELITE
    }
    for index, (key, branch) in enumerate(branches.items()):
        selection = () if key == "grenadiers" else ("selection",)
        branch.table("name", "takes_after", *selection, "promotion_dms", *COLUMNS, "resolution")
        if "takes_after" in branch.value:
            branch["takes_after"].one_of([other for other in branches if other != key], "branch")
        name = branch.get("name", key.replace("_", " ").title()).text()
        for word in (key, name):
            if fold(word) in cells.words.words or fold(word) in (
                "stay",
                "general",
                "marines",
                "elite",
                "experience",
            ):
                other = "a skill" if word in cells.skills or name in cells.skills else "something else"
                branch.complain(f'"{word}" names both this branch and {other}. Rename one of them.')
        cells.words.add_branch(index, key, name)
    return branches


class BranchReader:
    def __init__(self, root: Entry, cells: Cells) -> None:
        self.cells = cells
        service = root["service"]
        self.dms = {
            key: cells.dms(service[f"{key}_dms"])
            for key in ("mos", "general_assignment", "survival", "decoration", "skills")
        }
        self.kinds: dict[str, tuple[str, bool, bool]] = {}
        for key, kind in root["assignments"].named(40).items():
            kind.table("name", "combat", "aboard")
            self.kinds[key] = (
                kind["name"].text(),
                kind.get("combat", False).flag(),
                kind.get("aboard", False).flag(),
            )
        cells.words.assignments = [name for name, _, _ in self.kinds.values()]
        self.kinds = self.kinds or {"?": ("?", False, False)}
        self.keys = keys_by_name({key: kind[0] for key, kind in self.kinds.items()})

    def read(self, index: int, key: str, entry: Entry, ladder: Ladder) -> Branch:
        name = entry["name"].text()
        selection = Throw(Roll("", 2, 0, []), NONE, False)
        if key != "grenadiers":
            selection = self.cells.throw(entry["selection"], f"{name} selection")
            selection.roll.bonus_reason = "honors"
        resolution = self.read_resolution(entry)

        def read_assignment(cell: Entry) -> Assignment:
            kind = cell.pick(self.keys, "assignment")
            if kind not in resolution:
                cell.complain(f'this leads to {entry.path}.resolution.{kind}, which is "n/a".')
            return resolution.get(kind) or Assignment(0, "?", False, False, *[selection] * len(THROWS))

        general = Roll("General assignment", 1, 0, self.dms["general_assignment"], "bucking for command")
        return Branch(
            index,
            key,
            name,
            self.cells.words.served[index],
            ladder,
            selection,
            column(entry["mos"], Roll(f"{name} MOS", 1, 0, self.dms["mos"]), 1, 7, self.cells.gain),
            column(
                entry["general_assignment"],
                general,
                0,
                7,
                lambda cell: DUTIES.index(cell.one_of(DUTIES, "duty")),
            ),
            column(entry["unit_assignment"], Roll("Unit assignment", 2, 0, []), 2, 12, read_assignment),
            [resolution.get(kind) for kind in self.kinds],
            resolution.get("garrison"),
        )

    def read_resolution(self, branch: Entry) -> dict[str, Assignment]:
        dms = self.dms | {"promotion": self.cells.dms(branch.get("promotion_dms", {}))}
        rolls = {throw: Roll(throw.capitalize(), 2, 0, dms[throw], "heroics") for throw in THROWS}
        entry = branch["resolution"].table(*self.kinds)
        resolution = {}
        for index, (key, kind) in enumerate(self.kinds.items()):
            row = entry.get(key, "n/a")
            if row.says("n/a") or any(
                row.child(throw).says("n/a") for throw in list(row.table(*THROWS).value)
            ):
                row.settle("n/a")
                continue
            throws = [
                Throw(
                    rolls[throw],
                    *target(
                        row[throw],
                        throw == "promotion",
                        ("auto",) if throw == "survival" else ("auto", "none"),
                    ),
                )
                for throw in THROWS
            ]
            resolution[key] = Assignment(index, *kind, *throws)
        return resolution


Ranks = dict[int, Rank]


def as_grade(text: str) -> str | None:
    return fold(text).upper() if re.fullmatch(r"[eo]([1-9]|[12][0-9])", fold(text)) else None


def last_enlisted(ranks: Ranks) -> int:
    return max(grade for grade in ranks if grade < facts.OFFICER)


def read_ranks(entry: Entry, words: Vocabulary) -> tuple[Ranks, Ranks, int, int]:
    """The Line's ranks, the Guards', and the first grades of the NCOs and the senior NCOs."""
    entry.table("nco", "senior_nco", "line", "guards")
    line = read_ladder(entry["line"], 0, 1)
    guards = read_ladder(entry["guards"], facts.GUARDS_TITLE, 2)
    for grade in guards.keys() - line.keys():
        entry["guards"].child(grade_name(grade)).complain(
            "the Line needs this grade too, for a Guard who leaves."
        )
    words.titles = {rank.code: rank.title for rank in [*line.values(), *guards.values()]}
    top_enlisted, top_officer = last_enlisted(line), max(line)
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
    return line, guards, nco, senior


def read_ladder(entry: Entry, code: int, bottom: int) -> Ranks:
    entry.rekeyed(as_grade, lambda key: 'a grade is written like "E4" or "O2", up to 29.')
    grades = {bottom, facts.OFFICER + 1, *map(grade_number, entry.value)}
    top_enlisted = max(grade for grade in grades if grade < facts.OFFICER)
    ranks = {}
    for grade in [*range(min(grades), top_enlisted + 1), *range(facts.OFFICER + 1, max(grades) + 1)]:
        if grade_name(grade) not in entry.value:
            entry.child(grade_name(grade)).complain(
                "this grade is missing, which leaves a gap in the ladder."
            )
            ranks[grade] = Rank("?", code + grade, 0)
            continue
        rank = entry[grade_name(grade)].table("title", "soc")
        ranks[grade] = Rank(rank["title"].text(), code + grade, rank.get("soc", 0).number(-14, 14))
    return ranks


def read_special_column(root: Entry, key: str, cells: Cells, specials: dict[str, Special]) -> Column[Special]:
    entry = root["special_assignments"][key].table("dms", "rows")
    keys = keys_by_name({special.key: special.name for special in specials.values()})
    barred = AIDE_ATTACHE if key == "enlisted" else OCS

    def read(cell: Entry) -> Special:
        special = specials[cell.pick(keys, "special assignment")]
        if special.kind == barred:
            cell.complain(
                f"only {'officers' if key == 'enlisted' else 'enlisted ranks'} can be sent to {special.name}."
            )
        return special

    return column(entry["rows"], Roll("Special assignment", 1, 0, cells.dms(entry["dms"])), 1, 7, read)


def build_ladder(
    root: Entry, key: str, own: Ranks, line: Ranks, cells: Cells, specials: dict[str, Special]
) -> Ladder:
    officer_specials = read_special_column(root, f"{key}_officers", cells, specials)
    picks = list({cell.key: cell for cell in officer_specials.cells if cell.kind != AIDE_ATTACHE}.values())
    aide_choice = Choice(
        choices.ASSIGNMENT,
        "Next assignment",
        ["command", "staff", *(special.key for special in picks)],
        ["Command", "Staff", *(special.name for special in picks)],
    )
    leaving = root["mustering_out"]
    cash = column(
        leaving["cash"].table("line", "guards")[key],
        Roll("Cash", 1, 0, cells.dms(leaving["cash_dms"])),
        1,
        9,
        lambda cell: cell.number(0, 10**9),
    )
    benefits = column(
        leaving["benefits"].table("line", "guards")[key],
        Roll("Benefit", 1, 0, cells.dms(leaving["benefit_dms"])),
        1,
        7,
        lambda cell: cells.gain(cell, benefit=True),
    )
    # Ruling: a grade past the top of the Guards' ladder keeps its Line title.
    return Ladder(
        line | own,
        min(own),
        last_enlisted(own),
        max(own),
        officer_specials,
        aide_choice,
        picks,
        cash,
        benefits,
    )


HOLDINGS = {
    "children": "Children allowed",
    "acres_may_buy": "Acres to buy",
    "acres_granted": "Acres granted",
    "income": "Income",
}


def read_term_end(root: Entry, cells: Cells) -> TermEnd:
    bands: list[AgeBand] = []
    for band in root["ageing"].named(20).values():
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
    mandatory, _ = target(entry["mandatory"], words=("none",))
    return TermEnd(sorted(bands, key=lambda band: -band.age), throw, mandatory)


def read_mustering_out(entry: Entry, cells: Cells) -> MusteringOut:
    entry.table(
        "rolls_per_term",
        "extra_rolls",
        "most_cash_rolls",
        "benefit_dms",
        "cash_dms",
        "pension",
        "benefits",
        "cash",
    )
    pension = entry["pension"].table("terms", "amount", "per_further_term")
    return MusteringOut(
        entry["rolls_per_term"].number(0, 10),
        cells.dms(entry["extra_rolls"], each=False),
        entry["most_cash_rolls"].number(0, 99),
        pension["terms"].number(0, 20),
        pension["amount"].number(0, 10**9),
        pension["per_further_term"].number(0, 10**9),
    )


def read_social_status(entry: Entry, cells: Cells) -> list[Grant]:
    dms = cells.dms(entry.table("dms", "rows")["dms"])
    rows = entry["rows"].rekeyed(
        lambda key: str(int(key)) if ROW.fullmatch(key) and 1 <= int(key) <= 15 else None,
        lambda key: "rows here are SOC 1 to 15.",
    )
    grants = []
    for soc in sorted(map(int, rows.value)):
        row = rows[str(soc)].table("right", "while_serving", *HOLDINGS)
        row["right"].text()
        if "while_serving" in row.value:
            row["while_serving"].text()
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
