"""Before service: characteristics and schools."""

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.career import Career
from muster.engine.choices import bit
from muster.engine.tables import Honors, OneThrowSchool, School, YearlySchool
from muster.engine.throws import clamp


def roll_characteristics(career: Career) -> None:
    for slot in range(facts.SOC + 1):
        if career.upp:
            career.slots[slot].level = career.upp[slot]
        else:
            roll = career.tables.characteristics[slot]
            total = (
                career.roll_dropping_lowest(roll) if career.tables.options.drop_lowest else career.roll(roll)
            )
            level = clamp(total, 1, 15)
            career.slots[slot].level = level
            if career.logging:
                career.note("characteristic", career.tables.names[slot], level)


def seek_schooling(career: Career) -> None:
    """A refusal costs no time. Ruling: whoever is admitted to one school cannot try another."""
    offered = career.tables.choices[choices.PATH].all
    while True:
        path = career.ask(choices.PATH, offered)
        if path == career.tables.enlist:
            return
        school = career.tables.schools[path]
        if career.throw(school.admission):
            break
        career.note(
            "refused_by_academy" if isinstance(school, YearlySchool) else "refused_by_college", school.in_text
        )
        offered &= ~bit(path)
    career.note("admitted", school.in_text)
    career.path = path
    if isinstance(school, YearlySchool):
        attend_year_by_year(career, school)
    elif isinstance(school, OneThrowSchool):
        attend_on_one_throw(career, school)


def attend_on_one_throw(career: Career, school: OneThrowSchool) -> None:
    if not career.throw(school.success):
        career.age += 1
        career.note("dropped_out", school.in_text)
        return
    career.age += len(school.classes)
    career.add(school.slot, 1)
    career.note("graduated_college", school.in_text)
    for lesson in school.classes:
        career.gain(lesson)
    seek_commission(career, school)
    if school.honors_throw is not None and career.throw(school.honors_throw):
        award_honors(career, school.honors[0])
    raise_edu(career, school, 0)


def attend_year_by_year(career: Career, school: YearlySchool) -> None:
    honors_dm: i64 = 0
    for lesson in school.classes:
        career.age += 1
        mark = career.roll_on(school.marks)
        if mark.ejected:
            career.note("ejected", school.in_text)
            return
        career.note("academy_year", mark.title)
        honors_dm += mark.honors
        if mark.levels:
            career.learn(lesson.slot, mark.levels)
    edu_dm: i64 = 0
    if school.standings is not None:
        honors = career.roll_on(school.standings, honors_dm)
        if honors.cheating:
            for lesson in school.classes:
                career.slots[lesson.slot].level = 0
            career.status = facts.CIVILIAN
            career.note("cheated", school.in_text)
            return
        award_honors(career, honors)
        edu_dm = honors.edu
    career.add(school.slot, 1)
    career.tell("graduated_academy", school.in_text)
    seek_commission(career, school)
    raise_edu(career, school, edu_dm)


def seek_commission(career: Career, school: School) -> None:
    career.commissioned = school.commissions
    course = school.commission
    if (
        course is not None
        and career.choose(course.choice, choices.BOTH) == choices.YES
        and career.throw(course.throw)
    ):
        career.commissioned = True
        career.add(course.slot, 1)
        career.note("rotc", course.name)


def award_honors(career: Career, honors: Honors) -> None:
    career.branch_dm = honors.branch_dm
    career.choice_of_branch = honors.choice_of_branch
    if honors.slot < 0:
        career.note("no_honors", honors.title)
        return
    career.add(honors.slot, 1)
    career.add(facts.HONORS, 1)
    career.note("honors", honors.title)


def raise_edu(career: Career, school: School, honors_dm: i64) -> None:
    # Ruling: a bonus is never a loss.
    if school.edu is not None:
        career.change(facts.EDU, max(career.roll(school.edu, honors_dm), 0))
