"""Raising a unit: unfolding its templates into posts, fitting their wants to it, and filling every one."""

from collections.abc import Iterator
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from muster.arguments import Progress, read_name, read_progress, read_seed
from muster.campaigns.recruits import Staffing, Wanted, grades, naming_the_post, staffing_for
from muster.engine import facts
from muster.errors import MusterError
from muster.flavour.details import draw_for_group
from muster.flavour.names import NameGenerator
from muster.generate.post_needs import seniority
from muster.model.campaign import Appointment, Element, Unit
from muster.model.member import Member
from muster.model.record import FORMAT, Ruleset, Seed
from muster.rules.organisations import EXPERIENCE, OldHands, Template
from muster.rules.rulebook import Rules, rules_or_default
from muster.spelling import keys_by_name, look_up, one_of
from muster.wants.conditions import Condition
from muster.wants.want import read_conditions

# A company of veterans hires people with two terms behind them, and the grades that go with that.
MERCENARIES = OldHands(grades=2, years=6)


class PlannedPost(NamedTuple):
    """One post in one unit. `element` is the designation of the sub-unit that it is in."""

    post: str
    role: str
    want: str
    reports_to: str | None
    element: str


def unit(
    size: str,
    *,
    branch: str | None = None,
    marines: bool = False,
    experience: str | None = None,
    veterans: bool = False,
    irregular: bool = False,
    seed: Seed | None = None,
    name: str | None = None,
    rules: Rules | None = None,
    details: bool = True,
    progress: Progress | None = None,
) -> Unit:
    """Roll a unit with every post filled.

    Args:
        size: "team", "section" or "squad", "platoon", "company", "battalion", "regiment", or a house-ruled one.
        branch: The sheet's usual one by default.
        marines: Make it a Marine unit, which has no branch, experience or veterans.
        experience: "green", "regular" or "veteran", which shifts the years that its people have served.
        veterans: Fill it with soldiers who have mustered out, in place of serving ones. They are old hands.
        irregular: Show its people without ranks or medals.
        seed: Any number or word. One seed gives one unit.
        name: By default, its branch and size, or the size alone if that is of many branches.
        rules: What `load_rules` returns. The built-in rules by default.
        details: False gives bare sheets, with no looks, kit or calendar.
        progress: Hears the posts filled and their total, during a long search too, and may raise to stop it.

    Returns:
        The unit. Everyone in it is outranked by the person they report to.

    Raises:
        MusterError: An argument is not valid, or nobody can be found for a post, which is then named.
    """
    rules, seed, name = rules_or_default(rules), read_seed(seed), read_name(name)
    ruleset: Ruleset = "marines" if marines else rules.tables.heading.key
    if marines:
        if branch is not None or experience is not None or veterans:
            raise MusterError(
                "Marines have no branch, experience or veterans: their sheet gives only a rank.", "branch"
            )
        service = "Marine"
    else:
        branches = {each.key: each.name for each in rules.tables.branches}
        branch = (
            rules.tables.heading.usual_branch
            if branch is None
            else look_up(branch, keys_by_name(branches), "branch", "branch")
        )
        experience = one_of(
            "regular" if experience is None else experience, EXPERIENCE, "experience", "experience"
        )
        service = branches[branch]
    templates = rules.organisations.templates[branch or "marines"]
    size = read_size(size, templates)
    is_mixed = templates[size].mixed
    name = name or " ".join(
        ["Veteran"] * bool(veterans) + [service] * (not is_mixed) + [templates[size].name]
    )

    posts = list(places(templates, size))
    if branch and experience:
        posts = as_in_branch(posts, branch, experience, veterans, is_mixed, rules)
    staffing, own_seed = staffing_for(ruleset, rules, seed), f"{seed} {size} {branch}"
    members = fill(posts, staffing, NameGenerator(own_seed, rules=rules), read_progress(progress))
    if irregular:
        members = [member.replace(irregular=True) for member in members]
    if details:
        members = draw_for_group(members, rules, own_seed)
    return Unit(
        format=FORMAT,
        ruleset=ruleset,
        name=name,
        seed=seed,
        rules=rules.house,
        size=size,
        branch=branch,
        experience=experience,
        veterans=bool(veterans),
        irregular=bool(irregular),
        replacements=0,
        present=members[0].details.present if members[0].details else None,
        organisation=elements_of(posts, name),
        conditions={want: staffing.conditions(want) for want in dict.fromkeys(place.want for place in posts)},
        appointments={member.post or "": Appointment(member.id, "rolled") for member in members},
        members=members,
    )


def read_size(size: str, templates: dict[str, Template]) -> str:
    other_names = {
        each.also: key for key, each in templates.items() if each.also and each.also not in templates
    }
    return look_up(size, {key: key for key in templates} | other_names, "size of unit", "size")


def elements_of(posts: list[PlannedPost], name: str) -> list[Element]:
    elements: dict[str, Element] = {}
    for place in posts:
        element = elements.setdefault(place.element, Element(place.element or name, place.post, {}))
        element.wants[place.post] = place.want
    return list(elements.values())


def as_in_branch(
    posts: list[PlannedPost], branch: str, experience: str, veterans: bool, is_mixed: bool, rules: Rules
) -> list[PlannedPost]:
    in_full = cache(lambda want: full_want(want, branch, experience, veterans, rules))
    fitted = []
    for place in posts:
        with naming_the_post(place.post, place.role, place.want):
            want = in_full(place.want)
        role = f"{place.role} (attached)" if want.attached and not is_mixed else place.role
        fitted.append(place._replace(want=want.text, role=role))
    return fitted


def fill(
    posts: list[PlannedPost], staffing: Staffing, names: NameGenerator, progress: Progress
) -> list[Member]:
    # From the bottom up, leave room beneath each leader. Then fill from the top down.
    seniorities = cache(staffing.seniorities)
    allowed: dict[str, list[int]] = {}
    above: dict[str | None, int] = {}
    for place in reversed(posts):
        with naming_the_post(place.post, place.role, place.want):
            allowed[place.post] = between(seniorities(place.want), above.get(place.post, 0), None)
        above[place.reports_to] = max(above.get(place.reports_to, 0), allowed[place.post][0])
    members: dict[str | None, Member] = {}
    for person, place in enumerate(posts):
        with naming_the_post(place.post, place.role, place.want):
            ranks = between(allowed[place.post], 0, members.get(place.reports_to))
            member = staffing.find(
                Wanted(place.want, ranks, person, names.draw()), lambda _: progress(len(members), len(posts))
            )
        members[place.post] = member.replace(post=place.post, role=place.role, reports_to=place.reports_to)
        progress(person + 1, len(posts))
    return list(members.values())


def between(seniorities: list[int], above: int, leader: Member | None) -> list[int]:
    allowed = [each for each in seniorities if each > above and (leader is None or each < seniority(leader))]
    if not allowed:
        raise MusterError(
            "No rank that it allows fits the chain of command, where everyone outranks those who report to them.",
            "want",
        )
    return allowed


def numbered(number: int) -> str:
    """As in "1st" and "12th"."""
    is_teen = 11 <= number % 100 <= 13
    ending = "th" if is_teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def places(
    templates: dict[str, Template], size: str, path: str = "", element: str = "", boss: str | None = None
) -> Iterator[PlannedPost]:
    """Every post, each after the one that it reports to. The whole unit's own designation is empty."""
    template = templates[size]
    leader = f"{path}leader"
    yield PlannedPost(leader, template.leader.role, template.leader.want, boss, element)
    for post in template.posts:
        for number in range(1, post.number + 1):
            key = f"{post.key}-{number}" if post.number > 1 else post.key
            yield PlannedPost(path + key, post.role, post.want, leader, element)
    parts = [(part, place, number) for part, number in template.parts for place in range(1, number + 1)]
    for in_all, (part, of_its_size, alike) in enumerate(parts, 1):
        number = of_its_size if template.mixed else in_all
        lettered = templates[part].lettered and number <= len(ascii_uppercase)
        mark = ascii_uppercase[number - 1] if lettered else str(number)
        name = f"{mark if lettered else numbered(number)} {templates[part].name}"
        if template.mixed:
            mark, name = (f"{part}-{mark}", name) if alike > 1 else (part, templates[part].name)
        yield from places(
            templates, part, f"{path}{mark}.", f"{name}, {element}" if element else name, leader
        )


class FittedWant(NamedTuple):
    """A want as it holds in one unit, and whether its post is attached from another branch."""

    text: str
    attached: bool


def full_want(
    template_want: str, branch_key: str, experience: str, veterans: bool, rules: Rules
) -> FittedWant:
    """A template's want with the unit's status and branch added, and its grades and years shifted to suit."""
    conditions = read_conditions(template_want, rules.words)
    branch = next(each for each in rules.tables.branches if each.key == branch_key)
    named = [each for each in conditions if each.only(facts.BRANCH)]
    attached = not all(any(span.low <= branch.index <= span.high for span in each.spans) for each in named)
    old_hands = OldHands() if attached else rules.organisations.elite.get(branch_key, OldHands())
    top = (rules.tables.branches[0] if attached else branch).ladder.top_enlisted
    ranks = {each.text: held_grades(each, rules) for each in conditions if each.only(facts.GRADE, facts.RANK)}
    officer = any(all(low > facts.OFFICER for low, _ in spans) for spans in ranks.values())

    if veterans and not officer:
        old_hands = OldHands(*map(max, old_hands, MERCENARIES))
    parts = [
        "veteran" if veterans else "serving",
        *([each.text for each in named] if attached else [branch.key]),
    ]
    for condition in conditions:
        if ranks.get(condition.text):
            raised = [
                [grade if grade > facts.OFFICER else min(grade + old_hands.grades, top) for grade in span]
                for span in ranks[condition.text]
            ]
            parts.append(" or ".join(dict.fromkeys(grades(*span) for span in raised)))
        elif condition.only(facts.YEARS) and len(condition.spans) == 1:
            _, low, high = condition.spans[0]
            # Higher grades take longer to earn. An officer need only have had time to join.
            later = max(0, old_hands.years - (low if officer else 1))
            first, last = years(low, high, later, experience, rules)
            # A veteran left at the end of a term, so the range must reach one.
            parts.append(f"years {first}-{last + facts.TERM_YEARS * veterans}")
        elif condition.only(facts.STATUS):
            if condition.spans[0].low != facts.SERVING:
                raise MusterError(
                    "A post cannot ask for a status: a unit is all serving, or all veterans.", "want"
                )
        elif condition not in named:
            parts.append(condition.text)
    return FittedWant(", ".join(parts), attached)


def held_grades(condition: Condition, rules: Rules) -> list[tuple[int, int]]:
    """A title stands for its grade, so that one template serves both ladders."""
    held = [
        [code % facts.LADDER for code in rules.words.titles if span.low <= code <= span.high]
        for span in condition.spans
    ]
    return [(min(each), max(each)) for each in held if each]


def years(low: int, high: int, later: int, experience: str, rules: Rules) -> tuple[int, int]:
    """The first and last of the years of service that a unit of this experience draws on."""
    asked = high if high < facts.MOST_TERMS * facts.TERM_YEARS else low
    # A post goes past the term limit only if it asks to, or if nobody could have joined the branch by then.
    limit = max(rules.tables.options.last_year, asked, later + 3)
    width = min(high, limit) - low
    first, last = (
        low + later + round(width * percent / 100) for percent in rules.organisations.experience[experience]
    )
    return max(low, min(first, limit - 2)), min(last, limit)
