"""Reading the branches: selection, MOS, assignments and their resolution."""

from muster.engine.sheet.branches import Assignment, Branch, Ladder
from muster.engine.sheet.rolls import NONE, Roll, Throw
from muster.rulebook.cells import Cells, column, target
from muster.rulebook.entry import Entry, keys_by_name
from muster.text.matching import fold

ELITE = ("grenadiers", "guards")
COLUMNS = ("mos", "general_assignment", "unit_assignment")
THROWS = ("survival", "decoration", "promotion", "skills")
DUTIES = ["Command", "Staff", "Special"]


def name_branches(entry: Entry, cells: Cells) -> dict[str, Entry]:
    """The branches in order, entry branches first. DMs may name any of them, so this comes before the rest."""
    found = entry.named(24)
    branches = {key: branch for key, branch in found.items() if key not in ELITE} | {
        key: entry[key] for key in ELITE
    }
    for index, (key, branch) in enumerate(branches.items()):
        selection = () if key == "grenadiers" else ("selection",)
        branch.table("name", "takes_after", *selection, "promotion_dms", *COLUMNS, "resolution")
        if "takes_after" in branch.value:
            branch["takes_after"].one_of([other for other in branches if other != key], "branch")
        name = branch.get("name", key.replace("_", " ").title()).text()
        for word in (key, name):
            if fold(word) in cells.words.words or fold(word) in (
                "stay",
                "general",
                "marines",
                "elite",
                "experience",
            ):
                other = "a skill" if word in cells.skills or name in cells.skills else "something else"
                branch.complain(f'"{word}" names both this branch and {other}. Rename one of them.')
        cells.words.add_branch(index, key, name)
    return branches


class BranchReader:
    def __init__(self, root: Entry, cells: Cells) -> None:
        self.cells = cells
        service = root["service"]
        self.dms = {
            key: cells.dms(service[f"{key}_dms"])
            for key in ("mos", "general_assignment", "survival", "decoration", "skills")
        }
        self.kinds: dict[str, tuple[str, bool, bool]] = {}
        for key, kind in root["assignments"].named(40).items():
            kind.table("name", "combat", "aboard")
            self.kinds[key] = (
                kind["name"].text(),
                kind.get("combat", False).flag(),
                kind.get("aboard", False).flag(),
            )
        cells.words.assignments = [name for name, _, _ in self.kinds.values()]
        self.kinds = self.kinds or {"?": ("?", False, False)}
        self.keys = keys_by_name({key: kind[0] for key, kind in self.kinds.items()})

    def read(self, index: int, key: str, entry: Entry, ladder: Ladder) -> Branch:
        name = entry["name"].text()
        selection = Throw(Roll("", 2, 0, []), NONE, False)
        if key != "grenadiers":
            selection = self.cells.throw(entry["selection"], f"{name} selection")
            selection.roll.bonus_reason = "honors"
        resolution = self.read_resolution(entry)

        def read_assignment(cell: Entry) -> Assignment:
            kind = cell.pick(self.keys, "assignment")
            if kind not in resolution:
                cell.complain(f'this leads to {entry.path}.resolution.{kind}, which is "n/a".')
            return resolution.get(kind) or Assignment(0, "?", False, False, *[selection] * len(THROWS))

        general = Roll("General assignment", 1, 0, self.dms["general_assignment"], "bucking for command")
        return Branch(
            index,
            key,
            name,
            self.cells.words.served[index],
            ladder,
            selection,
            column(entry["mos"], Roll(f"{name} MOS", 1, 0, self.dms["mos"]), 1, 7, self.cells.gain),
            column(
                entry["general_assignment"],
                general,
                0,
                7,
                lambda cell: DUTIES.index(cell.one_of(DUTIES, "duty")),
            ),
            column(entry["unit_assignment"], Roll("Unit assignment", 2, 0, []), 2, 12, read_assignment),
            [resolution.get(kind) for kind in self.kinds],
            resolution.get("garrison"),
        )

    def read_resolution(self, branch: Entry) -> dict[str, Assignment]:
        dms = self.dms | {"promotion": self.cells.dms(branch.get("promotion_dms", {}))}
        rolls = {throw: Roll(throw.capitalize(), 2, 0, dms[throw]) for throw in THROWS}
        entry = branch["resolution"].table(*self.kinds)
        resolution = {}
        for index, (key, kind) in enumerate(self.kinds.items()):
            row = entry.get(key, "n/a")
            if row.says("n/a") or any(
                row.child(throw).says("n/a") for throw in list(row.table(*THROWS).value)
            ):
                row.settle("n/a")
                continue
            throws = [
                Throw(
                    rolls[throw],
                    *target(
                        row[throw],
                        throw == "promotion",
                        ("auto",) if throw == "survival" else ("auto", "none"),
                    ),
                )
                for throw in THROWS
            ]
            resolution[key] = Assignment(index, *kind, *throws)
        return resolution
