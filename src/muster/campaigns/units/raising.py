"""Raising a unit: laying out its posts and filling every one."""

from functools import cache, partial

from muster.arguments import Progress, read_name, read_progress, read_seed
from muster.campaigns.units.layout import PlannedPost, places
from muster.campaigns.units.posts import full_want
from muster.campaigns.units.staffing import Staffing, naming_the_post, staffing_for
from muster.errors import MusterError
from muster.flavour.details import draw_for_group
from muster.flavour.names import NameGenerator
from muster.generate.post_needs import seniority
from muster.model.member import Member
from muster.model.record import FORMAT, Ruleset, Seed
from muster.model.unit import Appointment, Element, Unit
from muster.rules.organisations import EXPERIENCE, Template
from muster.rules.rulebook import Rules, rules_or_default
from muster.spelling import keys_by_name, look_up, one_of


def unit(
    size: str,
    *,
    branch: str | None = None,
    marines: bool = False,
    experience: str | None = None,
    veterans: bool = False,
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
        veterans: Fill it with soldiers who have mustered out, in place of serving ones.
        seed: Any number or word. One seed gives one unit.
        name: By default, its branch and size.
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
        service = f"Veteran {branches[branch]}" if veterans else branches[branch]
    templates = rules.organisations.templates[branch or "marines"]
    size = read_size(size, templates)
    name = name or f"{service} {templates[size].name}"

    posts = list(places(templates, size))
    if branch and experience:
        posts = as_in_branch(posts, branch, experience, veterans, rules)
    staffing, own_seed = staffing_for(ruleset, rules, seed), f"{seed} {size} {branch}"
    members = fill(posts, staffing, NameGenerator(own_seed, rules=rules), read_progress(progress))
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
    posts: list[PlannedPost], branch: str, experience: str, veterans: bool, rules: Rules
) -> list[PlannedPost]:
    in_full = cache(lambda want: full_want(want, branch, experience, veterans, rules))
    fitted = []
    for place in posts:
        with naming_the_post(place.post, place.role, place.want):
            want = in_full(place.want)
        role = f"{place.role} (attached)" if want.attached else place.role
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
        searching = partial(progress, person, len(posts))
        with naming_the_post(place.post, place.role, place.want):
            ranks = between(allowed[place.post], 0, members.get(place.reports_to))
            member = staffing.find(place.want, ranks, person, names.draw(), searching)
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
