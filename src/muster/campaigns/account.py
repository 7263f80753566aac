"""The diary laid out to be read aloud: one entry, a year, or whole nights as one account."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from muster.arguments import whole_number
from muster.campaigns.narrator import Narrator, absence, asides, during, year_table
from muster.english import capitalised
from muster.errors import MusterError, printable, quoted
from muster.model.campaign import Campaign
from muster.model.diary import ABSENCES, CAPTURED, DiaryEntry
from muster.model.life import Life
from muster.model.member import Member, status_of
from muster.rules.rulebook import Rules, rules_to_show


class Telling(NamedTuple):
    """Part of a diary as plain text.

    Attributes:
        heading: The night, the year and its action, or the reason for a change.
        paragraphs: What happened. For a year, it is what mattered most, and can be read aloud in a minute.
        asides: What the referee should know besides. They are not for reading aloud, and no handout has them.
        table: For a year, the rest of what happened: a label and the names under it, for each row.
    """

    heading: str
    paragraphs: list[str]
    asides: list[str]
    table: Sequence[tuple[str, str]] = ()


def tell(entry: DiaryEntry, rules: Rules | None = None) -> Telling:
    """Put one diary entry into words.

    Args:
        entry: One of a unit's or a campaign's `diary`.
        rules: Those of its unit, whose sheet has the words for each duty. The built-in rules by default.

    Returns:
        Its words. A long list names the most senior and counts the rest.

    Raises:
        MusterError: `entry` is something else.
    """
    if not isinstance(entry, DiaryEntry):
        raise MusterError(f"Expected one entry of a diary, not {quoted(entry)}.")
    if entry.assignment is not None:
        return year_told(entry, rules)
    when = f", {entry.date}" if entry.date is not None else f", after year {entry.year}" if entry.year else ""
    heading = night_heading(entry) if entry.title else f"At the table{when}{entry.why and ': '}{entry.why}"
    paragraphs = [*lines_of(entry.text), prose(Narrator([entry], rules).sentences(entry.happenings))]
    return printed(Telling(heading, paragraphs, asides(entry.happenings)))


def recap(campaign: Campaign, last: int | None = None, *, numbered: bool = False) -> list[Telling]:
    """Tell a campaign's diary, night by night, as one account.

    Args:
        campaign: A unit or a campaign. Secret entries and hidden sides are told too, unless it is a copy
            `for_players`.
        last: Tell only this many of the latest nights.
        numbered: Give each entry a paragraph of its own, with the number that corrects it.

    Returns:
        A part for each night, and one for each year that passed. A part that goes on with a night after
        a year has no heading.

    Raises:
        MusterError: `campaign` is something else, or `last` is not a count.
    """
    if not isinstance(campaign, Campaign):
        raise MusterError(f"Only a unit or a campaign has a diary, not {quoted(campaign)}.", "campaign")
    nights = groupby(entries_of(campaign, last), lambda pair: pair[1].night)
    parts = []
    for night, entries in nights:
        told = account(dict(entries), campaign, numbered)
        if told and not night and not told[0].heading:
            told[0] = told[0]._replace(heading="Before the first night")
        parts += told
    return parts


def entries_of(campaign: Campaign, last: int | None) -> list[tuple[int, DiaryEntry]]:
    """Those of the last nights, or all, each with its number."""
    first = 0
    if last is not None:
        first = campaign.night + 1 - whole_number(last, 1, 10**6, "The number of nights", "last")
    return [(number, entry) for number, entry in enumerate(campaign.diary, 1) if entry.night >= first]


def account(
    entries: dict[int, DiaryEntry], saved: Campaign | Member, numbered: bool = False
) -> list[Telling]:
    """Entries of one night, by their numbers. Changes that follow on for one reason make one paragraph."""
    narrator = Narrator(entries.values(), rules_of(saved))
    parts: list[Telling] = []
    last: DiaryEntry | None = None
    for number, entry in entries.items():
        mark = f"[{number}] " if numbered else ""
        if entry.assignment is not None:
            is_rest = number - 1 in entries and entry.is_rest_of(entries[number - 1])
            year = year_told(entry, rules_of(saved, entry), is_rest)
            if entry.strength is None and isinstance(saved, Campaign) and parts and last is None:
                # A player's year outside any unit is part of the campaign's.
                parts[-1].paragraphs.extend(mark + each for each in year.paragraphs)
                parts[-1].asides.extend(year.asides)
            elif year.paragraphs or year.table or year.asides:
                parts.append(year._replace(heading=mark + year.heading))
            last = None
            continue
        if entry.title or last is None:
            parts.append(Telling(mark + night_heading(entry) if entry.title else "", [], []))
        paragraphs = parts[-1].paragraphs
        mark += f"By {entry.author}: " if entry.author else ""
        lines, told = lines_of(entry.text), prose(narrator.sentences(entry.happenings))
        follows_on = last and last.happenings and (entry.why, entry.author) == (last.why, last.author)
        if lines:
            lines[0] = f"{mark}{'Secret: ' if entry.secret else ''}{lines[0]}"
            paragraphs += lines
        elif told and paragraphs and not numbered and follows_on:
            paragraphs[-1] += f" {told}"
        elif told:
            paragraphs.append(f"{mark}{prose([entry.why]) + ' ' if entry.why else ''}{told}")
        parts[-1].asides.extend(asides(entry.happenings))
        last = entry if lines or told or entry.title else last
    return [printed(part) for part in parts if part.heading or part.paragraphs or part.asides]


def year_told(entry: DiaryEntry, rules: Rules | None, is_rest: bool = False) -> Telling:
    """`is_rest` says that a unit's report of the same year comes just before it."""
    narrator = Narrator([entry], rules)
    count = f"Year {entry.year}" + (" of service" if entry.strength is None else "")
    heading = count + ("" if entry.date is None else f", {entry.date}")
    if titles := [capitalised(each) for each in (entry.unit, entry.action or entry.assignment) if each]:
        heading += f": {', '.join(titles)}"
    heading += f" ({entry.why})" if entry.why else ""
    effects = entry.happenings
    if entry.strength is None:
        return printed(Telling(heading, [prose(narrator.own_year(entry))], asides(effects)))
    if entry.assignment:
        paragraphs = [prose(narrator.opening(entry)), prose(narrator.what_mattered(effects))]
    else:
        aging = narrator.fortunes(each for each in effects if each.code == "gained")
        if is_rest:
            heading += ": Everyone else"
        paragraphs = [prose(aging if is_rest else ["a year passed", *aging])]
    return printed(Telling(heading, paragraphs, asides(effects), year_table(effects)))


def summary_of(entry: DiaryEntry) -> str:
    """A line on an entry, which gives away no secret text."""
    if entry.title or entry.text:
        wrote = "wrote a secret entry" if entry.secret else f'wrote "{entry.text}"'
        return f"started night {entry.night}: {entry.title}" if entry.title else wrote
    if entry.assignment is not None:
        return ""
    told = prose(Narrator([entry], None).sentences(entry.happenings)).removesuffix(".")
    return f"{entry.author}: {told}" if entry.author else told


def rules_of(saved: Campaign | Member, entry: DiaryEntry | None = None) -> Rules:
    """A save's rules, or those of the unit whose year an entry is. A diary is read even if they no longer load."""
    if entry and isinstance(saved, Campaign):
        saved = next((unit for unit in saved.all_units() if entry.unit in ("", unit.name)), saved)
    return rules_to_show(saved.rules)


def departure_words(person: Member) -> str:
    """Return why and when a former member left, as in "Killed in the Reed War, 413", and any death since."""
    left, state, parts = person.left, person.state, []
    if left:
        words = f"{left.why} {during(left.action, rules_of(person))}" if left.action else left.why
        if left.why in ABSENCES and state.absence:
            words = CAPTURED if left.why == "missing" else f"away {absence(state.absence)}"
        if left.date is not None or left.year:
            words += f", year {left.year}" if left.date is None else f", {left.date}"
        parts.append(f"{words}: {left.reason}" if left.reason else words)
    if status_of(person) == "dead" and not (left and left.why == "killed"):
        orders = person.orders if isinstance(person, Life) else []
        reasons = [each.why for each in orders if each.do == "kill"]
        reasons += [each.why for each in person.effects if each.code == "killed"]
        killed = "killed later" if left else "killed"
        parts.append(f"{killed}: {reasons[-1]}" if reasons and reasons[-1] else killed)
    return printable(". ".join(map(capitalised, parts)))


def printed(part: Telling) -> Telling:
    return Telling(
        printable(part.heading),
        [printable(text) for text in part.paragraphs if text],
        list(dict.fromkeys(map(printable, part.asides))),
        [(printable(label), printable(text)) for label, text in part.table],
    )


def night_heading(entry: DiaryEntry) -> str:
    number = "" if re.match(r"(?i)(night|session)\b", entry.title) else f"Night {entry.night}: "
    return f"{number}{entry.title}" + (f" ({entry.when})" if entry.when else "")


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def prose(sentences: Iterable[str]) -> str:
    return " ".join(
        capitalised(each) + ("" if each.endswith((".", "!", "?", '."')) else ".") for each in sentences
    )
