"""The rank roll of the Marine sheet."""

from collections.abc import Callable

from muster.records.events import Event
from muster.rulebook.marines import MarineTables


def roll_rank(
    sheet: MarineTables,
    intelligence: int,
    charisma: int,
    d10: Callable[[], int],
    log: list[Event] | None = None,
) -> tuple[str, str]:
    """The column and the rank's key."""

    def note(label: str, dice: list[int], target: int | None, outcome: str) -> None:
        if log is not None:
            dms = [("Intelligence", modifier)] if dice and modifier else []
            log.append(Event("before service", 0, 0, label, dice, dms, target, "roll", outcome))

    # Ruling: exactly 25 is not over 25.
    over = intelligence + charisma > sheet.threshold
    # Ruling: the modifier is always added, to both rolls.
    modifier = -(-intelligence // sheet.divisor) if over else 0
    note(
        "Intelligence + Charisma",
        [],
        None,
        f"{intelligence + charisma}, {'over' if over else 'not over'} {sheet.threshold}",
    )
    column = "enlisted"
    if over:
        die = d10()
        column = "officer" if die + modifier > sheet.officer_over else "nco"
        note("Officer, d10", [die], sheet.officer_over + 1, "Officer" if column == "officer" else "NCO")
    die = d10()
    cells = sheet.columns[column]
    rank = cells[min(die + modifier, len(cells)) - 1]
    note("Rank, d10", [die], None, sheet.titles[rank])
    return column, rank
