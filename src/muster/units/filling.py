"""Filling every post of a unit, and replacing one member."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from muster.details.names import Names
from muster.errors import MusterError
from muster.lives.arguments import read_name, read_seed
from muster.records.base import FORMAT, Seed
from muster.records.unit import Element, Member, Unit
from muster.rulebook.entry import keys_by_name
from muster.rulebook.organisations import EXPERIENCE
from muster.rulebook.rules import Rules, in_force, stored_rules
from muster.text.matching import look_up, one_of
from muster.text.quoting import quoted
from muster.units.layout import Place, places
from muster.units.posts import full_want
from muster.units.staffing import MarineStaffing, MartelStaffing, seniority

Staffing = MarineStaffing | MartelStaffing


def unit(
    size: str,
    *,
    branch: str | None = None,
    marines: bool = False,
    experience: str | None = None,
    seed: Seed | None = None,
    name: str | None = None,
    rules: Rules | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Unit:
    """A serving unit with every post filled. `progress` hears the posts filled and their total."""
    rules, seed, name = in_force(rules), read_seed(seed), read_name(name)
    staffing: Staffing
    if marines:
        if branch is not None or experience is not None:
            raise MusterError(
                "Marines have no branch or experience: their sheet gives only a rank.", "branch"
            )
        staffing, service = MarineStaffing(rules, seed), "Marine"
    else:
        names = {each.key: each.name for each in rules.tables.branches}
        branch = "infantry" if branch is None else look_up(branch, keys_by_name(names), "branch", "branch")
        experience = (
            "regular" if experience is None else one_of(experience, EXPERIENCE, "experience", "experience")
        )
        staffing, service = MartelStaffing(rules, seed), names[branch]
    templates = rules.organisations.templates[branch or "marines"]
    sizes = {each.also: key for key, each in templates.items() if each.also and each.also not in templates}
    size = look_up(size, {key: key for key in templates} | sizes, "size of unit", "size")
    name = name or f"{service} {templates[size].name}"

    posts = list(places(templates, size))
    if branch and experience:
        posts = as_in_branch(posts, branch, experience, rules)
    elements: dict[str, Element] = {}
    for place in posts:
        elements.setdefault(place.element, Element(place.element or name, place.post, {})).wants[
            place.post
        ] = place.want
    return Unit(
        format=FORMAT,
        ruleset="marines" if marines else "martel",
        name=name,
        seed=seed,
        rules=rules.house,
        size=size,
        branch=branch,
        experience=experience,
        replacements=0,
        organisation=list(elements.values()),
        members=fill(posts, staffing, Names(f"{seed} {size} {branch}"), progress),
    )


@contextmanager
def filling(place: Place) -> Iterator[None]:
    try:
        yield
    except MusterError as error:
        raise MusterError(
            f"Nobody can fill the post {place.post} ({place.role}: {quoted(place.want)}). {error}"
        ) from None


def as_in_branch(posts: list[Place], branch: str, experience: str, rules: Rules) -> list[Place]:
    in_full = cache(lambda want: full_want(want, branch, experience, rules))
    fitted = []
    for place in posts:
        with filling(place):
            want, attached = in_full(place.want)
        fitted.append(place._replace(want=want, role=f"{place.role} (attached)" if attached else place.role))
    return fitted


def fill(
    posts: list[Place], staffing: Staffing, names: Names, progress: Callable[[int, int], None] | None
) -> list[Member]:
    # From the bottom up, leave room beneath each leader. Then fill from the top down.
    seniorities = cache(staffing.seniorities)
    allowed: dict[str, list[int]] = {}
    above: dict[str | None, int] = {}
    for place in reversed(posts):
        with filling(place):
            allowed[place.post] = between(seniorities(place.want), above.get(place.post, 0), None)
        above[place.reports_to] = max(above.get(place.reports_to, 0), allowed[place.post][0])
    members: dict[str | None, Member] = {}
    for person, place in enumerate(posts):
        boss = members.get(place.reports_to)
        members[place.post] = appoint(place, staffing, between(allowed[place.post], 0, boss), person, names)
        if progress:
            progress(person + 1, len(posts))
    return list(members.values())


def between(seniorities: list[int], above: int, boss: Member | None) -> list[int]:
    allowed = [each for each in seniorities if each > above and (boss is None or each < seniority(boss))]
    if not allowed:
        raise MusterError(
            "No rank that it allows fits the chain of command, where everyone outranks those who report to them."
        )
    return allowed


def appoint(place: Place, staffing: Staffing, allowed: list[int], person: int, names: Names) -> Member:
    with filling(place):
        member = staffing.find(place.want, allowed, person, names.draw())
    return member.replace(post=place.post, role=place.role, reports_to=place.reports_to)


def reroll(unit: Unit, post: str, seed: Seed | None = None) -> Unit:
    """The unit with someone new in one post, and everyone else as they were."""
    old = unit.member(post)
    wants = {held: want for element in unit.organisation for held, want in element.wants.items()}
    place = Place(old.post or "", old.role or "", wants[old.post or ""], old.reports_to, "")
    seed = f"{unit.seed if seed is None else read_seed(seed)} replacement {unit.replacements + 1}, {old.post}"
    rules = stored_rules(unit.rules)
    staffing = MartelStaffing(rules, seed) if unit.branch else MarineStaffing(rules, seed)
    above = max([seniority(member) for member in unit.members if member.reports_to == old.post], default=0)
    with filling(place):
        allowed = between(
            staffing.seniorities(place.want), above, unit.member(old.reports_to) if old.reports_to else None
        )
    new = appoint(place, staffing, allowed, 0, Names(seed, [member.name for member in unit.members]))
    return unit.with_member(new).replace(replacements=unit.replacements + 1)
