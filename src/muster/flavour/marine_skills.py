"""A Marine's skill points: dealing them to suit a rank and a post, and the limits on spending them."""

from bisect import bisect_right
from collections.abc import Collection
from functools import lru_cache
from itertools import accumulate

from muster.engine.dice import Stream
from muster.model.marine import Marine, percentages, skill_name, split_skill
from muster.model.member import plain_role, profile
from muster.rules.marine_sheet import MarineTables
from muster.spelling import fold

MOST_ROLLED = 200
# Points are dealt so many at a time, since a few good skills are more use than many poor ones.
HANDFULS = (10, 15, 20)
SPECIALISES_WITH = 120


@lru_cache(maxsize=256)
def needs_of(sheet: MarineTables, *keys: str) -> dict[str, int]:
    """The least of each skill that any of these posts, ranks or columns asks for, the highest first."""
    folded = list(map(fold, keys))
    needs = {name: max(skill.needs.get(key, 0) for key in folded) for name, skill in sheet.skills.items()}
    return {name: needs[name] for name in sorted(needs, key=lambda name: -needs[name]) if needs[name]}


@lru_cache(maxsize=256)
def weights_of(sheet: MarineTables, *keys: str) -> list[tuple[str, int, str]]:
    """Each skill, how well it suits these posts, ranks or columns, and its attribute."""
    return [
        (name, sum(skill.suits.get(fold(key), 0) for key in keys), skill.attribute)
        for name, skill in sheet.skills.items()
    ]


@lru_cache(maxsize=256)
def skills_for(sheet: MarineTables, *kit: str) -> list[str]:
    """Those that use a weapon in this kit."""
    return [name for name, skill in sheet.skills.items() if not set(skill.weapons).isdisjoint(kit)]


def standing_of(marine: Marine) -> tuple[str, ...]:
    return "any", marine.column, marine.rank, plain_role(marine.role)


def is_trained_for(marine: Marine, role: str | None, sheet: MarineTables) -> bool:
    """Whether they have a post's skills, or unspent points enough for them. A bare Marine may have any."""
    needs = needs_of(sheet, plain_role(role))
    lacking = sum(max(least - profile(marine).skills.get(name, 0), 0) for name, least in needs.items())
    return marine.unspent is None or lacking <= marine.unspent


def points_needed(marine: Marine, sheet: MarineTables) -> int:
    """Only a specialist's post asks for any, so that everyone else's points are a fair roll."""
    needs = needs_of(sheet, *standing_of(marine)) if needs_of(sheet, plain_role(marine.role)) else {}
    return min(sum(needs.values()), MOST_ROLLED)


def dealt(
    marine: Marine,
    skills: dict[str, int],
    points: int,
    sheet: MarineTables,
    stream: Stream,
    kit: Collection[str],
) -> dict[str, int]:
    """`skills`, with `points` more spent: on what the post needs, on the weapons carried, and then on what suits."""
    skills, limits, standing = dict(skills), sheet.limits, standing_of(marine)

    def add(name: str, wanted: int) -> int:
        level = skills.get(name, 0)
        step = min(max(wanted, limits.least - level), limits.most - level, points)
        if wanted <= 0 or step <= 0 or level + step < limits.least:
            return 0
        skills[name] = level + step
        return step

    may_specialise = points >= SPECIALISES_WITH and not any(split_skill(name)[1] for name in skills)
    for name, least in needs_of(sheet, *standing).items():
        points -= add(name, least - skills.get(name, 0))
    for name in skills_for(sheet, *kit):
        if name not in skills:
            points -= add(name, limits.least)
    if may_specialise and skills and points >= limits.specialisation:
        best = max(skills, key=skills.__getitem__)
        choices = sheet.skills[best].specialisations if best in sheet.skills else []
        choices = [each for each in choices if each in kit][:1] or choices[:1]
        if choices and skills[best] >= limits.specialise_at:
            skills[skill_name(best, choices[0])] = limits.specialisation
            points -= limits.specialisation
    weights = {
        name: weight * (marine.attributes.get(attribute, 11) + 5)
        for name, weight, attribute in weights_of(sheet, *standing)
    }
    while points and weights:
        # Once all that suits is full, anything will do.
        shares = weights if any(weights.values()) else dict.fromkeys(weights, 1)
        names, ends = list(shares), list(accumulate(shares.values()))
        while points:
            name = names[bisect_right(ends, stream.below(ends[-1]))]
            step = add(name, HANDFULS[stream.below(len(HANDFULS))])
            points -= step
            if not step:
                del weights[name]
                break
    return skills


def limit_passed(skills: dict[str, int], sheet: MarineTables) -> str | None:
    """The first of the game's limits that these skills break, in words."""
    limits, specialised = sheet.limits, dict[str, str]()
    for name, level in skills.items():
        skill, specialisation = split_skill(name)
        least = limits.specialisation if specialisation else limits.least
        if not least <= level <= limits.most:
            noun = "specialisation" if specialisation else "skill"
            return f"a {noun} runs from {least}% to {limits.most}%, and {name} would be {level}%"
        if specialisation and skills.get(skill, 0) < limits.specialise_at:
            return f"{name} needs {percentages({skill: limits.specialise_at})} or more, not {skills.get(skill, 0)}%"
        if specialisation and specialised.setdefault(skill, name) != name:
            return f"a skill takes one specialisation, and there is {specialised[skill]} already"
    return None


def spending_fault(marine: Marine, sheet: MarineTables) -> str | None:
    """What is wrong with how a Marine's points are spent, in words."""
    bought, points = marine.bought, marine.details.skill_points if marine.details else None
    if points is not None and (spent := sum(bought.values())) > points:
        return f"the skills take {spent:,} points, which is {spent - points:,} more than the {points:,} that there are"
    return limit_passed(profile(marine).skills, sheet) if points is not None else None
