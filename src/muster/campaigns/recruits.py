"""Finding the person for a post, in either game. Seniority is a number that rises with rank."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from typing import NamedTuple

from muster.engine import facts
from muster.errors import MusterError, printable, quoted
from muster.flavour.names import NameGenerator
from muster.generate.post_needs import SENIORITY
from muster.generate.roll import Roller, conditions_of
from muster.model.campaign import Unit
from muster.model.life import Conditions, Life, Range
from muster.model.marine import Marine
from muster.model.member import Member
from muster.model.record import Ruleset, Seed
from muster.rules.organisations import marine_ranks
from muster.rules.rulebook import Rules
from muster.wants.vocabulary import grade_name
from muster.wants.want import Want

# A unit needs many people quickly, so it turns to cutting and reliving sooner than a single roll does.
WHOLE_LIVES = 200
TRIES = 300_000
# After this many lives, a post's first two years are taken to be too few to learn what it needs.
GREEN_TRIES = 2_000

# Called now and then during a long search, which it may stop by raising.
Searching = Callable[..., None]


def grades(low: int, high: int) -> str:
    return grade_name(low) if low == high else f"{grade_name(low)}-{grade_name(high)}"


@contextmanager
def naming_the_post(post: str, role: str, want: str) -> Iterator[None]:
    """Name the post in any refusal of its want. An error that the caller's own callback raises passes through."""
    try:
        yield
    except MusterError as error:
        if error.field not in ("want", "rank"):
            raise
        raise MusterError(
            f"Nobody can fill the post {printable(post)} ({printable(role)}: {quoted(want)}). {error}"
        ) from None


class Wanted(NamedTuple):
    """Someone who meets a want with one of these seniorities.

    Attributes:
        number: Picks their dice from the seed's.
        least_years: If it is given, they have that much service or a year more, where anyone does.
    """

    want: str
    ranks: list[int]
    number: int
    name: str
    least_years: int | None = None


class MarineStaffing:
    def __init__(self, rules: Rules, seed: Seed) -> None:
        from muster.generate.marine_roll import MarineRoller

        self.sheet = rules.marines
        self.roll = MarineRoller(rules, seed, {})

    def seniorities(self, want: str) -> list[int]:
        ranks = marine_ranks(want, self.sheet)
        return [place for place, rank in enumerate(self.sheet.titles, 1) if rank in ranks]

    def conditions(self, want: str) -> Conditions:
        ranks = self.seniorities(want)
        if not ranks:
            raise MusterError(f"A Marine post's want lists ranks, but {quoted(want)} has none.", "want")
        return (tuple(Range(SENIORITY, rank, rank) for rank in ranks),)

    def find(self, wanted: Wanted, searching: Searching) -> Marine:
        # A Marine has no years, so the greenest have the lowest ranks.
        allowed = wanted.ranks if wanted.least_years is None else wanted.ranks[:2]
        ranks = [rank for place, rank in enumerate(self.sheet.titles, 1) if place in allowed]
        self.roll.check_possible(ranks)
        return self.roll.roll(wanted.number, wanted.name, ranks)


class CareerStaffing:
    def __init__(self, rules: Rules, seed: Seed) -> None:
        self.rules = rules
        self.seed = seed
        self.wants: dict[str, Want] = {}
        self.rollers: dict[str, Roller] = {}
        self.never_green: set[str] = set()

    def read(self, want: str) -> Want:
        if want not in self.wants:
            self.wants[want] = Want(want, self.rules)
        return self.wants[want]

    def seniorities(self, want: str) -> list[int]:
        return sorted({standing[facts.GRADE] for standing in self.read(want).scope.standings})

    def conditions(self, want: str) -> Conditions:
        return conditions_of(self.read(want).bounds, self.rules)

    def find(self, wanted: Wanted, searching: Searching) -> Life:
        want, ranks, number, name, years = wanted
        narrowed = want if ranks == self.seniorities(want) else f"{want}, {grades(ranks[0], ranks[-1])}"
        green = None if years is None else f"{narrowed}, years {years}-{years + 1}"
        if green and self.read(want).serving and green not in self.never_green:
            try:
                return self.roller(green).supply.find(number, name, GREEN_TRIES, None)
            except MusterError:
                self.never_green.add(green)
        return self.roller(narrowed).supply.find(number, name, TRIES, searching)

    def roller(self, want: str) -> Roller:
        if want not in self.rollers:
            self.rollers[want] = Roller(self.read(want), self.rules, self.seed, whole_lives=WHOLE_LIVES)
        return self.rollers[want]


Staffing = MarineStaffing | CareerStaffing


def staffing_for(ruleset: Ruleset, rules: Rules, seed: Seed) -> Staffing:
    return MarineStaffing(rules, seed) if ruleset == "marines" else CareerStaffing(rules, seed)


class Depot:
    """Rolls people for a unit's empty posts. One unit in one state gives the same people, unless `seed` differs.

    Attributes:
        taken: The names that a recruit must not have.
        sent: How many it has rolled.
    """

    def __init__(
        self, unit: Unit, rules: Rules, taken: list[str], seed: Seed | None, searching: Searching
    ) -> None:
        kind = f"{unit.branch or 'marine'} {unit.size}"
        self.seed = f"{unit.dice_seed if seed is None else seed} {kind} replacement {unit.replacements + 1}"
        self.rules = rules
        self.taken = taken
        self.searching = searching
        self.wants = unit.wants_of()
        self.roles = {seat.post: seat.role or "" for seat in unit.seats()}
        self.staffing = staffing_for(unit.ruleset, rules, self.seed)
        self.sent = 0

    @cached_property
    def names(self) -> NameGenerator:
        return NameGenerator(self.seed, self.taken, self.rules)

    def filling(self, post: str) -> AbstractContextManager[None]:
        return naming_the_post(post, self.roles[post], self.wants[post])

    def ranks_for(self, post: str, allowed: range) -> list[int]:
        """Those of a post's seniorities that are allowed."""
        with self.filling(post):
            return [rank for rank in self.staffing.seniorities(self.wants[post]) if rank in allowed]

    def send(self, post: str, ranks: list[int], least_years: int | None = None) -> Member:
        wanted = Wanted(self.wants[post], ranks, self.sent, self.names.draw(), least_years)
        self.sent += 1
        with self.filling(post):
            return self.staffing.find(wanted, self.searching)
