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
from muster.english import counted, listed, plural, times, with_article, with_the
from muster.model.character import IN_FULL
from muster.model.events import Event
from muster.rules.event_wording import DROPPED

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


def prompt_for(soldier: Soldier, name: str) -> str:
    sheet, course = soldier.tables, course_of(soldier)
    prompt = KINDS[choice_of(soldier, name).kind].prompt
    posts = [post.name.lower() for each in sheet.specials for post in each.every_post() if post.chooses]
    return prompt.format(
        service=sheet.heading.service, course=course and course.name, post=listed(posts or [""])
    )


# Plainer than the log's titles, by the kind of question and the option.
TITLES = {
    "commission": ("Try to be an officer", "Join the ranks"),
    "buck": ("Push for a command", "Take what comes"),
    "reenlist": ("Sign on again", "Muster out now"),
    "transfer": ("Stay where you are",),
    "muster": ("Cash", "A benefit"),
    "repeat_weapon": ("Training with it", "A second one"),
    "heroics": ("Keep your head down",),
}


def title_of(soldier: Soldier, choice: Choice, option: int) -> str:
    plain = TITLES.get(choices.KINDS[choice.kind], ())
    if choice.kind == choices.SKILL_TABLE and option == soldier.tables.service.mos_table:
        return "Your trade"
    return plain[option] if option < len(plain) else choice.titles[option]


def meaning(soldier: Soldier, choice: Choice, option: int, stops: bool) -> OptionMeaning:
    """What an option is, what it may bring and what it risks. `stops` is whether play stops when this year ends."""
    sheet = soldier.tables
    first = option == 0
    course = course_of(soldier)
    match choices.KINDS[choice.kind]:
        case "path":
            return path(soldier, option)
        case "commission" if first and course:
            officer = with_article(sheet.branches[0].ladder.ranks[facts.OFFICER + 1].title)
            text = (
                f"Pass, and you enter {sheet.heading.service} as {officer}. Fail, and you can still enlist."
            )
            return thrown(soldier, course.throw, text)
        case "commission":
            return path(soldier, sheet.enlist)
        case "branch" if soldier.choice_of_branch:
            return OptionMeaning(service_in(soldier, sheet.branches[option]), "Automatic", 1.0)
        case "branch":
            branch = sheet.branches[option]
            return thrown(soldier, branch.selection, service_in(soldier, branch), soldier.branch_dm)
        case "assignment" if option >= choices.SPECIAL:
            special = soldier.branch.ladder.picks[option - choices.SPECIAL]
            return OptionMeaning(special_duty(special, sheet, soldier))
        case "assignment":
            own = int(sheet.service.tables_on(option))
            tables = [soldier.skill_table(each) for each in range(own.bit_length()) if own >> each & 1]
            skills = "".join(f" It may teach {gains(soldier, table)}." for table in tables)
            post = "Lead a unit" if first else "Work at a unit's headquarters"
            return OptionMeaning(f"{post} for a year, and share its dangers.{skills}")
        case "buck":
            return buck(soldier, first)
        case "skill_table":
            text = f"A die picks {gains(soldier, soldier.skill_table(option))}."
            if option == sheet.service.mos_table:
                name = sheet.service.skill_tables[option].name
                text = f"Your {name} is what your branch teaches. {text}{mos_hint(soldier)}"
            if sheet.options.skill_cap and soldier.room_for_skills() <= 0:
                text += " You are at the skill cap, so any skill would be lost."
            return OptionMeaning(text)
        case "cross_train":
            return OptionMeaning(f"{service_in(soldier, sheet.branches[option])} You may then move to it.")
        case "reenlist" if first and stops:
            return OptionMeaning("Play stops here, with you still serving.")
        case "reenlist":
            return reenlist(soldier, first)
        case "transfer":
            branch = soldier.branch if first else sheet.branches[option - 1]
            text = service_in(soldier, branch)
            if not first and branch.elite and branch.selection.target != AUTO:
                return thrown(soldier, branch.selection, f"{text} A refusal costs nothing.")
            return OptionMeaning(text)
        case "heroics":
            return heroics(soldier, option)
        case "muster" if first:
            amounts = faces(soldier, soldier.branch.ladder.cash)
            return OptionMeaning(
                f"A die picks a sum from Cr{min(amounts):,} to Cr{max(amounts):,}. "
                f"You may take cash {times(sheet.mustering_out.cash_rolls)} in all."
            )
        case "muster":
            return OptionMeaning(f"A die picks {gains(soldier, soldier.branch.ladder.benefits)}.")
        case "repeat_weapon" if first:
            return OptionMeaning("Gain a level of skill with the weapon.")
    return OptionMeaning("Own one more of the weapon, and learn nothing.")


def thrown(soldier: Soldier, throw: Throw, text: str, bonus: int = 0) -> OptionMeaning:
    dm = soldier.dm(throw.roll.dms) + bonus
    needed = f"{throw.roll.label} {throw.target}+" + (f", DM {dm:+}" if dm else "")
    words = {AUTO: "Automatic", NONE: "Closed"}.get(throw.target, needed)
    return OptionMeaning(text, words, chance_of_margin(0, throw, soldier, bonus))


def path(soldier: Soldier, option: int) -> OptionMeaning:
    sheet = soldier.tables
    if option == sheet.enlist:
        failure = "you are drafted anyway" if sheet.options.draft else "your career is over before it begins"
        return thrown(
            soldier, sheet.enlistment, f"Join now, at the lowest rank. If you are refused, {failure}."
        )
    school = sheet.schools[option]
    classes = listed([sheet.names[lesson.slot] for lesson in school.classes], "and")
    reward = ", and graduate as an officer" if school.commissions else ""
    reward = reward or ", with a chance to become an officer" * bool(school.commission)
    years = counted(len(school.classes), "year")
    text = f"Study {classes} for {years}{reward}. You might not finish. A refusal costs nothing."
    return thrown(soldier, school.admission, text)


def mos_hint(soldier: Soldier) -> str:
    dms = soldier.host.units.cells[0].survival.roll.dms
    unearned = [dm for dm in dms if dm.bound.fact == facts.MOS and dm.amount > 0 and not soldier.earned(dm)]
    return "".join(
        f" Reach level {dm.bound.low} in any of them, and you are harder to kill." for dm in unearned
    )


def buck(soldier: Soldier, pushes: bool) -> OptionMeaning:
    duties = Counter(faces(soldier, soldier.branch.general, soldier.tables.service.buck_dm * pushes))
    others = {"on the staff": duties[choices.STAFF], "away on special duty": duties[choices.SPECIAL]}
    rest = listed([f"{where} ({count / 6:.0%})" for where, count in others.items() if count])
    opening = "Ask for a unit to lead, in combat if it comes to that." if pushes else "Go where you are sent."
    text = f"{opening} Without a command, the year is spent {rest}." if rest else opening
    return OptionMeaning(text, f"Command, {duties[choices.COMMAND]} in 6", duties[choices.COMMAND] / 6)


def heroics(soldier: Soldier, risk: int) -> OptionMeaning:
    assignment = soldier.host.assignments[soldier.last_assignment]
    assert assignment is not None
    medal = chance_of_margin(soldier.tables.service.least_margin, assignment.decoration, soldier, risk)
    deed = f"Take {risk} off your throw to live, and add it to your throw for a medal"
    text = f"{deed if risk else 'Take no extra risk'}. If you live, you have a {medal:.0%} chance of a medal."
    return thrown(soldier, assignment.survival, text, -risk)


def reenlist(soldier: Soldier, stays: bool) -> OptionMeaning:
    sheet = soldier.tables
    has_pension = soldier.terms >= sheet.mustering_out.pension_terms
    if not stays:
        earned = "your pension and " * (sheet.options.pension and has_pension)
        return OptionMeaning(
            f"Leave for good at {soldier.age}, with {earned}the cash and benefits of "
            f"{plural(soldier.terms, 'term')}. You run no more risk."
        )
    text = (
        f"Serve until {soldier.age + facts.TERM_YEARS}, for more skills, rank and benefits, and more danger."
    )
    if sheet.options.pension and not has_pension:
        text += f" A pension takes {sheet.mustering_out.pension_terms} terms, and you have {soldier.terms}."
    offers = [
        branch.name
        for branch in sheet.branches
        if soldier.offers >> branch.index & 1 and branch is not soldier.branch
    ]
    return OptionMeaning(text + (f" You could then move to {listed(offers)}." if offers else ""))


def service_in(soldier: Soldier, branch: Branch) -> str:
    skills = [*dict.fromkeys(gain_name(soldier, gain) for gain in faces(soldier, branch.mos))]
    return f"Teaches {listed(skills, 'and')}. {danger_in(branch, soldier.tables)}"


def danger_in(branch: Branch, tables: Tables) -> str:
    """How often it fights, and whether it is the safest or the deadliest of the branches that one may begin in."""

    def deaths(each: Branch) -> float:
        throws = [(assignment.survival, chance) for assignment, chance in cells_of(each.units, 0)]
        return sum(chance * int(36 - throw.ways(0)) for throw, chance in throws if throw.target != AUTO)

    combat = sum(chance for assignment, chance in cells_of(branch.units, 0) if assignment.combat)
    others = [deaths(each) for each in tables.branches if not each.elite and each is not branch]
    standing = ""
    if others and deaths(branch) > max(others):
        standing = (
            ", and it is deadlier than any ordinary branch" if branch.elite else ", and it is the deadliest"
        )
    elif others and deaths(branch) < min(others):
        standing = ", and it is the safest"
    return f"Its units fight in {combat:.0%} of years{standing}."


def special_duty(special: Special, tables: Tables, soldier: Soldier | None = None) -> str:
    """What it does for anyone, or for this soldier."""
    taught = [lesson.gain for lesson in special.lessons] + (special.skills.cells if special.skills else [])
    names = listed([*dict.fromkeys(tables.names[gain.slot] for gain in taught)], "and")
    deeds = [f"may teach {names}"] if names else ["teaches skills"] * bool(special.skill_tables)
    deeds += ["makes you an officer"] * special.commissions
    deeds += ["raises your Social Standing"] * (special.soc > 0)
    deeds += ["is served with another branch, which you may then join"] * special.hosted
    if special.offer >= 0 and not (soldier and special.offer_unless and soldier.meets(special.offer_unless)):
        deeds.append(f"opens the way to {with_the(tables.branches[special.offer].name)}")
    return "A year away from your unit." + "".join(f" It {deed}." for deed in deeds)


def faces(soldier: Soldier, column: Column[Cell], bonus: int = 0) -> list[Cell]:
    dm = soldier.dm(column.roll.dms) + bonus
    return [column.row(face + dm) for face in range(1, 7)]


def gain_name(soldier: Soldier, gain: Gain) -> str:
    name = soldier.tables.names[gain.slot]
    is_plain = gain.slot > facts.SOC and gain.amount == 1
    return name if is_plain else f"{gain.amount:+} {IN_FULL.get(name, name)}"


def gains(soldier: Soldier, column: Column[Gain]) -> str:
    """The likeliest first. Chances are given only where they differ."""
    results = Counter(gain_name(soldier, gain) for gain in faces(soldier, column))
    least = min(results.values())
    return listed(
        [f"{name} ({count} in 6)" if count > least else name for name, count in results.most_common()]
    )
