"""How a sheet's own things read inside a sentence: the `words` beside its entries, and plain defaults."""

import re
from collections.abc import Iterator
from functools import lru_cache, reduce

from muster.engine.tables import YearlySchool
from muster.english import with_article
from muster.errors import quoted
from muster.rules.career_sheet import Sheets
from muster.rules.toml_reader import Entry, TomlTable

# The keys that `words` may have, by the part of the sheet that its entry is in.
KEYS = {
    "branches": ("phrase",),
    "ranks": ("phrase",),
    "awards": ("phrase",),
    "assignments": ("during", "mishaps"),
    "specials": ("phrase", "during", "mishaps"),
    "skills": ("trade", "armed", "knack", "vice"),
}
BLANKS = ("{Name}", "{name}")
BLANK = re.compile(r"\{[^{}]*\}?|\}")
LONGEST = 120
MOST = 200


def entries_in(table: TomlTable, keys: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], TomlTable]]:
    """Every table within this one, and the keys that lead to it."""
    for key, inner in table.items():
        if isinstance(inner, dict) and key not in ("words", "resolution"):
            yield (*keys, key), inner
            yield from entries_in(inner, (*keys, key))


def name_of(keys: tuple[str, ...], entry: TomlTable) -> str:
    return str(entry.get("name") or entry.get("title") or keys[-1])


def check_words(root: Entry) -> None:
    for part, allowed in KEYS.items():
        for keys, table in list(entries_in(root.value.get(part, {}), (part,))):
            if "words" in table:
                check_phrases(reduce(Entry.child, keys, root)["words"].table(*allowed))
    if words := root.given("words"):
        words.table("jargon").get("jargon", []).texts(MOST)


def check_phrases(words: Entry) -> None:
    for key in words.contents():
        for text in words[key].items(MOST) if key == "mishaps" else [words[key]]:
            for blank in set(BLANK.findall(text.text(LONGEST))).difference(BLANKS):
                text.complain(f"found {quoted(blank)}, but the blanks here are {{Name}} and {{name}}.")


class SheetWords:
    """Each method takes a name as an event has it. A name that the sheet lacks gets the default."""

    def __init__(self, sheet: Sheets) -> None:
        self.document = sheet.document
        self.service = sheet.tables.heading.service
        self.entries = {
            (part, name_of(keys, entry)): entry
            for part in KEYS
            for keys, entry in entries_in(self.document.get(part, {}))
        }
        self.word = lru_cache(maxsize=1024)(self._word)
        # For a save whose events do not name their schools.
        schools = sheet.tables.schools
        self.yearly_school = next((each.in_text for each in schools if isinstance(each, YearlySchool)), None)
        self.one_throw_school = next(
            (each.in_text for each in schools if not isinstance(each, YearlySchool)), None
        )
        self.course = next((each.commission.name for each in schools if each.commission), None)

    def of(self, part: str, name: str) -> TomlTable:
        """The `words` of an entry in a part of the sheet, such as "assignments"."""
        words: TomlTable = self.entries.get((part, name), {}).get("words", {})
        return words

    def _word(self, part: str, name: str, key: str, default: str = "") -> str:
        return str(self.of(part, name).get(key, default)).format(Name=name, name=name.lower())

    def each(self, part: str, names: list[str], key: str) -> list[str]:
        return [word for name in names if (word := self.word(part, name, key))]

    def branch(self, name: str) -> str:
        return self.word("branches", name, "phrase", "the {Name} branch")

    def is_elite(self, branch: str) -> bool:
        return bool(self.entries.get(("branches", branch), {}).get("elite"))

    def medal(self, title: str) -> str:
        return self.word("awards", title, "phrase", "the {Name}")

    def rank(self, title: str) -> str:
        return self.word("ranks", title, "phrase") or with_article(title)

    def during(self, name: str) -> str:
        """An assignment or a special one, as it reads after "spent the year" and "was killed"."""
        if assignment := self.entries.get(("assignments", name)):
            plain = (
                f"in {with_article(name.lower())}" if assignment.get("combat") else f"on {name.lower()} duty"
            )
            return self.word("assignments", name, "during") or plain
        return self.word("specials", name, "during") or f"at {self.school(name)}"

    def school(self, name: str) -> str:
        return self.word("specials", name, "phrase", "{Name}")

    def trade(self, skill: str) -> str:
        """What someone with a skill is, as it reads after "a capable"."""
        return self.word("skills", skill, "trade", "hand at {Name}")


words_of = lru_cache(maxsize=8)(SheetWords)
