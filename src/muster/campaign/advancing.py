"""Letting years pass, for a serving soldier or a whole unit."""

from collections.abc import Callable
from contextlib import suppress
from typing import cast

from muster.campaign.assignments import (
    assignment_key,
    branch_of,
    check_lives,
    choose_assignment,
    named_assignment,
    orders_for,
    serving_only,
)
from muster.campaign.happenings import fortunes, gains, partings, special_duty
from muster.campaign.outcome import Changed, Saved
from muster.details.actions import having_fought, name_action
from muster.details.keeping import keep_true
from muster.errors import MusterError
from muster.lives.arguments import read_seed
from muster.lives.living_on import check_replays, live_on
from muster.records.base import Seed
from muster.records.diary import DiaryEntry, Happening
from muster.records.life import Life
from muster.records.unit import Unit
from muster.rulebook.rules import Rules, stored_rules
from muster.text.english import plural
from muster.text.numbers import whole_number
from muster.units.depot import Depot
from muster.units.seating import Seating, happening
from muster.units.succession import Succession

MOST_YEARS = 100
# A unit's posts times its years. Everyone who ever served is kept, and a save of more would be too large to open.
MOST_POST_YEARS = 50_000

OnProgress = Callable[[int, int], None]


def advance(
    saved: Saved,
    years: int = 1,
    assignment: str | None = None,
    seed: Seed | None = None,
    *,
    leave_empty: bool = False,
    progress: OnProgress | None = None,
) -> Saved:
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
    saved: Saved,
    years: int = 1,
    assignment: str | None = None,
    seed: Seed | None = None,
    leave_empty: bool = False,
    progress: OnProgress | None = None,
) -> Changed[Saved]:
    """Do as `advance` does, and return what happened as well."""
    now = serving_only(saved)
    whole_number(years, 1, MOST_YEARS, "The number of years", "years")
    dice_seed = now.seed if seed is None else read_seed(seed)
    rules = stored_rules(now.rules)
    assignment = None if assignment is None else assignment_key(assignment, rules)
    check_lives(now, rules)
    entries = []
    if isinstance(now, Unit):
        check_room(now, years)
        for number in range(years):
            year = UnitYear(now, rules, assignment, dice_seed)
            now = year.live(leave_empty, share_of(progress, number, years, len(now.wants_of())))
            entries.append(now.diary[-1])
    else:
        while len(entries) < years and now.character.status == "serving":
            now, entry = year_alone(now, rules, assignment, dice_seed)
            entries.append(entry)
    kinds = ", ".join(dict.fromkeys(entry.assignment or "" for entry in entries))
    return Changed(cast(Saved, now), entries, f"Advanced {plural(len(entries), 'year')}: {kinds}")


def share_of(progress: OnProgress | None, year: int, years: int, posts: int) -> Callable[[int], None]:
    """One year's part of the whole, as a function of the lives lived in it."""
    return lambda lived: progress(year * posts + lived, years * posts) if progress else None


def check_room(unit: Unit, years: int) -> None:
    posts = len(unit.wants_of())
    if posts * (unit.years + years) > MOST_POST_YEARS:
        raise MusterError(
            f"A unit of {plural(posts, 'post')} can live {plural(MOST_POST_YEARS // posts, 'year')} in all, since "
            f"its save keeps everyone who ever served. This one has lived {unit.years:,}.",
            "years",
        )


def one_more_year(life: Life, rules: Rules, assignment: str | None, seed: Seed | None) -> Life:
    year = life.character.years + 1
    orders = orders_for(life, assignment)
    return live_on(life, rules, seed=f"{seed}, {life.id}, year {year}", orders=orders, years=year)


def year_alone(
    life: Life, rules: Rules, assignment: str | None, seed: Seed | None
) -> tuple[Life, DiaryEntry]:
    after = keep_true(life, one_more_year(life, rules, assignment, seed), rules)
    year, details = after.character.years, after.details
    entry = DiaryEntry(year=year, date=details.present if details else None)
    duty = special_duty(life, after)
    events = [event for event in after.log if event.year == year and event.stage == "year"]
    served = next((event for event in events if event.code in ("combat", "posting")), None)
    if life.fate:
        entry.assignment, spent = "Missing", happening("still missing", life)
    elif life.player and assignment is None:
        entry.assignment, spent = "In play", happening("at the table", life)
    elif life.player and assignment:
        chosen = named_assignment(assignment, branch_of(life, rules), rules)
        entry.assignment, spent = chosen.name, happening("served", life)
        if chosen.combat:
            name_the_action(entry, rules)
            after = having_fought(after, chosen.name, rules)
    elif duty or served is None:
        entry.assignment = duty or "Basic Training"
        spent = happening("special duty", life, entry.assignment)
    else:
        entry.assignment, spent = served.what, happening("served", life)
        if served.code == "combat":
            name_the_action(entry, rules)
    entry.happenings = [spent, *fortunes(life, after), *gains(life, after), *term_end(life, after)]
    return after, entry


def name_the_action(entry: DiaryEntry, rules: Rules) -> None:
    entry.combat = True
    if entry.date is not None:
        action = name_action(entry.assignment or "", entry.date, rules)
        entry.action, entry.place = action.name, action.place


def term_end(before: Life, after: Life) -> list[Happening]:
    """Whoever leaves or transfers, or else signs on again."""
    ended = after.character.terms > before.character.terms and not (before.player or before.fate)
    return list(partings(before, after)) or ([happening("reenlisted", after)] if ended else [])


class UnitYear:
    """One year of a unit: everyone lives it, and then the posts are settled."""

    def __init__(self, unit: Unit, rules: Rules, assignment: str | None, seed: Seed | None) -> None:
        self.unit = unit
        self.rules = rules
        self.seed = seed
        chosen = choose_assignment(unit, assignment, seed, rules)
        self.assignment = chosen.key
        self.entry = DiaryEntry(
            year=unit.years + 1,
            date=None if unit.present is None else unit.present + 1,
            assignment=chosen.name,
            why=chosen.why,
            strength=len(unit.members),
        )
        if chosen.combat:
            name_the_action(self.entry, rules)
        self.seating = Seating(unit, rules, self.entry)

    def live(self, leave_empty: bool, progress: Callable[[int], None]) -> Unit:
        members = cast(list[Life], self.unit.members)
        for lived, member in enumerate(members):
            progress(lived)
            self.serve(member)
        for person in self.unit.former:
            if isinstance(person, Life) and person.fate == "missing":
                self.entry.happenings.append(happening("still missing", person))
                self.stay_missing(person)
        depot = Depot(self.seating, self.seed, lambda: progress(max(len(members) - 1, 0)))
        Succession(self.seating, None if leave_empty else depot, year_end=True).run()
        return self.seating.finish()

    def lived(self, life: Life) -> Life:
        after = one_more_year(life, self.rules, self.assignment, self.seed)
        return self.seating.kept_true(life, after)

    def serve(self, life: Life) -> None:
        after = self.lived(life)
        happenings, duty = self.entry.happenings, special_duty(life, after)
        if life.player:
            happenings.append(happening("at the table", life))
            if self.entry.combat:
                after = having_fought(after, self.entry.assignment or "", self.rules)
        elif duty:
            happenings.append(happening("special duty", life, duty))
        ending = term_end(life, after)
        happenings += [*fortunes(life, after), *ending]
        self.seating.carry_on(after, ending, duty or self.entry.action or self.entry.assignment or "")

    def stay_missing(self, life: Life) -> None:
        # A missing life that has ended, or no longer replays, must not hold up the whole unit.
        if life.character.status == "serving":
            with suppress(MusterError):
                check_replays(life, self.rules)
                self.seating.update(self.lived(life))
