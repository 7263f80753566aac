"""One year of a unit."""

from collections.abc import Callable
from contextlib import suppress
from typing import cast

from muster.campaigns.coming_year import choose_assignment
from muster.campaigns.happenings import fortunes, gains, special_duty
from muster.campaigns.own_year import name_the_action, one_more_year, term_end
from muster.campaigns.units.depot import Depot
from muster.campaigns.units.diary import happening
from muster.campaigns.units.seating import Seating
from muster.campaigns.units.succession import Succession
from muster.errors import MusterError
from muster.flavour.actions import with_action
from muster.generate.replay import check_replays
from muster.model.diary import DiaryEntry
from muster.model.life import Life
from muster.model.record import Seed
from muster.model.unit import Unit
from muster.rules.rulebook import Rules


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
            # The roster would not show it, and the player has the old figures on their sheet.
            happenings += [each for each in gains(life, after) if each.amount < 0]
            if self.entry.combat:
                after = with_action(after, self.entry.assignment or "", self.rules)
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
