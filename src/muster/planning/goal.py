"""A want as something to play for."""

from typing import NamedTuple

from muster.chances import Chance, Share
from muster.engine import facts
from muster.engine.career import Career
from muster.engine.chance.dice import Dice
from muster.engine.choosing.chooser import Chooser
from muster.engine.choosing.guide import Guide
from muster.engine.sheet.rolls import Bound
from muster.errors import MusterError
from muster.wants.conditions import Condition
from muster.wants.vocabulary import Span
from muster.wants.want import Want

WHOLE_LIFE = -1


class Goal(NamedTuple):
    """A want, with all else that decides the best way to it. `upp` is empty if it is to be rolled."""

    want: Want
    upp: list[int]
    fixed: dict[str, list[str]]
    stop_at: int

    def career(self, seed: str, guide: Guide | None) -> Career:
        career = Career(self.want.rules.tables, Dice(seed), Chooser(seed, self.fixed, guide), self.upp)
        career.stop_at = self.stop_at
        return career

    @property
    def leaves(self) -> bool:
        """Whether to leave the army once staying cannot help, until training shows better."""
        return bool(self.want.goals) and self.stop_at == WHOLE_LIFE and "veteran" in statuses_of(self.want)

    def milestones(self) -> list[Bound]:
        """The conditions to watch while serving. A pension is watched as the terms that earn it."""
        return [
            Condition(each.text, [self.before_leaving(span) for span in each.spans]).bound()
            for each in self.want.goals
        ]

    def before_leaving(self, span: Span) -> Span:
        if span.fact != facts.PENSION:
            return span
        table = self.want.rules.tables.mustering_out
        earning = []
        for terms in range(facts.MOST_TERMS + 1):
            further = terms - table.pension_terms
            if (
                span.low
                <= (table.pension + table.pension_per_term * further if further >= 0 else 0)
                <= span.high
            ):
                earning.append(terms)
        return Span(facts.TERMS, earning[0], earning[-1]) if earning else span


def stop_year(want: Want, field: str = "want") -> int:
    """The one year that a simulated life stops in, or WHOLE_LIFE."""
    first, last = want.stops()
    if first != last:
        raise MusterError(
            'The odds of a serving soldier need the year to stop in, as in "serving, years = 8".', field
        )
    return first


def statuses_of(want: Want) -> list[str]:
    """The ways that a life may end and meet the want."""
    return [facts.STATUSES[status] for status in sorted({each[facts.STATUS] for each in want.standings})]


def chance_of(want: Want, share: Share) -> Chance:
    return Chance.of(want.counted, statuses_of(want), share, want.set_aside)


def while_serving(want: Want) -> str:
    """The want's text for lives that stop still serving, where naming no status cannot mean a veteran."""
    if statuses_of(want) != ["veteran"]:
        return want.text
    return f"{want.text}, serving" if want.text else "serving"
