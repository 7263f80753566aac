"""What a want's conditions leave open: the range of each number, and every status, branch and rank."""

from __future__ import annotations

from collections.abc import Iterator

from muster.engine import facts
from muster.english import listed
from muster.errors import MusterError, quoted
from muster.wants.conditions import Condition
from muster.wants.vocabulary import CareerRules, Span, grade_name

# The facts that say where a soldier stands. They are few enough to try every combination.
STANDING = (facts.STATUS, facts.BRANCH, facts.GRADE, facts.RANK)
Standing = dict[int, int]


class MidTerm(MusterError):
    """A want asks for a veteran of an age at which no term ends."""


class Scope:
    """Making one raises MusterError if the conditions contradict each other."""

    def __init__(self, conditions: list[Condition], rules: CareerRules, serving: bool) -> None:
        self.conditions = conditions
        self.rules = rules
        self.serving = serving
        self.goals = [each for each in conditions if not each.only(facts.STATUS)]
        self.ranges = self.find_ranges()
        self.standings = self.find_standings()
        self.years = self.find_years()
        self.check_medals()
        self.check_age()

    def find_ranges(self) -> dict[int, tuple[int, int]]:
        """The range that each number must fall in."""
        ranges: dict[int, tuple[int, int]] = {}
        texts: dict[int, list[str]] = {}
        for condition in self.goals:
            fact = condition.spans[0].fact
            if condition.only(fact) and fact not in STANDING:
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
        conditions = [each for each in self.conditions if each.only(*STANDING)] + list(self.implied())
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
        leaving = {facts.CASH, facts.PENSION, *self.rules.tables.titles.possessions}
        service = {facts.TERMS, facts.YEARS, facts.MEDALS, *self.rules.tables.titles.awards.values()}
        for condition in self.goals:
            if all(span.low > 0 and span.fact in leaving | service for span in condition.spans):
                last = facts.VETERAN if condition.only(*leaving) else facts.DEAD
                yield Condition(condition.text, [Span(facts.STATUS, facts.VETERAN, last)])

    def check_medals(self) -> None:
        least = sum(self.ranges.get(medal, (0, 0))[0] for medal in self.rules.words.medals)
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
                raise MidTerm(
                    f'A veteran leaves at the end of a term, so try age {listed(near)}, or add "serving".'
                )

    def explain(self, every: list[Standing], clash: list[Condition]) -> str:
        ranks = [each for each in clash if each.only(facts.GRADE, facts.RANK)]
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
                quoted(each.text) for each in self.goals if each.only(facts.YEARS, facts.TERMS, facts.AGE)
            ]
            raise MusterError(
                f"{listed(times, 'and')} leave an empty range: a term is four years, begun at {start} or later."
            )
        return low, high


def allowed(standings: list[Standing], conditions: list[Condition]) -> list[Standing]:
    for condition in conditions:
        standings = [
            standing
            for standing in standings
            if any(low <= standing[fact] <= high for fact, low, high in condition.spans)
        ]
    return standings
