"""Reading the Marine rank sheet."""

from muster.rules.entry import Entry
from muster.spelling import keys_by_name

COLUMNS = {"enlisted": 10, "nco": 12, "officer": 12}


class MarineTables:
    """`titles` is by rank key, lowest first. A column lists rank keys from row 1."""

    def __init__(self, entry: Entry) -> None:
        entry.table("attribute_dice", "threshold", "divisor", "officer_over", "ranks", *COLUMNS)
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

    def modifier(self, intelligence: int) -> int:
        """Intelligence over the divisor, rounded up."""
        return -(-intelligence // self.divisor)
