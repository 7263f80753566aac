"""Before service: characteristics, college and the Academy."""

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.career import Career
from muster.engine.choices import bit
from muster.engine.tables import Academy, College, Honors
from muster.engine.throws import Roll, clamp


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
    """A refusal costs no time. Ruling: whoever is admitted to one school cannot try the other."""
    college = career.tables.college
    academy = career.tables.academy
    offered = career.tables.choices[choices.PATH].all
    while True:
        path = career.ask(choices.PATH, offered)
        if path == choices.ENLIST:
            return
        if career.throw(college.admission if path == choices.COLLEGE else academy.admission):
            break
        career.note("refused_by_college" if path == choices.COLLEGE else "refused_by_academy")
        offered &= ~bit(path)
    career.note("admitted")
    career.path = path
    if path == choices.COLLEGE:
        attend_college(career, college)
    else:
        attend_academy(career, academy)


def attend_college(career: Career, college: College) -> None:
    if not career.throw(college.success):
        career.age += 1
        career.note("dropped_out")
        return
    career.age += len(college.classes)
    career.add(facts.COLLEGE, 1)
    career.note("graduated_college")
    for lesson in college.classes:
        career.gain(lesson)
    if career.ask(choices.ROTC, choices.BOTH) == choices.YES and career.throw(college.rotc):
        career.commissioned = True
        career.add(facts.ROTC, 1)
        career.note("rotc")
    if career.throw(college.honors_throw):
        award_honors(career, college.honors)
    raise_edu(career, college.edu, 0)


def attend_academy(career: Career, academy: Academy) -> None:
    honors_dm: i64 = 0
    for lesson in academy.classes:
        career.age += 1
        year = career.roll_on(academy.success)
        if year.ejected:
            career.note("ejected")
            return
        career.note("academy_year", year.title)
        honors_dm += year.honors
        if year.levels:
            career.learn(lesson.slot, year.levels)
    honors = career.roll_on(academy.honors, honors_dm)
    if honors.cheating:
        for lesson in academy.classes:
            career.slots[lesson.slot].level = 0
        career.status = facts.CIVILIAN
        career.note("cheated")
        return
    award_honors(career, honors)
    career.add(facts.ACADEMY, 1)
    career.commissioned = True
    career.tell("graduated_academy")
    raise_edu(career, academy.edu, honors.edu)


def award_honors(career: Career, honors: Honors) -> None:
    career.branch_dm = honors.branch_dm
    career.choice_of_branch = honors.choice_of_branch
    if honors.slot < 0:
        career.note("no_honors", honors.title)
        return
    career.add(honors.slot, 1)
    career.add(facts.HONORS, 1)
    career.note("honors", honors.title)


def raise_edu(career: Career, roll: Roll, honors_dm: i64) -> None:
    # Ruling: a bonus is never a loss.
    career.change(facts.EDU, max(career.roll(roll, honors_dm), 0))
