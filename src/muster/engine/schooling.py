"""Before service: characteristics, college and the Academy."""

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.career import Career
from muster.engine.choices import bit
from muster.engine.rolls import Roll, clamp
from muster.engine.tables import Academy, College, Honors


def roll_characteristics(life: Career) -> None:
    for slot in range(facts.SOC + 1):
        life.slots[slot].level = life.upp[slot] if life.upp else 0
    if not life.upp:
        for slot in range(facts.SOC + 1):
            level = clamp(life.roll(life.tables.characteristics[slot]), 1, 15)
            life.slots[slot].level = level
            if life.logging:
                life.note("roll", f"{life.tables.names[slot]} {level}")


def seek_schooling(life: Career) -> None:
    """A refusal costs no time. Ruling: whoever is admitted to one school cannot try the other."""
    college = life.tables.college
    academy = life.tables.academy
    offered = life.tables.choices[choices.PATH].all
    while True:
        path = life.ask(choices.PATH, offered)
        if path == choices.ENLIST:
            return
        if life.throw(college.admission if path == choices.COLLEGE else academy.admission):
            break
        life.note("milestone", "Refused by college" if path == choices.COLLEGE else "Refused by the Academy")
        offered &= ~bit(path)
    life.note("roll", "Admitted")
    life.path = path
    if path == choices.COLLEGE:
        attend_college(life, college)
    else:
        attend_academy(life, academy)


def attend_college(life: Career, college: College) -> None:
    if not life.throw(college.success):
        life.age += 1
        life.note("milestone", "Dropped out of college")
        return
    life.age += len(college.classes)
    life.add(facts.COLLEGE, 1)
    life.note("milestone", "Graduated from college")
    for lesson in college.classes:
        life.gain(lesson)
    if life.ask(choices.ROTC, choices.BOTH) == choices.YES and life.throw(college.rotc):
        life.commissioned = True
        life.add(facts.ROTC, 1)
        life.note("milestone", "Commissioned through ROTC")
    if life.throw(college.honors_throw):
        award_honors(life, college.honors)
    raise_edu(life, college.edu, 0)


def attend_academy(life: Career, academy: Academy) -> None:
    honors_dm: i64 = 0
    for lesson in academy.classes:
        life.age += 1
        year = life.roll_on(academy.success)
        if year.ejected:
            life.note("milestone", "Ejected from the Academy")
            return
        life.note("roll", year.title)
        honors_dm += year.honors
        if year.levels:
            life.learn(lesson.slot, year.levels)
    honors = life.roll_on(academy.honors, honors_dm, "four years' marks")
    if honors.cheating:
        for lesson in academy.classes:
            life.slots[lesson.slot].level = 0
        life.status = facts.CIVILIAN
        life.note("milestone", "Caught cheating: expelled, and the Academy's skills are lost")
        return
    award_honors(life, honors)
    life.add(facts.ACADEMY, 1)
    life.commissioned = True
    life.tell("milestone", "Graduated from the Academy")
    raise_edu(life, academy.edu, honors.edu)


def award_honors(life: Career, honors: Honors) -> None:
    life.branch_dm = honors.branch_dm
    life.choice_of_branch = honors.choice_of_branch
    if honors.slot < 0:
        life.note("roll", honors.title)
        return
    life.add(honors.slot, 1)
    life.add(facts.HONORS, 1)
    life.note("milestone", honors.title)


def raise_edu(life: Career, roll: Roll, honors_dm: i64) -> None:
    # Ruling: a bonus is never a loss.
    life.change(facts.EDU, max(life.roll(roll, honors_dm, "class standing"), 0))
