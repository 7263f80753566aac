"""Reading the kinds of cell that a sheet's tables share: throws, dice, DMs, gains and columns."""

import re
from collections.abc import Callable
from functools import cache

from muster.engine.throws import AUTO, DM, NONE, Bound, Cell, Column, Gain, Roll, Throw
from muster.english import listed
from muster.errors import MusterError
from muster.model.character import CHARACTERISTICS
from muster.rules.toml_reader import Entry, TomlTable, at
from muster.spelling import fold, with_plain_minus
from muster.wants.conditions import read_condition, tidy
from muster.wants.vocabulary import Vocabulary

TARGET = re.compile(r"\s*([0-9]{1,2})\s*\+?\s*|\s*\(\s*([0-9]{1,2})\s*\+?\s*\)\s*")
DICE = re.compile(r"(?:([0-9]{0,2})|\(([1-5]?)d6?\))d6?([+-][0-9]{1,2})?(?:[x*\u00d7](?:cr)?([0-9]{1,7}))?")
GAIN = re.compile(r"\s*(?:([+-][1-9])\s*(.+)|(.+?)\s*([+-][1-9])|(.+))\s*", re.DOTALL)
MOST_DICE = 30
PER_COUNTS = '"per" counts one skill, medal or school, and only in the DMs of a roll.'
# Any named entry may have these: other names for it and for its people, and its words for biographies.
DESCRIBED = ("called", "people", "words")
CHARACTERISTIC_SLOTS = {name: slot for slot, name in enumerate(CHARACTERISTICS)}


def target(
    entry: Entry, brackets: bool = False, words: tuple[str, ...] = ("auto", "none")
) -> tuple[int, bool]:
    value = entry.value
    match = TARGET.fullmatch(str(value)) if isinstance(value, str) or value in range(100) else None
    if match is None or (match[2] and not brackets):
        for word in words:
            if entry.says(word):
                return AUTO if word == "auto" else NONE, False
        forms = ['"7+"', *(['"(7+)"'] if brackets else []), *(f'"{word}"' for word in words)]
        entry.expected(f"a throw such as {listed(forms)}")
        return 7, False
    number = int(match[1] or match[2])
    entry.settle(f"({number}+)" if match[2] else f"{number}+")
    return number, bool(match[2])


def dice(entry: Entry, grant: bool = False) -> tuple[int, int, int, bool]:
    """The number of dice, what is added, the multiplier, and whether the dice roll for a number of dice."""
    typed = with_plain_minus(entry.value).lower() if isinstance(entry.value, str) else ""
    match = DICE.fullmatch(re.sub(r"[\s,]", "", typed))
    if match is not None:
        nested = match[2] is not None
        count, plus, times = int(match[1] or match[2] or 1), int(match[3] or 0), int(match[4] or 1)
        if 1 <= count <= MOST_DICE and (grant or not (nested or match[4])):
            written = f"({count}D)D" if nested else f"{count}D"
            entry.settle(written + (f"{plus:+}" if plus else "") + (f" x {times}" if times != 1 else ""))
            return count, plus, times, nested
    others = ', "2D x 1000" or "(1D)D"' if grant else ' or "1D-3"'
    entry.expected(f'1 to {MOST_DICE} six-sided dice, such as "2D"{others}')
    return 1, 0, 1, False


class Cells:
    """The readers that need the names declared by the rules. `printed` is the sheet that house rules lie over."""

    def __init__(self, words: Vocabulary, printed: TomlTable) -> None:
        self.words = words
        self.printed = printed
        self.skills: dict[str, int] = {}
        self.possessions: dict[str, Gain] = {}
        # The same few conditions come up all through the tables.
        self.condition = cache(lambda text: read_condition(tidy(text), words))

    def declare(self, entry: Entry, name: str, group: str, *synonyms: str) -> int:
        """The slot for a name that must mean nothing else."""
        self.check_unused(entry, name)
        return self.words.add_slot(name, group, *synonyms)

    def check_unused(self, entry: Entry, name: str) -> None:
        if fold(name) in self.words.words or fold(name) == "none":
            entry.complain("this word already means something else. Give it another name.")

    def describe(self, entry: Entry, name: str) -> None:
        for key, names in (("called", self.words.called), ("people", self.words.people)):
            if given := entry.given(key):
                names.setdefault(name, []).extend(given.texts(100))
        if words := entry.given("words"):
            words.contents()

    def bound(self, entry: Entry) -> Bound:
        try:
            return self.condition(with_plain_minus(entry.text(200))).bound()
        except MusterError as error:
            entry.complain(str(error))
            return Bound(0, 0, 0, None)

    def rows(self, entry: Entry, first: int, least: int, most: int, reach: int = 0) -> list[Entry]:
        """A new column runs to a row from `least` to `most`. A printed one keeps its rows, and may grow to `reach`."""
        if printed := at(self.printed, entry.keys):
            return entry.rows(first, first + len(printed) - 1, reach)
        last = first + len(entry.value) - 1 if isinstance(entry.value, list) else least
        return entry.rows(first, min(max(last, least), most), most)

    def column(
        self, entry: Entry, roll: Roll, read: Callable[[Entry], Cell], first: int | None = None
    ) -> Column[Cell]:
        first, top = roll.dice if first is None else first, roll.dice * 6
        reach = top + sum(max(dm.amount, 0) * (99 if dm.each else 1) for dm in roll.dms)
        rows = self.rows(entry, first, top, 99 if roll.dice == 1 else reach, reach)
        return Column(roll, first, [read(cell) for cell in rows])

    def dms(self, entry: Entry, each: bool = True) -> list[DM]:
        dms = []
        written = {}
        for typed, amount in entry.named(20, as_slugs=False).items():
            text = with_plain_minus(typed)
            per = text.lower().startswith("per ")
            if fold(text) in ("add", "replace"):
                amount.complain("DMs are replaced whole, so list all that you want, the built-in ones too.")
                continue
            if per and text[4:].strip().upper() in CHARACTERISTIC_SLOTS:
                amount.complain(f'{PER_COUNTS} For a characteristic, write a condition such as "STR 9+".')
                continue
            try:
                condition = self.condition(text[4:] if per else text)
            except MusterError as error:
                amount.complain(str(error))
                continue
            fact = condition.spans[0].fact
            if per and not (each and len(condition.spans) == 1 and fact >= 0):
                amount.complain(PER_COUNTS)
            reason = self.words.names[fact] if per and fact >= 0 else self.reason(text)
            if (key := f"per {reason}" if per else reason) in written:
                amount.complain("this condition is here twice.")
            written[key] = amount.number(-20, 20)
            dms.append(DM(reason, condition.bound(), written[key], per))
        entry.settle(written)
        # The same DMs in another order are the same rules, so they must give the same log.
        return sorted(dms, key=lambda dm: (dm.each, dm.bound.fact, dm.bound.low, dm.reason))

    def reason(self, text: str) -> str:
        """A condition in the words of the rules, however it was spelt."""
        match = re.fullmatch(r"(.+?)[ -]*([0-9]{1,2})\s*(\+?)", text)
        word = self.words.words.get(fold(match[1])) if match else None
        if match and word and word.counts and (match[3] or not (word.exact or int(match[2]) == 0)):
            return f"{word.name} {match[2]}+" if not re.search(r"[<>=]", text) else text
        return text.upper() if re.fullmatch(r"(?i)[eo][-+eo0-9]+", text) else text

    def throw(self, entry: Entry, label: str, *other_keys: str) -> Throw:
        entry.table("throw", "dms", *other_keys)
        return Throw(Roll(label, 2, 0, self.dms(entry.get("dms", {}))), target(entry["throw"])[0], False)

    def roll(self, entry: Entry, label: str) -> Roll:
        entry.table("roll", "dms")
        count, plus, _, _ = dice(entry["roll"])
        return Roll(label, count, plus, self.dms(entry.get("dms", {})))

    def skill(self, entry: Entry) -> Gain:
        if isinstance(entry.value, str) and entry.value not in self.skills:
            entry.settle(with_plain_minus(entry.value).strip().removesuffix("-1"))
        return Gain(self.skills[entry.one_of(self.skills, "skill")], 1)

    def gain(self, entry: Entry, benefit: bool = False) -> Gain:
        """A skill, or a change such as `+1 STR`. A benefit may be a possession too, and that comes first."""
        if not benefit and isinstance(entry.value, str) and entry.value in self.skills:
            return self.skill(entry)
        match = GAIN.fullmatch(with_plain_minus(entry.value[:200])) if isinstance(entry.value, str) else None
        amount = int(match[1] or match[4] or 1) if match else 1
        plain = match is None or match[5] is not None
        if match:
            entry.settle(match[2] or match[3] or match[5])
        slots = self.skills | CHARACTERISTIC_SLOTS
        things = self.possessions if benefit and plain else {}
        name = entry.one_of([*things, *slots], "benefit" if benefit else "skill")
        if name in things:
            return things[name]
        # "Recon-1" is how a sheet writes one level of a skill.
        if match and match[4] and name not in CHARACTERISTIC_SLOTS:
            amount = abs(amount)
        if amount < 0 and name not in CHARACTERISTIC_SLOTS:
            entry.complain("only a characteristic can fall.")
        if amount != 1 or name in CHARACTERISTIC_SLOTS or (benefit and name in self.possessions):
            entry.settle(f"{amount:+} {name}")
        return Gain(slots[name], amount)
