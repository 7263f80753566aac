"""Living one life in full, and turning the engine's soldier into a record."""

from collections.abc import Sequence
from typing import Any

from muster.details.names import Names
from muster.engine import facts
from muster.engine.career import Career
from muster.engine.chance.dice import Dice
from muster.engine.choosing.chooser import Chooser
from muster.engine.rules.life import live
from muster.engine.soldier import Soldier
from muster.engine.stops import Illegal, Waiting
from muster.errors import MusterError
from muster.lives.arguments import read_name, read_upp
from muster.lives.comparing import parts_difference
from muster.records.life import FORMAT, Awards, Character, Estate, Life, Question
from muster.rulebook.rules import Rules, in_force
from muster.text.english import listed
from muster.text.numbers import whole_number
from muster.text.quoting import printable, quoted
from muster.wants.vocabulary import grade_name

UPP_DIGITS = "?123456789ABCDEF"
AWARDS = Awards.__struct_fields__
REPLAYED = ("log", "character", "question", "dice", "choices")


def character_of(soldier: Soldier, rules: Rules, finished: bool = True) -> Character:
    names, groups = rules.words.names, rules.words.groups
    levels = [soldier.level(slot) for slot in range(facts.COMMAND_RIBBONS + 1)]
    held: dict[str, dict[str, int]] = {"skill": {}, "possession": {}, "school": {}, "honors": {}}
    for slot, level in soldier.held():
        if level and groups[slot] in held:
            held[groups[slot]][names[slot]] = level
    # The year is listed as whichever of the two it was.
    held["school"].pop(rules.document["specials"]["aide_attache"]["name"], None)
    awards = levels[facts.DSM :]
    serves = soldier.grade > 0
    settled = finished and soldier.status in (facts.VETERAN, facts.CIVILIAN)
    rows = rules.document["social_status"]["rows"] if settled else {}
    return Character(
        status=facts.STATUSES[soldier.status] if finished else "unfinished",
        upp="".join([UPP_DIGITS[level] for level in levels[: facts.SOC + 1]]),
        age=soldier.age,
        branch=soldier.branch.key if serves else None,
        grade=grade_name(soldier.grade) if serves else None,
        rank=soldier.branch.ladder.ranks[soldier.grade].title if serves else None,
        terms=soldier.terms,
        years=soldier.years,
        skills=dict(sorted(held["skill"].items())),
        awards=Awards(*awards),
        cash=soldier.cash,
        pension=soldier.pension,
        possessions=held["possession"],
        estate=Estate(*[holding.level for holding in soldier.estate]),
        branch_name=soldier.branch.name if serves else None,
        schools=held["school"],
        honors=next(iter(held["honors"]), None),
        rights=[rows[str(soc)]["right"] for soc in range(levels[facts.SOC] + 1) if str(soc) in rows],
        award_titles={
            key: award_title(key, count, rules) for key, count in zip(AWARDS, awards, strict=True) if count
        },
    )


def award_title(key: str, count: int, rules: Rules) -> str:
    if key == "wounds":
        return rules.tables.service.wound_badge(count)
    return str(rules.document["awards"][key]["title"])


def record(
    career: Career, rules: Rules, dice: list[int], choices: list[str], log: bool = True, **about: Any
) -> Life:
    """Live a life that begins with these dice and choices. `about` holds its name, seed and origin."""
    career.follow(dice, choices, True, log)
    question = None
    try:
        live(career, 0, 0)
    except Waiting as waiting:
        question = Question(*waiting.args)
    except Illegal as illegal:
        place, kind, options = illegal.args
        raise MusterError(
            f"Choice {place + 1} is {quoted(choices[place])}, but the {kind} choice there offers {listed(options)}."
        ) from None
    if question is None:
        for what, used, given in (("Die", career.dice.used, dice), ("Choice", career.chooser.used, choices)):
            if used < len(given):
                raise MusterError(
                    f"{what} {used + 1} of {len(given)}, {quoted(given[used])}, is left over: the life ends before it."
                )
    return Life(
        format=FORMAT,
        rules=rules.house,
        character=character_of(career, rules, finished=question is None),
        upp="".join([UPP_DIGITS[level] for level in career.upp]) or None,
        years=career.stop_at if career.stop_at >= 0 else None,
        dice=career.dice.faces,
        choices=career.chooser.made,
        question=question,
        log=career.log if log else [],
        **about,
    )


def replay(
    dice: Sequence[int],
    choices: Sequence[str],
    rules: Rules | None = None,
    upp: str | None = None,
    years: int | None = None,
    name: str | None = None,
) -> Life:
    """The life that these dice and choices give. If either runs out, `life.question` says what it waits for."""
    rules = in_force(rules)
    for what, given in (("dice", dice), ("choices", choices)):
        if not isinstance(given, list | tuple):
            raise MusterError(f"The {what} must be a list, not {quoted(given)}.")
    for place, face in enumerate(dice, 1):
        whole_number(face, 1, 6, f"Die {place}")
    for place, choice in enumerate(choices, 1):
        if not isinstance(choice, str):
            raise MusterError(f"Choice {place} must be an option's name, not {quoted(choice)}.")
    career = Career(rules.tables, Dice(None), Chooser(None, {}, None), read_upp(upp))
    if years is not None:
        career.stop_at = whole_number(years, 0, 999, "The stopping year")
    name = read_name(name) or Names(list(dice[:11])).draw()
    return record(
        career, rules, list(dice), list(choices), name=name, seed=None, origin="played with own dice"
    )


def replay_difference(life: Life, rules: Rules) -> str | None:
    """Where a stored life first differs from the one that its dice and choices give."""
    try:
        again = replay(life.dice, life.choices, rules, life.upp, life.years)
    except MusterError as error:
        return str(error).rstrip(".")
    found = parts_difference(life, again, REPLAYED)
    return found and printable(found)
