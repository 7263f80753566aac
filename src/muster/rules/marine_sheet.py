"""Reading the Marine rank sheet, and the skills beside it."""

from typing import NamedTuple

from muster.model.marine import ATTRIBUTES
from muster.rules.built_in import built_in
from muster.rules.toml_reader import Entry
from muster.spelling import fold, keys_by_name

COLUMNS = {"enlisted": 10, "nco": 12, "officer": 12}
MOST_SKILLS = 60
# These marks set a skill apart from its specialisation, its level and the next skill.
MARKS = "(),="


class Limits(NamedTuple):
    """In percent: a skill's range, what it must reach to take a specialisation, and where that starts."""

    least: int
    most: int
    specialise_at: int
    specialisation: int


class MarineSkill(NamedTuple):
    """`needs` and `suits` are by a folded post, rank or column, or "any"."""

    attribute: str
    weapons: list[str]
    specialisations: list[str]
    needs: dict[str, int]
    suits: dict[str, int]


def read_skill(entry: Entry, limits: Limits) -> MarineSkill:
    entry.table(*MarineSkill._fields)

    def names(key: str) -> list[str]:
        return part.texts(20, 30) if (part := entry.given(key)) else []

    def numbers(key: str, most: int) -> dict[str, int]:
        cells = part.named(100, as_slugs=False) if (part := entry.given(key)) else {}
        return {fold(name): cell.number(0, most) for name, cell in cells.items()}

    if set(MARKS) & set("".join([entry.key, *names("specialisations")])):
        entry.complain("the name of a skill or a specialisation cannot hold brackets, a comma or =.")
    attribute = part.one_of(ATTRIBUTES, "attribute") if (part := entry.given("attribute")) else ""
    return MarineSkill(
        attribute,
        names("weapons"),
        names("specialisations"),
        numbers("needs", limits.most),
        numbers("suits", 99),
    )


class MarineTables:
    """`titles` is by rank key, lowest first. A column lists rank keys from row 1."""

    def __init__(self, entry: Entry) -> None:
        entry.table(
            "attribute_dice", "threshold", "divisor", "officer_over", "ranks", *COLUMNS, "limits", "skills"
        )
        self.attribute_dice = entry["attribute_dice"].number(1, 4)
        self.threshold = entry["threshold"].number(0, 99)
        self.divisor = entry["divisor"].number(1, 99)
        self.officer_over = entry["officer_over"].number(0, 99)
        ranks: dict[int, tuple[str, str]] = {}
        for key, rank in entry["ranks"].named(60).items():
            seniority = rank.table("title", "seniority")["seniority"].number(0, 9999)
            title = rank["title"].text()
            if seniority in ranks or any(title == other for _, other in ranks.values()):
                rank.complain("another rank has the same title or seniority.")
            ranks[seniority] = key, title
        self.titles = dict(ranks[seniority] for seniority in sorted(ranks)) or {"?": "?"}
        self.keys = keys_by_name(self.titles)
        best = 10 + self.modifier(10 * self.attribute_dice)
        self.columns = {
            name: [
                cell.pick(self.keys, "Marine rank")
                for cell in entry[name].rows(1, last, 0 if name == "enlisted" else best)
            ]
            for name, last in COLUMNS.items()
        }
        # House rules that replace the whole sheet may give only its ranks.
        usual = {} if {"limits", "skills"} <= entry.contents().keys() else built_in("marines")["marines"]
        limits = entry.get("limits", usual.get("limits")).table(*Limits._fields)
        most = limits["most"].number(1, 999)
        self.limits = Limits(*(limits[key].number(1, most) for key in Limits._fields))
        skills = entry.get("skills", usual.get("skills")).named(MOST_SKILLS, as_slugs=False)
        self.skills = {
            name: read_skill(skill, self.limits) for name, skill in skills.items() if skill.value is not False
        }

    def modifier(self, intelligence: int) -> int:
        """Intelligence over the divisor, rounded up."""
        return -(-intelligence // self.divisor)
