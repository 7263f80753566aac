"""Who can live a year, which assignment it has, and the orders that make it so."""

from typing import NamedTuple, cast

from muster.campaigns.changed import checked_record
from muster.engine.dice import Dice
from muster.engine.tables import Assignment, Branch
from muster.errors import MusterError, printable
from muster.generate.order_parser import assignment_names, names_for
from muster.generate.replay import check_replays
from muster.model.life import MISSING, Life, Order
from muster.model.marine import Marine
from muster.model.record import Seed
from muster.model.unit import Unit
from muster.rules.rulebook import Rules
from muster.spelling import look_up

# Why a life in each state has no next year.
NO_NEXT_YEAR = {
    "veteran": "has mustered out, and has no more years to serve. `muster edit` records what happens to a veteran",
    "dead": "is dead. `muster edit --spared` takes that back",
    "civilian": "never served, so has no years of service to live",
    "unfinished": "is still being played. Finish with `muster play`, which can stop with the soldier serving",
}


class Chosen(NamedTuple):
    """A year's assignment. `why` says so if it is not the one that was named."""

    key: str
    name: str
    combat: bool
    why: str = ""


def serving_only(saved: object) -> Life | Unit:
    """Refuse whatever has no years to live, and say why."""
    saved = checked_record(saved)
    if isinstance(saved, Marine) or saved.ruleset == "marines":
        raise MusterError(
            "The Marine sheet has no years, so time cannot pass for Marines. "
            "`muster edit` records their casualties, ranks and notes."
        )
    if isinstance(saved, Unit) and saved.veterans:
        raise MusterError(
            "These veterans have all mustered out, and the sheet has no years after service. "
            "`muster edit` records what happens to them."
        )
    if isinstance(saved, Life) and saved.character.status != "serving":
        raise MusterError(f"{printable(saved.name)} {NO_NEXT_YEAR[saved.character.status]}.")
    return saved


def check_lives(saved: Life | Unit, rules: Rules) -> None:
    """Refuse to go on with a life that does not replay, since living it again would change its past."""
    if isinstance(saved, Life):
        check_replays(saved, rules)
        return
    for member in saved.members:
        try:
            check_replays(cast(Life, serving_only(member)), rules)
        except MusterError as error:
            post = printable(member.post or "")
            raise MusterError(f"{error} The unit can go on once someone else holds {post}.") from None


def branch_of(saved: Life | Unit, rules: Rules) -> Branch:
    key = saved.branch if isinstance(saved, Unit) else saved.character.branch
    return look_up(key, {branch.key: branch for branch in rules.tables.branches}, "branch")


def assignment_key(typed: str, rules: Rules) -> str:
    return look_up(typed, names_for("assign", rules), "assignment", "assignment")


def served_as(key: str, branch: Branch, rules: Rules) -> Assignment | None:
    """An assignment on a branch's table. Where the sheet has n/a it is Garrison, if the branch has that."""
    return branch.assignments[list(assignment_names(rules)).index(key)] or branch.usual_assignment


def named_assignment(typed: str, branch: Branch, rules: Rules) -> Chosen:
    key = assignment_key(typed, rules)
    names, assignment = assignment_names(rules), served_as(key, branch, rules)
    if assignment is None:
        raise MusterError(f"{branch.name} has neither {names[key]} nor Garrison on its table.", "assignment")
    why = "" if assignment.name == names[key] else f"the {branch.name} table has no {names[key]}"
    return Chosen(list(names)[assignment.index], assignment.name, assignment.combat, why)


def choose_assignment(unit: Unit, typed: str | None, seed: Seed | None, rules: Rules) -> Chosen:
    """The one that is named, or else a roll on the column of the unit's branch."""
    branch = branch_of(unit, rules)
    if typed is None:
        column = branch.units
        dice = Dice(f"{seed}, {unit.branch} {unit.size}, year {unit.years + 1}")
        total = dice.roll(column.roll.dice, "") + column.roll.plus
        typed = column.row(total).name
    return named_assignment(typed, branch, rules)


def orders_for(life: Life, assignment: str | None, rules: Rules) -> list[Order]:
    """Those for the coming year. A player's or the missing live a table year, whose reason says how it went."""
    year = life.character.years
    if life.fate:
        return [Order(year, "table", why=MISSING)]
    if life.player:
        return [Order(year, "table", why=assignment and f"{assignment_names(rules)[assignment]}, in play")]
    return [] if assignment is None else [Order(year, "assign", assignment)]
