"""Reading college, the Academy and the special assignments."""

from muster.engine.sheet import schools
from muster.engine.sheet.gains import Stake
from muster.engine.sheet.rolls import Roll, Throw
from muster.engine.sheet.schools import Academy, AcademyYear, College, Honors, Special
from muster.rulebook.cells import Cells, column, target
from muster.rulebook.entry import Entry, keys_by_name

SPECIAL_KINDS = {
    "specialist_school": (schools.SPECIALIST_SCHOOL, ("rows",)),
    "cross_training": (schools.CROSS_TRAINING, ()),
    "commando_school": (schools.COMMANDO_SCHOOL, ("throw", "skills")),
    "ocs": (schools.OCS, ()),
    "aide_attache": (schools.AIDE_ATTACHE, ("soc", "rows")),
}


def read_specials(entry: Entry, cells: Cells) -> dict[str, Special]:
    specials = {}
    for key, special in (entry.named(40) | {key: entry[key] for key in SPECIAL_KINDS}).items():
        kind, keys = SPECIAL_KINDS.get(key, (schools.SCHOOL, ("throw", "skills")))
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
