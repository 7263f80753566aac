"""After service: mustering out and social status."""

from typing import Final

from mypy_extensions import i64

from muster.engine import choices, facts
from muster.engine.career import Career
from muster.engine.throws import Gain, Roll
from muster.model.events import Code

# In the order of a soldier's estate.
HOLDINGS: Final[list[Code]] = ["children", "acres_may_buy", "acres_granted", "income"]


def muster_out(career: Career) -> None:
    table = career.tables.mustering_out
    ladder = career.branch.ladder
    cash_rolls = table.cash_rolls
    for _roll in range(career.terms * table.per_term + career.dm(table.extra_rolls)):
        if cash_rolls and career.ask(choices.MUSTER, choices.BOTH) == choices.CASH:
            cash_rolls -= 1
            cash: i64 = career.roll_on(ladder.cash)
            career.cash += cash
            career.note("cash", amount=cash)
        else:
            take_benefit(career, career.roll_on(ladder.benefits))
    if career.tables.options.pension:
        career.pension = table.pension_for(career.terms)


def take_benefit(career: Career, benefit: Gain) -> None:
    if benefit.skill >= 0 and career.level(benefit.slot):
        career.note("already_owned", career.tables.names[benefit.slot])
        if career.ask(choices.REPEAT_WEAPON, choices.BOTH) == choices.SKILL:
            career.learn(benefit.skill, 1)
            return
    career.gain(benefit)


def claim_social_status(career: Career) -> None:
    """Ruling: every row up to the final SOC applies, and grants add up."""
    soc = career.level(facts.SOC)
    for grant in career.tables.grants:
        if grant.soc > soc:
            return
        roll = grant.roll
        if grant.count is not None:
            roll = Roll(roll.label, career.roll(grant.count), roll.plus, roll.dms)
            career.note("number_of_dice", amount=roll.dice)
        # Ruling: Broker is added once to the total, before any multiplier.
        amount = max(career.roll(roll), 0) * grant.times
        career.estate[grant.holding].level += amount
        career.note(HOLDINGS[grant.holding], amount=amount)
