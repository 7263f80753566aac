"""One more year of one soldier's life, and its diary entry if they serve alone."""

from muster.campaigns.coming_year import branch_of, named_assignment, orders_for
from muster.campaigns.happenings import fortunes, gains, partings, special_duty
from muster.campaigns.units.diary import happening, redrawn
from muster.flavour.actions import named_action, setting_of, with_action
from muster.flavour.details import refresh_details
from muster.generate.replay import live_on
from muster.model.diary import DiaryEntry, Happening
from muster.model.life import Life
from muster.model.record import Seed
from muster.rules.rulebook import Rules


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
    after = refresh_details(
        life, one_more_year(life, rules, chosen.key if chosen else assignment, seed), rules
    )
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
            after = with_action(after, chosen.name, rules)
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
        action = named_action(setting_of(rules), entry.assignment or "", entry.date, 0)
        entry.action, entry.place = action.name, action.place


def term_end(before: Life, after: Life) -> list[Happening]:
    """Whoever leaves or transfers, or else signs on again."""
    ended = after.character.terms > before.character.terms and not (before.player or before.fate)
    return list(partings(before, after)) or ([happening("reenlisted", after)] if ended else [])
