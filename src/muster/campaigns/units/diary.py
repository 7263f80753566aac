"""Making a diary's facts from a unit and its people."""

from muster.flavour.fields import PARTS
from muster.model.diary import DiaryEntry, Happening, HappeningCode
from muster.model.member import Member, rank_of
from muster.model.unit import Unit


def happening(code: HappeningCode, person: Member, what: str = "", amount: int = 0) -> Happening:
    post, role = person.post or "", person.role or ""
    callsign = person.details.callsign if person.details and code == "killed" else ""
    return Happening(
        code, person.id, person.name, rank_of(person), post, role, what, amount, person.acting, callsign
    )


def redrawn(before: Member, after: Member) -> list[Happening]:
    """The lines that `keep_true` drew again between two states of one person."""
    old, new = before.details, after.details
    if old is None or new is None or old is new:
        return []
    return [happening("redrawn", after, key) for key in PARTS if getattr(old, key) != getattr(new, key)]


def entry_now(unit: Unit, why: str = "") -> DiaryEntry:
    """An empty entry for a change that the referee makes between two years."""
    return DiaryEntry(year=unit.years, date=unit.present, why=why, strength=len(unit.members))
