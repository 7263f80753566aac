"""Finding the person for a post, in either game. Seniority is a number that rises with rank."""

from muster.engine import facts
from muster.lives.rolling import Roller
from muster.marines.rolling import MarineRoll
from muster.records.base import Seed
from muster.records.life import Life
from muster.records.marine import Marine
from muster.records.unit import Member
from muster.rulebook.organisations import marine_ranks
from muster.rulebook.rules import Rules
from muster.units.posts import grades
from muster.wants.vocabulary import grade_number
from muster.wants.want import Want

# A unit needs many people quickly, so it turns to cutting and reliving sooner than a single roll does.
WHOLE_LIVES = 200
TRIES = 300_000


def seniority(member: Member) -> int:
    return member.seniority if isinstance(member, Marine) else grade_number(member.character.grade or "E0")


class MarineStaffing:
    def __init__(self, rules: Rules, seed: Seed) -> None:
        self.sheet = rules.marines
        self.roll = MarineRoll(rules, seed, {})

    def seniorities(self, want: str) -> list[int]:
        ranks = marine_ranks(want, self.sheet)
        return [place for place, rank in enumerate(self.sheet.titles, 1) if rank in ranks]

    def find(self, want: str, allowed: list[int], person: int, name: str) -> Marine:
        ranks = [rank for place, rank in enumerate(self.sheet.titles, 1) if place in allowed]
        self.roll.check_possible(ranks)
        return self.roll.roll(person, name, ranks)


class MartelStaffing:
    def __init__(self, rules: Rules, seed: Seed) -> None:
        self.rules = rules
        self.seed = seed
        self.orders: dict[tuple[str, int, int], Roller] = {}

    def seniorities(self, want: str) -> list[int]:
        return sorted({standing[facts.GRADE] for standing in Want(want, self.rules).standings})

    def find(self, want: str, allowed: list[int], person: int, name: str) -> Life:
        key = want, allowed[0], allowed[-1]
        if key not in self.orders:
            if allowed != self.seniorities(want):
                want = f"{want}, {grades(allowed[0], allowed[-1])}"
            self.orders[key] = Roller(Want(want, self.rules), self.seed, whole_lives=WHOLE_LIVES)
        return self.orders[key].find(person, name, TRIES)
