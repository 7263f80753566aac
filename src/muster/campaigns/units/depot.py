"""Where a unit's replacements come from."""

from contextlib import AbstractContextManager
from functools import cached_property

from muster.campaigns.units.seating import Seating
from muster.campaigns.units.staffing import Searching, naming_the_post, staffing_for
from muster.flavour.names import NameGenerator
from muster.model.record import Seed


class Depot:
    """Rolls people for a unit's empty posts. One unit in one state gives the same people, unless `seed` differs."""

    def __init__(self, seating: Seating, seed: Seed | None = None, searching: Searching = None) -> None:
        unit = seating.unit
        self.seating = seating
        kind = f"{unit.branch or 'marine'} {unit.size}"
        self.seed = f"{unit.dice_seed if seed is None else seed} {kind} replacement {unit.replacements + 1}"
        self.searching = searching
        self.wants = unit.wants_of()
        self.staffing = staffing_for(unit.ruleset, seating.rules, self.seed)

    @cached_property
    def names(self) -> NameGenerator:
        people = [*self.seating.unit.everyone(), *self.seating.holders.values()]
        return NameGenerator(self.seed, [person.name for person in people], self.seating.rules)

    def filling(self, post: str) -> AbstractContextManager[None]:
        return naming_the_post(post, self.seating.chain.posts[post].role, self.wants[post])

    def ranks_for(self, post: str, allowed: range) -> list[int]:
        """Those of a post's seniorities that are allowed."""
        with self.filling(post):
            return [rank for rank in self.staffing.seniorities(self.wants[post]) if rank in allowed]

    def send_green(self, post: str, allowed: range) -> None:
        """Seat the newest sort of person that a post allows, unless none of its ranks is allowed."""
        ranks = self.ranks_for(post, allowed)
        if ranks:
            years, number = self.seating.needs[post].least_years, len(self.seating.recruits)
            with self.filling(post):
                recruit = self.staffing.find_green(
                    self.wants[post], ranks, years, number, self.names.draw(), self.searching
                )
            self.seating.take_in(recruit, post)

    def send_anyone(self, post: str, ranks: list[int]) -> None:
        """Seat anyone who meets a post's want with one of these seniorities."""
        number = len(self.seating.recruits)
        with self.filling(post):
            recruit = self.staffing.find(self.wants[post], ranks, number, self.names.draw(), self.searching)
        self.seating.take_in(recruit, post)
