"""The rank roll of the Marine sheet."""

from collections.abc import Callable

from muster.records.events import Code, Event
from muster.records.wording import new_event
from muster.rulebook.marines import MarineTables


def roll_rank(
    sheet: MarineTables,
    intelligence: int,
    charisma: int,
    d10: Callable[[], int],
    log: list[Event] | None = None,
) -> tuple[str, str]:
    """The column and the rank's key."""

    def note(event: Event, die: int | None = None, target: int | None = None) -> None:
        if log is not None:
            dms = [("Intelligence", modifier)] if die and modifier else []
            log.append(event.replace(dice=[die] if die else [], dms=dms, target=target))

    # Ruling: exactly 25 is not over 25.
    over = intelligence + charisma > sheet.threshold
    # Ruling: the modifier is always added, to both rolls.
    modifier = sheet.modifier(intelligence) if over else 0
    code: Code = "over_threshold" if over else "within_threshold"
    note(new_event(code, "Intelligence + Charisma", str(sheet.threshold), intelligence + charisma))
    column = "enlisted"
    if over:
        die = d10()
        column = "officer" if die + modifier > sheet.officer_over else "nco"
        code = "officer_column" if column == "officer" else "nco_column"
        note(new_event(code, "Officer, d10"), die, sheet.officer_over + 1)
    die = d10()
    cells = sheet.columns[column]
    rank = cells[min(die + modifier, len(cells)) - 1]
    note(new_event("marine_rank", "Rank, d10", sheet.titles[rank]), die)
    return column, rank
