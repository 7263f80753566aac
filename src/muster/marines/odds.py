"""The exact odds of each rank, by putting every fall of the dice through the rank roll itself."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product

from muster.marines.arguments import read_attributes
from muster.marines.rank import roll_rank
from muster.rulebook.marines import COLUMNS, MarineTables
from muster.rulebook.rules import Rules, in_force

D10 = range(1, 11)


def ways(sheet: MarineTables, given: int | None) -> Counter[int]:
    return Counter(map(sum, product(D10, repeat=sheet.attribute_dice)) if given is None else [given])


@lru_cache(maxsize=16)
def exact_odds(
    sheet: MarineTables, intelligence: int | None, charisma: int | None
) -> dict[tuple[str, str], Fraction]:
    """The chance of each (column, title) that can come up, in order of column and seniority."""
    counts: Counter[tuple[str, str]] = Counter()
    pairs = product(ways(sheet, intelligence).items(), ways(sheet, charisma).items())
    for (wits, wits_ways), (charm, charm_ways) in pairs:
        for dice in product(D10, D10):
            counts[roll_rank(sheet, wits, charm, iter(dice).__next__)] += wits_ways * charm_ways
    return {
        (column, title): Fraction(counts[column, rank], counts.total())
        for column in COLUMNS
        for rank, title in sheet.titles.items()
        if counts[column, rank]
    }


def marine_odds(
    intelligence: int | None = None, charisma: int | None = None, rules: Rules | None = None
) -> dict[tuple[str, str], Fraction]:
    """Work out the exact chance of each Marine rank.

    Args:
        intelligence: From 2 to 20. If it is not given, it counts as rolled.
        charisma: The same.
        rules: What `load_rules` returns. The built-in rules by default.

    Returns:
        A fraction for each (column, rank) that can come up, such as `("enlisted", "Sergeant")`.

    Raises:
        MusterError: An attribute is out of range.
    """

    rules = in_force(rules)
    read_attributes({"intelligence": intelligence, "charisma": charisma}, rules)
    return dict(exact_odds(rules.marines, intelligence, charisma))
