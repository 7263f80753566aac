"""Reading a sheet's schools before service, and its special assignments."""

from collections.abc import Mapping

from muster.engine import choices, facts
from muster.engine.choices import Choice
from muster.engine.tables import (
    Commission,
    Honors,
    Mark,
    OneThrowSchool,
    Post,
    School,
    SkillTable,
    Special,
    YearlySchool,
)
from muster.engine.throws import Column, Roll, Stake, Throw
from muster.rules.cells import DESCRIBED, Cells, target
from muster.rules.toml_reader import Entry
from muster.spelling import fold, keys_by_name

SCHOOL_KEYS = ("name", "in_text", "admission", "classes", "success", "commission", "honors", "edu_bonus")
ONE_THROW_KEYS = ("honors_title", "honors_branch_dm")
YEARLY_KEYS = ("marks", "standings")


class SchoolReader:
    """Making one declares the school's names, so that any DM can use them. `read` then reads its throws."""

    def __init__(self, entry: Entry, cells: Cells) -> None:
        self.entry, self.cells = entry, cells
        given = {fold(key): value for key, value in entry.contents().items()}
        self.is_yearly = "marks" in given
        # `commission` may name another key, which holds the throw for one.
        course = given.get("commission")
        is_course = (
            isinstance(course, str) and fold(course) in given and fold(course) not in map(fold, SCHOOL_KEYS)
        )
        self.course = str(course) if is_course else ""
        own = YEARLY_KEYS if self.is_yearly else ONE_THROW_KEYS
        entry.table(*SCHOOL_KEYS, *own, *DESCRIBED, *filter(None, [self.course]))
        self.name = entry["name"].text()
        self.slot = cells.declare(entry["name"], self.name, "school", entry.key)
        cells.describe(entry, self.name)
        if self.course:
            course = entry[self.course].table("throw", "dms", "name", *DESCRIBED)
            self.course_slot = cells.declare(course["name"], course["name"].text(), "school")
            cells.describe(course, course["name"].text())
        self.honors: dict[str, Honors] = {}

    def declare_honors(self) -> None:
        entry, words = self.entry, self.cells.words
        if entry.given("honors") is None:
            return
        if not self.is_yearly:
            title = entry["honors_title"].text()
            dm = entry.get("honors_branch_dm", 0).number(-20, 20)
            self.honors[title] = Honors(title, words.add_slot(title, "honors"), dm, False, 0, False)
            return
        for key, standing in entry["standings"].some(20).items():
            standing.table(
                "title", "honors", "branch_dm", "choice_of_branch", "edu_dm", "cheating", *DESCRIBED
            )
            title = standing["title"].text()
            self.honors[key] = Honors(
                title,
                words.add_slot(title, "honors") if standing.get("honors", False).flag() else -1,
                standing.get("branch_dm", 0).number(-20, 20),
                standing.get("choice_of_branch", False).flag(),
                standing.get("edu_dm", 0).number(-20, 20),
                standing.get("cheating", False).flag(),
            )
            self.cells.describe(standing, title)

    def read(self) -> School:
        entry, cells = self.entry, self.cells
        in_text = text.text() if (text := entry.given("in_text")) else self.name
        admission = cells.throw(entry["admission"], f"{self.name} admission")
        classes = [cells.skill(row) for row in cells.rows(entry["classes"], 1, 1, facts.TERM_YEARS)]
        school: School
        if self.is_yearly:
            school = YearlySchool(entry.key, in_text, self.slot, admission, classes, self.marks())
            school.standings = self.standings(len(classes)) if self.honors else None
        else:
            success = cells.throw(entry["success"], f"{self.name} success")
            school = OneThrowSchool(entry.key, in_text, self.slot, admission, classes, success)
            school.honors_throw = cells.throw(entry["honors"], f"{self.name} honors") if self.honors else None
        school.honors = list(self.honors.values())
        if self.course:
            name = entry[self.course]["name"].text()
            choice = Choice(choices.COMMISSION, f"Try for {name}", ["yes", "no"], ["Yes", "No"], self.course)
            if self.course in choices.KINDS:
                entry["commission"].complain("another question has this name.")
            throw = cells.throw(entry[self.course], name, "name", *DESCRIBED)
            school.commission = Commission(name, self.course_slot, choice, throw)
        elif (commission := entry.given("commission")) and not isinstance(commission.value, bool):
            commission.expected("true, false, or the key in this school that holds a throw for one")
        else:
            school.commissions = entry.is_set("commission")
        if edu := entry.given("edu_bonus"):
            school.edu = cells.roll(edu, "EDU bonus")
            school.edu.bonus_reason = "class standing"
        return school

    def marks(self) -> Column[Mark]:
        marks = {}
        for key, mark in self.entry["marks"].some(20).items():
            mark.table("title", "levels", "honors_dm", "ejected")
            marks[key] = Mark(
                mark["title"].text(),
                mark.get("levels", 0).number(0, 9),
                mark.get("honors_dm", 0).number(-20, 20),
                mark.get("ejected", False).flag(),
            )
        keys = keys_by_name({key: mark.title for key, mark in marks.items()})
        roll = Roll(f"{self.name} year", 2, 0, [])
        return self.cells.column(self.entry["success"], roll, lambda cell: marks[cell.pick(keys, "mark")])

    def standings(self, years: int) -> Column[Honors]:
        keys = keys_by_name({key: standing.title for key, standing in self.honors.items()})
        marks = {1: "one year's", 2: "two years'", 3: "three years'"}.get(years, "four years'")
        roll = Roll(f"{self.name} honors", 2, 0, [], f"{marks} marks")
        return self.cells.column(
            self.entry["honors"], roll, lambda cell: self.honors[cell.pick(keys, "standing")]
        )


# What a special assignment may do, in the order that it does it.
DOINGS = (
    "throw",
    "skills",
    "rows",
    "skill_tables",
    "posts",
    "soc",
    "commission",
    "offer",
    "offer_unless",
    "hosted",
)


def declare_posts(entry: Entry, cells: Cells) -> dict[str, dict[str, Post]]:
    """By special assignment, and then by name."""
    posts: dict[str, dict[str, Post]] = {}
    for key, special in entry.some(40).items():
        if own := special.table("name", *DOINGS, *DESCRIBED).given("posts"):
            posts[key] = {}
            for name, post in (own.named(20, as_slugs=False) or {"?": own["?"]}).items():
                post.table("promotion", "chooses_next", *DESCRIBED)
                slot = cells.declare(post, name, "school")
                posts[key][name] = Post(name, slot, post.is_set("promotion"), post.is_set("chooses_next"))
                cells.describe(post, name)
    return posts


def declare_specials(entry: Entry, cells: Cells) -> dict[str, Special]:
    specials = {}
    for key, special in entry.some(40).items():
        name = special["name"].text()
        if key in ("command", "staff"):
            special.complain("an officer's choice of assignment already has this name.")
        cells.describe(special, name)
        # "Commando 2" counts the school, unless a branch has that name.
        people = cells.words.people.get(name, [])
        specials[key] = Special(key, name, cells.words.add_slot(name, "school", key, *people))
    return specials


def read_special(
    special: Special,
    entry: Entry,
    cells: Cells,
    posts: Mapping[str, Post],
    skill_tables: list[SkillTable],
    branches: Mapping[str, Entry],
) -> None:
    """One that is given nothing to do is a school whose throw and skills are missing."""
    given = entry.contents().keys() & DOINGS
    if given & {"throw", "skills"} or not given:
        needed, _ = target(entry["throw"])
        for item in entry["skills"].items(20):
            gain = cells.gain(item)
            roll = Roll(f"Learn {cells.words.names[gain.slot]}", 1, 0, [])
            special.lessons.append(Stake(Throw(roll, needed, False), gain))
    if posts:
        roll = Roll(special.name, 1, 0, [])
        special.posts = cells.column(entry["rows"], roll, lambda cell: posts[cell.one_of(posts, "post")])
    elif rows := entry.given("rows"):
        special.skills = cells.column(rows, Roll(special.name, 1, 0, []), cells.gain)
    if tables := entry.given("skill_tables"):
        keys, names = [each.key for each in skill_tables], {each.key: each.name for each in skill_tables}
        special.skill_tables = [
            keys.index(item.pick(keys_by_name(names), "skill table")) for item in tables.items(20)
        ]
    if soc := entry.given("soc"):
        special.soc = soc.number(-14, 14)
    special.commissions, special.hosted = entry.is_set("commission"), entry.is_set("hosted")
    if special.hosted and sum(not branch.is_set("elite") for branch in branches.values()) < 2:
        entry["hosted"].complain("this needs two entry branches, so that there is another to serve with.")
    if given & {"offer", "offer_unless"}:
        names = {key: branch["name"].text() for key, branch in branches.items()}
        special.offer = list(branches).index(entry["offer"].pick(keys_by_name(names), "branch"))
    if unless := entry.given("offer_unless"):
        special.offer_unless = cells.bound(unless)
