"""The tables for the end of a term and the end of service."""

from mypy_extensions import i64

from muster.engine.sheet.gains import Stake
from muster.engine.sheet.rolls import DM, Roll, Throw


class AgeBand:
    def __init__(self, age: i64, losses: list[Stake]) -> None:
        self.age = age
        self.losses = losses


class TermEnd:
    """`ageing` has the oldest band first."""

    def __init__(self, ageing: list[AgeBand], reenlistment: Throw, mandatory: i64) -> None:
        self.ageing = ageing
        self.reenlistment = reenlistment
        self.mandatory = mandatory


class MusteringOut:
    def __init__(
        self,
        per_term: i64,
        extra_rolls: list[DM],
        cash_rolls: i64,
        pension_terms: i64,
        pension: i64,
        pension_per_term: i64,
    ) -> None:
        self.per_term = per_term
        self.extra_rolls = extra_rolls
        self.cash_rolls = cash_rolls
        self.pension_terms = pension_terms
        self.pension = pension
        self.pension_per_term = pension_per_term


class Grant:
    """One roll of the social status table. If there is a `count` roll, it gives the number of dice."""

    def __init__(self, soc: i64, holding: i64, count: Roll | None, roll: Roll, times: i64) -> None:
        self.soc = soc
        self.holding = holding
        self.count = count
        self.roll = roll
        self.times = times
