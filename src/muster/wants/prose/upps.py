"""Finding a stat line's UPP, in any of the usual layouts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from muster.errors import MusterError
from muster.model.character import CHARACTERISTICS

NAME = (
    r"\b(?:str(?:ength)?|dex(?:terity)?|end(?:urance)?|int(?:elligence|ellect)?|edu(?:cation)?"
    r"|soc(?:ial(?: standing| status)?)?)\b"
)
VALUE = r"(?:[0-9]{1,2}|[a-f])\b"
# Later editions print each characteristic's DM after it.
DM = r"(?:\s*[(\[]\s*(?:dm ?)?[+-]?[0-9][)\]]| [+-][0-9]\b)?"
GAP = r"[\s,|/:*-]+"
LABEL = r"\bupp\b[\s:=*\"]*"
MONEY = r"(?:cr|credits|cash|pension)"

# 797896
RUN_TOGETHER = rf"(?i)(?:(?P<label>{LABEL})|(?<![\w+<>=])(?<![0-9],))(?P<upp>[0-9a-f]{{6}})(?![\w+])"
ROWS = (
    # UPP 7 9 7 8 9 6
    rf"(?i){LABEL}(?P<values>{VALUE}(?:{GAP}{VALUE}){{5}})",
    # 7-9-7-8-9-6
    rf"(?i)(?<![\w/-])(?P<values>{VALUE}(?:[/-]{VALUE}){{5}})(?![/-]\w)",
    # STR DEX END INT EDU SOC, with their values beneath
    rf"(?i)(?:{NAME}{GAP}){{6}}(?P<values>{VALUE}{DM}(?:{GAP}{VALUE}{DM}){{5}})",
)
# S7 D9 E7 I8 Ed9 So6
INITIALLED = r"(?i)\b" + GAP.join(
    rf"{each}[:=]? ?({VALUE})" for each in ("st?", "d[ex]?", "en?", "in?", "ed?", "s[os]?")
)
# STR 7, but not STR 7+ or STR 7-9
LABELLED = rf"(?i)(?P<name>{NAME})[\s.:=*-]{{0,5}}(?P<value>{VALUE})(?![+-]|\s+(?:or|to)\b){DM}"


class Found(NamedTuple):
    """A UPP, and the start and end of each stretch of text that gave it."""

    upp: str | None
    places: list[tuple[int, int]]


def find_upp(text: str) -> Found:
    """A line may give its UPP more than once. Raises MusterError if they differ, or if it cannot be."""
    found = [*run_together(text), *in_rows(text), *labelled(text), *initialled(text)]
    upps = list(dict.fromkeys(each.upp for each in found))
    if len(upps) > 1:
        raise MusterError(f"A stat line has one UPP, but this has {upps[0]} and {upps[1]}.")
    return Found(upps[0] if upps else None, [place for each in found for place in each.places])


def run_together(text: str) -> Iterator[Found]:
    for match in re.finditer(RUN_TOGETHER, text):
        if match["label"] or is_upp(match):
            if not re.fullmatch(r"[1-9A-Fa-f]{6}", match["upp"]):
                raise MusterError(
                    f"The UPP {match['upp']} cannot be: each characteristic runs from 1 to 15, or F."
                )
            yield Found(match["upp"].upper(), [match.span()])


def is_upp(match: re.Match[str]) -> bool:
    """Six figures may be money, and six letters a word."""
    upp, text = match["upp"], match.string
    if not upp.isdigit():
        return upp.isupper() or not upp.isalpha()
    after_money = re.search(rf"(?i)\b{MONEY}[\s.:<>=]*$", text[: match.start()])
    before_money = re.match(rf"(?i) ?{MONEY}\b(?!\W*[0-9])", text[match.end() :])
    return "0" not in upp and not after_money and not before_money


def in_rows(text: str) -> Iterator[Found]:
    for pattern in ROWS:
        if row := re.search(pattern, text):
            names = re.findall(rf"(?i){NAME}", row[0]) or CHARACTERISTICS
            values = re.findall(rf"(?i)\b({VALUE}){DM}", row["values"])
            yield Found(as_upp(names, values), [row.span()])
            return


def labelled(text: str) -> Iterator[Found]:
    matches = list(re.finditer(LABELLED, text))
    names = [match["name"] for match in matches]
    if sorted(name[:3].upper() for name in names) == sorted(CHARACTERISTICS):
        yield Found(as_upp(names, [match["value"] for match in matches]), [match.span() for match in matches])


def initialled(text: str) -> Iterator[Found]:
    if row := re.search(INITIALLED, text):
        yield Found(as_upp(CHARACTERISTICS, list(row.groups())), [row.span()])


def as_upp(names: Sequence[str], values: list[str]) -> str:
    levels = {
        name[:3].upper(): int(value, 10 if value.isdigit() else 16)
        for name, value in zip(names, values, strict=False)
    }
    for name in CHARACTERISTICS:
        if not 1 <= levels.get(name, 0) <= 15:
            raise MusterError(f"A stat line needs each characteristic once, and {name} runs from 1 to 15.")
    return "".join(f"{levels[name]:X}" for name in CHARACTERISTICS)
