"""A want: its conditions, whether anyone could meet them, and how it steers the autopilot."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from muster.engine import facts
from muster.engine.choosing.steering import Aim
from muster.engine.soldier import Soldier
from muster.errors import MusterError
from muster.text.english import listed
from muster.text.quoting import printable, quoted
from muster.wants.conditions import Condition
from muster.wants.phrases import read_conditions
from muster.wants.vocabulary import Span, grade_name

if TYPE_CHECKING:
    from muster.rulebook.rules import Rules

# The facts that say where a soldier stands. They are few enough to try every combination.
STANDING = (facts.STATUS, facts.BRANCH, facts.GRADE, facts.RANK)
Standing = dict[int, int]


class Want:
    def __init__(self, text: str | None, rules: Rules, field: str = "want") -> None:
        if text is not None and not isinstance(text, str):
            raise MusterError(f'A want is text such as "Cavalry, Medical-1", not {quoted(text)}.', field)
        self.rules = rules
        self.text = printable(" ".join((text or "").split()))
        self.reading = self.text
        self.reworded = False
        self.count: int | None = None
        self.name: str | None = None
        self.pronouns: str | None = None
        self.specialties: dict[str, str] = {}
        self.upp: str | None = None
        try:
            self.conditions = read_conditions(text or "", rules.words)
            statuses = [span for each in self.conditions for span in each.spans if span.fact == facts.STATUS]
            if not statuses:
                self.conditions.append(
                    Condition("veteran", [Span(facts.STATUS, facts.VETERAN, facts.VETERAN)])
                )
            self.serving = Span(facts.STATUS, facts.SERVING, facts.SERVING) in statuses
            self.goals = [each for each in self.conditions if not only(each, facts.STATUS)]
            self.ranges = self.find_ranges()
            self.standings = self.find_standings()
            self.years = self.find_years()
            self.check_medals()
            self.check_age()
        except MusterError as error:
            raise MusterError(str(error), field) from None
        self.bounds = [condition.bound() for condition in self.conditions]

    def find_ranges(self) -> dict[int, tuple[int, int]]:
        """The range that each number must fall in."""
        ranges: dict[int, tuple[int, int]] = {}
        texts: dict[int, list[str]] = {}
        for condition in self.goals:
            fact = condition.spans[0].fact
            if only(condition, fact) and fact not in STANDING:
                low, high = ranges.get(fact, (0, facts.UNBOUNDED))
                low = max(low, min(span.low for span in condition.spans))
                high = min(high, max(span.high for span in condition.spans))
                ranges[fact] = low, high
                texts.setdefault(fact, []).append(quoted(condition.text))
                if low > high:
                    raise MusterError(f"{listed(texts[fact], 'and')} leave an empty range.")
        return ranges

    def every_standing(self) -> Iterator[Standing]:
        yield {facts.STATUS: facts.CIVILIAN, facts.BRANCH: -1, facts.GRADE: 0, facts.RANK: 0}
        for branch in self.rules.tables.branches:
            for grade, rank in branch.ladder.ranks.items():
                if grade >= branch.ladder.bottom:
                    for status in (facts.VETERAN, facts.DEAD, *([facts.SERVING] if self.serving else [])):
                        yield {
                            facts.STATUS: status,
                            facts.BRANCH: branch.index,
                            facts.GRADE: grade,
                            facts.RANK: rank.code,
                        }

    def find_standings(self) -> list[Standing]:
        """Every status, branch and rank that the want allows. If there is none, say which conditions clash."""
        conditions = [each for each in self.conditions if only(each, *STANDING)] + list(self.implied())
        every = list(self.every_standing())
        if standings := allowed(every, conditions):
            return standings
        for condition in list(conditions):
            others = [each for each in conditions if each is not condition]
            if not allowed(every, others):
                conditions = others
        clash = listed([quoted(each.text) for each in conditions], "and")
        raise MusterError(
            f"Nobody meets {'both ' * (len(conditions) == 2)}{clash}.{self.explain(every, conditions)}"
        )

    def implied(self) -> Iterator[Condition]:
        """The status that goes with a number: only a veteran has mustered out, and a civilian never served."""
        leaving = {facts.CASH, facts.PENSION, *(gain.slot for gain in self.rules.possessions.values())}
        service = {facts.TERMS, facts.YEARS, facts.MEDALS, *range(facts.DSM, facts.COMMAND_RIBBONS + 1)}
        for condition in self.goals:
            if all(span.low > 0 and span.fact in leaving | service for span in condition.spans):
                last = facts.VETERAN if only(condition, *leaving) else facts.DEAD
                yield Condition(condition.text, [Span(facts.STATUS, facts.VETERAN, last)])

    def check_medals(self) -> None:
        least = sum(self.ranges.get(medal, (0, 0))[0] for medal in (facts.DSM, facts.VSM, facts.CS))
        if least > self.ranges.get(facts.MEDALS, (0, least))[1]:
            raise MusterError(f"The medals named come to {least}, which is more than the want allows.")

    def check_age(self) -> None:
        tables, term = self.rules.tables, facts.TERM_YEARS
        veterans = all(standing[facts.STATUS] == facts.VETERAN for standing in self.standings)
        if veterans and not tables.options.discharge and facts.AGE in self.ranges:
            low, high = self.ranges[facts.AGE]
            first = max(low + (tables.start_age - low) % term, tables.start_age + term)
            if first > high:
                near = [str(age) for age in (first - term, first) if age > tables.start_age]
                raise MusterError(
                    f'A veteran leaves at the end of a term, so try age {listed(near)}, or add "serving".'
                )

    def explain(self, every: list[Standing], clash: list[Condition]) -> str:
        ranks = [each for each in clash if only(each, facts.GRADE, facts.RANK)]
        others = allowed(every, [each for each in clash if each not in ranks])
        if len(ranks) != 1 or not others or not others[0][facts.GRADE]:
            return ""
        grades = {standing[facts.GRADE] for standing in allowed(every, ranks)}
        for standing in others:
            if standing[facts.GRADE] in grades:
                title = self.rules.words.titles[standing[facts.RANK]]
                return f" {grade_name(standing[facts.GRADE])} there is {title}: did you mean {quoted(title)}?"
        return f" That ladder starts at {grade_name(min(standing[facts.GRADE] for standing in others))}."

    def find_years(self) -> tuple[int, int]:
        """The service years that the want's years, terms and age allow. School takes up to a term."""
        term, start = facts.TERM_YEARS, self.rules.tables.start_age
        years, terms, ages = (
            self.ranges.get(fact, (0, facts.UNBOUNDED)) for fact in (facts.YEARS, facts.TERMS, facts.AGE)
        )
        low = max(years[0], terms[0] * term - (term - 1), ages[0] - start - term)
        high = min(years[1], terms[1] * term + term, ages[1] - start, facts.MOST_TERMS * term)
        if low > high:
            times = [
                quoted(each.text) for each in self.goals if only(each, facts.YEARS, facts.TERMS, facts.AGE)
            ]
            raise MusterError(
                f"{listed(times, 'and')} leave an empty range: a term is four years, begun at {start} or later."
            )
        return low, high

    def stops(self) -> tuple[int, int]:
        """The years in which a serving soldier may be stopped, or -1 for a whole life."""
        if not self.serving:
            return -1, -1
        low, high = self.years
        usual = self.rules.last_year
        asked = self.ranges.get(facts.YEARS, (0, facts.UNBOUNDED))[1] < facts.MOST_TERMS * facts.TERM_YEARS
        return max(low, min(high, 1)), high if asked else min(
            high, max(usual, low + facts.TERM_YEARS * 2 - 1)
        )

    def aim(self) -> Aim | None:
        """A status never steers, though a soldier who is to be stopped while serving stays in."""
        if not self.goals and not self.serving:
            return None
        limit = self.rules.words.limit
        # Either side of an `or` is worth working towards.
        lows = {span.fact: span.low for each in self.goals for span in each.spans if span.fact >= 0}
        lows |= {fact: low for fact, (low, _) in self.ranges.items()}
        floors = {fact: low for fact, low in lows.items() if low > limit(fact)[0]}
        ceilings = {fact: high for fact, (_, high) in self.ranges.items() if high < limit(fact)[1]}
        grades = [standing[facts.GRADE] for standing in self.standings]
        floors[facts.GRADE], ceilings[facts.GRADE] = min(grades), max(grades) or facts.UNBOUNDED
        branches = {standing[facts.BRANCH] for standing in self.standings} - {-1}
        mask = sum(1 << index for index in branches or range(len(self.rules.tables.branches)))
        # Cash comes only at the end, so being short of it is no reason to stay.
        goals = [
            each.bound()
            for each in self.goals
            if not any(span.fact in (facts.CASH, facts.STATUS) for span in each.spans)
        ]
        return Aim(self.rules.tables, goals, floors, ceilings, mask)

    def missed_by(self, soldier: Soldier) -> list[str]:
        return [printable(each.text) for each in self.conditions if not soldier.meets(each.bound())]


def only(condition: Condition, *of: int) -> bool:
    return all(span.fact in of for span in condition.spans)


def allowed(standings: list[Standing], conditions: list[Condition]) -> list[Standing]:
    for condition in conditions:
        standings = [
            standing
            for standing in standings
            if any(low <= standing[fact] <= high for fact, low, high in condition.spans)
        ]
    return standings
