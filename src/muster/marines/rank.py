"""The rank roll of the Marine sheet."""

from collections.abc import Callable

from muster.engine.events import Event
from muster.rulebook.marines import MarineTables


def roll_rank(
    sheet: MarineTables,
    intelligence: int,
    charisma: int,
    d10: Callable[[], int],
    log: list[Event] | None = None,
) -> tuple[str, str]:
    """The column and the rank's key."""
    column, modifier = "enlisted", 0
    # Ruling: exactly 25 is not over 25.
    if intelligence + charisma > sheet.threshold:
        # Ruling: the modifier is always added, to both rolls.
        modifier = -(-intelligence // sheet.divisor)
        die = d10()
        column = "officer" if die + modifier > sheet.officer_over else "nco"
        if log is not None:
            log.append(
                event(
                    "Officer",
                    die,
                    modifier,
                    sheet.officer_over + 1,
                    "Officer" if column == "officer" else "NCO",
                )
            )
    die = d10()
    cells = sheet.columns[column]
    rank = cells[min(die + modifier, len(cells)) - 1]
    if log is not None:
        log.append(event("Rank", die, modifier, None, sheet.titles[rank]))
    return column, rank


def event(label: str, die: int, modifier: int, target: int | None, outcome: str) -> Event:
    dms = [("Intelligence", modifier)] if modifier else []
    return Event("before service", 0, 0, label, [die], dms, target, "roll", outcome)
