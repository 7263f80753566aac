"""Reading the whole Martel sheet into the engine's tables."""

from muster.engine import facts
from muster.engine.sheet import choices
from muster.engine.sheet.branches import Branch
from muster.engine.sheet.choices import Choice
from muster.engine.sheet.gains import Gain
from muster.engine.sheet.rolls import Column, Roll
from muster.engine.sheet.schools import Special
from muster.engine.sheet.tables import Options, Service, Tables, Titles
from muster.records.character import MEDALS, RIBBONS
from muster.rulebook import branches, ladders, leaving, schools
from muster.rulebook.cells import CHARACTERISTIC_SLOTS, Cells, column, dice
from muster.rulebook.entry import Entry
from muster.text.matching import fold
from muster.wants.vocabulary import Vocabulary

OPTIONS: dict[str, range | tuple[str, ...] | None] = {
    "tech_level": range(100),
    "failed_survival": ("death", "discharge"),
    "failed_enlistment": ("civilian", "draft"),
    "basic_training": None,
    "cross_training": ("year", "mos"),
    "transfer_offers": ("term", "career"),
    "ageing": None,
    "pension": None,
    "max_terms": range(1, facts.MOST_TERMS + 1),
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


def read_martel(root: Entry) -> tuple[Tables, Cells]:
    start = root["characteristics"].table("age", *CHARACTERISTIC_SLOTS)
    start_age = start["age"].number(10, 60)
    cells = Cells(Vocabulary(start_age))
    # Every name is declared before any DM is read, so that a DM can use any of them.
    declare_skills(root, cells)
    named = branches.name_branches(root["branches"], cells)
    line, guards, nco, senior_nco = ladders.read_ranks(root["ranks"], cells.words)
    specials = schools.read_specials(root["specials"], cells)
    college_honors, standings = schools.read_honors(root, cells)

    root["special_assignments"].table("enlisted", "line_officers", "guards_officers")
    service = read_service(root, cells, specials, nco, senior_nco)
    mustering_out = leaving.read_mustering_out(root["mustering_out"], cells)
    line_ladder = ladders.build_ladder(root, "line", line, line, cells, specials)
    guards_ladder = ladders.build_ladder(root, "guards", guards, line, cells, specials)
    reader = branches.BranchReader(root, cells)
    all_branches = [
        reader.read(index, key, entry, guards_ladder if key == "guards" else line_ladder)
        for index, (key, entry) in enumerate(named.items())
    ]
    return Tables(
        read_options(root["options"]),
        cells.words.names,
        list_choices(all_branches, line_ladder.aide_choice),
        start_age,
        [Roll(name, *dice(start[name])[:2], []) for name in CHARACTERISTIC_SLOTS],
        schools.read_college(root["college"], cells, college_honors),
        schools.read_academy(root["academy"], cells, standings),
        cells.throw(root["enlistment"], "Enlistment"),
        all_branches,
        service,
        leaving.read_term_end(root, cells),
        mustering_out,
        leaving.read_social_status(root["social_status"], cells),
        list_titles(root, cells, specials),
    ), cells


def list_titles(root: Entry, cells: Cells, specials: dict[str, Special]) -> Titles:
    def slots(group: str) -> list[int]:
        return [slot for slot, its_group in enumerate(cells.words.groups) if its_group == group]

    return Titles(
        sorted(slots("skill"), key=cells.words.names.__getitem__),
        slots("possession"),
        # That year is listed as whichever of the two it was.
        [slot for slot in slots("school") if slot != specials["aide_attache"].slot],
        slots("honors"),
        {key: root["awards"][key]["title"].text() for key in (*MEDALS, *RIBBONS)},
        leaving.read_rights(root["social_status"], serving=False),
        leaving.read_rights(root["social_status"], serving=True),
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
    return Options(values, numbers["tech_level"], numbers["max_terms"])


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
        ladders.read_special_column(root, "enlisted", cells, specials),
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


def list_choices(all_branches: list[Branch], aide_choice: Choice) -> list[Choice]:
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
    ]
