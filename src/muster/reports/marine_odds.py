"""The Marines' exact odds as text, JSON and CSV."""

from fractions import Fraction

from muster.reports.odds import BAR, as_json
from muster.text.csv_lines import Line, write_csv
from muster.text.screen import Screen
from muster.views.marine import COLUMNS

MarineOdds = dict[tuple[str, str], Fraction]


def marine_columns(odds: MarineOdds) -> dict[str, tuple[Fraction, dict[str, Fraction]]]:
    """Each column that can come up, with its chance and those of its ranks."""
    columns = {
        key: {rank: chance for (column, rank), chance in odds.items() if column == key} for key in COLUMNS
    }
    return {key: (sum(ranks.values(), Fraction()), ranks) for key, ranks in columns.items() if ranks}


def marine_odds_as(odds: MarineOdds, format: str, screen: Screen) -> bytes:
    if format == "text":
        longest = max(odds.values())
        rows = []
        for column, (total, ranks) in marine_columns(odds).items():
            rows.append(
                [
                    screen.paint(cell, "heading")
                    for cell in (COLUMNS[column], str(total), f"{float(total):.2%}", "")
                ]
            )
            rows += [
                [
                    f"  {rank}",
                    str(chance),
                    f"{float(chance):.2%}",
                    screen.paint(screen.bar(float(chance / longest), BAR), "accent"),
                ]
                for rank, chance in ranks.items()
            ]
        return ("\n".join(screen.columns(rows, (1, 2))) + "\n").encode()
    lines: list[Line] = [
        {
            "column": column,
            "rank": rank,
            "numerator": chance.numerator,
            "denominator": chance.denominator,
            "chance": float(chance),
        }
        for (column, rank), chance in odds.items()
    ]
    return b"".join(write_csv(lines)) if format == "csv" else as_json(lines, format)
