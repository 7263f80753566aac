"""The chances of the coming year, by arithmetic on the tables. No die is rolled, so none is given away."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from muster.analysis.probability import cells_of, chance_of_margin
from muster.campaigns.years import (
    branch_of,
    check_alone,
    check_lives,
    named_assignment,
    served_as,
    thrown_units,
)
from muster.engine import choices
from muster.engine.career import Career
from muster.engine.choices import Choice
from muster.engine.question_kinds import KINDS
from muster.engine.tables import Assignment, Special
from muster.engine.throws import AUTO
from muster.errors import MusterError
from muster.generate.order_parser import assignment_names
from muster.generate.replay import replay_saved
from muster.model.campaign import Campaign, Unit
from muster.model.document import Saved, checked
from muster.model.life import Life
from muster.model.record import Data
from muster.rules.rulebook import Rules, stored_rules


class Prospect(Data):
    """What to expect of one assignment. For a soldier alone, each expected number is a chance.

    Attributes:
        key: What `advance` takes as its `assignment`.
        name: Such as "Raid".
        chance: Of being the year's assignment, from 0 to 1. One with none can only be named.
        killed: How many will fail their survival throw, on average, those on loan to another branch too.
        wounded: How many will be wounded and go on.
        decorated: How many will win a medal.
    """

    key: str
    name: str
    chance: float
    killed: float = 0
    wounded: float = 0
    decorated: float = 0


class Forecast(Data):
    """What to expect of the coming year.

    Attributes:
        rows: The assignment that was named, or else each that the branch has.
        rolling: How many will roll dice.
        at_the_table: How many will not, since they are a player's or missing.
        away: How many will be on special duty or in basic training, on average.
        terms_ending: How many of those who roll are in the last year of a term.
        fatal: Whether a failed survival throw kills. If not, the rules make it a discharge.
    """

    rows: list[Prospect]
    rolling: int
    at_the_table: int
    away: float
    terms_ending: int
    fatal: bool


class Duty(NamedTuple):
    """The chance of a year with one's own branch, and of a year on loan to another."""

    unit: float
    cross_training: float


def forecast(saved: Saved, assignment: str | None = None, unit: str | None = None) -> Forecast:
    """Work out the chances and the losses to expect from one more year.

    Args:
        saved: A serving life, or a campaign with a unit of serving soldiers.
        assignment: Such as "raid". By default, each that the branch has.
        unit: The unit's name, if our side has several.

    Returns:
        The exact averages, with the autopilot making any choices.

    Raises:
        MusterError: `advance` would refuse the same, or would throw for no unit or for several.
    """
    saved = subject_of(checked(saved), unit)
    rules = stored_rules(saved.rules)
    check_lives(saved)
    lives = cast(list[Life], saved.members) if isinstance(saved, Unit) else [saved]
    rolling = [life for life in lives if not (life.player or life.fate)]
    rows, away, terms_ending = prospects(saved, assignment, rules), 0.0, 0
    for life in rolling:
        _, soldier = replay_saved(life, own_rules := stored_rules(life.rules))
        duty = duty_of(soldier)
        away += 1 - duty.unit
        terms_ending += rules.tables.ends_term(soldier.age + 1)
        for row in rows:
            if own := served_as(row.key, soldier.branch, own_rules):
                add_risks(row, soldier, own, duty.unit)
        add_cross_training(rows, soldier, duty.cross_training)
    fatal = not rules.tables.options.discharge
    return Forecast(rows, len(rolling), len(lives) - len(rolling), away, terms_ending, fatal)


def subject_of(saved: Saved, unit: str | None) -> Life | Unit:
    if not isinstance(saved, Campaign):
        return check_alone(saved)
    units = [each for each in thrown_units(saved, [] if unit is None else [unit]) if each.has_years]
    if not units:
        raise MusterError(
            "No dice are thrown for this year: only a unit that is serving on a career sheet has tables for one."
        )
    if units[1:]:
        raise MusterError("The year is thrown for several units, so name one.", "unit")
    return units[0]


def prospects(saved: Life | Unit, assignment: str | None, rules: Rules) -> list[Prospect]:
    branch = branch_of(saved, rules)
    if assignment is not None:
        chosen = named_assignment(assignment, branch, rules)
        return [Prospect(chosen.key, chosen.name, 1)]
    chances: dict[int, float] = {}
    for cell, chance in cells_of(branch.units, 0):
        chances[cell.index] = chances.get(cell.index, 0) + chance
    keys = list(assignment_names(rules))
    return [
        Prospect(keys[each.index], each.name, chances.get(each.index, 0))
        for each in branch.assignments
        if each
    ]


def options_of(soldier: Career, choice: Choice, offered: int = -1) -> Iterator[tuple[int, float]]:
    """The chance that the autopilot takes each option that is offered: by default, all."""
    weights = {
        option: int(KINDS[choice.kind].weigh(soldier, option))
        for option in range(choice.size)
        if offered >> option & 1
    }
    return ((option, weight / sum(weights.values())) for option, weight in weights.items())


def duty_of(soldier: Career) -> Duty:
    sheet, ladder = soldier.tables, soldier.branch.ladder
    specials: list[tuple[Special, float]]
    if soldier.has_basic_training(soldier.years + 1):
        return Duty(0, 0)
    if soldier.chooses:
        picks = options_of(soldier, ladder.next_assignment)
        specials = [
            (ladder.picks[pick - choices.SPECIAL], chance)
            for pick, chance in picks
            if pick >= choices.SPECIAL
        ]
    else:
        column = soldier.special_column()
        special = chance_of_special_duty(soldier)
        specials = [
            (cell, special * chance) for cell, chance in cells_of(column, soldier.dm(column.roll.dms))
        ]
    crossing = sum(chance for special, chance in specials if special.hosted)
    return Duty(
        1 - sum(chance for _, chance in specials), 0 if sheet.options.cross_training_mos else crossing
    )


def chance_of_special_duty(soldier: Career) -> float:
    sheet, general = soldier.tables, soldier.branch.general
    bucking = 0.0
    if soldier.is_officer():
        bucking = dict(options_of(soldier, sheet.choices[choices.BUCK]))[choices.YES]
    return sum(
        share * chance
        for bonus, share in ((sheet.service.buck_dm, bucking), (0, 1 - bucking))
        for duty, chance in cells_of(general, soldier.dm(general.roll.dms) + bonus)
        if duty == choices.SPECIAL
    )


def add_cross_training(rows: list[Prospect], soldier: Career, chance: float) -> None:
    """It is served on the host's own tables, so it adds the same to every row."""
    if not chance:
        return
    elsewhere = Prospect("", "", chance)
    for index, share in options_of(soldier, soldier.tables.choices[choices.CROSS_TRAIN], soldier.hosts()):
        host = soldier.tables.branches[index]
        soldier.serve_with(host)
        for assignment, rolled in cells_of(host.units, soldier.dm(host.units.roll.dms)):
            add_risks(elsewhere, soldier, assignment, chance * share * rolled)
    for row in rows:
        row.killed += elsewhere.killed
        row.wounded += elsewhere.wounded
        row.decorated += elsewhere.decorated


def add_risks(row: Prospect, soldier: Career, assignment: Assignment, chance: float) -> None:
    """Heroics take from the survival throw what they add to the one for a decoration."""
    sheet = soldier.tables
    has_choice = soldier.may_risk(assignment)
    for risk, share in options_of(soldier, sheet.choices[choices.HEROICS]) if has_choice else [(0, 1.0)]:
        survives = chance_of_margin(0, assignment.survival, soldier, -risk)
        row.killed += chance * share * (1 - survives)
        if assignment.survival.target != AUTO:
            unhurt = chance_of_margin(1, assignment.survival, soldier, -risk)
            row.wounded += chance * share * (survives - unhurt)
        decorated = chance_of_margin(sheet.service.least_margin, assignment.decoration, soldier, risk)
        row.decorated += chance * share * survives * decorated
