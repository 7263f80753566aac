"""Reading the two rank ladders, with the specials and mustering-out columns that go with each."""

import re

from muster.engine import facts
from muster.engine.sheet import choices, schools
from muster.engine.sheet.branches import Ladder, Rank
from muster.engine.sheet.choices import Choice
from muster.engine.sheet.rolls import Column, Roll
from muster.engine.sheet.schools import Special
from muster.rulebook.cells import Cells, column
from muster.rulebook.entry import Entry, keys_by_name
from muster.text.matching import fold
from muster.wants.vocabulary import Vocabulary, Word, grade_name, grade_number

Ranks = dict[int, Rank]


def as_grade(text: str) -> str | None:
    return fold(text).upper() if re.fullmatch(r"[eo]([1-9]|[12][0-9])", fold(text)) else None


def last_enlisted(ranks: Ranks) -> int:
    return max(grade for grade in ranks if grade < facts.OFFICER)


def read_ranks(entry: Entry, words: Vocabulary) -> tuple[Ranks, Ranks, int, int]:
    """The Line's ranks, the Guards', and the first grades of the NCOs and the senior NCOs."""
    entry.table("nco", "senior_nco", "line", "guards")
    line = read_ladder(entry["line"], 0, 1)
    guards = read_ladder(entry["guards"], facts.GUARDS_TITLE, 2)
    for grade in guards.keys() - line.keys():
        entry["guards"].child(grade_name(grade)).complain(
            "the Line needs this grade too, for a Guard who leaves."
        )
    words.titles = {rank.code: rank.title for rank in [*line.values(), *guards.values()]}
    top_enlisted, top_officer = last_enlisted(line), max(line)
    enlisted = [grade_name(grade) for grade in range(1, top_enlisted + 1)]
    nco, senior = (
        grade_number(entry[key].one_of(enlisted, "enlisted grade")) for key in ("nco", "senior_nco")
    )
    for name, low, high in (
        ("enlisted", 1, top_enlisted),
        ("NCO", nco, top_enlisted),
        ("senior NCO", senior, top_enlisted),
        ("officer", facts.OFFICER + 1, top_officer),
    ):
        words.add(Word(name, "ranks", facts.GRADE, (low, high), counts=False), f"{name}s")
    return line, guards, nco, senior


def read_ladder(entry: Entry, code: int, bottom: int) -> Ranks:
    entry.rekeyed(as_grade, lambda key: 'a grade is written like "E4" or "O2", up to 29.')
    grades = {bottom, facts.OFFICER + 1, *map(grade_number, entry.value)}
    top_enlisted = max(grade for grade in grades if grade < facts.OFFICER)
    ranks = {}
    for grade in [*range(min(grades), top_enlisted + 1), *range(facts.OFFICER + 1, max(grades) + 1)]:
        if grade_name(grade) not in entry.value:
            entry.child(grade_name(grade)).complain(
                "this grade is missing, which leaves a gap in the ladder."
            )
            ranks[grade] = Rank("?", code + grade, 0)
            continue
        rank = entry[grade_name(grade)].table("title", "soc")
        ranks[grade] = Rank(rank["title"].text(), code + grade, rank.get("soc", 0).number(-14, 14))
    return ranks


def read_special_column(root: Entry, key: str, cells: Cells, specials: dict[str, Special]) -> Column[Special]:
    entry = root["special_assignments"][key].table("dms", "rows")
    keys = keys_by_name({special.key: special.name for special in specials.values()})
    barred = schools.AIDE_ATTACHE if key == "enlisted" else schools.OCS

    def read(cell: Entry) -> Special:
        special = specials[cell.pick(keys, "special assignment")]
        if special.kind == barred:
            cell.complain(
                f"only {'officers' if key == 'enlisted' else 'enlisted ranks'} can be sent to {special.name}."
            )
        return special

    return column(entry["rows"], Roll("Special assignment", 1, 0, cells.dms(entry["dms"])), 1, 7, read)


def build_ladder(
    root: Entry, key: str, own: Ranks, line: Ranks, cells: Cells, specials: dict[str, Special]
) -> Ladder:
    officer_specials = read_special_column(root, f"{key}_officers", cells, specials)
    picks = list(
        {cell.key: cell for cell in officer_specials.cells if cell.kind != schools.AIDE_ATTACHE}.values()
    )
    aide_choice = Choice(
        choices.ASSIGNMENT,
        "Next assignment",
        ["command", "staff", *(special.key for special in picks)],
        ["Command", "Staff", *(special.name for special in picks)],
    )
    leaving = root["mustering_out"]
    cash = column(
        leaving["cash"].table("line", "guards")[key],
        Roll("Cash", 1, 0, cells.dms(leaving["cash_dms"])),
        1,
        9,
        lambda cell: cell.number(0, 10**9),
    )
    benefits = column(
        leaving["benefits"].table("line", "guards")[key],
        Roll("Benefit", 1, 0, cells.dms(leaving["benefit_dms"])),
        1,
        7,
        lambda cell: cells.gain(cell, benefit=True),
    )
    # Ruling: a grade past the top of the Guards' ladder keeps its Line title.
    return Ladder(
        line | own,
        min(own),
        last_enlisted(own),
        max(own),
        officer_specials,
        aide_choice,
        picks,
        cash,
        benefits,
    )
