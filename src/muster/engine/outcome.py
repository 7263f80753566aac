"""Turning the engine's soldier into the records that users hold. It is here to be compiled."""

from typing import Any, Final

from mypy_extensions import i64

from muster.engine import facts
from muster.engine.career import Career
from muster.engine.log import Log
from muster.engine.soldier import Slot, Soldier
from muster.model.character import Awards, Character, Estate
from muster.model.life import Life, Question, first_id
from muster.model.person import Origin
from muster.model.record import FORMAT, Seed

UPP_DIGITS: Final = list("?123456789ABCDEF")
# A life makes its id on first use.
FIRST_ID: Final[Any] = first_id


def life_of(career: Career, question: Question | None, name: str, seed: Seed | None, origin: Origin) -> Life:
    """The life just lived, which must have kept its dice and choices."""
    # The log has its own copy of the dice, so that editing the life's leaves it alone.
    log: Any = Log(career.log, career.dice.faces, career.tables.titles.outcomes)
    return Life(
        format=FORMAT,  # Not Final, or a build would keep the number that it was compiled with.
        ruleset=career.tables.heading.key,
        name=name,
        seed=seed,
        _id=FIRST_ID,
        origin=origin,
        character=character_of(career, question is None),
        upp=upp_of(career.upp) if career.upp else None,
        years=career.stop_at if career.stop_at >= 0 else None,
        dice=career.dice.faces,
        choices=career.chooser.made,
        question=question,
        _log=log,
    )


def upp_of(levels: list[int]) -> str:
    return "".join([UPP_DIGITS[level] for level in levels])


def character_of(soldier: Soldier, finished: bool) -> Character:
    titles = soldier.tables.titles
    branch = soldier.branch
    serves = soldier.grade > 0
    honors = [soldier.tables.names[slot] for slot in titles.honors if soldier.level(slot)]
    estate = soldier.estate
    awards, award_titles = awards_of(soldier)
    # By position, since names would double the time that this takes.
    return Character(
        facts.STATUSES[soldier.status] if finished else "unfinished",
        "".join([UPP_DIGITS[soldier.level(slot)] for slot in range(i64(facts.SOC + 1))]),
        soldier.age,
        branch.key if serves else None,
        facts.GRADE_NAMES[soldier.grade] if serves else None,
        branch.ladder.rank(soldier.grade).title if serves else None,
        soldier.terms,
        soldier.years,
        held(soldier, soldier.skills),
        awards,
        soldier.cash,
        soldier.pension,
        held(soldier, soldier.possessions),
        Estate(estate[0].level, estate[1].level, estate[2].level, estate[3].level),
        branch.name if serves else None,
        held(soldier, soldier.schools),
        honors[0] if honors else None,
        rights_of(soldier) if finished else [],
        award_titles,
    )


def rights_of(soldier: Soldier) -> list[str]:
    if soldier.status == facts.DEAD:
        return []
    titles = soldier.tables.titles
    rights = titles.serving_rights if soldier.status == facts.SERVING else titles.rights
    return rights[soldier.level(facts.SOC)].copy()


def held(soldier: Soldier, slots: list[Slot]) -> dict[str, int]:
    return {soldier.tables.names[slot.index]: slot.level for slot in slots if slot.level}


def awards_of(soldier: Soldier) -> tuple[Awards, dict[str, str]]:
    """How many there are of each, and the titles of those that are held."""
    names = soldier.tables.titles
    counts: Any = Awards(names.no_awards)
    titles: dict[str, str] = {}
    for key, slot in names.award_slots:
        count = soldier.level(slot)
        if count:
            counts[key] = count
            titles[key] = names.wounds(count) if slot == facts.WOUNDS else names.award_names[key]
    return counts, titles
