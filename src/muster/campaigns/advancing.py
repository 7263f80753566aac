"""Letting years pass, for a serving soldier or a whole unit."""

from collections.abc import Callable
from typing import cast

from muster.arguments import Progress, read_progress, read_seed, whole_number
from muster.campaigns.changed import AnySaved, Changed, label_for
from muster.campaigns.coming_year import assignment_key, check_lives, serving_only
from muster.campaigns.own_year import year_alone
from muster.campaigns.unit_year import UnitYear
from muster.english import plural
from muster.errors import MusterError
from muster.model.record import Seed
from muster.model.unit import Unit
from muster.rules.rulebook import stored_rules

MOST_YEARS = 100
# A unit's posts times its years. Everyone who ever served is kept, and a save of more would be too large to open.
MOST_POST_YEARS = 50_000


def advance(
    saved: AnySaved,
    years: int = 1,
    assignment: str | None = None,
    seed: Seed | None = None,
    *,
    leave_empty: bool = False,
    progress: Progress | None = None,
) -> AnySaved:
    """Let time pass for a serving soldier, or for everyone in a unit.

    Args:
        saved: A serving life, or a unit of serving soldiers. It is not changed.
        years: How many, from 1 to 100. A soldier alone stops sooner if their service ends.
        assignment: Each year's assignment, such as "raid". By default it is rolled.
        seed: Gives other dice. Without one, the same record always has the same year.
        leave_empty: Send the unit no replacements.
        progress: Hears the lives lived and their total, and may stop the work by raising.

    Returns:
        The life or the unit as it is afterwards. A unit's `diary` ends with an entry for each year.

    Raises:
        MusterError: There are no years to live, as for Marines and veterans; a life no longer replays;
            or an argument is not valid.
    """
    return pass_years(saved, years, assignment, seed, leave_empty, progress).saved


def pass_years(
    saved: AnySaved,
    years: int = 1,
    assignment: str | None = None,
    seed: Seed | None = None,
    leave_empty: bool = False,
    progress: Progress | None = None,
) -> Changed[AnySaved]:
    """Do as `advance` does, and return what happened as well."""
    now = serving_only(saved)
    whole_number(years, 1, MOST_YEARS, "The number of years", "years")
    other_seed = None if seed is None else read_seed(seed)
    rules, progress = stored_rules(now.rules), read_progress(progress)
    assignment = None if assignment is None else assignment_key(assignment, rules)
    check_lives(now, rules)
    entries = []
    if isinstance(now, Unit):
        check_room(now, years)
        for number in range(years):
            year = UnitYear(now, rules, assignment, now.dice_seed if seed is None else other_seed)
            now = year.live(leave_empty, share_of(progress, number, years, len(now.wants_of())))
            entries.append(now.diary[-1])
    else:
        while len(entries) < years and now.character.status == "serving":
            now, entry = year_alone(now, rules, assignment, now.seed if seed is None else other_seed)
            entries.append(entry)
    kinds = ", ".join(entry.assignment or "" for entry in entries)
    label = label_for([], f"advanced {plural(len(entries), 'year')}: {kinds}")
    return Changed(cast(AnySaved, now), entries, label)


def share_of(progress: Progress, year: int, years: int, posts: int) -> Callable[[int], None]:
    """One year's part of the whole, as a function of the lives lived in it."""
    return lambda lived: progress(year * posts + lived, years * posts)


def check_room(unit: Unit, years: int) -> None:
    posts = len(unit.wants_of())
    if posts * (unit.years + years) > MOST_POST_YEARS:
        raise MusterError(
            f"A unit of {plural(posts, 'post')} can live {plural(MOST_POST_YEARS // posts, 'year')} in all, since "
            f"its save keeps everyone who ever served. This one has lived {unit.years:,}.",
            "years",
        )
