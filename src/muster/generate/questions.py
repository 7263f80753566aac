"""A question in plain words: what it asks, and what each option means for this soldier."""

from collections import Counter
from typing import NamedTuple

from muster.analysis.probability import cells_of, chance_of_margin
from muster.engine import choices, facts
from muster.engine.choices import Choice
from muster.engine.question_kinds import KINDS
from muster.engine.soldier import Soldier
from muster.engine.tables import Branch, Commission, Special, Tables
from muster.engine.throws import AUTO, NONE, Cell, Column, Gain, Throw
from muster.english import listed, plural
from muster.model.events import Event
from muster.rules.wording import DROPPED

# The questions that a player may answer once and for all.
RECURRING = [choices.KINDS[kind.number] for kind in KINDS if kind.recurring]


class OptionMeaning(NamedTuple):
    """`throw` and `chance` are for the throw that the option leads to, if there is one."""

    text: str
    throw: str | None = None
    chance: float | None = None


def throw_prompt(throw: Event, dice: int) -> str:
    """As in `Survival 7+, 2D +1 (MOS 2+)`."""
    target = "" if throw.target is None else f" {throw.target}+"
    if any(reason == DROPPED for reason, _ in throw.dms):
        return f"{throw.label}, {dice}D, dropping the lowest"
    dms = "".join(f" {amount:+} ({reason})" if reason else f"{amount:+}" for reason, amount in throw.dms)
    return f"{throw.label}{target}, {dice}D{dms}"


def choice_of(soldier: Soldier, name: str) -> Choice:
    """The question of that name, as this soldier would be asked it."""
    if name == "assignment":
        return soldier.branch.ladder.next_assignment
    course = course_of(soldier)
    own = [] if course is None else [course.choice]
    return next(choice for choice in [*own, *soldier.tables.every_choice()] if choice.name == name)


def course_of(soldier: Soldier) -> Commission | None:
    return soldier.tables.schools[soldier.path].commission if soldier.path != soldier.tables.enlist else None


def choosing_posts(tables: Tables) -> str:
    """Those whose holder chooses the next assignment."""
    return listed(
        [post.name.lower() for each in tables.specials for post in each.every_post() if post.chooses] or [""]
    )


def prompt_for(soldier: Soldier, name: str) -> str:
    course = course_of(soldier)
    return KINDS[choice_of(soldier, name).kind].prompt.format(
        service=soldier.tables.heading.service,
        course=course and course.name,
        post=choosing_posts(soldier.tables),
    )


def meaning(soldier: Soldier, kind: str, option: int, stops: bool) -> OptionMeaning:
    """`stops` is whether play is to stop when this year ends."""
    sheet = soldier.tables
    first = option == 0
    course = course_of(soldier)
    match choices.KINDS[choice_of(soldier, kind).kind]:
        case "path":
            return path(soldier, option)
        case "commission" if first and course:
            officer = sheet.branches[0].ladder.ranks[facts.OFFICER + 1].title
            return thrown(
                soldier, course.throw, f"Enter {sheet.heading.service} as a {officer}. Failing costs nothing."
            )
        case "commission":
            return thrown(
                soldier, sheet.enlistment, f"Enlist in the ranks, if {sheet.heading.service} will have you."
            )
        case "branch":
            branch = sheet.branches[option]
            text = service_in(soldier, branch)
            return (
                OptionMeaning(text, "Automatic", 1.0)
                if soldier.choice_of_branch
                else thrown(soldier, branch.selection, text, soldier.branch_dm)
            )
        case "assignment" if option >= choices.SPECIAL:
            return OptionMeaning(special_duty(soldier, soldier.branch.ladder.picks[option - choices.SPECIAL]))
        case "assignment":
            own = int(sheet.service.tables_on(option))
            tables = [soldier.skill_table(each) for each in range(own.bit_length()) if own >> each & 1]
            skills = "".join(f" A skill may come from: {gains(soldier, table)}." for table in tables)
            return OptionMeaning(f"A year with a unit.{skills}")
        case "buck":
            return buck(soldier, sheet.service.buck_dm if first else 0)
        case "skill_table":
            hint = mos_hint(soldier) if option == sheet.service.mos_table else ""
            return OptionMeaning(f"{gains(soldier, soldier.skill_table(option))}.{hint}")
        case "cross_train":
            return OptionMeaning(service_in(soldier, sheet.branches[option]))
        case "reenlist" if first and stops:
            return OptionMeaning("Play stops here, with the soldier still serving.")
        case "reenlist":
            return reenlist(soldier, first)
        case "transfer" if (
            option and (branch := sheet.branches[option - 1]).elite and branch.selection.target != AUTO
        ):
            return thrown(soldier, branch.selection, service_in(soldier, branch))
        case "transfer":
            return OptionMeaning(service_in(soldier, soldier.branch if first else sheet.branches[option - 1]))
        case "heroics":
            return heroics(soldier, option)
        case "muster" if first:
            amounts = Counter(f"Cr{cash:,}" for cash in faces(soldier, soldier.branch.ladder.cash))
            most = sheet.mustering_out.cash_rolls
            return OptionMeaning(f"{with_chances(amounts)}. At most {most} cash rolls in all.")
        case "muster":
            return OptionMeaning(f"{gains(soldier, soldier.branch.ladder.benefits)}.")
    return OptionMeaning("A level of skill with it." if first else "One more of the weapon.")


def thrown(soldier: Soldier, throw: Throw, text: str, bonus: int = 0) -> OptionMeaning:
    if throw.target in (AUTO, NONE):
        return (
            OptionMeaning(text, "Automatic", 1.0)
            if throw.target == AUTO
            else OptionMeaning(text, "Closed", 0.0)
        )
    dm = soldier.dm(throw.roll.dms) + bonus
    return OptionMeaning(
        text,
        f"{throw.roll.label} {throw.target}+" + (f", DM {dm:+}" if dm else ""),
        chance_of_margin(0, throw, soldier, bonus),
    )


def path(soldier: Soldier, option: int) -> OptionMeaning:
    sheet = soldier.tables
    if option == sheet.enlist:
        failure = "you are drafted anyway" if sheet.options.draft else "you stay a civilian"
        return thrown(soldier, sheet.enlistment, f"Join the ranks now. If you fail, {failure}.")
    school = sheet.schools[option]
    classes = ", ".join(sheet.names[lesson.slot] for lesson in school.classes)
    commission = (
        ["a commission"] if school.commissions else ["a try at a commission"] * bool(school.commission)
    )
    gained = listed([classes, *["EDU"] * bool(school.edu), *commission], "and")
    years = ("One year", "Two years", "Three years", "Four years")[len(school.classes) - 1]
    return thrown(soldier, school.admission, f"{years}: {gained}. A refusal costs nothing.")


def mos_hint(soldier: Soldier) -> str:
    dms = soldier.host.units.cells[0].survival.roll.dms
    unearned = [dm for dm in dms if dm.bound.fact == facts.MOS and not soldier.earned(dm)]
    return "".join(f" Any one at level {dm.bound.low} gives {dm.amount:+} to survival." for dm in unearned)


def buck(soldier: Soldier, dm: int) -> OptionMeaning:
    duties = Counter(faces(soldier, soldier.branch.general, dm))
    text = ", ".join(
        f"{name} {duties[duty]} in 6" for duty, name in enumerate(("Command", "staff", "special duty"))
    )
    return OptionMeaning(f"{text}.", "Command", duties[choices.COMMAND] / 6)


def heroics(soldier: Soldier, risk: int) -> OptionMeaning:
    assignment = soldier.host.assignments[soldier.last_assignment]
    assert assignment is not None
    medal = chance_of_margin(soldier.tables.service.least_margin, assignment.decoration, soldier, risk)
    return thrown(soldier, assignment.survival, f"If you live, a medal {medal:.0%} of the time.", -risk)


def reenlist(soldier: Soldier, stays: bool) -> OptionMeaning:
    sheet = soldier.tables
    if not stays:
        return OptionMeaning(f"Muster out now, at {soldier.age}, after {plural(soldier.terms, 'term')}.")
    text = f"Serve until {soldier.age + facts.TERM_YEARS}."
    if sheet.options.pension and soldier.terms < sheet.mustering_out.pension_terms:
        text += f" A pension comes with {sheet.mustering_out.pension_terms} terms."
    offers = [
        branch.name
        for branch in sheet.branches
        if soldier.offers >> branch.index & 1 and branch is not soldier.branch
    ]
    return OptionMeaning(text + (f" You could then transfer to: {', '.join(offers)}." if offers else ""))


def service_in(soldier: Soldier, branch: Branch) -> str:
    combat = sum(chance for assignment, chance in cells_of(branch.units, 0) if assignment.combat)
    skills = dict.fromkeys(gain_name(soldier, gain) for gain in faces(soldier, branch.mos))
    return f"Teaches {', '.join(skills)}. Combat in {combat:.0%} of unit years."


def special_duty(soldier: Soldier, special: Special) -> str:
    if not special.lessons:
        return f"A year of {special.name}."
    needed = special.lessons[0].throw.target
    skills = ", ".join(gain_name(soldier, lesson.gain) for lesson in special.lessons)
    offers = special.offer >= 0 and not (special.offer_unless and soldier.meets(special.offer_unless))
    opens = f" Opens the {soldier.tables.branches[special.offer].name}." if offers else ""
    return f"{skills}{'' if needed == AUTO else f', each on {needed}+ with 1D'}.{opens}"


def faces(soldier: Soldier, column: Column[Cell], bonus: int = 0) -> list[Cell]:
    dm = soldier.dm(column.roll.dms) + bonus
    return [column.row(face + dm) for face in range(1, 7)]


def gain_name(soldier: Soldier, gain: Gain) -> str:
    name = soldier.tables.names[gain.slot]
    return f"{gain.amount:+} {name}" if gain.slot <= facts.SOC or gain.amount != 1 else name


def gains(soldier: Soldier, column: Column[Gain]) -> str:
    return with_chances(Counter(gain_name(soldier, gain) for gain in faces(soldier, column)))


def with_chances(results: Counter[str]) -> str:
    return ", ".join(f"{name} ({count} in 6)" if count > 1 else name for name, count in results.items())
