"""One more year of one soldier's life, and its diary entry if they serve alone."""

from muster.campaign.coming_year import (
    branch_of,
    named_assignment,
    orders_for,
)
from muster.campaign.happenings import fortunes, gains, partings, special_duty
from muster.details.actions import having_fought, name_action
from muster.details.keeping import keep_true
from muster.lives.living_on import live_on
from muster.records.base import Seed
from muster.records.diary import DiaryEntry, Happening
from muster.records.life import Life
from muster.rulebook.rules import Rules
from muster.units.diary import happening, redrawn


def one_more_year(life: Life, rules: Rules, assignment: str | None, seed: Seed | None) -> Life:
    year = life.character.years + 1
    orders = orders_for(life, assignment, rules)
    return live_on(life, rules, seed=f"{seed}, {life.id}, year {year}", orders=orders, years=year)


def year_alone(
    life: Life, rules: Rules, assignment: str | None, seed: Seed | None
) -> tuple[Life, DiaryEntry]:
    chosen = (
        named_assignment(assignment, branch_of(life, rules), rules) if life.player and assignment else None
    )
    after = keep_true(life, one_more_year(life, rules, chosen.key if chosen else assignment, seed), rules)
    year, details = after.character.years, after.details
    entry = DiaryEntry(year=year, date=details.present if details else None)
    duty = special_duty(life, after)
    events = [event for event in after.log if event.year == year and event.stage == "year"]
    served = next((event for event in events if event.code in ("combat", "posting")), None)
    if life.fate:
        entry.assignment, spent = "Missing", happening("still missing", life)
    elif chosen:
        entry.assignment, spent = chosen.name, happening("served", life)
        if chosen.combat:
            name_the_action(entry, rules)
            after = having_fought(after, chosen.name, rules)
    elif life.player:
        entry.assignment, spent = "In play", happening("at the table", life)
    elif duty or served is None:
        entry.assignment = duty or "Basic Training"
        spent = happening("special duty", life, entry.assignment)
    else:
        entry.assignment, spent = served.what, happening("served", life)
        if served.code == "combat":
            name_the_action(entry, rules)
    entry.happenings = [spent, *fortunes(life, after), *gains(life, after), *term_end(life, after)]
    entry.happenings += redrawn(life, after)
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
