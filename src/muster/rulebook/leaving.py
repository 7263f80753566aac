"""Reading the tables for the end of a term and the end of service."""

from muster.engine.sheet.gains import Gain, Stake
from muster.engine.sheet.leaving import AgeBand, Grant, MusteringOut, TermEnd
from muster.engine.sheet.rolls import Roll, Throw
from muster.rulebook.cells import CHARACTERISTIC_SLOTS, Cells, dice, target
from muster.rulebook.entry import ROW, Entry

HOLDINGS = {
    "children": "Children allowed",
    "acres_may_buy": "Acres to buy",
    "acres_granted": "Acres granted",
    "income": "Income",
}


def read_term_end(root: Entry, cells: Cells) -> TermEnd:
    bands: list[AgeBand] = []
    for band in root["ageing"].named(20).values():
        age = band.table("age", *CHARACTERISTIC_SLOTS)["age"].number(0, 999)
        if any(other.age == age for other in bands):
            band["age"].complain(f"another band also begins at {age}.")
        losses = []
        for name, slot in CHARACTERISTIC_SLOTS.items():
            if name in band.value:
                throw = cells.throw(band[name], f"Ageing {name}", "loss")
                losses.append(Stake(throw, Gain(slot, -band[name].get("loss", 1).number(0, 14))))
        bands.append(AgeBand(age, losses))
    entry = root["reenlistment"]
    throw = cells.throw(entry, "Reenlistment", "mandatory")
    # The dice are needed for the mandatory band, so this throw is never "auto".
    throw = Throw(throw.roll, target(entry["throw"], words=())[0], False)
    mandatory, _ = target(entry["mandatory"], words=("none",))
    return TermEnd(sorted(bands, key=lambda band: -band.age), throw, mandatory)


def read_mustering_out(entry: Entry, cells: Cells) -> MusteringOut:
    entry.table(
        "rolls_per_term",
        "extra_rolls",
        "most_cash_rolls",
        "benefit_dms",
        "cash_dms",
        "pension",
        "benefits",
        "cash",
    )
    pension = entry["pension"].table("terms", "amount", "per_further_term")
    return MusteringOut(
        entry["rolls_per_term"].number(0, 10),
        cells.dms(entry["extra_rolls"], each=False),
        entry["most_cash_rolls"].number(0, 99),
        pension["terms"].number(0, 20),
        pension["amount"].number(0, 10**9),
        pension["per_further_term"].number(0, 10**9),
    )


def read_social_status(entry: Entry, cells: Cells) -> list[Grant]:
    dms = cells.dms(entry.table("dms", "rows")["dms"])
    rows = entry["rows"].rekeyed(
        lambda key: str(int(key)) if ROW.fullmatch(key) and 1 <= int(key) <= 15 else None,
        lambda key: "rows here are SOC 1 to 15.",
    )
    grants = []
    for soc in sorted(map(int, rows.value)):
        row = rows[str(soc)].table("right", "while_serving", *HOLDINGS)
        row["right"].text()
        if "while_serving" in row.value:
            row["while_serving"].text()
        for holding, (key, label) in enumerate(HOLDINGS.items()):
            if key in row.value and not row[key].says("none"):
                count, plus, times, nested = dice(row[key], grant=True)
                counting = Roll(f"{label}, number of dice", count, 0, []) if nested else None
                grants.append(
                    Grant(soc, holding, counting, Roll(f"{label}, SOC {soc}", count, plus, dms), times)
                )
    return grants


def read_rights(entry: Entry, serving: bool) -> list[list[str]]:
    """The rights held at each SOC. A serving soldier rolls nothing, so has only those that need no roll."""
    rights: list[list[str]] = [[]]
    for soc in range(1, 16):
        row = entry["rows"].contents().get(str(soc), {})
        rolled = any(row.get(holding, "none") != "none" for holding in HOLDINGS)
        right = row.get("while_serving" if serving and rolled else "right")
        rights.append([*rights[-1], right] if right else rights[-1])
    return rights
