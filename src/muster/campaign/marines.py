"""A Marine's changes of rank. The sheet has none, so they are incidents beside the rank roll."""

from collections.abc import Iterable
from typing import cast

from muster.lives.orders import REFUSALS, OrderRefused
from muster.records.marine import Marine, RankColumn
from muster.records.person import Incident
from muster.rulebook.rules import Rules


def with_incidents(marine: Marine, incidents: Iterable[Incident], rules: Rules) -> Marine:
    """Return a Marine with the rank that these incidents lead to.

    Args:
        marine: As they were before the incidents.
        incidents: Only promotions, demotions and commissions count. As for a soldier, only a commission
            leads from the enlisted ranks to an officer's, and nothing leads back.
        rules: The rules that give the ranks.

    Raises:
        MusterError: One of the changes is not possible.
    """
    sheet = rules.marines
    keys = list(sheet.titles)
    first_officer = min(map(keys.index, sheet.columns["officer"])) + 1
    for incident in incidents:
        if incident.do in ("promote", "demote", "commission"):
            seniority = next_seniority(marine.seniority, incident, first_officer, len(keys))
            key = keys[seniority - 1]
            columns = [column for column in (marine.column, *sheet.columns) if key in sheet.columns[column]]
            column = cast(RankColumn, columns[0]) if columns else marine.column
            marine = marine.replace(rank=sheet.titles[key], seniority=seniority, column=column)
    return marine


def next_seniority(seniority: int, incident: Incident, first_officer: int, highest: int) -> int:
    officer = seniority >= first_officer
    ladder = range(first_officer, highest + 1) if officer else range(1, first_officer)
    if incident.do == "commission":
        new, allowed, cause = first_officer, not officer, "already an officer"
    elif incident.do == "promote":
        new, allowed, cause = seniority + 1, seniority + 1 in ladder, "at the top"
    else:
        new, allowed, cause = seniority - 1, seniority - 1 in ladder, "at the bottom"
    if not allowed:
        raise OrderRefused(f"To {incident.do} is not allowed: {REFUSALS[cause]}.", REFUSALS[cause])
    return new
