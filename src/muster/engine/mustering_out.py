"""After service: mustering out and social status."""

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.career import Career
from muster.engine.rolls import Roll
from muster.engine.soldier import CHILDREN, INCOME
from muster.engine.tables import Gain


def muster_out(life: Career) -> None:
    table = life.tables.mustering_out
    ladder = life.branch.ladder
    cash_rolls = table.cash_rolls
    for _ in range(life.terms * table.per_term + life.dm(table.extra_rolls)):
        if cash_rolls and life.ask(choices.MUSTER, choices.BOTH) == choices.CASH:
            cash_rolls -= 1
            cash: i64 = life.roll_on(ladder.cash)
            life.cash += cash
            if life.logging:
                life.note("benefit", f"Cr{cash:,}")
        else:
            take_benefit(life, life.roll_on(ladder.benefits))
    if life.tables.options.pension and life.terms >= table.pension_terms:
        life.pension = table.pension + table.pension_per_term * (life.terms - table.pension_terms)


def take_benefit(life: Career, benefit: Gain) -> None:
    if benefit.skill >= 0 and life.level(benefit.slot):
        life.note("roll", life.tables.names[benefit.slot])
        if life.ask(choices.REPEAT_WEAPON, choices.BOTH) == choices.SKILL:
            life.learn(benefit.skill, 1)
            return
    life.gain(benefit)


def claim_social_status(life: Career) -> None:
    """Ruling: every row up to the final SOC applies, and grants add up."""
    soc = life.level(facts.SOC)
    for grant in life.tables.grants:
        if grant.soc > soc:
            return
        roll = grant.roll
        if grant.count is not None:
            roll = Roll(roll.label, life.roll(grant.count), roll.plus, roll.dms)
            if life.logging:
                life.note("roll", f"{roll.dice}D")
        # Ruling: Broker is added once to the total, before any multiplier.
        amount = max(life.roll(roll), 0) * grant.times
        life.estate[grant.holding].level += amount
        if life.logging:
            life.note(
                "roll",
                f"Cr{amount:,} a year"
                if grant.holding == INCOME
                else f"{amount} {'children' if grant.holding == CHILDREN else 'acres'}",
            )
